"""Run the Python and SQL exports on a frame."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from nbc45 import export_python, export_sql

TYPES = {"b": "BOOLEAN", "i": "BIGINT", "f": "FLOAT8", "M": "TIMESTAMP", "m": "INTERVAL"}


def python_predict(model):
    module = {}
    exec(export_python(model), module)
    return module["predict"]


def python_predictions(model, X):
    return list(map(python_predict(model), X.to_dict("records")))


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


@dataclass
class Engine:
    name: str
    connection: Any

    def store(self, X, types=(), table="data"):
        """Make a table of the frame, with each column in its natural type or that in `types`."""
        types = {name: self.type_of(X[name]) for name in X} | dict(types)
        self.connection.execute(f"DROP TABLE IF EXISTS {table}")
        columns = ", ".join(f"{quoted(name)} {types[name]}" for name in X)
        self.connection.execute(f"CREATE TABLE {table} (position INTEGER, {columns})")
        cells = [range(len(X)), *([self.cell(v) for v in X[name].tolist()] for name in X)]
        rows = zip(*cells, strict=True)
        if self.name == "sqlite":
            marks = ", ".join("?" * len(cells))
            self.connection.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
        elif self.name == "duckdb":
            texts = [[None if cell is None else str(cell) for cell in each] for each in cells]
            self.connection.register("frame", pd.DataFrame(dict(enumerate(texts)), dtype=object))
            self.connection.execute(f"INSERT INTO {table} SELECT * FROM frame")
        else:
            with self.connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)

    def predictions(self, model, X, types=(), **options):
        self.store(X, types)
        rows = self.connection.execute(export_sql(model, **options)).fetchall()
        stored = self.connection.execute("SELECT position FROM data").fetchall()
        assert [row[:1] for row in rows] == stored  # which PostgreSQL may not store as inserted
        return [row[-1] for row in sorted(rows, key=lambda row: row[0])]

    def type_of(self, column):
        if isinstance(column.dtype, pd.CategoricalDtype):
            column = column.cat.categories
        if getattr(column.dtype, "tz", None):
            return "TIMESTAMPTZ"
        return TYPES.get(column.dtype.kind, "TEXT")

    def cell(self, value):
        if pd.isna(value):
            return None
        if isinstance(value, pd.Timedelta):
            text = f"{value.days} days {value.seconds}.{value.microseconds:06} seconds"
            return value.total_seconds() if self.name == "sqlite" else text
        return str(value) if isinstance(value, pd.Timestamp) else value
