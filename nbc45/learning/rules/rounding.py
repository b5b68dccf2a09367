"""Bounds that are easy to read and to apply by hand."""

from dataclasses import replace
from functools import cache

import numpy as np

from nbc45.arrays import Floats
from nbc45.learning.search.thresholds import roundest
from nbc45.learning.training import Training
from nbc45.tree.conditions import Condition
from nbc45.tree.rule_list import RuleList


def rounded(rules: RuleList, training: Training) -> RuleList:
    """The rules with each bound as round as it can be, while no training row changes sides."""
    features = {name: j for j, name in enumerate(rules.schema.names)}

    @cache
    def distinct(feature: int) -> Floats:
        values = np.unique(training.weighted_values(feature)[0])
        return np.asarray(values[~np.isnan(values)])

    @cache
    def bound(feature: int, old: float | None) -> float | None:
        if old is None:
            return None
        values = distinct(feature)
        at = int(values.searchsorted(old, "right"))
        if not 0 < at < len(values):
            return old
        return float(roundest(rules.schema.columns[feature], *values[at - 1 : at + 1].tolist()))

    def tidy(each: Condition) -> Condition:
        j = features[each.column.name]
        return replace(each, above=bound(j, each.above), at_most=bound(j, each.at_most))

    return replace(rules, rules={at: tuple(map(tidy, rule)) for at, rule in rules.rules.items()})
