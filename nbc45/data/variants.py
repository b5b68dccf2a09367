"""Telling the spellings of one category from categories that only look alike."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from nbc45.arrays import Ints
from nbc45.data.ambiguity import TextWarning, holds, remark
from nbc45.data.cells import skeleton
from nbc45.data.messages import listing, warn
from nbc45.data.spellings import likeness
from nbc45.language import tr

#: Case has a meaning in single letters and runs of one: A and a, Aa and aa, AaBb, Aaa and AAA.
_CODE = re.compile(r"[a-z]|(([a-z])\2+)+")
#: So it has in short symbols such as mW and MW.
_SYMBOL = re.compile(r"[a-z]+[A-Z][A-Za-z]?")
_SYMBOL_LENGTH = 3
_INITIALS = ({"y", "n"}, {"t", "f"}, {"m", "f"})


def usual_spellings(values: list[Any], codes: Ints) -> list[Any]:
    """Return `values` with each spelled as most of its rows are. Row `i` has `values[codes[i]]`."""
    groups = _alike(values, likeness)
    if not groups:
        return values
    n_rows = dict.fromkeys(values, 0)
    for value, count in zip(values, np.bincount(codes + 1, None, len(values) + 1)[1:], strict=True):
        n_rows[value] += count
    words = {likeness(value) for value in values if isinstance(value, str)}
    are_initials = any({word for word in words if len(word) == 1} <= pair for pair in _INITIALS)
    usual = {}
    for word, group in groups.items():
        is_code = _CODE.fullmatch(word) and not (len(word) == 1 and are_initials)
        is_symbol = len(word) <= _SYMBOL_LENGTH and any(map(_SYMBOL.fullmatch, group))
        ranked = sorted(group, key=lambda text: (text != _spaced(text), -n_rows[text], text))
        for text in group:
            same_case = (other for other in ranked if _spaced(other) == _spaced(text))
            usual[text] = next(same_case) if is_code or is_symbol else ranked[0]
    return [usual.get(value, value) for value in values]


def unmistakable(values: Iterable[Any]) -> dict[str, int]:
    """Return the position of each text by its `likeness`, unless another text shares that."""
    positions = defaultdict(list)
    for position, value in enumerate(values):
        if isinstance(value, str):
            positions[likeness(value)].append(position)
    return {word: found[0] for word, found in positions.items() if len(found) == 1}


def check_spelling(name: str, values: Iterable[Any], is_target: bool = False) -> None:
    """Warn of texts that were kept apart, though they may be one value."""
    for group in list(_alike(values, skeleton).values())[:1]:
        problem = tr(
            "values that differ only in case or small marks, and they are kept apart: {values}",
            values=listing(group),
        )
        merge = f".replace({group[1]!r}, {group[0]!r})"
        remedy = tr("If they mean the same, merge them with {code}.", code=merge)
        if is_target:
            warn(f"{holds(name, problem)} {remedy}", TextWarning)
        else:
            remark(name, problem, remedy)


def _alike(values: Iterable[Any], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for value in dict.fromkeys(values):
        if isinstance(value, str):
            groups[key(value)].append(value)
    return {word: group for word, group in groups.items() if len(group) > 1}


def _spaced(text: str) -> str:
    return " ".join(text.split())
