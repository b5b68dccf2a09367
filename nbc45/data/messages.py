"""Pieces of error messages, and warnings that point at the user's line."""

import difflib
import inspect
import warnings
from collections.abc import Iterable
from itertools import islice
from typing import Any

_SHOWN = 5
_LONGEST = 60


def listing(values: Iterable[Any]) -> str:
    """Quote the first few values: ``'a', 'b' and more``."""
    first = [repr(value) for value in islice(values, _SHOWN + 1)]
    shown = [text if len(text) <= _LONGEST else text[:_LONGEST] + "..." for text in first[:_SHOWN]]
    return ", ".join(shown) + " and more" * (len(first) > _SHOWN)


def nearest(name: Any, options: Iterable[Any]) -> str:
    """End an error message with the option most like `name`, or else with a few options."""
    options = [option.item() if hasattr(option, "item") else option for option in options]
    by_text = {str(option).casefold(): option for option in options}
    if close := difflib.get_close_matches(str(name).casefold(), by_text, n=1):
        return f"; did you mean {by_text[close[0]]!r}?"
    return f"; choose from {listing(options)}" if options else ""


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn, at the first calling line outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("nbc45."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
