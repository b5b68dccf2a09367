"""Let the learner go on from a leaf."""

from typing import Annotated

from msgspec import Meta

from nbc45 import learning
from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit, as_count
from nbc45.editing.editor import Editor
from nbc45.editing.learner import Learner
from nbc45.editing.paths import NodeRef, Path
from nbc45.language import tr
from nbc45.tree import EPSILON


class Grow(Edit, frozen=True, tag="grow"):
    node: Path
    levels: Annotated[int, Meta(ge=1)] | None = None

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        node = draft.leaf(draft.paths.follow(self.node))
        tree, sample = learner.rows_at(draft, node)
        subtree = learning.grow(learner.training, sample, levels=self.levels)
        if not subtree.is_leaf[0]:
            return draft.opened(node).over(tree.grafted(node, subtree))
        if tree.errors[node] < EPSILON:
            why = tr("Its training rows are all of one class.")
        elif not learning.grow(learner.training, sample, levels=1).is_leaf[0]:
            why = tr("No subtree lowers its training errors. It can still grow by one level.")
        else:
            why = tr("The learner finds no split worth making. You can still split it yourself.")
        raise ValueError(tr("Cannot grow {node}. {why}", node=draft.paths.name(node), why=why))


def grow(editor: Editor, node: NodeRef, levels: int | None = None) -> None:
    """Grow a leaf into an unpruned subtree. This needs the training rows.

    Parameters
    ----------
    node : id or path
    levels : int, optional
        The most levels of tests to add. By default it grows fully.
    """
    editor.make(Grow(editor.path_to(node), None if levels is None else as_count("levels", levels)))
