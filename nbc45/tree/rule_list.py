"""Rules in order, of which the first that a row meets decides."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.data import Classes, Schema
from nbc45.tree.outcomes import Outcomes
from nbc45.tree.rules import Rule


@dataclass(frozen=True, eq=False, repr=False)
class RuleList(Outcomes):
    """An immutable list of rules. They are numbered from 1, and the last has no condition.

    A gap meets a condition only if that says so, and so exactly one rule decides each row.
    """

    rules: dict[int, Rule]  # by number
    counts: Floats  # by number and class, the training weight that a rule decides; all of it at 0
    schema: Schema
    classes: Classes
    worth: Floats | None = None  # these three are as in `Tree`
    named_event: int | None = None
    class_factors: Floats | None = None
    relabelled: tuple[tuple[int, int], ...] = ()  # rules that keep a class that a person gave

    @property
    def leaves(self) -> Ints:
        return np.arange(1, len(self.counts))

    @cached_property
    def relabel(self) -> Ints:
        given = dict(self.relabelled)
        return np.array([given.get(number, -1) for number in range(len(self.counts))])

    @cached_property
    def used_features(self) -> list[int]:
        tested = {each.column.name for rule in self.rules.values() for each in rule}
        return [j for j, name in enumerate(self.schema.names) if name in tested]

    @property
    def sizes(self) -> list[int]:
        """The number of conditions in each rule."""
        return [sum(each.size for each in rule) for rule in self.rules.values()]

    @property
    def _speaker(self) -> Ints:
        return np.where(self.is_empty, 0, np.arange(len(self.counts)))

    def with_schema(self, schema: Schema) -> Self:
        columns = dict(zip(self.schema.names, schema.columns, strict=True))
        rules = {
            number: tuple(replace(each, column=columns[each.column.name]) for each in rule)
            for number, rule in self.rules.items()
        }
        return replace(self, rules=rules, schema=schema)

    def deciding(self, X: Matrix) -> Ints:
        """The number of the first rule that each encoded row meets."""
        tested = X[:, self.used_features]
        tested = tested if isinstance(tested, np.ndarray) else tested.toarray()
        names = self.schema.names
        values = dict(zip((names[j] for j in self.used_features), tested.T, strict=True))
        numbers = np.zeros(X.shape[0], np.int64)
        for number, rule in self.rules.items():
            rows = np.flatnonzero(numbers == 0)
            for condition in rule:
                rows = rows[condition.met_by(values[condition.column.name][rows])]
            numbers[rows] = number
        return numbers

    def predict(self, X: Matrix) -> Ints:
        """The class of each encoded row, as a position in `classes.labels`."""
        return self.label[self.deciding(X)]
