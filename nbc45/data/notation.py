"""How a column of text writes its numbers, dates or times, and finding that out."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Any

from nbc45.data.cells import as_datetime, as_number
from nbc45.data.quantities import Measure
from nbc45.data.spellings import plain_clock, plain_date, plain_number

DATE_ORDERS = ("ymd", "mdy", "dmy", "ym", "my")
#: A column's look is judged on about this many of its distinct values.
_SAMPLE = 200
_SIGN = re.compile(r"(?:[A-Z]{1,2}(?=\$))?[$€£¥₹₩₽%元]")
_MOMENT = re.compile(r"([^:]+) (\d\d?:\d\d.*)")
_CLOCK = re.compile(r"\d+:\d\d:\d\d(\.\d+)?")


@dataclass(frozen=True)
class Notation:
    """Numbers have a `decimal` mark and perhaps a `sign`, dates an `order`, and times neither."""

    decimal: str = ""
    sign: str = ""
    order: str = ""

    @property
    def kind(self) -> Measure:
        return "numeric" if self.decimal else "datetime" if self.order else "timedelta"

    def plain(self, value: Any) -> Any:
        """Return a cell with its text, if it is in this notation, in the plain one."""
        if not isinstance(value, str):
            return value
        if self.decimal:
            return plain_number(value, self.decimal, self.sign)
        return plain_date(value, self.order) if self.order else plain_clock(value)

    def all_plain(self, values: list[Any]) -> list[Any]:
        """Return `plain` of many cells. Moments share their days and clocks, each read once."""
        if not self.order:
            return list(map(self.plain, values))
        day, clock = cache(self.plain), cache(plain_clock)
        parts = (_MOMENT.fullmatch(v) if isinstance(v, str) else None for v in values)
        return [
            f"{day(part[1])} {clock(part[2])}" if part else self.plain(value)
            for value, part in zip(values, parts, strict=True)
        ]

    def reads(self, value: Any) -> bool:
        """Tell whether a cell is a number, date or time in this notation."""
        plain = self.plain(value)
        if self.order:
            return as_datetime(plain) is not None
        if not self.decimal:
            return bool(_CLOCK.fullmatch(str(plain)))
        if isinstance(value, str) and self.decimal == "," and "." in plain:
            return bool(plain != value)  # 1.5 has no place beside 2,5
        return not isinstance(value, bool) and as_number(plain) is not None


def sample_of(values: list[Any]) -> list[Any]:
    """Return values from all over a long list."""
    return values[:: len(values) // _SAMPLE + 1]


def likely_notations(values: list[Any]) -> list[Notation]:
    """Return the notations worth trying on a column's distinct values, the commonest first.

    They are of one kind, and between them read most of the values. Words have none.
    """
    sample = sample_of(values)
    texts = [unicodedata.normalize("NFKC", str(value)) for value in sample]
    if 2 * sum(any(map(str.isdigit, text)) for text in texts) <= len(texts):
        return []
    signs = Counter(match[0] for text in texts if (match := _SIGN.search(text)))
    sign = signs.most_common(1)[0][0] if signs else ""
    numbers = [Notation(decimal, sign) for decimal in ".,"]
    for notations in (numbers, [Notation(order=order) for order in DATE_ORDERS], [Notation()]):
        read = {n: {k for k, value in enumerate(sample) if n.reads(value)} for n in notations}
        n_read = len(set().union(*read.values()))
        if 2 * n_read > len(sample) or (2 * n_read == len(sample) and notations[0].order):
            most = max(map(len, read.values()))
            return [notation for notation in notations if len(read[notation]) == most]
    return []
