"""What `partial_fit` remembers, and when it grows the tree afresh."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from nbc45.arrays import Floats
from nbc45.data import Schema, Table, missing_labels, read_weights, stack
from nbc45.data.source import Source, as_container
from nbc45.data.widening import with_categories, with_labels
from nbc45.estimators.untested import with_untested_columns
from nbc45.learning.extending import grown_on, widened, with_rows
from nbc45.learning.settings import Settings
from nbc45.learning.training import Training, rows_of, table_for
from nbc45.tree import Tree

GROWTH = 1.3  # the tree is grown afresh when the rows have grown by this factor
SMALL = 15_000  # cells; up to here it is grown afresh after every batch
ALLOWANCE = 6  # for a new category too, until this many times all rows have been regrown

#: Fits a tree to X, y and weights, and returns it with the rows as it read them.
Fit = Callable[[Any, Any, Floats], tuple[Tree, Table]]


class Batch(NamedTuple):
    X: Any
    y: Any
    weights: Floats

    @classmethod
    def copied(cls, X: Any, y: Any, sample_weight: Any) -> Self:
        """The caller may reuse its buffers."""
        n_rows = Source(X).n_rows
        if not n_rows:
            raise ValueError("X has no rows; a batch needs at least 1.")
        weights = read_weights(sample_weight, n_rows)
        if len(missing_labels(y)) != n_rows:
            raise ValueError(f"X has {n_rows:,} rows, but y has {len(y):,} labels.")
        return cls(copy.deepcopy(as_container(X)), copy.deepcopy(as_container(y)), weights)


@dataclass(frozen=True, eq=False)
class Batches:
    """Copies of the rows so far, and the tree that they made. An update returns new `Batches`."""

    base: Tree | None  # fitted, loaded or edited before the first batch; its rows are unknown
    tree: Tree | None
    batches: tuple[Batch, ...] = ()
    n_rows: int = 0
    n_grown: int = 0  # rows at the last growing
    n_regrown: int = 0  # rows over all growings
    factors: Floats | None = None  # what that growing multiplied each class's weights by

    def add(self, batch: Batch, settings: Settings, fit: Fit) -> Self:
        n_rows = self.n_rows + len(batch.weights)
        added = replace(self, batches=(*self.batches, batch), n_rows=n_rows)
        is_due = n_rows >= GROWTH * self.n_grown or n_rows * batch.X.shape[1] <= SMALL
        counted = None if is_due else self._counted(batch)
        return added._regrown(settings, fit) if counted is None else replace(added, tree=counted)

    def _counted(self, batch: Batch) -> Tree | None:
        """The tree with the batch added to its counts, or None if the batch does not fit it."""
        assert self.tree is not None
        assert self.factors is not None
        try:
            table = table_for(self.tree, *batch)
        except ValueError:  # a new class, or a column that turns out to have another type
            return None
        if not self.tree.counts[0, table.y].all():  # the first rows of a class that was announced
            return None
        if self.n_regrown <= ALLOWANCE * self.n_rows:
            with_gaps = np.flatnonzero(~np.isfinite(table.X.sum(axis=0))).tolist()
            if with_categories(table.schema, batch.X, with_gaps) is not table.schema:
                return None
        return with_rows(self.tree, replace(table, weights=table.weights * self.factors[table.y]))

    def _regrown(self, settings: Settings, fit: Fit) -> Self:
        Xs, ys, weights = zip(*self.batches, strict=True)
        rows = Batch(stack(Xs), stack(ys), np.concatenate(weights))
        tree, table = fit(*rows)
        factors = (
            settings.class_weights(table) if tree.class_factors is None else tree.class_factors
        )
        return replace(
            self,
            tree=tree,
            batches=(rows,),
            n_grown=self.n_rows,
            n_regrown=self.n_regrown + self.n_rows,
            factors=factors / min(float(table.weights.mean()), 1.0),
        )


def extended(base: Tree, rows: Batch, settings: Settings) -> tuple[Tree, Table]:
    """A tree whose own rows are unknown, grown on at its leaves, and the rows as it read them."""
    schema = with_untested_columns(base.schema, rows.X)
    schema = with_categories(schema, rows.X, range(len(schema.columns)))
    wide, table, training = ready_for(base, schema, rows, settings)
    confidence = settings.confidence if settings.pruning else None
    return grown_on(wide, training, confidence), table


def ready_for(
    base: Tree, schema: Schema, rows: Batch, settings: Settings
) -> tuple[Tree, Table, Training]:
    """The tree with room for a batch, and the batch as read and as weighed.

    A class that the tree knows keeps its factor, so that counts can still be told in rows. The
    decision rule may be the user's own, so only a new class brings back that of `costs`.
    """
    wide = widened(base, schema, with_labels(base.classes, rows.y, schema.na_values))
    table = table_for(wide, *rows)
    factors = settings.class_weights(table)
    if base.class_factors is not None:
        factors[: len(base.class_factors)] = base.class_factors
        wide = replace(wide, class_factors=factors)
    if len(wide.classes.labels) > len(base.classes.labels):
        wide = settings.decided(wide)
    plain = replace(settings, class_weight=None).training(table)
    weighed = replace(table, weights=plain.table.weights * factors[table.y])
    return wide, table, replace(plain, table=rows_of(weighed, np.flatnonzero(weighed.weights)))
