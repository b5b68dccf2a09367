"""The versioned form of a model, which files and pickles hold. It names no class of this package.

A later version only adds fields with defaults, so the one reader takes every version.
"""

import math
from dataclasses import fields, replace
from typing import Annotated, Any, Literal, Self, TypeAlias, cast

import msgspec
import numpy as np
from msgspec import Meta, Struct

from nbc45.arrays import Floats
from nbc45.data import Classes, Column, Schema
from nbc45.kernels.nodes import BLANK_LEAF, Kind
from nbc45.tree.conditions import Condition
from nbc45.tree.outcomes import Outcomes
from nbc45.tree.rule_list import RuleList
from nbc45.tree.split import Split
from nbc45.tree.tree import Caption, Maker, Tree

VERSION = 2

Index: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]
Figure: TypeAlias = float | Literal["inf", "-inf", "nan"]  # JSON has no numbers for these
KindName: TypeAlias = Literal["threshold", "multiway", "equals", "groups", "intervals", "known"]

_RECORD = ["kind", "feature", "threshold", "gap_branch", "gap_side", "n_children", "first_child"]
_RECORD += ["lookup_at", "gain", "iv"]
_BOUNDS = ("above", "at_most")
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


class StoredOutcomes(Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    """What a tree and a list of rules share."""

    relabelled: list[tuple[Index, Index]]
    counts: list[list[float]]
    worth: list[list[float]] | None = None
    event: Index | None = None
    class_factors: list[float] | None = None

    @staticmethod
    def _shared(model: Outcomes) -> dict[str, Any]:
        relabelled = model.leaves[model.is_relabelled[model.leaves]]
        return {
            "relabelled": np.column_stack([relabelled, model.relabel[relabelled]]).tolist(),
            "worth": None if model.worth is None else model.worth.tolist(),
            "event": None if model.named_event is None else int(model.named_event),
            "class_factors": None if model.class_factors is None else model.class_factors.tolist(),
        }

    def _arguments(self, schema: Schema, classes: Classes) -> dict[str, Any]:
        return {
            "counts": _floats(self.counts),
            "schema": schema,
            "classes": classes,
            "worth": _floats(self.worth),
            "named_event": self.event,
            "class_factors": _floats(self.class_factors),
        }


class StoredTree(StoredOutcomes):
    """Nodes keep their ids. Of one that is out of reach, only an empty place is left."""

    tests: list[StoredTest]
    captions: tuple[tuple[Index, str, str], ...] = ()
    maker: Maker = "learner"

    @classmethod
    def of(cls, tree: Tree) -> Self:
        in_reach = tree.depth >= 0
        return cls(
            [StoredTest.of(tree, node) for node in np.sort(tree.inner).tolist()],
            tuple((at, *words) for at, words in sorted(tree.captions.items()) if in_reach[at]),
            tree.maker,
            counts=(tree.counts * in_reach[:, None]).tolist(),
            **cls._shared(tree),
        )

    def built(self, schema: Schema, classes: Classes) -> Tree:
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
            lookup=np.array(lookup, np.float64),
            captions={at: Caption(name, note) for at, name, note in self.captions},
            maker=self.maker,
            makers={test.node: test.maker for test in self.tests if test.maker},
            **self._arguments(schema, classes),
        )


class StoredCondition(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The fields of a `Condition`, with its column by position."""

    column: Index
    above: Figure | None = None
    at_most: Figure | None = None
    among: tuple[Index, ...] | None = None
    apart_from: tuple[Index, ...] = ()
    missing: bool = False
    or_missing: bool = False

    @classmethod
    def of(cls, condition: Condition, schema: Schema) -> Self:
        own = {name: getattr(condition, name) for name in cls.__struct_fields__}
        own |= {name: as_figure(own[name]) for name in _BOUNDS if own[name] is not None}
        own["column"] = schema.names.index(condition.column.name)
        return cls(**own)

    def condition(self, schema: Schema) -> Condition:
        own = msgspec.structs.asdict(self)
        own |= {name: float(own[name]) for name in _BOUNDS if own[name] is not None}
        own["column"] = schema.columns[self.column]
        return Condition(**own)


class StoredRules(StoredOutcomes):
    rules: list[list[StoredCondition]]

    @classmethod
    def of(cls, rules: RuleList) -> Self:
        each_rule = rules.rules.values()
        return cls(
            rules=[[StoredCondition.of(c, rules.schema) for c in rule] for rule in each_rule],
            counts=rules.counts.tolist(),
            **cls._shared(rules),
        )

    def built(self, schema: Schema, classes: Classes) -> RuleList:
        rules = (tuple(each.condition(schema) for each in rule) for rule in self.rules)
        relabelled = tuple(self.relabelled)
        return RuleList(
            dict(enumerate(rules, 1)), relabelled=relabelled, **self._arguments(schema, classes)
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


def model_form(model: Outcomes) -> dict[str, Any]:
    """A tree or a list of rules as plain values, but for the labels, which are a NumPy array."""
    stored = StoredTree.of(model) if isinstance(model, Tree) else StoredRules.of(cast(Any, model))
    return {
        "schema": schema_form(model.schema, model.used_features),
        "classes": {"labels": model.classes.labels, "n_declared": model.classes.n_declared},
        **msgspec.to_builtins(stored),
    }


def model_from(form: dict[str, Any]) -> Any:
    """The model of a form that `model_form` gave. A form from elsewhere must be checked first."""
    own = {key: part for key, part in form.items() if key not in ("schema", "classes")}
    classes = Classes(np.array(form["classes"]["labels"]), form["classes"]["n_declared"])
    stored: Any = msgspec.convert(own, StoredRules if "rules" in own else StoredTree)
    return stored.built(msgspec.convert(form["schema"], Schema), classes)


def _floats(values: list[Any] | None) -> Floats | None:
    return None if values is None else np.array(values, np.float64)
