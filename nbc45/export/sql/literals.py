"""Names and values in a form that SQLite, DuckDB and PostgreSQL all read alike."""

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import Any


def identifier(name: str) -> str:
    if not name:
        raise ValueError("SQL cannot name a table or column ''. Rename it.")
    return _quoted(name, '"')


def literal(value: Any) -> str:
    if isinstance(value, str):
        return _quoted(value, "'")
    if isinstance(value, bool):
        return str(value).upper()
    return _real(value) if isinstance(value, float) else str(value)


def one_of(subject: str, values: Iterable[Any]) -> str:
    literals = list(map(literal, values))
    if len(literals) == 1:
        return f"{subject} = {literals[0]}"
    return f"{subject} IN ({', '.join(literals)})" if literals else "FALSE"


def _quoted(text: str, quote: str) -> str:
    if "\0" in text:
        raise ValueError(f"SQL cannot hold the NUL character in {text!r}.")
    return quote + text.replace(quote, quote * 2) + quote


def _real(number: float) -> str:
    """Digits that each engine reads as this very float, since thresholds are values in the data."""
    text = repr(number)
    # SQLite rounds twice, which goes wrong for digits almost midway between two floats.
    if abs(Decimal(text) - Decimal(number)) > Decimal(math.ulp(number)) * Decimal("0.498"):
        text = f"{number:.17e}"
    # Without an exponent, DuckDB reads a DECIMAL, and converts a long one inexactly.
    return f"{text}e0" if len(text) > 16 and "e" not in text else text
