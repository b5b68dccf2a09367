"""Make room in a fitted model's schema and classes for what later rows bring."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from nbc45.data.cells import Gaps, as_category
from nbc45.data.classes import Classes, read_classes
from nbc45.data.distinct import Distinct
from nbc45.data.limits import MAX_CATEGORIES, check_limit
from nbc45.data.picking import stack
from nbc45.data.schema import Schema
from nbc45.data.source import Source


def with_categories(schema: Schema, X: Any, features: Iterable[int]) -> Schema:
    """Return the schema with these columns' unseen categories last; itself if there are none."""
    source, columns, gaps = Source(X), list(schema.columns), Gaps(schema.na_values)
    for j in features:
        column = columns[j]
        if column.kind != "nominal" or column.ignored:
            continue
        values = Distinct.of(source.column(j), gaps).in_use()
        codes = column.encode_distinct(Distinct(np.arange(len(values)), values, True))
        if unseen := dict.fromkeys(map(as_category, compress(values, np.isnan(codes)))):
            categories = (*column.categories, *unseen)
            check_limit(len(categories), MAX_CATEGORIES, f"Column {column.name!r}", "categories")
            columns[j] = replace(column, categories=categories)
    is_same = all(new is old for new, old in zip(columns, schema.columns, strict=True))
    return schema if is_same else replace(schema, columns=tuple(columns))


def with_labels(classes: Classes, y: Any, na_values: Any) -> Classes:
    """Return the classes with the unseen labels of `y` last; themselves if there are none."""
    if (classes.encode(y, na_values) >= 0).all():
        return classes
    both = stack([classes.labels, y])
    found, codes = read_classes(both, np.ones(len(both)), Gaps(na_values))
    labels = found.labels[list(dict.fromkeys(codes.tolist()))]
    return Classes(labels, max(classes.n_declared, len(labels)))
