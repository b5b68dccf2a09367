"""Put a whole tree that was shaped on other rows in the place of this one."""

import contextlib
import os
from dataclasses import replace
from itertools import accumulate
from typing import Any, TypeAlias

import msgspec
import numpy as np

from nbc45.data import Column, Schema, warn
from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit
from nbc45.editing.editor import Editor
from nbc45.editing.edits.branches import with_gaps
from nbc45.editing.edits.splitting import cut
from nbc45.editing.keeping.file import EditFile
from nbc45.editing.learner import Learner
from nbc45.editing.paths import Value
from nbc45.editing.shape import MOST_NODES_KEPT, Shape, ShapePart
from nbc45.language import tr
from nbc45.learning.recounting import on_other_rows, with_rule
from nbc45.tree import Kind, Split, Tree
from nbc45.tree.stored import StoredTest, StoredTree

#: For each branch of a test, the one that it was; None for one that takes new categories.
Origins: TypeAlias = list[int | None]


class CarryOver(Edit, frozen=True, tag="carry_over"):
    shape: Shape

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        if draft.edits[-1:] == (self,):
            return draft
        old, shape = draft.unpruned, self.shape
        bare, parts = _laid_out(shape, old)
        tree = replace(old, captions={}).grafted(0, on_other_rows(bare, learner.training))
        ids = [0, *range(len(old.nodes), len(tree.nodes))]
        labels = {
            node: old.classes.find(part.label)
            for node, part in zip(ids, parts, strict=True)
            if part.label is not None
        }
        if shape.event is not None:
            tree = replace(tree, named_event=old.classes.find(shape.event))
        tree = with_rule(tree, _rule(shape, old))
        return replace(draft, pruned=frozenset(), labels=labels).over(tree)


def carry_over(editor: Editor, shaped: Any) -> None:
    """Put a tree that was shaped on other rows in the place of this one, as one step.

    Its tests, names, notes, labels given by hand, event and decision rule stay. Its counts come
    from this explorer's training rows, which this needs. New categories get new leaves, and
    branches for categories that these rows lack are left out, with a warning.

    Parameters
    ----------
    shaped : explorer, classifier, Pipeline or path
        A path is that of another explorer's file of edits, which is only read.
    """
    editor.make(CarryOver(shape_from(editor, shaped)))


def shape_from(editor: Editor, shaped: Any) -> Shape:
    if isinstance(shaped, dict):  # from the front end, or from `to_code`
        return msgspec.convert(shaped, Shape)
    if not isinstance(shaped, str | os.PathLike):
        if not hasattr(model := getattr(shaped, "model", shaped), "fit"):
            raise TypeError(
                "carry_over takes an explorer, a fitted tree or the path of a file of edits, not "
                f"{type(shaped).__name__}."
            )
        return Shape.of(editor.source.of(model).tree)
    if not (file := EditFile(shaped)).path.exists():
        raise FileNotFoundError(f"There is no file {file.path}.")
    if (shape := file.load().shape) is None:
        raise file.refusal(
            f"It holds no whole tree: it has no edits, is from nbc45 0.1, or the tree has over "
            f"{MOST_NODES_KEPT:,} nodes. Open it on its own model, and carry that explorer over."
        )
    return shape


