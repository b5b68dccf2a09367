"""The language that nbc45 speaks in. A sentence is written once, in English, where it is said.

Translations, of the front end's sentences too, are in `locale/`, one gettext catalogue each.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from importlib.resources import files
from typing import Any, Self

LANGUAGES = {"en": "English", "zh": "中文"}

_language: ContextVar[str] = ContextVar("language", default="en")


def checked_language(language: Any) -> str:
    """One of `LANGUAGES`, given as that or as a tag such as zh-CN."""
    code = str(language).lower().replace("_", "-").partition("-")[0]
    if code not in LANGUAGES:
        raise ValueError(f"The language can be 'en' or 'zh', not {language!r}.")
    return code


def spoken_language() -> str:
    return _language.get()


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
    return catalogue(_language.get()).get(sentence, sentence).format(**_all_said(values))


def trn(one: str, many: str, n: int | str, /, **values: object) -> str:
    """Like `tr`, for a sentence about `{n}` things. Chinese has one form for any number."""
    sentence = catalogue(_language.get()).get(one, one if str(n) == "1" else many)
    return sentence.format(n=n, **_all_said(values))


def paragraph(*sentences: str | None) -> str:
    """The sentences that there are, one after another. Chinese has no space between them."""
    return ("" if _language.get() == "zh" else " ").join(filter(None, sentences))


class Phrase(str):
    """Words that are kept to be `said` later, in any language. Until then they are English."""

    sentence: str
    values: dict[str, object]

    def __new__(cls, sentence: str, /, **values: object) -> Self:
        phrase = super().__new__(cls, sentence.format(**values))
        phrase.sentence, phrase.values = sentence, values
        return phrase

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.sentence,), self.values


def said(text: str) -> str:
    """A `Phrase` in the current language; any other text as it is."""
    return tr(text.sentence, **text.values) if isinstance(text, Phrase) else text


def _all_said(values: dict[str, object]) -> dict[str, object]:
    return {name: said(x) if isinstance(x, Phrase) else x for name, x in values.items()}


class Spoken:
    """A result that a notebook shows later, in the language that it was made in."""

    _language: str

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        made = super().__new__(cls)
        object.__setattr__(made, "_language", _language.get())
        return made

    def __init_subclass__(cls) -> None:
        for name in {"__repr__", "_repr_html_"}.intersection(vars(cls)):
            setattr(cls, name, _in_own_language(vars(cls)[name]))


def _in_own_language(show: Callable[[Spoken], str]) -> Callable[[Spoken], str]:
    @wraps(show)
    def shown(self: Spoken) -> str:
        with speaking(self._language):
            return show(self)

    return shown


@cache
def catalogue(language: str) -> dict[str, str]:
    """Translations by English sentence. Of a singular and a plural, the singular is the key."""
    if language == "en":
        return {}
    from babel.messages.pofile import read_po

    with (files("nbc45") / "locale" / f"{language}.po").open("rb") as file:
        pairs = ((_first(entry.id), _first(entry.string)) for entry in read_po(file))
        return {english: translated for english, translated in pairs if english and translated}


def _first(forms: Any) -> str:
    return str(forms if isinstance(forms, str) else forms[0])
