"""Pieces of error messages, and warnings that point at the user's line."""

import difflib
import inspect
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import Any

from nbc45.language import tr

_SHOWN = 5
_LONGEST = 60


def listing(values: Iterable[Any]) -> str:
    """Quote the first few values: ``'a', 'b' and more``."""
    first = [repr(value) for value in islice(values, _SHOWN + 1)]
    shown = [text if len(text) <= _LONGEST else text[:_LONGEST] + "..." for text in first[:_SHOWN]]
    listed = ", ".join(shown)
    return tr("{values} and more", values=listed) if len(first) > _SHOWN else listed


def closest(name: Any, options: Iterable[Any]) -> Any:
    """Return the option that `name` may be a misspelling of, or None."""
    by_text = {str(option).casefold(): _native(option) for option in options}
    close = difflib.get_close_matches(str(name).casefold(), by_text, n=1)
    return by_text[close[0]] if close else None


def suggestion(name: Any, options: Iterable[Any]) -> str:
    """End an error message with the option most like `name`, or else with a full stop."""
    close = closest(name, options)
    return tr(".") if close is None else tr("; did you mean {option!r}?", option=close)


def nearest(name: Any, options: Iterable[Any]) -> str:
    """End an error message with the option most like `name`, or else with a few options."""
    options = list(map(_native, options))
    if closest(name, options) is not None:
        return suggestion(name, options)
    return tr("; choose from {options}", options=listing(options)) if options else ""


def _native(value: Any) -> Any:
    return value.item() if hasattr(value, "item") else value


class Phrasing:
    """How a message names the user's table and options: here, as the arguments of `fit`."""

    table = "X"
    target = "y"

    def option(self, name: str) -> str:
        return name

    def setting(self, name: str, value: Any) -> str:
        return f"{name}={value!r}"

    @staticmethod
    def current() -> "Phrasing":
        return _advice.get() or Phrasing()

    @contextmanager
    def given(self) -> Iterator[None]:
        """Word the messages inside this block in these terms."""
        token = _advice.set(self)
        try:
            yield
        finally:
            _advice.reset(token)


_advice: ContextVar[Phrasing | None] = ContextVar("advice", default=None)


def refusal(option: str, problem: str) -> ValueError:
    """An error that starts with an option's name, as the user would type it."""
    return ValueError(f"{Phrasing.current().option(option)} {problem}")


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn, at the first calling line outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("nbc45."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
