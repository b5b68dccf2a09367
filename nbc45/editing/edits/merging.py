"""Make one branch of two."""

from dataclasses import replace

from nbc45.data import Schema
from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit
from nbc45.editing.editor import Editor
from nbc45.editing.edits.branches import cut_at, with_gaps, with_test
from nbc45.editing.learner import Learner
from nbc45.editing.paths import NodeRef, Path
from nbc45.language import tr
from nbc45.tree import Kind, Split, Tree


class Merge(Edit, frozen=True, tag="merge"):
    nodes: tuple[Path, Path]

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        tree = draft.unpruned
        first, second = sorted(draft.in_sight(draft.paths.follow(path)) for path in self.nodes)
        node = int(tree.parent[first])
        if first == second or node != tree.parent[second]:
            raise ValueError(tr("Only two branches of the same test can be merged."))
        children, split = tree.children(node), tree.split(node)
        if len(children) == 2:
            return draft.with_pruned([node])
        low, high = children.index(first), children.index(second)
        if split.gap_branch and second == children[-1]:
            return with_test(draft, learner, node, with_gaps(split, low, tree.schema))
        n_others = len(children) - split.gap_branch - 2
        merged = _merged(split, low, high, tree.schema) if n_others else _known(split)
        return with_test(draft, learner, node, merged)

    def arguments(self) -> list[str]:
        return list(map(repr, self.nodes))


def merge(editor: Editor, node: NodeRef, sibling: NodeRef) -> None:
    """Make one leaf of two branches of a test. Its other branches keep their subtrees.

    Bands must be neighbours. A branch of gaps joins the other one, which keeps its subtree.
    """
    editor.make(Merge((editor.path_to(node), editor.path_to(sibling))))


def partners(tree: Tree, node: int) -> list[int]:
    """The siblings that a node can be merged with."""
    if not node:
        return []
    children, split = tree.children(int(tree.parent[node])), tree.split(int(tree.parent[node]))
    gaps = children[-1] if split.gap_branch else None
    is_free = split.kind != Kind.INTERVALS or node == gaps
    return [c for c in children if c != node and (is_free or c == gaps or abs(c - node) == 1)]


def _merged(split: Split, low: int, high: int, schema: Schema) -> Split:
    def place(branch: int) -> int:
        return low if branch == high else branch - (branch > high)

    if split.kind == Kind.INTERVALS:
        if high != low + 1:
            raise ValueError(tr("Only bands that are neighbours can be merged."))
        merged = cut_at(split.feature, [*split.edges[:low], *split.edges[high:]])
    else:
        groups = split.groups or range(len(schema.columns[split.feature].categories))
        merged = Split(Kind.GROUPS, split.feature, groups=tuple(map(place, groups)))
    side = None if split.gap_side is None else place(split.gap_side)
    return replace(merged, gap_branch=split.gap_branch, gap_side=side)


def _known(split: Split) -> Split:
    """All values on one side, and gaps on the other."""
    return Split(Kind.KNOWN, split.feature, gap_branch=True)
