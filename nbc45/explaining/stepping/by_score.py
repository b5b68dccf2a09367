"""The pruners whose steps each have a score before and after."""

import math
from abc import abstractmethod

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.explaining.stepping.replay import Action, Move, Replay
from nbc45.language import tr
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.metrics import Metric
from nbc45.scoring.sweeps import ANYTHING, Decision, Sweep
from nbc45.tree import Tree


class ScoredReplay(Replay):
    columns: tuple[str, ...] = ("before", "after")
    #: What becomes of a test that stays, and of one that goes.
    actions: tuple[Action, Action] = ("keep", "prune")

    def __init__(self, tree: Tree, metric: Metric, decisions: list[Decision]) -> None:
        self.tree, self._metric, self._decisions = tree, metric, decisions
        self.nodes = [decision.node for decision in decisions]

    def tree_after(self, n_moves: int) -> Tree:
        return self.tree.pruned(each.node for each in self._decisions[:n_moves] if each.is_pruned)

    def move(self, at: int) -> Move:
        node, before, after, is_pruned = self._decisions[at]
        before_text, after_text = self._texts(before, after)
        fields = {"column": self._feature(node), "before": before_text, "after": after_text}
        reason = self._reason(at, metric=self._metric.name, **fields)
        return Move(node, self.actions[is_pruned], fields["column"], reason, self._figures(at))

    def _figures(self, at: int) -> dict[str, float | str]:
        return {"before": self._decisions[at].before, "after": self._decisions[at].after}

    def _is_tie(self, at: int) -> bool:
        return math.isclose(
            self._decisions[at].before, self._decisions[at].after, abs_tol=1e-12, rel_tol=0
        )

    def _texts(self, before: float, after: float) -> list[str]:
        """With as many digits as it takes to see a change."""
        digits = max(3, math.ceil(-math.log10(gap))) if (gap := abs(after - before)) > 1e-12 else 3
        form = f".{digits}f" if self._metric.is_cost else f".{digits - 2}%"
        return [format(score, form) for score in (before, after)]

    @abstractmethod
    def _reason(self, at: int, **fields: str) -> str: ...


class PrePruning(ScoredReplay):
    actions = ("split", "stop")

    def tree_after(self, n_moves: int) -> Tree:
        split = [each.node for each in self._decisions[:n_moves] if not each.is_pruned]
        return self.tree.pruned(np.setdiff1d(self.tree.inner, split))

    def _reason(self, at: int, **fields: str) -> str:
        if self._decisions[at].is_pruned:
            return tr(
                "Splitting on {column} would take {metric} from {before} to {after}. That is no "
                "better, so the node stays a leaf.",
                **fields,
            )
        return tr(
            "Splitting on {column} takes {metric} from {before} to {after}, so it is done.",
            **fields,
        )


class ReducedError(ScoredReplay):
    def _reason(self, at: int, **fields: str) -> str:
        match self._decisions[at].is_pruned, self._is_tie(at):
            case True, True:
                return tr("Without {column}, {metric} is still {after}. A tie prunes it.", **fields)
            case False, True:
                return tr("Without {column}, {metric} is still {after}. A tie keeps it.", **fields)
            case True, False:
                return tr(
                    "Pruning {column} takes {metric} from {before} to {after}, so it goes.",
                    **fields,
                )
        return tr(
            "Pruning {column} would take {metric} from {before} to {after}, so it stays.", **fields
        )


class CostComplexity(ScoredReplay):
    """The weakest links that go on the way to a `smaller` tree, and the first one that stays."""

    columns = ("alpha", "before", "after")

    def __init__(
        self,
        tree: Tree,
        rows: HeldOut,
        links: tuple[Ints, Floats],
        smaller: Tree,
        price: float | None,
    ) -> None:
        (order, self._alphas), self._price = links, price
        n_going = len(tree.inner) - len(smaller.inner)
        tried = Sweep(tree, rows).click(order[: n_going + 1], ANYTHING).decisions()
        decisions = [each._replace(is_pruned=at < n_going) for at, each in enumerate(tried)]
        super().__init__(tree, rows.metric, decisions)

    def _figures(self, at: int) -> dict[str, float | str]:
        return {"alpha": float(self._alphas[at]), **super()._figures(at)}

    def _reason(self, at: int, **fields: str) -> str:
        fields["alpha"] = f"{self._alphas[at]:.4g}"
        if self._decisions[at].is_pruned:
            return tr(
                "{column} is in the weakest link, which saves {alpha} for each leaf. Pruning it "
                "takes {metric} from {before} to {after}.",
                **fields,
            )
        if self._price is None:
            return tr(
                "The next link, at {column}, saves {alpha} for each leaf. The tree has the "
                "suggested size, so pruning ends.",
                **fields,
            )
        return tr(
            "The next link, at {column}, saves {alpha} for each leaf. That pays for a leaf at "
            "{price:g}, so pruning ends.",
            price=self._price,
            **fields,
        )
