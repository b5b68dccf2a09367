"""The pruners that go by training errors, step by step."""

import math

from nbc45.explaining.stepping.replay import Move, Replay
from nbc45.language import paragraph, tr
from nbc45.learning import Training
from nbc45.learning.pruning import error_based, pessimistic
from nbc45.tree import Tree


class ErrorBased(Replay):
    columns = ("as_subtree", "as_leaf", "raised")

    def __init__(self, tree: Tree, confidence: float, training: Training | None) -> None:
        self.tree, self._rulings = tree, error_based.rulings(tree, confidence, training)
        self.nodes = [ruling.node for ruling in self._rulings]

    def tree_after(self, n_moves: int) -> Tree:
        return error_based.after(self.tree, self._rulings[:n_moves])

    def move(self, at: int) -> Move:
        node, feature, action, as_leaf, as_subtree, raised, *_ = self._rulings[at]
        column, was_tried = self.tree.schema.names[feature], math.isfinite(raised)
        figures = {"as_subtree": as_subtree, "as_leaf": as_leaf, "raised": raised}
        if was_tried:
            expected = tr(
                "C4.5 expects {as_subtree:.2f} errors of the subtree, {as_leaf:.2f} of a leaf, and "
                "{raised:.2f} of the largest branch in the node's place.",
                **figures,
            )
        else:
            figures["raised"] = math.nan
            expected = tr(
                "C4.5 expects {as_subtree:.2f} errors of the subtree, and {as_leaf:.2f} of a leaf.",
                **figures,
            )
        said = {"column": column, "slack": error_based.SLACK}
        if action == "prune":
            verdict = tr("The leaf is at most {slack} worse, so {column} is pruned.", **said)
        elif action == "raise":
            verdict = tr("That branch is raised in place of {column}, and pruned again.", **said)
        else:
            verdict = tr("The subtree is better by more than {slack}, so {column} stays.", **said)
        return Move(node, action, column, paragraph(expected, verdict), {**figures})


class Pessimistic(Replay):
    columns = ("as_subtree", "standard_error", "as_leaf")

    def __init__(self, tree: Tree) -> None:
        self.tree, self._weighing = tree, pessimistic.weighing(tree)
        self.nodes = tree.inner[pessimistic.prune(tree).depth[tree.inner] >= 0].tolist()

    def tree_after(self, n_moves: int) -> Tree:
        return self.tree.pruned(n for n in self.nodes[:n_moves] if self._weighing.is_pruned[n])

    def move(self, at: int) -> Move:
        node = self.nodes[at]
        column, is_pruned = self._feature(node), self._weighing.is_pruned[node]
        figures = {name: float(getattr(self._weighing, name)[node]) for name in self.columns}
        counted = tr(
            "With half an error added for each leaf, the subtree makes {as_subtree:.2f} ± "
            "{standard_error:.2f} errors, and a leaf {as_leaf:.2f}.",
            **figures,
        )
        if is_pruned:
            verdict = tr("That is within one standard error, so {column} is pruned.", column=column)
        else:
            verdict = tr("That is over one standard error more, so {column} stays.", column=column)
        return Move(
            node, "prune" if is_pruned else "keep", column, paragraph(counted, verdict), {**figures}
        )