def _laid_out(shape: Shape, like: Tree) -> tuple[Tree, list[ShapePart]]:
    """The shape in another tree's encoding, with no counts yet, and the part at each node."""
    firsts = list(accumulate((part.n_branches for part in shape.parts), initial=1))
    if firsts[-1] != len(shape.parts) or any(at >= firsts[at] for at in range(len(shape.parts))):
        raise ValueError("Its nodes do not make a tree.")
    origins: Origins = [0]
    tests, parts = list[StoredTest](), list[ShapePart]()
    for node, at in enumerate(origins):
        parts.append(ShapePart() if at is None else shape.parts[at])
        while at is not None and (part := shape.parts[at]).column is not None:
            split, branches = _test(part, like.schema)
            below = [None if branch is None else firsts[at] + branch for branch in branches]
            if len(below) > 1:
                tests.append(_stored(split, node, len(origins), part))
                origins += below
                break
            at = below[0]  # all rows go one way, so that branch takes the test's place
            parts[node] = parts[node] if at is None else _under(parts[node], shape.parts[at])
    captions = tuple((at, p.name, p.note) for at, p in enumerate(parts) if p.name or p.note)
    counts = np.zeros((len(parts), len(like.classes.labels))).tolist()
    stored = StoredTree(tests, captions, relabelled=[], counts=counts)
    return stored.built(like.schema, like.classes), parts


def _under(above: ShapePart, part: ShapePart) -> ShapePart:
    return msgspec.structs.replace(part, name=part.name or above.name, note=part.note or above.note)


def _test(part: ShapePart, schema: Schema) -> tuple[Split, Origins]:
    column = schema.columns[feature := schema.index(part.column)]
    is_own = part.missing == "own"
    origins: Origins = list(range(part.n_branches - is_own))
    if column.ignored or (len(origins) > 1 and not part.cuts and not column.categories):
        said = tr("Column {column!r} no longer holds what the tree tests.", column=column.name)
        raise ValueError(said)
    if part.cuts:
        split = cut(column, feature, part.cuts)
        if split.n_branches(schema) != len(origins):
            raise ValueError(f"Its thresholds on {column.name!r} are not all different.")
    elif part.each or part.groups:
        split, origins = _by_category(part, column, feature)
    elif part.equals is None:
        split = Split(Kind.KNOWN, feature)
    elif (code := _code(column, part.equals)) is not None:
        split = Split(Kind.EQUALS, feature, code)
    else:
        split, origins = Split(Kind.KNOWN, feature), [1]
    if len(origins) == 1:
        split = Split(Kind.KNOWN, feature)
    if len(set(origins) - {None}) < part.n_branches - is_own:
        warn(
            tr(
                "These rows lack some categories of {column!r}, so their branches are left out.",
                column=column.name,
            )
        )
    if is_own:
        return with_gaps(split, "own", schema), [*origins, part.n_branches - 1]
    if isinstance(part.missing, int) and part.missing in origins:
        return with_gaps(split, origins.index(part.missing), schema), origins
    return split, origins


def _by_category(part: ShapePart, column: Column, feature: int) -> tuple[Split, Origins]:
    groups = part.groups or [(category,) for category in part.each]
    was = {_code(column, category): at for at, group in enumerate(groups) for category in group}
    by_code = [was.get(code) for code in range(len(column.categories))]
    if part.each and column.kind == "nominal":
        return Split(Kind.MULTIWAY, feature), by_code
    origins = sorted(set(by_code), key=lambda at: len(groups) if at is None else at)
    return Split(Kind.GROUPS, feature, groups=tuple(map(origins.index, by_code))), origins


def _code(column: Column, category: Value) -> int | None:
    with contextlib.suppress(ValueError):
        return int(column.code(category))
    return None


def _stored(split: Split, node: int, first_child: int, part: ShapePart) -> StoredTest:
    kind: Any = split.kind.name.lower()
    return StoredTest(
        *(node, kind, split.feature, first_child, split.gap_branch, 0.0, 0.0),
        threshold=split.threshold,
        groups=split.groups,
        edges=split.edges,
        gap_side=split.gap_side,
        maker=part.maker,
    )


def _rule(shape: Shape, like: Tree) -> Any:
    if not shape.rule:
        return None
    order, n = [like.classes.find(label) for label in shape.classes], like.counts.shape[1]
    if sorted(order) != list(range(n)) or np.shape(shape.rule) != (n, n):
        raise ValueError(tr("Its decision rule is for other classes."))
    return np.array(shape.rule)[np.ix_(np.argsort(order), np.argsort(order))]
