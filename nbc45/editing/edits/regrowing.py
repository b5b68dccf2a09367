"""Take another column at a node, as when two tie, and let the learner go on from there."""

from bisect import bisect_left
from dataclasses import replace

import numpy as np

from nbc45.arrays import Bools, Ints
from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit
from nbc45.editing.editor import Editor
from nbc45.editing.edits.splitting import SplitOn
from nbc45.editing.learner import Learner
from nbc45.editing.paths import NodeRef, Path
from nbc45.learning.growing.onward import regrown_below
from nbc45.learning.pruning import cost_complexity, error_based, pessimistic
from nbc45.scoring.links import critical_alphas
from nbc45.tree import Tree


class Regrow(Edit, frozen=True, tag="regrow"):
    node: Path
    feature: str

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        node = draft.paths.follow(self.node)
        before = draft.tree()
        draft = SplitOn(self.node, self.feature).apply(draft, learner)
        branches = draft.unpruned.children(node)
        labels = {leaf: label for leaf, label in draft.labels.items() if leaf not in branches}
        draft = replace(draft, pruned=draft.pruned.difference(branches), labels=labels)
        tree = regrown_below(learner.rows_at(draft, node)[0], learner.training, node)
        new = np.array([*branches, *range(len(draft.unpruned.nodes), len(tree.nodes))])
        tests = new[~tree.is_leaf[new]]
        if before.made_by(node) == "search":
            cut = _down_to(tree, tests, node, _n_leaves(before, node))
        else:
            cut = tests[_is_pruned(tree, learner)[tests]]
        return draft.over(tree).with_pruned(cut.tolist())


def _is_pruned(tree: Tree, learner: Learner) -> Bools:
    """By node: whether the model's own pruning, by training rows, makes a leaf of it."""
    is_pruned = np.zeros(len(tree.nodes), bool)
    if learner.pruning == "error_based":
        is_pruned |= error_based.prune(tree, learner.confidence).is_leaf
    elif learner.pruning == "pessimistic":
        is_pruned |= pessimistic.weighing(tree).is_pruned
    return is_pruned | cost_complexity.prune(tree, learner.ccp_alpha, learner.criterion).is_leaf


def _down_to(tree: Tree, tests: Ints, node: int, n_leaves: int) -> Ints:
    """The weakest of these tests, as many as it takes to keep a node within its budget."""
    upwards = tests[::-1]
    order = upwards[np.argsort(critical_alphas(tree, tree.errors)[upwards], kind="stable")]
    n_going = bisect_left(
        range(len(order)), True, key=lambda n: _n_leaves(tree.pruned(order[:n]), node) <= n_leaves
    )
    return order[:n_going]


def _n_leaves(tree: Tree, node: int) -> int:
    return int(tree.sum_leaves(np.ones(len(tree.nodes)))[node])


def regrow(editor: Editor, node: NodeRef, feature: str | int) -> None:
    """Split a node on a feature and grow the tree below it again, as one step.

    This is the way to take the other column of a tie. The learner keeps to the model's limits.
    If the model prunes by its training rows, the new branches are pruned too, and can be restored.
    A subtree that a search chose keeps to its number of leaves. It needs the training rows.

    Parameters
    ----------
    node : id or path
    feature : name or position
    """
    schema = editor.tree.schema
    editor.make(Regrow(editor.path_to(node), schema.names[schema.index(feature)]))
