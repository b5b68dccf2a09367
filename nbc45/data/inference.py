"""Deciding a column's type from its training values."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from nbc45.arrays import Floats
from nbc45.data.ambiguity import Doubt, check_padding, read_text
from nbc45.data.cells import Category, Gaps, as_category, spelled
from nbc45.data.column import Column
from nbc45.data.distinct import Distinct
from nbc45.data.limits import MAX_CATEGORIES, check_limit
from nbc45.data.messages import warn
from nbc45.data.quantities import READERS, Quantities
from nbc45.data.source import Raw
from nbc45.data.variants import check_spelling, usual_spellings

#: Durations as pandas prints them. Other text, such as "3 days", may well be a category.
_PRINTED_DURATION = re.compile(r"-?\d+ days \+?\d\d:\d\d:\d\d(\.\d+)?")


def infer_column(
    name: str, raw: Raw, gaps: Gaps, *, forced: bool, identifying: float
) -> tuple[Column, Floats] | Doubt:
    """Return a column's description and its encoded rows, or why it cannot be read.

    A `forced` column holds categories. Any other with so many as `identifying` is left out.
    """
    if raw.dtype.kind == "c":
        raise ValueError(f"Complex data not supported, in column {name!r}.")
    if not forced and (quantities := Quantities.of(raw, gaps)) is not None:
        return _measured(name, quantities)

    distinct = Distinct.of(raw, gaps)
    known = distinct.known()
    is_bool = raw.dtype.kind == "b" or (bool(known) and all(isinstance(v, bool) for v in known))
    if known and not (forced or distinct.categorical or is_bool):
        plain = _parse(distinct.values)
        reading = read_text(name, distinct.values) if plain is None else (None, plain)
        if isinstance(reading, Doubt):
            return reading
        if reading is not None:
            check_padding(name, known)
            column, encoded = _measured(name, reading[1])
            return replace(column, notation=reading[0]), distinct.spread(encoded)

    declared = isinstance(raw, pd.Categorical)
    ordered = declared and raw.ordered
    if not (forced or ordered) and _is_identifier(distinct, identifying):
        return Column(name, "nominal", ignored=True), np.full(len(raw), np.nan)

    if not (forced or declared):
        distinct = replace(distinct, values=usual_spellings(distinct.values, distinct.codes))
    categories = list(dict.fromkeys(map(as_category, distinct.known())))
    subject = f"Column {name!r}"
    check_limit(len(categories), MAX_CATEGORIES, subject, "categories", "Group the rare ones.")
    if not declared:
        categories = [False, True] if is_bool else _sorted(categories)
    if not forced:
        check_spelling(name, categories)
    column = Column(name, "ordinal" if ordered else "nominal", tuple(categories))
    return column, column.encode_distinct(distinct)


def is_float32(dtype: np.dtype[Any]) -> bool:
    """Tell floats of single precision or less."""
    return dtype.kind == "f" and dtype.itemsize <= 4


def _parse(values: list[Any]) -> Quantities | None:
    for kind in READERS:
        texts = (value for value in values if isinstance(value, str))
        if kind == "timedelta" and not all(map(_PRINTED_DURATION.fullmatch, texts)):
            break
        if (quantities := Quantities.parse(values, kind)) is not None:
            return quantities
    return None


def _measured(name: str, quantities: Quantities) -> tuple[Column, Floats]:
    unit = quantities.finest_unit()
    origin = quantities.origin(unit)
    float32 = is_float32(quantities.values.dtype)
    column = Column(name, quantities.kind, (), False, origin, unit, quantities.zone, float32)
    encoded = column.encode_quantities(quantities)
    if origin is not None and (merged := _count(quantities.values) - _count(encoded)):
        warn(
            f"Column {name!r} spans more than 2**53 steps, so {merged:,} of its values cannot be "
            "told from a close neighbour. Replace it by its ranks if such differences matter."
        )
    return column, encoded


def _count(values: Any) -> int:
    return len(pd.factorize(values)[1])


def _is_identifier(distinct: Distinct, needed: float) -> bool:
    return len(distinct.values) >= needed and len(set(distinct.in_use())) >= needed


def _sorted(categories: list[Category]) -> list[Category]:
    """Put numbers before text. A number that is also there as text is the same category."""
    texts = sorted(category for category in categories if isinstance(category, str))
    numbers = {category for category in categories if not isinstance(category, str)}
    spelled_out = set(map(spelled, texts)) if numbers else set()
    return [*sorted(numbers - spelled_out), *texts]
