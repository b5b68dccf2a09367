"""Leaving out columns of many categories that would only fit the training rows.

C4.5 favours such a column, splits the rows into crumbs with it, and then prunes the crumbs away
together with all that the other columns could have told.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from nbc45.arrays import Floats
from nbc45.data import Column, Table
from nbc45.learning.induction import learn
from nbc45.learning.settings import Settings

MANY_VALUES = 50
#: With fewer rows for each value, a column may name customers, and later rows bring new ones.
FEW_ROWS = 20


def screened(table: Table, spared: Collection[int] = ()) -> Table:
    """The table without its many-valued columns that tell too little, the `spared` ones aside."""
    wide = [
        j
        for j, column in enumerate(table.schema.columns)
        if len(column.categories) >= MANY_VALUES and column.kind == "nominal" and j not in spared
    ]
    if not wide:
        return table
    weights = table.weights if _are_counts(table) else np.ones(len(table.y))
    tallies = {j: _tally(table, j, weights) for j in wide}
    tallies = {j: tally for j, tally in tallies.items() if tally.shape[0] >= MANY_VALUES}
    idle = [j for j, tally in tallies.items() if not _tells(tally)]
    thin = [j for j, t in tallies.items() if j not in idle and t.sum() < FEW_ROWS * t.shape[0]]
    if thin:
        # Such a column must add more to the others than is lost on rows with new values, where
        # a tree that leans on it knows nothing.
        others = learn(replace(_without(table, idle + thin), weights=weights), Settings())
        leaves = others.counts[others.leaves]
        blind, without = (_impurity(sparse.csr_array(c)) for c in (others.counts[:1], leaves))
        idle += [j for j in thin if without - _impurity(tallies[j]) < blind - without]
    return _without(table, idle)


def _tally(table: Table, feature: int, weights: Floats) -> sparse.csr_array:
    """The weight of each class, for each value in use."""
    known = ~np.isnan(table.X[:, feature])
    values = pd.factorize(table.X[known, feature])[0]
    shape = (values.max(initial=-1) + 1, len(table.classes.labels))
    return sparse.csr_array((weights[known], (values, table.y[known])), shape)


def _impurity(tally: sparse.csr_array) -> float:
    """The chance that two different rows of one group differ in class: Gini's index, unbiased."""
    sizes, squares = tally.sum(axis=1), tally.power(2).sum(axis=1)
    used = sizes > 0
    within = (sizes[used] - squares[used] / sizes[used]).sum()
    return float(within / max(sizes.sum() - used.sum(), 1))


def _tells(tally: sparse.csr_array) -> bool:
    """Whether the values' own class rates foretell a new row better than the common rates do.

    They do when the variance between values is over twice that within them.
    """
    n_values, n_rows, within = tally.shape[0], tally.sum(), _impurity(tally)
    overall = _impurity(sparse.csr_array(tally.sum(axis=0)[None]))
    between = (overall * (n_rows - 1) - within * (n_rows - n_values)) / (n_values - 1)
    return bool(between > 2 * within)


def _are_counts(table: Table) -> bool:
    """Whether weights stand for rows, as in a table of counts, which lists a case once a class.

    Other weights, such as a survey's, make a row matter more but are no more evidence.
    """
    if table.weights.min() == table.weights.max() or table.weights.mean() < 1:
        return False
    return table.X.shape[1] == 1 or bool(pd.DataFrame(table.X).duplicated().mean() > 0.1)


def _without(table: Table, features: Iterable[int]) -> Table:
    if not (features := list(features)):
        return table
    columns, X = list(table.schema.columns), table.X.copy(order="F")
    for j in features:
        columns[j], X[:, j] = Column(columns[j].name, "nominal", ignored=True), np.nan
    return replace(table, schema=replace(table.schema, columns=tuple(columns)), X=X)
