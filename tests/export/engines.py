"""Run the Python and SQL exports on a frame."""

import os
import sys
from dataclasses import dataclass
from typing import Any

import pandas as pd

from nbc45 import export_python, export_sql

#: Spark is large and slow, so it runs only when NBC45_ENGINES names it.
ENGINES = os.environ.get("NBC45_ENGINES", "sqlite duckdb postgresql mysql").split()
TYPES = {"b": "BOOLEAN", "i": "BIGINT", "f": "FLOAT8", "M": "TIMESTAMP", "m": "INTERVAL"}
OWN_TYPES = {
    "mysql": {"TIMESTAMP": "DATETIME(6)", "INTERVAL": "DOUBLE", "REAL": "FLOAT"},
    "spark": {"FLOAT8": "DOUBLE", "TEXT": "STRING", "INTERVAL": "DOUBLE", "TIME": "STRING"},
}
OWN_TYPES["mysql"] |= {"TIMESTAMPTZ": "TEXT"}
OWN_TYPES["spark"] |= {"TIMESTAMP": "TIMESTAMP_NTZ", "TIMESTAMPTZ": "TIMESTAMP"}


def python_predict(model, **options):
    module = {}
    exec(export_python(model, **options), module)
    return module["predict"]


def python_predictions(model, X, **options):
    return list(map(python_predict(model, **options), X.to_dict("records")))


@dataclass
class Engine:
    name: str
    connection: Any

    @property
    def dialect(self):
        """None where the portable query runs."""
        return self.name if self.name in OWN_TYPES else None

    def quoted(self, name):
        quote = "`" if self.dialect else '"'
        return quote + str(name).replace(quote, quote * 2) + quote

    def run(self, sql):
        """The names of the result's columns, and its rows."""
        cursor = self.connection if self.name == "duckdb" else self.connection.cursor()
        cursor.execute(sql)
        names = [column[0] for column in cursor.description or ()]
        return names, list(cursor.fetchall()) if names else []

    def store(self, X, types=(), table="data"):
        """Make a table of the frame, with each column in its natural type or that in `types`."""
        types = {name: self.type_of(X[name]) for name in X} | dict(types)
        own = OWN_TYPES.get(self.name, {})
        columns = {"position": "INTEGER"}
        columns |= {self.quoted(name): own.get(kind, kind) for name, kind in types.items()}
        cells = [range(len(X)), *([self.cell(v) for v in X[name].tolist()] for name in X)]
        self.fill(table, columns, cells)

    def fill(self, table, columns, cells):
        self.run(f"DROP TABLE IF EXISTS {table}")
        self.run(f"CREATE TABLE {table} ({', '.join(map(' '.join, columns.items()))})")
        rows = zip(*cells, strict=True)
        if self.name in ("sqlite", "mysql"):
            marks = ", ".join(["?" if self.name == "sqlite" else "%s"] * len(cells))
            self.connection.cursor().executemany(f"INSERT INTO {table} VALUES ({marks})", [*rows])
        elif self.name == "duckdb":
            texts = [[None if cell is None else str(cell) for cell in each] for each in cells]
            self.connection.register("frame", pd.DataFrame(dict(enumerate(texts)), dtype=object))
            self.run(f"INSERT INTO {table} SELECT * FROM frame")
        else:
            with self.connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)

    def results(self, model, X, types=(), **options):
        """The columns that the query adds, for each row of `X`."""
        self.store(X, types)
        options["dialect"] = options.get("dialect") or self.dialect
        rows, stored = self.run(export_sql(model, **options))[1], self.run("SELECT * FROM data")[1]
        assert [row[0] for row in rows] == [row[0] for row in stored]  # not always as inserted
        return [row[1 + X.shape[1] :] for row in sorted(rows, key=lambda row: row[0])]

    def predictions(self, model, X, types=(), **options):
        return [prediction for (prediction,) in self.results(model, X, types, **options)]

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
            return text if self.name in ("duckdb", "postgresql") else value.total_seconds()
        if self.name == "mysql" and value in (float("inf"), float("-inf")):
            return sys.float_info.max if value > 0 else -sys.float_info.max  # it has no infinity
        return str(value) if isinstance(value, pd.Timestamp) else value


class Spark(Engine):
    @classmethod
    def started(cls):
        from pyspark.sql import SparkSession

        local = {"spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1"}
        builder = SparkSession.builder.master("local[1]").config(map=local)
        builder.config("spark.ui.enabled", False).config("spark.sql.session.timeZone", "Asia/Tokyo")
        return cls("spark", builder.getOrCreate())

    def run(self, sql):
        result = self.connection.sql(sql)
        return result.columns, list(map(tuple, result.collect()))

    def fill(self, table, columns, cells):
        texts = [[None if cell is None else str(cell) for cell in each] for each in cells]
        schema = ", ".join(f"c{j} STRING" for j in range(len(cells)))
        frame = self.connection.createDataFrame(list(zip(*texts, strict=True)), schema)
        casts = (
            f"CAST(c{j} AS {kind}) AS {name}" for j, (name, kind) in enumerate(columns.items())
        )
        frame.createOrReplaceTempView("frame")
        typed = self.connection.sql(f"SELECT {', '.join(casts)} FROM frame")
        typed.localCheckpoint().createOrReplaceTempView(table)
