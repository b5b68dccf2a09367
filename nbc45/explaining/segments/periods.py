"""From a column of dates, or of anything else, to periods in their order."""

import contextlib
import re
import warnings
from typing import Any

import numpy as np
import pandas as pd

from nbc45.arrays import Ints
from nbc45.data import read_table
from nbc45.data.names import position_of
from nbc45.data.source import Raw, Source, as_container, as_raw
from nbc45.data.variants import usual_spellings
from nbc45.language import tr

MAX_PERIODS = 1_000
_MONTHS = [pd.Timestamp(2000, month, 1).month_name().lower() for month in range(1, 13)]
_MOST_DATES = 24  # more are taken by month


def column_of(X: Any, name: Any) -> Raw:
    """A frame's column by its label, or an array's by its position."""
    source = Source(X)
    if source.keys is not None and name in source.keys:
        return source.column(source.keys.index(name))
    names = source.labels or [f"x{j}" for j in range(source.n_columns)]
    return source.column(position_of(name, names))


def periods_of(values: Any) -> tuple[Ints, pd.Index]:
    """Each row's period, and the periods. Rows with none come last, as one more."""
    if len((values := as_container(values)).shape) != 1:
        raise ValueError(tr("by takes one column's name, or one value for each row."))
    codes, periods = pd.factorize(pd.Series(as_raw(values)), sort=True)
    if (dates := as_dates(periods)) is not None:
        is_many = len(periods) > _MOST_DATES
        places, merged = pd.factorize(dates.to_period("M") if is_many else dates, sort=True)
        own = pd.Series(periods)[places >= 0].groupby(places[places >= 0]).first()
        keeps_own = len(merged) == (places >= 0).sum() and not isinstance(periods, pd.DatetimeIndex)
        codes = np.append(places, -1)[codes]
        periods = pd.Index(own, name=None) if keeps_own or not is_many else merged
    elif isinstance(periods.dtype, pd.StringDtype) or periods.inferred_type == "string":
        usual = usual_spellings(periods.tolist(), codes)
        periods = pd.Index(sorted(dict.fromkeys(usual), key=_place_in_time))
        codes = np.append(periods.get_indexer(pd.Index(usual)), -1)[codes]
    if len(periods) > MAX_PERIODS:
        raise ValueError(
            tr(
                "by has {n:,} different values, and the limit is {most:,}. Group them first.",
                n=len(periods),
                most=MAX_PERIODS,
            )
        )
    if (codes < 0).any():
        return np.where(codes < 0, len(periods), codes), pd.Index([*periods, None], dtype=object)
    return codes, periods


def _place_in_time(text: str) -> list[Any]:
    """March comes before April, and week 2 before week 10."""
    month = [at for at, name in enumerate(_MONTHS) if text.lower() in (name, name[:3])]
    parts = re.split(r"(\d{1,18})", text)
    return [month or [len(_MONTHS)], *(int(p) if at % 2 else p for at, p in enumerate(parts))]


def as_dates(values: pd.Index) -> pd.DatetimeIndex | None:
    """Distinct values as local dates, if they are dates or spell them."""
    if isinstance(values, pd.DatetimeIndex):
        return values.tz_localize(None)
    if isinstance(values, pd.PeriodIndex):
        return values.to_timestamp()
    if len(values) and (values.dtype == object or isinstance(values.dtype, pd.StringDtype)):
        with contextlib.suppress(ValueError), warnings.catch_warnings(action="ignore"):
            table = read_table(pd.DataFrame({"by": values}), np.zeros(len(values), int))
            if (column := table.schema.columns[0]).kind == "datetime":
                return pd.DatetimeIndex(list(map(column.value, table.X[:, 0]))).tz_localize(None)
    return None
