"""The rows that a user hands to the explorer: as given, and as the tree sees them."""

import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
import pandas as pd
from scipy import sparse

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.data import take
from nbc45.data.messages import listing
from nbc45.data.source import Source, as_container, as_raw
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.metrics import Metric
from nbc45.tree import Tree
from nbc45.tree.routing import predict, visits
from nbc45.tree.rule_list import RuleList

_GAP = -1.2345678912345e300  # stands for NaN, whose bits vary


class Arrivals(NamedTuple):
    positions: Ints
    actual: Ints
    predicted: Ints
    shares: Floats


class Model(Protocol):
    """What the tree came out of."""

    @property
    def tree(self) -> Tree: ...

    @property
    def transformers(self) -> list[Any]: ...

    def of(self, model: Any) -> "Model": ...

    def encode(self, X: Any) -> Matrix: ...

    def with_tree(self, tree: Tree) -> Any: ...

    def with_rules(self, rules: RuleList) -> Any: ...


@dataclass(frozen=True, eq=False)
class Rows:
    """Training, validation or test rows. They are copied, so later changes do not reach them."""

    name: str
    X: Any
    y: Any
    held: HeldOut
    unseen: list[Any]  # labels that the model never saw; they follow its classes in `held.y`

    @classmethod
    def read(cls, name: str, X: Any, y: Any, fitted: Model, metric: Metric) -> Self:
        X, y, tree = copy.copy(as_container(X)), copy.copy(as_container(y)), fitted.tree
        try:
            if X.shape[:1] == (0,):
                raise ValueError("There are none.")
            codes = tree.classes.encode(y, tree.schema.na_values).astype(np.int64)
            encoded = fitted.encode(X)
            if encoded.shape[0] != len(codes):
                raise ValueError(f"X has {encoded.shape[0]:,} rows, but y has {len(codes):,}.")
        except ValueError as error:
            raise ValueError(f"The {name} rows do not fit the model. {error}") from None
        strangers = np.flatnonzero(codes < 0)
        places, labels = pd.factorize(np.asarray(take(y, strangers), object).ravel())
        if len(strangers) == len(codes):
            raise ValueError(
                f"The model knows none of the {name} labels: they are {listing(labels)}, and its "
                f"classes are {listing(tree.classes.labels.tolist())}."
            )
        codes[strangers] = len(tree.classes.labels) + places
        return cls(name, X, y, HeldOut(encoded, codes, metric), labels.tolist())

    def __len__(self) -> int:
        return len(self.held.y)

    @cached_property
    def index(self) -> pd.Index:
        """The user's index, or else the positions."""
        indexed = [part for part in (self.X, self.y) if isinstance(part, pd.DataFrame | pd.Series)]
        return indexed[0].index if indexed else pd.RangeIndex(len(self))

    @cached_property
    def columns(self) -> list[Any]:
        """The labels of the user's columns; those of an array are x0, x1..."""
        if len(self.X.shape) == 1:  # texts for a vectoriser
            return [getattr(self.X, "name", None) or "x0"]
        return list(getattr(self.X, "columns", (f"x{j}" for j in range(self.X.shape[1]))))

    @cached_property
    def digests(self) -> "pd.Series[int]":
        """A hash of each row's values and label."""
        return pd.Series(_row_hashes(self.held.X) + pd.util.hash_array(self.held.y))

    @property
    def digest(self) -> str:
        """A hash of all rows, in any order."""
        return f"{self.digests.to_numpy().sum():x}"

    def frame(self, positions: Ints, tree: Tree) -> pd.DataFrame:
        """Some rows as the user gave them. Sparse ones keep only the columns that a tree tests."""
        part, index = take(self.X, positions), self.index[positions]
        if isinstance(part, pd.DataFrame):
            return part
        if len(part.shape) == 1:
            return pd.DataFrame({self.columns[0]: as_raw(part)}, index=index)
        if sparse.issparse(part):
            by_column, tested = part.tocsc(), {tree.schema.names[j] for j in tree.used_features}
            kept = {
                name: pd.arrays.SparseArray(by_column[:, [j]].toarray().ravel(), fill_value=0)
                for j, name in enumerate(self.columns)
                if name in tested
            }
            return pd.DataFrame(kept, index=index)
        source = Source(part)
        return pd.DataFrame({c: source.column(j) for j, c in enumerate(self.columns)}, index=index)

    def labels(self, tree: Tree) -> list[Any]:
        """The label that each code in `held.y` stands for."""
        return [*tree.classes.labels.tolist(), *self.unseen]

    def at(self, tree: Tree, node: int) -> Arrivals:
        """The rows that reach a node, misclassified ones first."""
        starts, _, shares = visits(tree, self.held.X, np.array([node]))
        positions = np.flatnonzero(np.diff(starts))
        actual, predicted = self.held.y[positions], predict(tree, self.held.X[positions])
        order = np.argsort(actual == predicted, kind="stable")
        return Arrivals(positions[order], actual[order], predicted[order], shares[order])


def _row_hashes(X: Matrix) -> Ints:
    salts = np.random.default_rng(0).integers(2**63, size=X.shape[1], dtype=np.uint64) * 2 + 1
    values = X if isinstance(X, np.ndarray) else X.data
    bits = np.where(np.isnan(values), _GAP, values).view(np.uint64)
    bits ^= bits >> np.uint64(32)  # small whole numbers differ only in their high bits
    if isinstance(X, np.ndarray):
        return np.asarray(np.einsum("ij,j->i", bits, salts))
    running = np.concatenate([np.zeros(1, np.uint64), np.cumsum(bits * salts[X.indices])])
    return np.asarray(np.diff(running[X.indptr]))
