"""Users' text made visible, measured and wrapped, with no font at hand."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, count, pairwise

from wcwidth import wcwidth

from nbc45.language import trn

# Control characters, line separators and what XML cannot hold.
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_STEM = 4  # the letters that are shown before a difference


def visible(text: str) -> str:
    r"""Text on one line, with a line break shown as \n, and so on."""
    return _INVISIBLE.sub(lambda match: ascii(match[0])[1:-1], text)


def row_count(number: float) -> str:
    """Such as `1 row`, `2.5 rows` or `32,561 rows`."""
    digits = f"{number:,.0f}" if number >= 100 else f"{number:.{3 if number >= 1 else 2}g}"
    return trn("{n} row", "{n} rows", digits)


def leaf_count(number: float) -> str:
    return trn("{n} leaf", "{n} leaves", f"{number:,.0f}")


def width_of(text: str, size: float = 12) -> float:
    """A slight overestimate of the width of text in Helvetica, in pixels."""
    return size * sum(map(_ems, text))


def distinct(texts: Iterable[str], width: float) -> dict[str, str]:
    """Each text, visible and within `width`. A long one loses the start that another shares.

    Those that would still read the same are numbered.
    """
    ordered = sorted(set(texts))
    shared = [0, *(_fork(*pair) for pair in pairwise(ordered)), 0]
    shown: dict[str, str] = {}
    taken = set()
    for text, fork in zip(ordered, map(max, pairwise(shared)), strict=True):
        short = visible(text)
        if width_of(short) > width and width_of(start := visible(text[:fork])) > width / 2:
            tail = _cut(visible(text[max(fork - _STEM, 0) :]), 0.7 * width)
            short = _cut(start, min(width - width_of(tail), width / 2)) + tail
        short = _cut(short, width)
        numbered = (f"{short} #{n}" if n > 1 else short for n in count(1))
        shown[text] = next(name for name in numbered if tuple(name.split()) not in taken)
        taken.add(tuple(shown[text].split()))
    return shown


def wrapped(text: str, width: float) -> list[str]:
    """Lines no wider than `width`, broken after a space or an underscore if there is one."""
    lines, line = list[str](), ""
    for letter in text:
        if line and width_of(line + letter) > width:
            end = max(line.rfind(" "), line.rfind("_")) + 1 or len(line)
            lines.append(line[:end].rstrip())
            line = line[end:]
        line += letter
    return [*lines, line]


def _fork(one: str, other: str) -> int:
    """The length of the start that two texts share."""
    return next((at for at, letter in enumerate(one) if other[at : at + 1] != letter), len(one))


def _cut(text: str, width: float) -> str:
    if width_of(text) <= width:
        return text
    widths = accumulate(map(width_of, text), initial=width_of("…"))
    return text[: next(at for at, used in enumerate(widths) if used > width) - 1] + "…"


@cache
def _ems(letter: str) -> float:
    if letter in " .,:;!|'()[]{}/\\-·fijlrtI":
        return 0.32
    if letter in "mwMW@%":
        return 0.9
    if letter == "…" or wcwidth(letter) == 2:
        return 1.0
    return 0.74 if letter.isupper() else 0.58
