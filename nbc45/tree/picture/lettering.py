"""Users' text made visible, measured and wrapped, with no font at hand."""

import re
from functools import cache

from wcwidth import wcwidth

# Control characters, line separators and what XML cannot hold.
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    r"""Text on one line, with a line break shown as \n, and so on."""
    return _INVISIBLE.sub(lambda match: ascii(match[0])[1:-1], text)


def amount(number: float, one: str, many: str) -> str:
    """Such as `1 leaf`, `2.5 rows` or `32,561 rows`."""
    digits = f"{number:,.0f}" if number >= 100 else f"{number:.{3 if number >= 1 else 2}g}"
    return f"{digits} {one if digits == '1' else many}"


def width_of(text: str, size: float = 12) -> float:
    """A slight overestimate of the width of text in Helvetica, in pixels."""
    return size * sum(map(_ems, text))


def wrapped(text: str, width: float, max_lines: int) -> list[str]:
    """Lines no wider than `width`, broken at spaces if there are any. An ellipsis marks a cut."""
    lines, line, used = list[str](), "", 0.0
    for letter in visible(text):
        used += width_of(letter)
        if used > width:
            if len(lines) == max_lines - 1:
                return [*lines, line[:-1] + "…"]
            head, _, tail = line.rpartition(" ")
            lines.append(head or line)
            line = tail if head else ""
            used = width_of(line + letter)
        line += letter
    return [*lines, line]


@cache
def _ems(letter: str) -> float:
    if letter in " .,:;!|'()[]{}/\\-·fijlrtI":
        return 0.32
    if letter in "mwMW@%":
        return 0.9
    if letter == "…" or wcwidth(letter) == 2:
        return 1.0
    return 0.74 if letter.isupper() else 0.58
