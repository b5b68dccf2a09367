"""From what a user asks of a split to the test itself."""

import math
from collections.abc import Mapping
from decimal import ROUND_CEILING, Decimal
from typing import Any

import numpy as np
from pandas.api.types import is_list_like

from nbc45.data import Column
from nbc45.editing.edits import recordable
from nbc45.learning import Sample, Training, candidates, cut_curve
from nbc45.tree import Kind, Split, Tree


def best_split(training: Training, sample: Sample, feature: int) -> Split | None:
    """The learner's test on a feature, or else the best of those that it would pass over."""
    offers = (c.split for c in candidates(training, sample) if c.feature == feature)
    return next(offers, None) or passed_over_split(training, sample, feature)


def passed_over_split(training: Training, sample: Sample, feature: int) -> Split | None:
    """A test on a feature that offers the learner none."""
    column = training.table.schema.columns[feature]
    if column.kind == "nominal":
        return Split(Kind.MULTIWAY, feature) if len(column.categories) > 1 else None
    thresholds, gains = cut_curve(training, sample, feature)
    if not len(thresholds):
        return None
    return Split(Kind.THRESHOLD, feature, float(thresholds[np.argmax(gains)]))


def threshold_split(column: Column, feature: int, threshold: Any) -> Split:
    if column.kind == "nominal":
        raise ValueError(
            f"Column {column.name!r} has no order, so it takes groups, not a threshold."
        )
    if math.isnan(code := column.code(threshold)):
        raise ValueError(f"A threshold must be a value, not {threshold!r}.")
    return Split(Kind.THRESHOLD, feature, code)


def grouped_split(column: Column, feature: int, groups: list[list[Any]]) -> Split:
    """A branch for each group, and one more for any categories that are left out."""
    if column.kind not in ("nominal", "ordinal"):
        raise ValueError(f"Column {column.name!r} has no categories to group. Give a threshold.")
    branch_of: dict[float, int] = {}
    groups = [group for group in groups if group]
    for branch, group in enumerate(groups):
        for category in group:
            if branch_of.setdefault(column.code(category), branch) != branch:
                raise ValueError(f"{category!r} is in more than one group.")
    branches = tuple(branch_of.get(code, len(groups)) for code in range(len(column.categories)))
    return Split(Kind.GROUPS, feature, groups=branches)


def recordable_groups(groups: Any) -> list[list[Any]]:
    """Groups as an edit holds them. A list of categories alone is one group."""
    groups = groups.values() if isinstance(groups, Mapping) else groups
    listed = list(groups) if is_list_like(groups) else [groups]
    if not any(map(is_list_like, listed)):
        listed = [listed]
    members = (group if is_list_like(group) else [group] for group in listed)
    return [sorted(map(recordable, group), key=str) for group in members]


def numeric_threshold(tree: Tree, node: int) -> float | None:
    """A node's threshold in the user's terms, if it is a finite number."""
    if tree.nodes["kind"][node] != Kind.THRESHOLD:
        return None
    split = tree.split(node)
    column = tree.schema.columns[split.feature]
    is_number = column.kind == "numeric" and math.isfinite(split.threshold)
    return column.value(split.threshold) if is_number else None


def roundest(training: Training, sample: Sample, split: Split) -> float:
    """The number with the fewest digits that parts these rows as a finite threshold does."""
    column = training.table.schema.columns[split.feature]
    values = training.values(split.feature, sample.rows)
    below = values[(values <= split.threshold) & np.isfinite(values)]
    low = Decimal(column.text(below.max() if len(below) else split.threshold))
    high = Decimal(column.text(values[values > split.threshold].min(initial=np.inf)))
    power = max(low.adjusted(), high.adjusted()) + 1
    while (rounded := low.scaleb(-power).to_integral(ROUND_CEILING).scaleb(power)) >= high:
        power -= 1
    return int(rounded) if power >= 0 and abs(rounded) < 2**63 else float(rounded)
