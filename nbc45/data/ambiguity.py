"""Reading a column of text as numbers, dates or times, or saying why that is in doubt."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from nbc45.data.cells import as_number
from nbc45.data.messages import Phrasing, listing, warn
from nbc45.data.notation import Notation, likely_notations, sample_of
from nbc45.data.quantities import Quantities
from nbc45.language import tr

#: Categories are a fair reading of few numbers (2, 4, "more") or many words (ticket codes).
_FEW_NUMBERS = 10
_FEW_WORDS = 5
_PADDED = re.compile(r"0\d+")
_WITH_UNIT = re.compile(r"[-+−]?[\d.,]*\d ?([^\d\s.,]{1,8}[23]?)")


class TextWarning(UserWarning):
    """A column's text may not mean what it is read as."""


@dataclass(frozen=True)
class Doubt:
    """Why a column cannot be read. Gap `marks` or a `conversion` of its `{cells}` may settle it."""

    column: str
    problem: str
    marks: tuple[Any, ...] = ()
    conversion: str = ""


def refusal(doubts: list[Doubt], na_values: tuple[Any, ...], keys: dict[str, Any]) -> ValueError:
    """Name every column that is in doubt, with the lines that settle them."""
    advice = Phrasing.current()
    lines = [holds(doubt.column, doubt.problem) for doubt in doubts]
    if marks := [mark for doubt in doubts for mark in doubt.marks]:
        setting = advice.setting("na_values", list(dict.fromkeys([*na_values, *marks])))
        lines += [tr("If the words mark gaps, use:"), f"    {setting}"]
    if converted := [doubt for doubt in doubts if doubt.conversion]:
        lines.append(tr("To say what is meant, run this first:"))
    for doubt in converted:
        cells = f"{advice.table}[{keys[doubt.column]!r}]"
        lines.append(f"    {cells} = {doubt.conversion.replace('{cells}', cells)}")
    setting = advice.setting("categorical_features", [doubt.column for doubt in doubts])
    lines += [tr("To take the values as categories instead, use:"), f"    {setting}"]
    return ValueError("\n".join(lines))


def read_text(name: str, cells: list[Any]) -> tuple[Notation, Quantities] | Doubt | None:
    """Read distinct cells (None for a gap) that are not in the plain notation. None for words."""
    values = [cell for cell in cells if cell is not None]
    if not (notations := likely_notations(values)):
        _check_units(name, values)
        return None
    # The usual case, in one pass. With a decimal comma or a % sign, a plain number may be a stray.
    first, *others = notations
    is_usual = not others and (first.order or (first.decimal == "." and first.sign != "%"))
    if is_usual and (quantities := Quantities.parse(first.all_plain(cells), first.kind)):
        return first, quantities
    strays = {n: [value for value in values if not n.reads(value)] for n in notations}
    fewest = min(strays.values(), key=len)
    readings = {}
    for notation in (notation for notation in notations if strays[notation] == fewest):
        unread = set(fewest)
        plain = [None if cell in unread else notation.plain(cell) for cell in cells]
        if (quantities := Quantities.parse(plain, notation.kind)) is None:
            problem = tr(
                "dates with a time zone and dates without: {values}", values=listing(values)
            )
            conversion = "pd.to_datetime({cells}, format='mixed', utc=True, errors='coerce')"
            return Doubt(name, problem, conversion=conversion)
        readings[notation] = quantities
    chosen = _settled(readings)
    if fewest:
        return _with_strays(name, values, fewest, chosen)
    if len(chosen) > 1:
        return _between(name, values, chosen)
    if chosen[0].sign == "%" and (bare := list(filter(_lacks_percent, values))):
        problem = tr("percentages, but also {values}, with no % sign", values=listing(bare))
        conversion = "{cells}.str.strip(' %')  # if those are percentages too"
        return Doubt(name, problem, conversion=conversion)
    return chosen[0], readings[chosen[0]]


