"""Put a test of one's own at a node."""

import math
from collections.abc import Mapping
from numbers import Integral
from typing import Any

from msgspec.structs import replace
from pandas.api.types import is_list_like

from nbc45.data import Column
from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit
from nbc45.editing.editor import Editor
from nbc45.editing.edits.branches import (
    Gaps,
    cut_at,
    gaps_as_before,
    present_test,
    with_gaps,
    with_test,
)
from nbc45.editing.learner import Learner
from nbc45.editing.paths import NodeRef, Path, Value, storable
from nbc45.language import tr
from nbc45.learning import candidates, working
from nbc45.tree import Kind, Split
from nbc45.tree.conditions import reaching


class SplitOn(Edit, frozen=True, tag="split"):
    node: Path
    feature: str
    threshold: Value | tuple[Value, ...] | None = None
    groups: tuple[tuple[Value, ...], ...] | None = None
    missing: Gaps | None = None

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        node = draft.in_sight(draft.paths.follow(self.node))
        return with_test(draft, learner, node, self.test(draft, learner))

    def test(self, draft: Draft, learner: Learner) -> Split:
        """The test asked for. What is not said is as at the node, or as the learner has it."""
        node, schema = draft.paths.follow(self.node), draft.unpruned.schema
        feature = schema.index(self.feature)
        column, old = schema.columns[feature], present_test(draft, node, feature)
        if column.ignored:
            raise ValueError(
                tr(
                    "Column {column!r} was left out. To use it, name it in categorical_features "
                    "and fit again.",
                    column=column.name,
                )
            )
        if self.threshold is not None and self.groups is not None:
            raise ValueError("Give a threshold or groups, not both.")
        if self.threshold is not None:
            split = cut(column, feature, self.threshold)
        elif self.groups is not None:
            split = grouped(column, feature, self.groups)
        elif old and self.missing is not None:
            split = old
        else:
            split = _best(draft, learner, node, feature)
        if self.missing is not None:
            return with_gaps(split, self.missing, schema)
        is_given = self.threshold is not None or self.groups is not None
        if old and (is_given or old.kind == split.kind == Kind.THRESHOLD):
            return with_gaps(split, gaps_as_before(draft.unpruned, node, split), schema)
        return split


def split(
    editor: Editor,
    node: NodeRef,
    feature: str | int,
    threshold: Any = None,
    *,
    groups: Any = None,
    missing: str | int | None = None,
) -> None:
    """Test a feature at a node. This needs the training rows.

    At a node that already tests the feature, moved thresholds keep the tests below them, and so
    does each branch that takes the same values as before. Any other branch gets a new leaf, which
    `grow` can take further.

    Parameters
    ----------
    node : id or path
    feature : name or position
        With nothing more, the split is the learner's best on this feature.
    threshold : number, date or level, or a list of them, optional
        Rows at or below it take the first branch. Several make bands.
    groups : list of lists of categories, optional
        A branch for each list, and one more for any other categories.
    missing : "own", "shared" or int, optional
        Gaps get a last branch of their own, are shared out over all branches, or join the branch
        at this position, counted from 0. By default they go as they did. At a new test they are
        shared, or in a `SmallTreeClassifier` join the largest branch.
    """
    editor.make(requested(editor, node, feature, threshold, groups, missing))


def requested(
    editor: Editor, node: NodeRef, feature: str | int, threshold: Any, groups: Any, missing: Any
) -> SplitOn:
    """The edit for the arguments of `split`."""
    position = editor.tree.schema.index(feature)
    column = editor.tree.schema.columns[position]
    if threshold is not None:
        given = threshold if is_list_like(threshold) else [threshold]
        cuts = tuple(map(storable, given))
        if column.kind == "numeric":  # a number may be typed as text
            cuts = tuple(
                storable(column.value(_code(column, c))) if isinstance(c, str) else c for c in cuts
            )
        threshold = cuts[0] if len(cuts) == 1 else cuts
    if groups is not None:
        possible = reaching(editor.tree, editor.locate(node), position)
        groups = _completed(_storable_groups(groups), column, possible)
    edit = SplitOn(editor.path_to(node), column.name, threshold, groups, _as_gaps(missing))
    is_new = present_test(editor.draft, editor.locate(node), position) is None
    if missing is None and is_new and editor.tree.maker == "search":
        return replace(edit, missing=_largest_branch(editor, node, edit))
    return edit


