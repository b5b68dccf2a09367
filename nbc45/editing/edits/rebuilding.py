"""Put the best subtree of some size in a node's place."""

from typing import Annotated, Self

from msgspec import Meta, Struct

from nbc45.data import Schema
from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit
from nbc45.editing.editor import Editor
from nbc45.editing.edits.branches import Gaps, with_gaps
from nbc45.editing.edits.deciding import DecideBy, search_rule, search_tree
from nbc45.editing.edits.splitting import cut, grouped
from nbc45.editing.learner import Learner
from nbc45.editing.paths import NodeRef, Path, Value, storable
from nbc45.learning import grow, sample_at
from nbc45.learning.search import best_subtree, checked_leaves
from nbc45.tree import EPSILON, Kind, Split


class ChosenTest(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A two-way test. With none of the three values, it asks whether there is a value."""

    column: str
    missing: Gaps
    at_most: Value | None = None
    equals: Value | None = None
    among: tuple[Value, ...] = ()

    @classmethod
    def of(cls, split: Split, schema: Schema) -> Self:
        column = schema.columns[split.feature]
        gaps: Gaps = "own" if split.gap_branch else "shared"
        first = [code for code, group in enumerate(split.groups) if group == 0]
        return cls(
            column.name,
            gaps if split.gap_side is None else split.gap_side,
            storable(column.value(split.threshold)) if split.kind == Kind.THRESHOLD else None,
            storable(column.value(split.threshold)) if split.kind == Kind.EQUALS else None,
            tuple(storable(column.value(code)) for code in first),
        )

    def split(self, schema: Schema) -> Split:
        column = schema.columns[feature := schema.index(self.column)]
        if self.at_most is not None:
            split = cut(column, feature, self.at_most)
        elif self.equals is not None:
            split = Split(Kind.EQUALS, feature, column.code(self.equals))
        elif self.among:
            split = grouped(column, feature, (self.among,))
        else:
            split = Split(Kind.KNOWN, feature)
        return with_gaps(split, self.missing, schema)


class Rebuild(Edit, frozen=True, tag="rebuild"):
    """It holds what the search chose, so a replay does not depend on the search."""

    leaves: Annotated[int, Meta(ge=1)]
    node: Path
    tests: tuple[ChosenTest | None, ...]  # in preorder; None for a leaf
    rule: DecideBy | None = None  # that the search followed, if the tree had none

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        draft = draft if self.rule is None else self.rule.apply(draft, learner)
        root = draft.in_sight(draft.paths.follow(self.node))
        if not any(self.tests):
            return draft if draft.is_leaf(root) else draft.with_pruned([root])
        tree, waiting = learner.rows_at(draft, root)[0], [root]
        for choice in self.tests:
            if not waiting:
                raise ValueError("It has more tests than branches.")
            node = waiting.pop()
            if choice:
                sample = sample_at(tree, learner.training, node)
                if sample.weights.sum() < EPSILON:
                    raise ValueError(f"No training row reaches its test on {choice.column!r}.")
                stump = grow(learner.training, sample, levels=1, split=choice.split(tree.schema))
                tree = tree.grafted(node, stump.credited("search"))
                waiting += reversed(tree.children(node))
        return draft.opened(root).over(tree)

    def arguments(self) -> list[str]:
        return [str(self.leaves), repr(self.node)]


def rebuild(editor: Editor, leaves: int, node: NodeRef = 0) -> None:
    """Put the best subtree of at most so many leaves in a node's place, as one step.

    It is the best for `scoring` on the training rows, which this needs. For costs, F-beta or
    balanced accuracy, a tree with no decision rule yet takes that score's in the same step.

    Parameters
    ----------
    leaves : int
    node : id or path, default the root
    """
    at, leaves, learner = editor.locate(node), checked_leaves(leaves), editor.learner
    learner.rows_at(editor.draft, at)  # refuses a node with none
    best = best_subtree(search_tree(editor), learner.training, at, leaves, editor.goal)
    tests = (
        None if best.is_leaf[each] else ChosenTest.of(best.split(each), best.schema)
        for each in best.preorder.tolist()
    )
    editor.make(Rebuild(leaves, editor.path_to(at), tuple(tests), search_rule(editor)))
