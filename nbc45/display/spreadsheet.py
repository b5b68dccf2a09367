"""A table as CSV that a spreadsheet opens safely."""

import re
from typing import Any

import pandas as pd

#: A spreadsheet takes text that starts so for a formula.
_FORMULA = re.compile(r"\s*[-+=@＋－＝＠]|[\t\r\n]")


def as_csv(table: pd.DataFrame) -> str:
    """A byte order mark tells the encoding, and no text is a formula."""
    return "\ufeff" + table.map(_inert).to_csv(lineterminator="\r\n")


def _inert(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
