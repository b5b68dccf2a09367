"""A column as its distinct values, so that the work on each is done once."""

from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from pandas.api.types import is_hashable

from nbc45.arrays import Floats, Ints
from nbc45.data.cells import Gaps

#: Rows that show whether an object column repeats the same objects.
_SAMPLE = 1024


def factorize(raw: Any) -> tuple[Ints, Any]:
    """Return each row's code (-1 for a null), and the declared or distinct values."""
    if isinstance(raw, pd.Categorical):
        return raw.codes, raw.categories
    if raw.dtype == object and len(raw) > 4 * _SAMPLE:
        sample = raw[:: len(raw) // _SAMPLE]
        if len(set(_addresses(sample).tolist())) < len(sample) / 4:
            return _factorize_shared(raw)
    codes, values = pd.factorize(raw) if isinstance(raw, np.ndarray) else raw.factorize()
    return codes, values


def _factorize_shared(objects: NDArray[Any]) -> tuple[Ints, Any]:
    """Hash addresses first, which is three times as fast as text. `read_csv` shares its strings."""
    by_address, addresses = pd.factorize(_addresses(objects), size_hint=_SAMPLE)
    a_row_of_each = np.empty(len(addresses), np.intp)
    a_row_of_each[by_address] = np.arange(len(objects))
    codes, values = pd.factorize(objects[a_row_of_each])
    return codes.take(by_address), values


def _addresses(objects: NDArray[Any]) -> Ints:
    return np.frombuffer(objects.tobytes(), np.intp)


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
