"""A magic's warnings and errors as single lines, with no source line and no traceback."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from IPython.core.error import UsageError


@contextmanager
def plain_words() -> Iterator[None]:
    """Print each warning for the user once, or else raise the mistake as a `UsageError`."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            yield
        except (ValueError, TypeError, OSError) as error:
            raise UsageError(" ".join(str(error).splitlines())) from None
    for said in {str(warning.message): warning for warning in caught}.values():
        if issubclass(said.category, UserWarning):
            print(said.message)
        else:  # a library's word to programmers
            warnings.warn_explicit(said.message, said.category, said.filename, said.lineno)
