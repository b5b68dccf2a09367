"""A decision tree as flat arrays."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, TypeAlias

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.data import Classes, Schema
from nbc45.kernels.figures import ratio_of, row_impurities
from nbc45.kernels.nodes import BLANK_LEAF, Kind, Nodes, spread, sum_leaves, survey
from nbc45.tree.outcomes import Outcomes, majority_of
from nbc45.tree.split import Split

#: Who made a test: a greedy learner, the search for a small tree, a person, or another library.
Maker: TypeAlias = Literal["learner", "search", "hand", "library"]

#: Cached figures that a pruned tree takes over. With many classes they are large.
_UNMOVED_BY_PRUNING = {"weight", "rows", "proba", "votes", "label", "errors", "entropy"}


class Caption(NamedTuple):
    """What a person calls a node, and has to say about it."""

    name: str = ""
    note: str = ""


def entropy_of(weights: Floats) -> Floats:
    """Entropy in bits along the last axis; 0 where there is no weight."""
    return _impurities(False, weights)


def gini_of(weights: Floats) -> Floats:
    """The Gini index along the last axis; 0 where there is no weight."""
    return _impurities(True, weights)


def _impurities(gini: bool, weights: Floats) -> Floats:
    found = np.empty(weights.shape[:-1])
    lines = np.require(weights, np.float64, ["C", "W"]).reshape(found.size, weights.shape[-1])
    row_impurities(gini, lines, found.reshape(-1))
    return found


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Outcomes):
    """An immutable tree. A node's id is its position in the arrays.

    The root is node 0, siblings are adjacent, a child comes after its parent, and only leaves can
    be empty. Edits return a new tree and never renumber: pruning leaves nodes out of reach, and
    grafting appends. `preorder` lists the nodes that count.
    """

    nodes: Nodes  # records of `kernels.nodes.NODE`
    counts: Floats  # training weight, by node and class
    lookup: Floats  # groups and edges, for the tests that have them
    schema: Schema
    classes: Classes
    #: The decision rule: what each prediction is worth, by actual and predicted class, from 0 to 1.
    #: A row gets the class of the highest expected worth. None gives the most probable class.
    worth: Floats | None = None
    named_event: int | None = None  # see `event`
    class_factors: Floats | None = None  # what `counts` have been multiplied by, by class
    captions: Mapping[int, Caption] = field(default_factory=dict)  # of the nodes that have one
    maker: Maker = "learner"  # of the tree, and of every test that is not in `makers`
    makers: Mapping[int, Maker] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, tuple(getattr(self, each.name) for each in fields(self))

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    # Shape

    @cached_property
    def _survey(self) -> tuple[Ints, Ints, Ints]:
        preorder, parent, depth, stack = np.full((4, len(self.nodes)), -1, np.int64)
        return preorder[: survey(self.nodes, preorder, parent, depth, stack)], parent, depth

    @property
    def preorder(self) -> Ints:
        """The nodes in reach of the root, each before its subtree."""
        return self._survey[0]

    @property
    def parent(self) -> Ints:
        """-1 for the root and for nodes out of reach."""
        return self._survey[1]

    @property
    def depth(self) -> Ints:
        """0 for the root, -1 for nodes out of reach."""
        return self._survey[2]

    @property
    def feature(self) -> Ints:
        """The column that each node tests; -1 at leaves."""
        return self.nodes["feature"]

    @property
    def kind(self) -> Ints:
        """Each node's `Kind`."""
        return self.nodes["kind"]

    @property
    def threshold(self) -> Floats:
        """Each test's `Split.threshold`, for the kinds that have one."""
        return self.nodes["threshold"]

    @property
    def first_child(self) -> Ints:
        return self.nodes["first_child"]

    @property
    def n_children(self) -> Ints:
        return self.nodes["n_children"]

    @cached_property
    def is_leaf(self) -> Bools:
        return np.asarray(self.nodes["n_children"] == 0)

    @property
    def leaves(self) -> Ints:
        """The leaves in reach, empty ones included, in preorder."""
        return self.preorder[self.is_leaf[self.preorder]]

    @property
    def inner(self) -> Ints:
        """The tests in reach, in preorder."""
        return self.preorder[~self.is_leaf[self.preorder]]

    @cached_property
    def used_features(self) -> list[int]:
        return list(map(int, np.unique(self.nodes["feature"][self.inner])))

    def children(self, node: int) -> range:
        first = int(self.nodes["first_child"][node])
        return range(first, first + int(self.nodes["n_children"][node]))

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to `node`, both included."""
        upwards, parent_of = [int(node)], self.parent.item
        while upwards[-1] > 0:
            upwards.append(parent_of(upwards[-1]))
        return upwards[::-1]

    def split(self, node: int) -> Split:
        """The test at an inner node."""
        return Split.of(self.nodes[node], self.lookup, self.schema)

    @cached_property
    def shares_gaps(self) -> Bools:
        """The tests at which a row with a gap goes down every branch."""
        return np.asarray(~self.is_leaf & ~self.nodes["gap_branch"] & (self.nodes["gap_side"] < 0))

    def made_by(self, node: int) -> Maker:
        """Who made the test at an inner node."""
        return self.makers.get(node, self.maker)

    def caption(self, node: int) -> Caption:
        return self.captions.get(node, Caption())

    def sum_leaves(self, values: Floats | Bools) -> Floats:
        """For each node, the sum of `values` over the leaves under it."""
        sums = np.array(values, np.float64)
        sum_leaves(self.nodes, sums)
        return sums

    def at_or_above(self, marked: Bools) -> Bools:
        """The marked nodes and their ancestors."""
        found = marked.copy()
        spread(self.preorder, self.parent, True, found)
        return found

    def at_or_below(self, marked: Bools) -> Bools:
        found = marked.copy()
        spread(self.preorder, self.parent, False, found)
        return found

    def sum_children(self, values: Floats) -> Floats:
        """For each node in reach, the sum of `values` over its children."""
        return np.asarray(np.bincount(self.parent + 1, values, len(self.nodes) + 1)[1:], float)

    # Training evidence

    @cached_property
    def _speaker(self) -> Ints:
        """The node whose counts answer for each node: itself, or an empty leaf's parent."""
        return np.where(self.is_empty, np.maximum(self.parent, 0), np.arange(len(self.nodes)))

    @property
    def relabel(self) -> Ints:
        """The class that a person gave each leaf, or -1."""
        return self.nodes["relabel"]

    @cached_property
    def errors(self) -> Floats:
        """The training weight that each node would misclassify as a leaf of its majority class."""
        return self.weight - self.counts[np.arange(len(self.nodes)), majority_of(self.counts)]

    @cached_property
    def entropy(self) -> Floats:
        return entropy_of(self.counts)

    @property
    def gain(self) -> Floats:
        """Each test's information gain, after any charge; NaN at leaves, like the next two."""
        return self.nodes["gain"]

    @property
    def iv(self) -> Floats:
        return self.nodes["iv"]

    @cached_property
    def gain_ratio(self) -> Floats:
        return ratio_of(self.gain, self.iv)

    @cached_property
    def importances(self) -> Floats:
        """Each feature's share of the entropy that the tests remove from the training rows."""
        information, inner = self.weight * self.entropy, self.inner
        removed = np.maximum(information - self.sum_children(information), 0.0)[inner]
        shares = np.bincount(self.nodes["feature"][inner], removed, len(self.schema.columns))
        return np.asarray(shares / (shares.sum() or 1.0))

    # Edits

    def with_schema(self, schema: Schema) -> Self:
        return replace(self, schema=schema)

    def pruned(self, nodes: Iterable[int] | Ints) -> Self:
        """The tree with these nodes made leaves."""
        at = nodes if isinstance(nodes, np.ndarray) else np.fromiter(nodes, np.int64)
        records = self.nodes.copy()
        records[at[~self.is_leaf[at]]] = BLANK_LEAF
        tree = replace(self, nodes=records)
        vars(tree).update(
            {name: vars(self)[name] for name in _UNMOVED_BY_PRUNING & set(vars(self))}
        )
        return tree

    def relabelled(self, leaf: int, label: int) -> Self:
        """The tree with a leaf that predicts class `label` for certain; -1 undoes that."""
        records = self.nodes.copy()
        records["relabel"][leaf] = label
        return replace(self, nodes=records)

    def named(self, node: int, name: str, note: str = "") -> Self:
        """The tree with a node's caption replaced; two empty texts remove it."""
        captions = {**self.captions, int(node): Caption(name, note)}
        return replace(self, captions={at: c for at, c in captions.items() if any(c)})

    def credited(self, maker: Maker, nodes: Iterable[int] | Ints | None = None) -> Self:
        """The tree with the tests at these nodes, or else all of it, put down to `maker`."""
        if nodes is None:
            return replace(self, maker=maker, makers={})
        makers = {**self.makers, **dict.fromkeys(map(int, nodes), maker)}
        return replace(self, makers={at: by for at, by in makers.items() if by != self.maker})

    def grafted(self, node: int, subtree: "Tree") -> Self:
        """The tree with `subtree` in a node's place. Its other nodes get new ids at the end.

        The node keeps its caption, since the same rows reach it. Each test keeps its maker.
        """
        ids = [int(node), *range(len(self.nodes), len(self.nodes) + len(subtree.nodes) - 1)]
        captions = {ids[at]: each for at, each in subtree.captions.items()} | dict(self.captions)
        makers = {at: by for at, by in self.makers.items() if at != node}
        if subtree.makers or subtree.maker != self.maker:
            made = ((ids[at], subtree.made_by(at)) for at in subtree.inner.tolist())
            makers |= {at: by for at, by in made if by != self.maker}
        graft = subtree.nodes.copy()
        graft["first_child"][~subtree.is_leaf] += len(self.nodes) - 1
        graft["lookup_at"][~subtree.is_leaf] += len(self.lookup)
        records = np.concatenate([self.nodes, graft[1:]], dtype=graft.dtype)
        counts = np.concatenate([self.counts, subtree.counts[1:]])
        records[node], counts[node] = graft[0], subtree.counts[0]
        lookup = np.concatenate([self.lookup, subtree.lookup])
        return replace(
            self, nodes=records, counts=counts, lookup=lookup, captions=captions, makers=makers
        )

    def compact(self) -> Self:
        """The nodes in reach alone, renumbered level by level."""
        kept = self.preorder[np.argsort(self.depth[self.preorder], kind="stable")]
        records = self.nodes.take(kept)
        sizes = records["n_children"]
        records["first_child"] = np.where(sizes > 0, np.cumsum(sizes) - sizes + 1, 0)
        lengths = (sizes - 1 - records["gap_branch"]) * (records["kind"] == Kind.INTERVALS)
        if (is_grouped := records["kind"] == Kind.GROUPS).any():
            n_categories = np.array([len(column.categories) for column in self.schema.columns])
            lengths[is_grouped] = n_categories[records["feature"][is_grouped]]
        starts = lengths.cumsum() - lengths
        places = np.arange(lengths.sum()) + (records["lookup_at"] - starts).repeat(lengths)
        records["lookup_at"] = starts * (lengths > 0)
        return self.renumbered(kept, records, self.counts.take(kept, axis=0), self.lookup[places])

    def renumbered(self, old_ids: Ints, nodes: Nodes, counts: Floats, lookup: Floats) -> Self:
        """The tree in new arrays, in which node `i` is the one that was `old_ids[i]`."""
        marked = [*self.captions, *self.makers]
        has_more = np.flatnonzero(np.isin(old_ids, marked)) if marked else old_ids[:0]
        moves = list(zip(old_ids[has_more].tolist(), has_more.tolist(), strict=True))
        captions = {new: self.captions[old] for old, new in moves if old in self.captions}
        makers = {new: self.makers[old] for old, new in moves if old in self.makers}
        return replace(
            self, nodes=nodes, counts=counts, lookup=lookup, captions=captions, makers=makers
        )


def _unpickle(nodes: Nodes, counts: Floats, lookup: Floats, schema: Schema, *rest: Any) -> Tree:
    """A tree on its way between processes, or out of a pickle of nbc45 0.1, which names this.

    Arrays are copied, since joblib may hand over read-only memory maps. Columns drop their caches.
    """
    records = BLANK_LEAF.repeat(len(nodes))
    for name in nodes.dtype.names or ():
        records[name] = nodes[name]
    columns = tuple(replace(c) if c.categories else c for c in schema.columns)
    return Tree(
        records, np.array(counts), np.array(lookup), replace(schema, columns=columns), *rest
    )
