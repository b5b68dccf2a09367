"""What a user asks of the search."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from nbc45.arrays import Ints
from nbc45.data import Column, Schema
from nbc45.data.messages import refusal
from nbc45.data.names import position_of
from nbc45.scoring.metrics import Metric

MAX_LEAVES = 256


@dataclass(frozen=True)
class Goal:
    """The score to search for, and the parameters of `SmallTreeClassifier` that limit the tree."""

    metric: Metric
    min_cases: float | None = None
    monotonic: Any = None

    def directions(self, schema: Schema) -> Ints:
        """By column: 1 or -1 if the event's rate may only rise or fall with its encoding."""
        directions = np.zeros(len(schema.columns), np.int64)
        if not isinstance(self.monotonic, Mapping | None):
            raise refusal(
                "monotonic", f"must be a dict such as {{'income': -1}}, not {self.monotonic!r}."
            )
        for key, direction in (self.monotonic or {}).items():
            try:
                feature = position_of(key, schema.names)
            except ValueError as error:
                raise refusal("monotonic", f"is for columns. {error}") from None
            if not isinstance(direction, Real) or direction not in (-1, 0, 1):
                raise refusal("monotonic", f"takes 1, -1 or 0 for {key!r}, not {direction!r}.")
            if direction:
                directions[feature] = int(float(direction)) * _orientation(schema.columns[feature])
        return directions


def checked_leaves(leaves: Any, name: str = "leaves") -> int:
    if (
        isinstance(leaves, bool)
        or not isinstance(leaves, Integral)
        or not 0 < int(leaves) <= MAX_LEAVES
    ):
        raise ValueError(f"{name} must be a whole number from 1 to {MAX_LEAVES}, not {leaves!r}.")
    return int(leaves)


def _orientation(column: Column) -> int:
    """-1 if a column's encoding runs against its values."""
    if column.kind != "nominal":
        return 1
    if not set(column.categories) <= {False, True}:
        raise refusal(
            "monotonic",
            f"cannot hold for {column.name!r}, whose categories have no order. Give them one with "
            "pd.Categorical(..., ordered=True).",
        )
    return -1 if column.categories[:1] == (True,) else 1
