"""Improve a tree one test at a time, with the rest held fixed.

This follows tree alternating optimisation (Carreira-Perpiñán and Tavallali, 2018).
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.data.tallies import tally_by
from nbc45.kernels.descent import descend
from nbc45.kernels.nodes import BLANK_LEAF, EPSILON, Kind, Nodes
from nbc45.learning.search.planning import Part, Placement, Planner

_N_SWEEPS = 2


def best_sketch(planner: Planner, root: Part, n_plans: int = 1) -> "Sketch":
    """The plan of the least loss after refitting; it has no steps if no test beats a leaf."""
    plans = list(planner.plans(root, n_plans)) or [[]]
    sketches = [Sketch.of(planner, root, plan).refitted() for plan in plans]
    return min(sketches, key=lambda sketch: round(sketch.loss, 6))


@dataclass(frozen=True, eq=False)
class Sketch:
    """A plan, with the leaf that each training row reaches."""

    planner: Planner
    root: Part
    steps: list[Placement]
    nodes: Nodes
    lookup: Floats
    leaf_of: Ints

    @classmethod
    def of(cls, planner: Planner, root: Part, steps: list[Placement]) -> "Sketch":
        nodes, stops = BLANK_LEAF.repeat(2 * len(steps) + 1), np.zeros(len(root.rows), np.int64)
        sketch = cls(planner, root, steps, nodes, np.empty(0), stops)
        for at, step in enumerate(steps):
            sketch = sketch._with_step(at, step)
        return replace(sketch, leaf_of=sketch._descended(stops))

    @cached_property
    def counts(self) -> Floats:
        """Class weights by node."""
        planner, n_classes = self.planner, len(self.planner.aim.factors)
        counts = tally_by(self.leaf_of, len(self.nodes), planner.y, planner.weights, n_classes)
        for at, step in reversed(list(enumerate(self.steps))):
            counts[step.node] = counts[2 * at + 1] + counts[2 * at + 2]
        return counts

    @cached_property
    def pruning(self) -> tuple[float, Bools]:
        """The least loss of any pruning, and the nodes that keep their tests in it."""
        aim, is_kept = self.planner.aim, np.zeros(len(self.nodes), bool)
        losses = aim.losses(self.counts)
        is_allowed = self.counts @ aim.demands.rows_per_weight > max(
            aim.demands.min_cases - EPSILON, EPSILON
        )
        for at, (node, _, bits) in reversed(list(enumerate(self.steps))):
            below = losses[2 * at + 1] + losses[2 * at + 2] + aim.price(bits)
            if is_allowed[2 * at + 1] and is_allowed[2 * at + 2] and below < losses[node] - EPSILON:
                losses[node], is_kept[node] = below, True
        return float(losses[0]), is_kept

    @cached_property
    def _row_losses(self) -> Floats:
        return self.planner.aim.row_losses(self.counts)

    @property
    def kept_leaf_of(self) -> Ints:
        """Each row's leaf after that pruning."""
        ends = np.arange(len(self.nodes))
        for at, (node, _, _) in enumerate(self.steps):
            if ends[node] != node or not self.pruning[1][node]:
                ends[2 * at + 1 : 2 * at + 3] = ends[node]
        return ends[self.leaf_of]

    @property
    def loss(self) -> float:
        return self.pruning[0] if self._is_monotonic() else np.inf

    def refitted(self) -> "Sketch":
        """From the last test to the first, and again, until none has changed for a whole round."""
        sketch, n_settled = self, 0
        for at in [*reversed(range(len(self.steps)))] * _N_SWEEPS:
            if n_settled < len(self.steps):
                before, sketch = sketch, sketch._refitted_at(at)
                n_settled = n_settled + 1 if sketch is before else 0
        return sketch

    def _refitted_at(self, at: int) -> "Sketch":
        """Each row at the test would rather be in one of its two subtrees: oblige the most."""
        planner, (node, split, bits) = self.planner, self.steps[at]
        side = self.sides(at).take(self.leaf_of)
        other = self._descended(np.where(side >= 0, 2 * at + 2 - side, self.leaf_of))
        row_losses, y = self._row_losses, planner.y
        regret = (row_losses[other, y] - row_losses[self.leaf_of, y]) * planner.weights
        pulls = np.where(side > 0, regret, -regret)  # what a row gains by going right
        rows = np.flatnonzero(np.abs(pulls) > EPSILON).astype(np.int32)

        obliged = regret.clip(0).sum() - planner.aim.loss.per_bit * bits
        rivals = planner.obliging(rows, pulls, obliged + planner.aim.least_saving)
        tests = [(split, False, bits), *rivals]
        sketch = self
        for split, swaps, bits in tests:
            sharp = planner.binned.sharpened(split, rows, -pulls if swaps else pulls)
            if swaps or sharp != self.steps[at].split:
                trial = self._with_step(at, Placement(node, sharp, bits), swaps)
                stops = trial._descended(np.where(side >= 0, node, self.leaf_of))
                trial = replace(trial, leaf_of=stops)
                sketch = trial if trial.loss < sketch.loss - EPSILON else sketch
        return sketch

    def _with_step(self, at: int, step: Placement, swaps: bool = False) -> "Sketch":
        """With another test at a step, whose two subtrees may change places."""
        test, lookup = step.split.record(self.planner.binned.training.table.schema)
        left, right = 2 * at + 1, 2 * at + 2
        test["first_child"], test["lookup_at"] = left, len(self.lookup)
        nodes, steps = self.nodes.copy(), self.steps.copy()
        nodes[step.node], steps[at] = test[0], step
        if swaps:
            nodes[[left, right]], moved = nodes[[right, left]], {left: right, right: left}
            steps = [each._replace(node=moved.get(each.node, each.node)) for each in steps]
        return replace(self, steps=steps, nodes=nodes, lookup=np.concatenate([self.lookup, lookup]))

    def _descended(self, stops: Ints) -> Ints:
        descend(self.nodes, self.lookup, self.planner.binned.training.cells, stops)
        return stops

    def sides(self, at: int) -> Ints:
        """For each node, the branch of a step that it is under; -1 for neither."""
        sides = np.full(len(self.nodes), -1)
        sides[2 * at + 1 : 2 * at + 3] = 0, 1
        for later in range(at + 1, len(self.steps)):
            sides[2 * later + 1 : 2 * later + 3] = sides[self.steps[later].node]
        return sides

    def _is_monotonic(self) -> bool:
        binned, event = self.planner.binned, self.planner.aim.demands.event
        if event < 0 or not self.steps:
            return True
        with np.errstate(invalid="ignore"):
            rates = self.counts[:, event] / self.counts.sum(axis=1)
        for at, (_, split, _) in enumerate(self.steps):
            direction = binned.bins.direction[binned.features.index(split.feature)]
            if direction and split.kind != Kind.KNOWN:
                sides, rising = self.sides(at), rates * direction
                if not rising[sides == 0].max() <= rising[sides == 1].min():
                    return False
        return bool(self.root.low <= rates[1:].min() and rates[1:].max() <= self.root.high)
