"""The conditions and the paths of some trees, numbered for the search."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

import numpy as np

from nbc45.arrays import Ints
from nbc45.kernels.rules.bits import Words, packed
from nbc45.learning.training import Training
from nbc45.tree import Tree
from nbc45.tree.conditions import Condition, branch_condition, merged
from nbc45.tree.rules import Rule


@dataclass(frozen=True)
class Pool:
    """Conditions are numbered from 1. Number 0 fills the empty places of a path."""

    conditions: list[Condition]
    masks: Words  # by number, the training rows that meet a condition
    kin: Ints  # by number, the first and the stop of the like conditions on its column
    paths: Ints  # the heaviest leaf's first
    labels: Ints

    @classmethod
    def of(cls, trees: Sequence[Tree], training: Training) -> Self:
        found: dict[tuple[int, Condition], int] = {}
        paths = [path for tree in trees for path in _paths(tree, found)]
        paths.sort(key=lambda path: -round(path[0], 6))
        rows = np.arange(len(training.table.y))
        conditions: list[Condition] = []
        masks, kin = [packed(rows >= 0)], [(0, 0)]
        numbers = np.zeros(len(found) + 1, np.int64)
        for (feature, _), alike in groupby(sorted(found, key=_family), _family):
            values, start = training.values(feature, rows), len(masks)
            own = sorted((key[1] for key in alike), key=lambda c: c.above or c.at_most or 0.0)
            for place, condition in enumerate(own, start):
                numbers[found[feature, condition]] = place
            if np.isnan(values).any():
                own += [replace(c, or_missing=not c.or_missing) for c in own if not c.missing]
            conditions += own
            masks += [packed(each.met_by(values)) for each in own]
            kin += [(start, len(masks))] * (len(masks) - start)
        table = np.zeros((len(paths), max(len(path) for *_, path in paths) + 1), np.int64)
        for line, (*_, path) in zip(table, paths, strict=True):
            line[: len(path)] = path
        labels = np.array([label for _, label, _ in paths])
        return cls(conditions, np.array(masks), np.array(kin), numbers[table], labels)

    def rule(self, numbers: Ints) -> Rule:
        path = [self.conditions[number - 1] for number in numbers if number]
        return tuple(map(_briefest, merged(path)))


def _briefest(condition: Condition) -> Condition:
    """A long set of categories as the few that it leaves out."""
    among = set(condition.among or ())
    others = tuple(code for code in range(len(condition.column.categories)) if code not in among)
    is_long = len(among) > len(others) + 1
    return replace(condition, among=None, apart_from=others) if is_long else condition


def _family(key: tuple[int, Condition]) -> tuple[int, int]:
    feature, condition = key
    return feature, (condition.above is not None) + 2 * (condition.at_most is not None)


def _paths(
    tree: Tree, found: dict[tuple[int, Condition], int]
) -> list[tuple[float, int, list[int]]]:
    """Each leaf's weight, class and conditions, by their numbers in `found`, which this adds to."""
    above: dict[int, dict[object, int]] = {0: {}}
    for node in tree.inner.tolist():
        split, path = tree.split(node), above.pop(node)
        for branch, child in enumerate(tree.children(node)):
            if tree.is_empty[child]:
                continue
            above[child] = dict(path)
            for part in _parts(branch_condition(split, branch, tree.schema)):
                key = split.feature, part
                number = found.setdefault(key, len(found) + 1)
                above[child][_family(key) if _family(key)[1] else number] = number
    return [
        (float(tree.weight[leaf]), int(tree.label[leaf]), list(path.values()))
        for leaf, path in above.items()
    ]


def _parts(condition: Condition) -> list[Condition]:
    """A band as its two bounds."""
    if condition.size == 1:
        return [condition]
    return [replace(condition, at_most=None), replace(condition, above=None)]
