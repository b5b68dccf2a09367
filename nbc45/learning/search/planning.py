"""Choose tests from the root down, each by the tree that it would lead to."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.data.tallies import tally
from nbc45.kernels.nodes import EPSILON
from nbc45.kernels.search.offers import NO_OFFER, Bins, Demands, make_offers, room_for
from nbc45.kernels.search.outlook import Rollouts, outlooks
from nbc45.learning.jobs import stop_if_abandoned
from nbc45.learning.search.aim import Aim
from nbc45.learning.search.binning import Binned
from nbc45.tree import Split

_N_TRIED = 8  # tests at each node
_N_CUT_AGAIN = 4  # of their columns
LARGE = 32_000  # rows; a larger table gets one plan, and samples of its nodes' rows
_ENOUGH_ROWS = 6_000  # in such a sample


class Part(NamedTuple):
    """The rows of a node, its leaves to spend, and the bounds on the event's rate below it."""

    rows: Ints
    leaves: int
    low: float = 0.0
    high: float = 1.0


class Choice(NamedTuple):
    """A test, and the loss that it is expected to lead to."""

    loss: float
    column: int
    sides: Bools
    bits: float
    leaves: tuple[int, int]
    bounds: tuple[tuple[float, float], ...]


class Placement(NamedTuple):
    """A test at a node. The nth of a plan makes the nodes 2n + 1 and 2n + 2."""

    node: int
    split: Split
    bits: float