def check_padding(name: str, values: list[Any]) -> None:
    """Warn of text that was read as numbers although it looks like codes, such as 007."""
    if padded := [v for v in sample_of(values) if isinstance(v, str) and _PADDED.fullmatch(v)]:
        problem = tr("digits with leading zeros, read as numbers: {values}", values=listing(padded))
        remark(name, problem, tr("If they are amounts, convert it with pd.to_numeric."))


def remark(name: str, problem: str, remedy: str) -> None:
    """Warn of a column that may not mean what it is read as."""
    option = Phrasing.current().option("categorical_features")
    otherwise = tr("To take the values as categories, name it in {option}.", option=option)
    warn(f"{holds(name, problem)} {remedy} {otherwise}", TextWarning)


def holds(name: str, problem: str) -> str:
    return tr("Column {column!r} holds {problem}.", column=name, problem=problem)


def _settled(readings: dict[Notation, Quantities]) -> list[Notation]:
    """The readings that stay in the running: one, unless the column leaves a real choice."""
    first, *others = readings
    if all(readings[n].values.tolist() == readings[first].values.tolist() for n in others):
        return [first]
    if first.decimal:  # a comma before three digits groups thousands, but perhaps not for euros
        return list(readings) if first.sign == "€" else [first]
    if first.order == "ymd":  # days that are taken for years spread a column over decades
        spans = [float(np.ptp(readings[n].counted_in("us"))) for n in readings]
        if 2 * spans[0] < min(spans[1:]):
            return [first]
        if spans[0] > 2 * max(spans[1:]):
            return _settled({n: readings[n] for n in others})
    return list(readings)


def _between(name: str, values: list[Any], notations: list[Notation]) -> Doubt:
    shown = listing(values)
    if notations[0].decimal:
        problem = tr(
            "amounts whose mark may be a decimal point or group thousands: {values}", values=shown
        )
        conversion = "{cells}.str.replace('[.,]', '', regex=True)  # if it groups thousands"
        return Doubt(name, problem, conversion=conversion)
    problem = tr("dates that do not tell the order of day, month and year: {values}", values=shown)
    conversion = "pd.to_datetime({cells}, format='mixed', dayfirst=True, errors='coerce')"
    return Doubt(name, problem, conversion=f"{conversion}  # dayfirst=False if the month is first")


def _with_strays(
    name: str, values: list[Any], strays: list[Any], notations: list[Notation]
) -> Doubt | None:
    kind, shown = notations[0].kind, listing(strays)
    problem = {
        "numeric": tr("numbers, but also {values}", values=shown),
        "datetime": tr("dates, but also {values}", values=shown),
        "timedelta": tr("times, but also {values}", values=shown),
    }[kind]
    is_few = len(strays) <= max(_FEW_WORDS, len(values) // 10)
    are_words = not any(map(str.isdigit, "".join(map(str, strays))))
    could_be_categories = not is_few or len(values) - len(strays) <= _FEW_NUMBERS
    if could_be_categories and not _is_date(notations[0]):
        option = Phrasing.current().option("na_values")
        problem = tr("{problem}, so it is read as categories", problem=problem)
        remark(name, problem, tr("If these mark gaps, list them in {option}.", option=option))
        return None
    if not are_words:
        return Doubt(name, tr("{problem}, which need correcting", problem=problem))
    also = _between(name, values, notations).conversion if len(notations) > 1 else ""
    return Doubt(name, problem, tuple(strays), also)


def _is_date(notation: Notation) -> bool:
    """Text such as 2002-03 beside 2012-13 names seasons."""
    return "d" in notation.order


def _lacks_percent(value: Any) -> bool:
    return bool(as_number(value))


def _check_units(name: str, values: list[Any]) -> None:
    sample = sample_of(values) if len(values) > _FEW_NUMBERS else []
    units = Counter(match[1] for value in sample if (match := _WITH_UNIT.fullmatch(str(value))))
    for unit, count in units.most_common(1):
        if 2 * count > len(sample):
            problem = tr(
                "numbers with a unit, read as categories: {values}", values=listing(sample)
            )
            remark(
                name, problem, tr("Remove the unit with .str.removesuffix({unit!r}).", unit=unit)
            )
