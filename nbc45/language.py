"""The language that nbc45 speaks in. A sentence is written once, in English, where it is said."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

_language: ContextVar[str] = ContextVar("language", default="en")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word everything inside this block in a language."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def tr(sentence: str, /, **values: object) -> str:
    """A sentence in the current language, with its `{fields}` filled in."""
    return _catalogue(_language.get()).gettext(sentence).format(**values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `tr`, for a sentence about `{n}` things."""
    return _catalogue(_language.get()).ngettext(one, many, n).format(n=n, **values)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("nbc45", Path(__file__).parent / "locale", [language], fallback=True)