class Planner:
    """Tries the most promising tests of a node, and completes each greedily to see where it leads.

    This is a rollout (Bertsekas, Tsitsiklis and Wu, 1997).
    """

    def __init__(self, binned: Binned, aim: Aim) -> None:
        table = binned.training.table
        self.binned, self.aim, self.y = binned, aim, np.array(table.y, np.int32)
        self.weights = table.weights * aim.factors[table.y]
        self.room, self.offers = room_for(binned.bins, len(aim.factors))

    def plans(self, root: Part, most: int) -> Iterator[list[Placement]]:
        """A plan for each of the best few tests at the root."""
        at_root, further_down = self.aim.head_starts
        for first in self._choices(root, at_root)[:most]:
            steps, parts = [], [root]
            for node, part in enumerate(parts):
                for choice in self._choices(part, further_down)[:1] if node else [first]:
                    split, swaps = self.binned.split(choice.column, choice.sides, part.rows)
                    halves = self.binned.halves(part.rows, choice.column, choice.sides)
                    both = zip(halves, choice.leaves, choice.bounds, strict=True)
                    below = [Part(rows, leaves, *bounds) for rows, leaves, bounds in both]
                    steps.append(Placement(node, split, choice.bits))
                    parts += below[::-1] if swaps else below
            yield steps

    def obliging(
        self, rows: Ints, pulls: Floats, to_beat: float
    ) -> Iterator[tuple[Split, bool, float]]:
        """The test, if any, that best sends right the rows that pull that way, and others left.

        The pull that it obliges, less the price of its bits, must be above `to_beat`. With it come
        whether its branches are the other way round, and its bits.
        """
        bins, offers = self.binned.bins, self.offers
        demands = Demands(np.ones(2), 0.0, self.aim.loss.per_bit, by_errors=True)
        wishes = (pulls > 0).astype(np.int32)
        make_offers(bins, demands, wishes, np.abs(pulls), rows, 0.0, 1.0, self.room, offers)
        if offers.gains[column := int(offers.gains.round(6).argmax())] > to_beat + EPSILON:
            split, swaps = self.binned.split(column, offers.sides[column], rows)
            left, right = self.binned.halves(rows, column, offers.sides[column])
            yield split, swaps ^ bool(pulls[left].sum() > pulls[right].sum()), offers.bits[column]

    def _choices(self, part: Part, head_start: float) -> list[Choice]:
        """The tests that would beat a leaf, best first."""
        stop_if_abandoned()
        if part.leaves < 2 or not (tests := self._candidates(part)):
            return []
        aim, (rows, weights) = self.aim, self._enough_of(part.rows)
        as_leaf = aim.losses(self._counts(rows, weights)[None])[0]
        columns, sides, bits = map(np.array, zip(*tests, strict=True))
        bounds = [self._bounds(part, column, own) for column, own, _ in tests]
        below = np.zeros((len(tests), 2, part.leaves - 1))
        given = (self.binned.bins, aim.demands, aim.loss, self.y, weights, rows.copy())
        rollouts = Rollouts(columns, sides, np.array(bounds), below)
        reach = aim.reach(part.leaves - 1, len(self.binned.features))
        outlooks(*given, reach, self.room, self.offers, rollouts)
        losses = (below[:, 0] + below[:, 1, ::-1] + aim.price(bits)[:, None]).round(6)
        choices: list[Choice] = []
        for test, own, by_share in zip(tests, bounds, losses.tolist(), strict=True):
            if (least := min(by_share)) < as_leaf - EPSILON:
                ties = [n_left for n_left, loss in enumerate(by_share, 1) if loss == least]
                leaves = (n_left := ties[len(ties) // 2], part.leaves - n_left)
                choices.append(Choice(least - (0.0 if choices else head_start), *test, leaves, own))
        return sorted(choices, key=lambda choice: choice.loss)

    def _candidates(self, part: Part) -> list[tuple[int, Bools, float]]:
        """The column, sides and bits of the tests of the highest gain, one for each column.

        A column that orders many classes has several good cuts, so the best columns offer more.
        """
        given = (self.y, self.weights, part.rows, part.low, part.high, self.room, self.offers)
        make_offers(self.binned.bins, self.aim.demands, *given)
        gains, bits, sides = self.offers
        best = np.argsort(0.0 - gains.round(6), kind="stable")[:_N_TRIED].tolist()
        tests = [(at, sides[at].copy(), bits[at]) for at in best if gains[at] != NO_OFFER]
        is_free = self.aim.demands.event < 0 and len(self.y) <= LARGE
        if is_free and part.leaves > 2 and np.count_nonzero(np.bincount(self.y[part.rows])) > 2:
            tests += [
                (column, other, cost)
                for column, first, cost in tests[:_N_CUT_AGAIN]
                for other in self._next_cuts(part.rows, column, first)
            ]
        return tests

    def _next_cuts(self, rows: Ints, column: int, sides: Bools) -> Iterator[Bools]:
        """The best cut of an ordered column inside each large side of its first cut."""
        alone = Bins._make(array[column : column + 1] for array in self.binned.bins)
        for half in () if alone.nominal[0] else self.binned.halves(rows, column, sides):
            if 3 * self.weights[half].sum() > self.weights[rows].sum() - EPSILON:
                given = (self.y, self.weights, half, 0.0, 1.0, self.room, self.offers)
                make_offers(alone, self.aim.demands, *given)
                if self.offers.gains[0] > 0:
                    yield self.offers.sides[0].copy()

    def _bounds(self, part: Part, column: int, sides: Bools) -> tuple[tuple[float, float], ...]:
        """Below a test on a monotonic column, the two sides' rates may not cross their mean."""
        if not self.binned.bins.direction[column]:
            return ((part.low, part.high),) * 2
        counts = [
            self._counts(rows, self.weights)
            for rows in self.binned.halves(part.rows, column, sides)
        ]
        left, right = (float(own[self.aim.demands.event] / own.sum()) for own in counts)
        lower, upper = (part.low, (left + right) / 2), ((left + right) / 2, part.high)
        return (lower, upper) if self.binned.bins.direction[column] > 0 else (upper, lower)

    def _enough_of(self, rows: Ints) -> tuple[Ints, Floats]:
        """A sample of many rows, which spares the rare classes, and weights that make up for it."""
        if len(self.y) <= LARGE or len(rows) <= _ENOUGH_ROWS:
            return rows, self.weights
        y, weights = self.y[rows], self.weights[rows]
        totals = np.bincount(y, weights)
        chances = np.minimum(weights * (_ENOUGH_ROWS / np.count_nonzero(totals)) / totals[y], 1.0)
        kept = np.flatnonzero(np.random.default_rng(0).random(len(rows)) < chances)
        made_up = np.zeros(len(self.y))
        made_up[rows[kept]] = weights[kept] / chances[kept]
        return rows[kept], made_up

    def _counts(self, rows: Ints, weights: Floats) -> Floats:
        return tally(self.y[rows], weights[rows], len(self.aim.factors))
