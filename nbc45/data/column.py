"""One feature: its type, and the way between its values and the floats that the tree sees."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from nbc45.arrays import Floats
from nbc45.data.cells import (
    Category,
    Gaps,
    as_category,
    as_datetime,
    date_text,
    plain,
    skeleton,
    spelled,
)
from nbc45.data.distinct import Distinct
from nbc45.data.messages import Phrasing, listing, nearest, warn
from nbc45.data.notation import Notation
from nbc45.data.quantities import EXACT, READERS, Quantities, Unit
from nbc45.data.spellings import likeness
from nbc45.data.variants import unmistakable

ColumnKind: TypeAlias = Literal["numeric", "nominal", "ordinal", "datetime", "timedelta"]

_HOLDS = {"numeric": "numbers", "datetime": "dates", "timedelta": "durations"}
_YEAR_FIRST = re.compile(r"\d{4}\D")
#: With more declared categories than this, it pays to drop the unused ones before matching.
_MANY_DECLARED = 1_000


@dataclass(frozen=True)
class Column:
    """A feature, as decided at fit.

    Attributes
    ----------
    name : str
        The frame's label as text, or ``"x0"``, ``"x1"``... for an array.
    kind : {"numeric", "nominal", "ordinal", "datetime", "timedelta"}
        All but nominal columns are split by threshold.
    categories : tuple
        Of a nominal or ordinal column. A category is encoded as its position here.
    ignored : bool
        True for an identifier. It keeps no categories, so every row is encoded as a gap.
    origin : int or None
        Subtracted from integers and times that a float could not hold exactly.
    unit : {"us", "ns"}
        What dates and durations are counted in.
    zone : str or None
        The time zone of dates.
    float32 : bool
        Whether the training values had single precision or less.
    notation : Notation or None
        How the training values were written, if as text such as ``$1,200`` or ``6/16/14``.
    """

    name: str
    kind: ColumnKind
    categories: tuple[Any, ...] = ()
    ignored: bool = False
    origin: int | None = None
    unit: Unit = "us"
    zone: str | None = None
    float32: bool = False
    notation: Notation | None = None

    def value(self, encoded: float) -> Any:
        """Return the user's value for a code or a threshold, or None for a gap.

        A row is at or below this value just when its encoding is at or below `encoded`.
        """
        encoded = float(encoded)
        if math.isnan(encoded):
            return None
        if self.kind in ("nominal", "ordinal"):
            return self.categories[math.floor(encoded)]
        if math.isinf(encoded):
            return encoded
        if self.kind == "numeric" and self.origin is None:
            return int(encoded) if encoded.is_integer() and abs(encoded) <= EXACT else encoded
        whole = math.floor(encoded) + (self.origin or 0)
        if self.kind == "numeric":
            return whole
        if self.kind == "timedelta":
            return pd.Timedelta(np.timedelta64(whole, self.unit))
        moment = pd.Timestamp(np.datetime64(whole, self.unit))
        return moment.tz_localize("UTC").tz_convert(self.zone) if self.zone else moment

    def text(self, encoded: float) -> str:
        """Print `value` exactly and briefly; a gap is ``?``."""
        value = self.value(encoded)
        if isinstance(value, pd.Timestamp):
            return date_text(value)
        if isinstance(value, pd.Timedelta) and self.notation and value.days == 0:
            return str(value).removeprefix("0 days ").removesuffix(":00")
        if isinstance(value, pd.Timedelta):
            return str(value).removesuffix(" 00:00:00")
        return "?" if value is None else str(value)

    def code(self, value: Any) -> float:
        """Encode one value, which may be typed as text. An unknown category is refused."""
        value = plain(value)
        if value is None:
            return math.nan
        if self.kind in ("nominal", "ordinal"):
            if math.isnan(position := self._position(value)):
                raise ValueError(
                    f"Column {self.name!r} has no value {value!r}{nearest(value, self.categories)}"
                )
            return position
        if READERS[self.kind](value) is None:  # as the column writes it, or a date as 2024/9/1
            year_first = Notation(order="ymd")
            value = self.notation.plain(value) if self.notation else value
            value = year_first.plain(value) if _YEAR_FIRST.match(str(value)) else value
        if self.zone and (moment := as_datetime(value)) is not None and moment.tz is None:
            value = moment.tz_localize(self.zone, ambiguous=True, nonexistent="shift_forward")
        return float(self._encode_values([value])[0])

    def encode(self, raw: Any, gaps: Gaps) -> Floats:
        """Encode a whole column. An unknown category is a gap."""
        if self.ignored:
            return np.full(len(raw), np.nan)
        by_name = self.kind in ("nominal", "ordinal")
        if not by_name and (quantities := Quantities.of(raw, gaps)) is not None:
            return self.encode_quantities(quantities)
        n_declared = len(raw.categories) if isinstance(raw, pd.Categorical) else 0
        if n_declared > (_MANY_DECLARED if by_name else 0):
            raw = raw.remove_unused_categories()
        return self.encode_distinct(Distinct.of(raw, gaps))

    def encode_distinct(self, distinct: Distinct) -> Floats:
        """Encode a column from its distinct values."""
        if self.kind in ("nominal", "ordinal"):
            positions = [self._position(value) for value in distinct.values]
            gaps_and_unseen = compress(distinct.values, map(math.isnan, positions))
            if unseen := [value for value in gaps_and_unseen if value is not None]:
                self._check_unseen(unseen, len(unseen) == len(distinct.known()))
            return distinct.spread(positions)
        values = self.notation.all_plain(distinct.values) if self.notation else distinct.values
        option = Phrasing.current().option("na_values")
        remedy = f" Write them as at fit. If they mark gaps, list them in {option} at fit."
        return distinct.spread(self._encode_values(values, remedy))

    def encode_quantities(self, quantities: Quantities) -> Floats:
        """Encode numbers, dates or durations, if they are what this column holds."""
        if quantities.kind != self.kind or (quantities.zone is None) != (self.zone is None):
            if quantities.is_empty():
                return quantities.encode(self.unit, None)
            if quantities.kind != self.kind:
                raise ValueError(
                    f"Column {self.name!r} holds {_HOLDS[self.kind]}, "
                    f"but was given {_HOLDS[quantities.kind]}."
                )
            raise ValueError(
                f"The dates in column {self.name!r} had the time zone {self.zone} at fit, and now "
                f"have {quantities.zone}. Use .dt.tz_localize({self.zone!r})."
            )
        return quantities.encode(self.unit, self.origin)

    def _encode_values(self, values: list[Any], remedy: str = "") -> Floats:
        assert self.kind != "nominal"
        assert self.kind != "ordinal"
        quantities = Quantities.parse(values, self.kind)
        if quantities is None:
            strays = [v for v in values if v is not None and READERS[self.kind](v) is None]
            found = listing(strays) or "some with a time zone and some without"
            raise ValueError(
                f"Column {self.name!r} holds {_HOLDS[self.kind]}, but was given {found}.{remedy}"
            )
        return self.encode_quantities(quantities)

    def _position(self, value: Any) -> float:
        """Match by value. Text also matches in another case, or by what it spells."""
        if value is None:
            return math.nan
        category = as_category(value)
        if category in self._positions:
            return self._positions[category]
        if isinstance(category, str):
            alike = self.by_likeness.get(likeness(category), math.nan)
            return self._positions.get(spelled(category), alike)
        return self._spelled_positions.get(category, math.nan)

    def _check_unseen(self, unseen: list[Any], are_all: bool) -> None:
        """A new category is a gap, but values of another sort are a mistake."""
        are_words = list(map(_is_word, unseen))
        is_recoded = self._sorts == {True} and not any(are_words)
        is_spelled_out = self._sorts == {False} and all(are_words)
        is_sure = len(unseen) > 1 or not isinstance(unseen[0], str) or self._is_truth
        if are_all and is_sure and (is_recoded or is_spelled_out):
            raise ValueError(
                f"Column {self.name!r} held {listing(self.categories)} at fit, but was given "
                f"{listing(unseen)}. Pass its values as they were written at fit."
            )
        if alike := [v for v in unseen if isinstance(v, str) and skeleton(v) in self._spellings]:
            warn(
                f"Column {self.name!r} has {listing(alike)} where it had "
                f"{listing(self._spellings[skeleton(v)] for v in alike)} at fit. They differ in "
                "case or small marks, so they count as missing. Spell them as at fit."
            )

    @cached_property
    def by_likeness(self) -> dict[str, int]:
        """The categories that text in another case or spacing can only mean."""
        return unmistakable(self.categories)

    @cached_property
    def _sorts(self) -> set[bool]:
        return set(map(_is_word, self.categories))

    @property
    def _is_truth(self) -> bool:
        return all(isinstance(category, bool) for category in self.categories)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {skeleton(c): c for c in self.categories if isinstance(c, str)}

    @cached_property
    def _positions(self) -> dict[Category | None, float]:
        return {category: float(position) for position, category in enumerate(self.categories)}

    @cached_property
    def _spelled_positions(self) -> dict[Category | None, float]:
        return {spelled(c): p for c, p in reversed(self._positions.items()) if isinstance(c, str)}


def _is_word(value: Any) -> bool:
    """Tell a word from a code, which is a number or a truth value, or text that spells one."""
    category = as_category(value)
    return isinstance(category, str) and spelled(category) is None
