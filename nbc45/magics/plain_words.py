"""A magic's warnings and errors in its own terms, with no source line and no traceback."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from IPython.core.error import UsageError

from nbc45.data.messages import Phrasing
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
def plain_words() -> Iterator[None]:
    """Print each warning for the user once, or else raise the mistake as a `UsageError`."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            yield
        except (ValueError, TypeError, OSError) as error:
            raise UsageError(str(error).strip()) from None
    for said in {str(warning.message): warning for warning in caught}.values():
        if issubclass(said.category, UserWarning):
            print(said.message)
        else:  # a library's word to programmers
            warnings.warn_explicit(said.message, said.category, said.filename, said.lineno)
