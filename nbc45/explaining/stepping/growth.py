"""How a tree grew, depth first: what the grower finds at each node, and what became of it."""

import math
from collections.abc import Collection

import numpy as np

from nbc45.editing.learner import Learner
from nbc45.explaining.explanation import CandidateRow
from nbc45.explaining.stepping.replay import Move, Replay
from nbc45.explaining.steps import count
from nbc45.explaining.verdicts import Contest
from nbc45.language import paragraph, tr
from nbc45.learning import GrowthRules, Sample, sample_at
from nbc45.learning.growing.onward import Obstacle, grown_at, obstacle
from nbc45.learning.samples import arrivals
from nbc45.progress import Progress
from nbc45.tree import Tree

_MOST_LISTED = 8
#: Without the training rows the limits are not known, and only a leaf's own counts can stop it.
_NO_LIMITS = GrowthRules(min_cases=0.0)


class Growth(Replay):
    columns = ("rows", "entropy", "gain", "iv", "gain_ratio", "candidates")

    def __init__(self, tree: Tree, learner: Learner, pruned: Collection[int]) -> None:
        self.tree, self.nodes = tree, tree.preorder.tolist()
        self._learner, self._pruned = learner, pruned
        self._rules = learner.training.rules if learner.has_rows else _NO_LIMITS

    def tree_after(self, n_moves: int) -> Tree:
        return self.tree.pruned(self.nodes[n_moves:])

    def move(self, at: int) -> Move:
        node = self.nodes[at]
        if not self._is_contested(node):
            return self._move(node, None)
        return self._move(node, sample_at(self.tree, self._learner.training, node))

    def moves(self) -> list[Move]:
        """The rows go down the tree once, not once for each node."""
        wanted, found = np.zeros(len(self.tree.nodes), bool), {}
        wanted[self.nodes] = list(map(self._is_contested, self.nodes))
        if n_wanted := wanted.sum():
            training = self._learner.training
            with Progress(tr("Listing the steps")) as progress:
                for arrival in arrivals(self.tree, training, 0, training.sample, wanted):
                    found[arrival.node] = self._move(arrival.node, arrival.sample)
                    progress.show(len(found) / n_wanted)
        return [found.get(node) or self._move(node, None) for node in self.nodes]

    def _is_contested(self, node: int) -> bool:
        return self._learner.has_rows and not (self.tree.is_leaf[node] and self._obstacle(node))

    def _obstacle(self, node: int) -> Obstacle | None:
        return obstacle(self.tree, node, self._rules)

    def _move(self, node: int, sample: Sample | None) -> Move:
        tree, contest = self.tree, None
        if sample is not None and len(sample.rows):
            contest = Contest(tree, node, self._learner.training, sample)
        rows = [row for row in contest.rows() if row.test] if contest else []
        figures: dict[str, float | str] = {
            "rows": float(tree.rows[node].sum()),
            "entropy": float(tree.entropy[node]),
            "gain": math.nan if tree.is_leaf[node] else float(tree.gain[node]),
            "iv": math.nan if tree.is_leaf[node] else float(tree.iv[node]),
            "gain_ratio": math.nan if tree.is_leaf[node] else float(tree.gain_ratio[node]),
            "candidates": self._listing(rows),
        }
        if tree.is_leaf[node]:
            label = tree.classes.labels[tree.label[node]]
            why = self._why_a_leaf(node, contest, sample)
            reason = tr("{why} It is a leaf: {label}.", why=why, label=label)
            return Move(node, "stop", "", reason, figures, rows)
        said = {"column": self._feature(node), **figures}
        if not contest:
            reason = tr(
                "Split on {column}, with gain {gain:.4f} and gain ratio {gain_ratio:.4f}.", **said
            )
        else:
            said |= {"score": self._score(rows[0]), "verdict": rows[0].verdict}
            split = tr("Split on {column}, at {score:.4f} ({verdict}).", **said)
            reason = paragraph(split, _tie(rows), contest.origin())
        return Move(node, "split", self._feature(node), reason, figures, rows)

    def _score(self, row: CandidateRow) -> float:
        """What the learner ranks by."""
        if row.gini_gain is not None:
            return row.gini_gain
        return row.gain_ratio if self._rules.by_ratio else row.gain

    def _listing(self, rows: list[CandidateRow]) -> str:
        return _first_few([f"{row.feature} {self._score(row):.3f}" for row in rows if row.offered])

    def _why_a_leaf(self, node: int, contest: Contest | None, sample: Sample | None) -> str:
        tree, rules = self.tree, self._rules
        if stopped_by := self._obstacle(node):
            return self._worded(stopped_by, node)
        if contest is None or sample is None:
            return tr("Its rows are mixed. To say why it stops takes the training rows.")
        if contest.winner is None:
            if not any(offer.best and offer.iv for offer in contest.offers.values()):
                return tr("Its rows are mixed, but no column can part them.")
            return tr("Its rows are mixed, but no column offers a test that the learner accepts.")
        said = {"column": tree.schema.names[contest.winner.feature]}
        if node in self._pruned:
            return tr("The learner would go on with {column}, but you have pruned this.", **said)
        if rules.min_gain_ratio and contest.winner.gain_ratio < rules.min_gain_ratio:
            return tr(
                "The best test, on {column}, has gain ratio {ratio:.4f}, and min_gain_ratio is "
                "{least:g}.",
                ratio=contest.winner.gain_ratio,
                least=rules.min_gain_ratio,
                **said,
            )
        maker = tree.made_by(max(int(tree.parent[node]), 0))
        if maker == "search":
            return tr("The search spent no leaves here, though {column} would gain.", **said)
        if maker == "library":
            return tr("scikit-learn stopped here, though {column} would gain.", **said)
        if grown_at(self._learner.training, sample, int(tree.depth[node])).is_leaf[0]:
            return tr("{column} would gain, but no subtree lowers the training errors.", **said)
        return tr(
            "Growing alone would go on with {column}; pruning or an edit ended it here.", **said
        )

    def _worded(self, stopped_by: Obstacle, node: int) -> str:
        match stopped_by:
            case "empty":
                return tr("No training row comes here, so the parent's rows decide.")
            case "pure":
                return tr("Its training rows are all of one class.")
            case "too_deep":
                return tr("It lies at the depth limit, {depth}.", depth=self._rules.max_depth)
        return tr(
            "It has too few rows to split: {rows}, where it takes {least}.",
            rows=count(self.tree.weight[node]),
            least=count(max(2 * self._rules.min_cases, self._rules.min_split)),
        )


def _tie(rows: list[CandidateRow]) -> str | None:
    others = [row.feature for row in rows[1:] if row.tied]
    if not (rows[0].tied and others):
        return None
    return tr("It ties with {columns}.", columns=_first_few(others))


def _first_few(names: list[str]) -> str:
    return ", ".join(names[:_MOST_LISTED] + ["…"] * (len(names) > _MOST_LISTED))
