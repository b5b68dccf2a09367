"""Intake: users' tables and files, their column types, and their encoding as floats."""

from nbc45.data.classes import Classes, missing_labels
from nbc45.data.column import Column
from nbc45.data.files import write_atomically
from nbc45.data.formats.arff import read_arff
from nbc45.data.formats.names_and_data import read_c45
from nbc45.data.messages import closest, nearest, suggestion, warn
from nbc45.data.picking import stack, take
from nbc45.data.schema import Schema
from nbc45.data.table import Table, read_table, read_weights

__all__ = [
    "Classes",
    "Column",
    "Schema",
    "Table",
    "closest",
    "missing_labels",
    "nearest",
    "read_arff",
    "read_c45",
    "read_table",
    "read_weights",
    "stack",
    "suggestion",
    "take",
    "warn",
    "write_atomically",
]
