"""Text as people write it, respelled in its plain form. Other text comes back as it was.

Exported Python carries the source of these functions, so each stands alone, on `re`,
`unicodedata` and `date`.
"""

import re
import unicodedata
from datetime import date


def likeness(text: str) -> str:
    """Return what the spellings of one category share: all but their case and spacing."""
    return " ".join(text.split()).lower()


def plain_number(text: str, decimal: str, sign: str) -> str:
    """Respell ``($1,234.50)`` as ``-1234.50``, given the decimal mark and the sign, such as $."""
    body = unicodedata.normalize("NFKC", text).replace("\u2212", "-")
    body = body.replace(sign, "", 1).strip() if sign else body
    if sign or decimal in body:  # as accountants write a loss; a bare (1) or 2- is a code
        body = re.sub(r"^\((.*)\)$|^([^-]*)-$", r"-\1\2", body)
    group = "[,' \u2019]" if decimal == "." else "[.' \u2019]"
    whole = rf"[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}}|\d*"
    match = re.fullmatch(rf"([-+]?) ?({whole})(?:[{decimal}](\d+))?([eE][-+]?\d+)?", body)
    if not match or not (match[2] or match[3]):
        return text
    minus, digits, fraction, exponent = match.groups("")
    return minus + re.sub(r"\D", "", digits) + (fraction and f".{fraction}") + exponent


def plain_clock(text: str) -> str:
    """Respell ``8:24 PM`` as ``20:24:00``. A time zone after it stays."""
    pattern = r"(\d\d?):([0-5]\d)(:[0-5]\d(?:\.\d+)?)? ?(?:([AP])\.?M\.?)?(.*)"
    if not (match := re.fullmatch(pattern, unicodedata.normalize("NFKC", text).upper())):
        return text
    hour, minute, second, half, zone = match.groups("")
    hours = int(hour) % 12 + 12 * (half == "P") if half else int(hour)
    return f"{hours:02}:{minute}{second or ':00'}{zone}"


def plain_date(text: str, order: str) -> str:
    """Respell ``6/16/14 8:24 PM`` in ISO 8601, given the order of its fields, such as "mdy"."""
    months = "january february march april may june july august september october november december"
    written = unicodedata.normalize("NFKC", text).lower()
    day, *clock = re.split(r"[t, ]+(?=\d\d?:\d\d)", written, maxsplit=1)
    day = re.sub(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b", "", day)
    parts = re.findall(r"\d+|[^-/.,\d \u5e74\u6708\u65e5]+", day)
    if len(parts) != len(order):
        return text
    if order in ("mdy", "dmy"):  # a month's name shows its own place
        order = "dmy" if parts[1].isalpha() else "mdy" if parts[0].isalpha() else order
    fields = {letter: parts[k] for k, letter in enumerate(order)}
    year, month, day_of_month = fields["y"], fields["m"], fields.get("d", "1")
    named = [k for k, name in enumerate(months.split(), 1) if name.startswith(month)]
    is_named = len(month) > 2 and bool(named)
    # A short year needs more to go by: 1.2.10 is a version, and 10-12 a range.
    is_marked = is_named or ("d" in order and ("/" in day or set(map(len, parts)) == {2}))
    if len(year) == 2 and is_marked:
        year = ("20" if year < "50" else "19") + year
    if len(year) != 4 or not ("d" in order or "1800" <= year < "2200"):
        return text
    try:
        found = date(int(year), named[0] if is_named else int(month), int(day_of_month))
    except (ValueError, OverflowError):
        return text
    return " ".join([found.isoformat(), *map(plain_clock, clock)])
