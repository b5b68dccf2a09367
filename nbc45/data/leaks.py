"""Columns that give the class away in one table, and would tell nothing of later rows."""

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.data.table import Table

_FEWEST_ROWS = 10
#: Chance seldom keeps a class apart if it, and the average category, has so many rows.
_ROWS_EACH = 5


def row_numbers(table: Table) -> list[int]:
    """Return the columns that number the rows, even if those were shuffled or sampled since."""
    columns = enumerate(table.schema.columns)
    return [j for j, c in columns if c.kind == "numeric" and _numbers_rows(table.X[:, j])]


def label_sources(table: Table) -> list[int]:
    """Return the columns that the labels seem to be made from.

    Those are the ones whose categories settle the class, or else the only one whose ranges do.
    Several measures that each part the classes are just good features.
    """
    sizes = np.bincount(table.y)
    if len(sizes) < 2 or np.sort(sizes)[-2] < _ROWS_EACH:
        return []
    by_category, by_range = [], []
    for j in range(table.X.shape[1]):
        if (classes := _class_of_each_value(table.X[:, j], table.y)) is None:
            continue
        is_ordered = table.schema.columns[j].kind != "nominal"
        if is_ordered and np.count_nonzero(np.diff(classes)) <= len(sizes) + 1 < len(classes):
            by_range.append(j)
        elif len(classes) * _ROWS_EACH <= len(table.y):
            by_category.append(j)
    return by_category or (by_range if len(by_range) == 1 else [])


def _numbers_rows(values: Floats) -> bool:
    """Whole numbers that never repeat, although they lie so close that measures would."""
    first = values[:1000]
    if len(values) < _FEWEST_ROWS or (first % 1).any() or len(np.unique(first)) < len(first):
        return False
    steps = np.diff(np.sort(values))
    expected_repeats = len(values) / 2 / np.median(steps)
    return bool(steps.min() >= 1 and (np.median(steps) == 1 or expected_repeats > 20))


def _class_of_each_value(values: Floats, y: Ints) -> Ints | None:
    """In ascending order of value, with gaps last. None if a value has rows of two classes."""
    distinct, places = np.unique(values, return_inverse=True)
    classes = np.empty(len(distinct), y.dtype)
    classes[places] = y
    return classes if (classes[places] == y).all() else None
