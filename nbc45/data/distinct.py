"""A column as its distinct values, so that the work on each is done once."""

from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_hashable

from nbc45.arrays import Floats, Ints
from nbc45.data.cells import Gaps


def factorize(raw: Any) -> tuple[Ints, Any]:
    """Return each row's code (-1 for a null), and the declared or distinct values."""
    if isinstance(raw, pd.Categorical):
        return raw.codes, raw.categories
    codes, values = pd.factorize(raw) if isinstance(raw, np.ndarray) else raw.factorize()
    return codes, values


@dataclass(frozen=True)
class Distinct:
    """Row `i` holds `values[codes[i]]`. A gap has the code -1 or the value None."""

    codes: Ints
    values: list[Any]
    #: Whether these can only be categories, whatever they look like.
    categorical: bool

    @classmethod
    def of(cls, raw: Any, gaps: Gaps) -> "Distinct":
        """Find and clean the distinct values of a column."""
        categorical = isinstance(raw, pd.Categorical)
        try:
            codes, values = factorize(raw)
        except (TypeError, NotImplementedError):
            # Cells such as lists and dicts count as their text.
            cells = (cell if is_hashable(cell) else str(cell) for cell in raw)
            codes, values = factorize(np.fromiter(cells, object))
            categorical = True
        values = values if values.dtype.kind in "Mm" else values.tolist()
        return cls(codes, [gaps.clean(value) for value in values], categorical)

    def known(self) -> list[Any]:
        """Return the values that are not gaps."""
        return [value for value in self.values if value is not None]

    def in_use(self) -> list[Any]:
        """Return the known values that some row has."""
        used = np.zeros(len(self.values) + 1, dtype=bool)
        used[self.codes] = True
        return [value for value in compress(self.values, used) if value is not None]

    def spread(self, encoded: ArrayLike) -> Floats:
        """Turn one number for each distinct value into one for each row."""
        return np.append(np.asarray(encoded, np.float64), np.nan).take(self.codes)
