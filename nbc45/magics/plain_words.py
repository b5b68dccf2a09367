"""A magic's warnings and errors in its own terms, with no source line and no traceback."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from IPython.core.error import UsageError

from nbc45.data.messages import Phrasing
from nbc45.language import Phrase, said
from nbc45.magics.line import flag


@dataclass
class FlagAdvice(Phrasing):
    """Messages name flags, and the table and the target as the user typed them."""

    table: str
    target: str

    def option(self, name: str) -> str:
        return flag(name)

    def setting(self, name: str, value: Any) -> str:
        return f"{flag(name)} {value!r}"


@contextmanager
def plain_words() -> Iterator[dict[str, str]]:
    """Print each warning for the user once, or else raise the mistake as a `UsageError`.

    What it yields then holds each notice, which may be a `Phrase`, by the text that was printed.
    """
    printed: dict[str, str] = {}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            yield printed
        except (ValueError, TypeError, OSError) as error:
            raise UsageError(str(error).strip()) from None
    for text, heard in {str(warning.message): warning for warning in caught}.items():
        if isinstance(heard.message, UserWarning):
            notice = next((part for part in heard.message.args if isinstance(part, Phrase)), text)
            printed[said(notice)] = notice
            print(said(notice))
        else:  # a library's word to programmers
            warnings.warn_explicit(heard.message, heard.category, heard.filename, heard.lineno)
