"""The versioned form of a tree, which files and pickles hold. It names no class of this package.

A later version only adds fields with defaults, so the one reader takes every version.
"""

import math
from dataclasses import fields, replace
from typing import Annotated, Any, Literal, Self, TypeAlias

import msgspec
import numpy as np
from msgspec import Meta, Struct

from nbc45.arrays import Floats
from nbc45.data import Classes, Column, Schema
from nbc45.kernels.nodes import BLANK_LEAF, Kind
from nbc45.tree.split import Split
from nbc45.tree.tree import Caption, Maker, Tree

VERSION = 2

Index: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]
Figure: TypeAlias = float | Literal["inf", "-inf", "nan"]  # JSON has no numbers for these
KindName: TypeAlias = Literal["threshold", "multiway", "equals", "groups", "intervals", "known"]

_RECORD = ["kind", "feature", "threshold", "gap_branch", "gap_side", "n_children", "first_child"]
_RECORD += ["lookup_at", "gain", "iv"]
_DEFAULTS = {each.name: each.default for each in fields(Column)}


class StoredTest(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """An inner node. Of `threshold`, `category`, `groups` and `edges`, its kind has one at most."""

    node: Index
    kind: KindName
    column: Index
    first_child: Index
    gap_branch: bool
    gain: Figure
    iv: Figure
    threshold: Figure | None = None
    category: Index | None = None
    groups: tuple[Index, ...] = ()
    edges: tuple[Figure, ...] = ()
    gap_side: Annotated[int, Meta(ge=0, lt=2**15)] | None = None
    maker: Maker | None = None  # if not the tree's

    @classmethod
    def of(cls, tree: Tree, node: int) -> Self:
        split, kind = tree.split(node), Kind(tree.kind[node]).name.lower()
        return cls(
            node=node,
            kind=kind,  # type: ignore[arg-type]
            column=split.feature,
            first_child=int(tree.first_child[node]),
            gap_branch=split.gap_branch,
            gain=as_figure(tree.gain[node]),
            iv=as_figure(tree.iv[node]),
            threshold=as_figure(split.threshold) if kind == "threshold" else None,
            category=int(split.threshold) if kind == "equals" else None,
            groups=split.groups,
            edges=tuple(map(as_figure, split.edges)),
            gap_side=split.gap_side,
            maker=tree.makers.get(node),
        )

    @property
    def split(self) -> Split:
        return Split(
            Kind[self.kind.upper()],
            self.column,
            float(self.threshold or self.category or 0),
            self.groups,
            tuple(map(float, self.edges)),
            self.gap_branch,
            self.gap_side,
        )


class StoredTree(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Nodes keep their ids. Of one that is out of reach, only an empty place is left."""

    tests: list[StoredTest]
    relabelled: list[tuple[Index, Index]]
    counts: list[list[float]]
    captions: tuple[tuple[Index, str, str], ...] = ()
    maker: Maker = "learner"
    worth: list[list[float]] | None = None
    event: Index | None = None
    class_factors: list[float] | None = None

    @classmethod
    def of(cls, tree: Tree) -> Self:
        in_reach, relabelled = tree.depth >= 0, tree.leaves[tree.is_relabelled[tree.leaves]]
        return cls(
            [StoredTest.of(tree, node) for node in np.sort(tree.inner).tolist()],
            np.column_stack([relabelled, tree.relabel[relabelled]]).tolist(),
            (tree.counts * in_reach[:, None]).tolist(),
            tuple((at, *words) for at, words in sorted(tree.captions.items()) if in_reach[at]),
            tree.maker,
            None if tree.worth is None else tree.worth.tolist(),
            None if tree.named_event is None else int(tree.named_event),
            None if tree.class_factors is None else tree.class_factors.tolist(),
        )

    def tree(self, schema: Schema, classes: Classes) -> Tree:
        nodes, lookup, records = np.repeat(BLANK_LEAF, len(self.counts)), list[float](), []
        for test in self.tests:
            split = test.split
            gaps = split.gap_branch, -1 if split.gap_side is None else split.gap_side
            places = split.n_branches(schema), test.first_child, len(lookup)
            figures = float(test.gain), float(test.iv)
            records.append((split.kind, split.feature, split.threshold, *gaps, *places, *figures))
            lookup += split.groups or split.edges
        for name, values in zip(_RECORD, zip(*records, strict=True), strict=False):
            nodes[name][[test.node for test in self.tests]] = values
        for leaf, label in self.relabelled:
            nodes["relabel"][leaf] = label
        return Tree(
            nodes,
            np.array(self.counts, np.float64),
            np.array(lookup, np.float64),
            schema,
            classes,
            worth=_floats(self.worth),
            named_event=self.event,
            class_factors=_floats(self.class_factors),
            captions={at: Caption(name, note) for at, name, note in self.captions},
            maker=self.maker,
            makers={test.node: test.maker for test in self.tests if test.maker},
        )


def as_figure(number: float) -> Figure:
    return float(number) if math.isfinite(number) else str(float(number))  # type: ignore[return-value]


def schema_form(schema: Schema, tested: list[int]) -> dict[str, Any]:
    """A schema as plain values. Only the `tested` columns keep their categories."""
    kept = set(tested)
    columns = (
        replace(column, categories=()) if column.categories and j not in kept else column
        for j, column in enumerate(schema.columns)
    )
    brief = [
        {key: value for key in _DEFAULTS if (value := getattr(column, key)) != _DEFAULTS[key]}
        for column in columns
    ]
    return dict(msgspec.to_builtins(replace(schema, columns=tuple(brief))))  # type: ignore[arg-type]


def tree_form(tree: Tree) -> dict[str, Any]:
    """A tree as plain values, but for the labels, which are a NumPy array."""
    return {
        "schema": schema_form(tree.schema, tree.used_features),
        "classes": {"labels": tree.classes.labels, "n_declared": tree.classes.n_declared},
        **msgspec.to_builtins(StoredTree.of(tree)),
    }


def tree_from(form: dict[str, Any]) -> Tree:
    """The tree of a form that `tree_form` gave. A form from elsewhere must be checked first."""
    own = {key: part for key, part in form.items() if key not in ("schema", "classes")}
    classes = Classes(np.array(form["classes"]["labels"]), form["classes"]["n_declared"])
    return msgspec.convert(own, StoredTree).tree(msgspec.convert(form["schema"], Schema), classes)


def _floats(values: list[Any] | None) -> Floats | None:
    return None if values is None else np.array(values, np.float64)