def _largest_branch(editor: Editor, node: NodeRef, edit: SplitOn) -> int:
    """Where a searched tree's gaps go, so that each row still reaches one leaf."""
    draft, learner = editor.draft, editor.learner
    test, (_, sample) = edit.test(draft, learner), learner.rows_at(draft, editor.locate(node))
    return int(working(learner.training, sample, test).branches.sum(axis=1).argmax())


def _best(draft: Draft, learner: Learner, node: int, feature: int) -> Split:
    offers = candidates(learner.training, learner.rows_at(draft, node)[1])
    if best := next((offer.best for offer in offers if offer.feature == feature), None):
        return best
    raise ValueError(
        tr(
            "Column {column!r} has no cut here with enough rows on each side. Give a threshold, "
            "or choose another column.",
            column=draft.unpruned.schema.names[feature],
        )
    )


def cut(column: Column, feature: int, thresholds: Value | tuple[Value, ...]) -> Split:
    if column.kind == "nominal":
        raise ValueError(
            tr(
                "Column {column!r} has no order, so it takes groups, not a threshold.",
                column=column.name,
            )
        )
    listed = thresholds if isinstance(thresholds, tuple) else (thresholds,)
    if not listed:
        raise ValueError(tr("Give at least one threshold."))
    return cut_at(feature, sorted({_code(column, threshold) for threshold in listed}))


def _code(column: Column, threshold: Value) -> float:
    try:
        code = column.code(threshold)
    except ValueError:
        if column.kind == "ordinal":  # that error names the levels
            raise
        code = math.nan
    if math.isnan(code):
        problem = tr(
            "A threshold must be a value of {column!r}, and {threshold!r} is not one.",
            column=column.name,
            threshold=threshold,
        )
        hint = tr("Write a date as in 2024-01-31.")
        raise ValueError(f"{problem} {hint}" if column.kind == "datetime" else problem)
    return code


def grouped(column: Column, feature: int, groups: tuple[tuple[Value, ...], ...]) -> Split:
    """A branch for each group, and one more for any categories that are left out."""
    if column.kind not in ("nominal", "ordinal"):
        raise ValueError(
            tr(
                "Column {column!r} has no categories to group. Give a threshold.",
                column=column.name,
            )
        )
    branch_of: dict[float, int] = {}
    groups = tuple(group for group in groups if group)
    for branch, group in enumerate(groups):
        for category in group:
            if branch_of.setdefault(column.code(category), branch) != branch:
                raise ValueError(tr("{category!r} is in more than one group.", category=category))
    branches = tuple(branch_of.get(code, len(groups)) for code in range(len(column.categories)))
    return Split(Kind.GROUPS, feature, groups=branches)


def _storable_groups(groups: Any) -> tuple[tuple[Value, ...], ...]:
    """A list of categories alone is one group."""
    groups = groups.values() if isinstance(groups, Mapping) else groups
    listed = list(groups) if is_list_like(groups) else [groups]
    if not any(map(is_list_like, listed)):
        listed = [listed]
    members = (group if is_list_like(group) else [group] for group in listed)
    return tuple(tuple(sorted(map(storable, group), key=str)) for group in members)


def _completed(
    groups: tuple[tuple[Value, ...], ...], column: Column, possible: list[int]
) -> tuple[tuple[Value, ...], ...]:
    """If only categories that cannot come to the node are left out, they need no branch."""
    if len(possible) == len(column.categories):
        return groups
    listed = {column.code(category) for group in groups for category in group}
    if not listed.issuperset(possible):
        return groups
    others = [column.value(code) for code in range(len(column.categories)) if code not in listed]
    return _storable_groups([[*groups[0], *others], *groups[1:]])


def _as_gaps(missing: Any) -> Gaps | None:
    if isinstance(missing, Integral) and not isinstance(missing, bool):
        return int(missing)
    if missing is None or (isinstance(missing, str) and missing in ("own", "shared")):
        return missing  # type: ignore[return-value]
    raise ValueError(f"missing must be 'own', 'shared' or a branch's position, not {missing!r}.")
