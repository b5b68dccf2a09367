"""A magic's warnings and errors as single lines, with no source line and no traceback."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from IPython.core.error import UsageError


@contextmanager
def plain_words() -> Iterator[None]:
    """Print each warning of the block once, or else raise its mistake as a `UsageError`."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            yield
        except (ValueError, TypeError, OSError) as error:
            raise UsageError(" ".join(str(error).splitlines())) from None
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        print(message)
