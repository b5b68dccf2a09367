"""How each engine spells what a query needs. All of it is ASCII, but for the user's own text."""

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from nbc45.language import Phrase

ValueType: TypeAlias = Literal["text", "float", "exact", "other"]


class Value(NamedTuple):
    """Something that is worked out once for each row."""

    name: str  # as an identifier
    sql: str
    type: ValueType


class Layer(NamedTuple):
    """Values that may use the table's row and the layer before."""

    alias: str
    remark: str
    values: list[Value]


class Portable:
    """What SQLite, DuckDB and PostgreSQL all read alike."""

    title: str = Phrase("SQLite, DuckDB and PostgreSQL")
    text_type, float_type, quote = "TEXT", "FLOAT8", '"'
    recurses = True  # in a subquery that sees the outer row
    folds_unicode = False  # in LOWER
    shuffles_rows = True
    has_intervals = False
    zones: Literal["native", "text"] | None = None
    #: JSON gives the spaces, since the engines have no common escape or function for a character.
    constants: ClassVar[str] = r"""JSON('[" \t\r\n\u00a0\u3000"]') ->> 0 AS spaces"""

    def identifier(self, name: str) -> str:
        if not name:
            raise ValueError("SQL cannot name a table or column ''. Rename it.")
        return _quoted(name, self.quote)

    def string(self, text: str) -> str:
        return _quoted(text, "'")

    def literal(self, value: Any) -> str:
        if isinstance(value, str):
            return self.string(value)
        if isinstance(value, bool):
            return str(value).upper()
        return _real(value) if isinstance(value, float) else str(value)

    def one_of(self, subject: str, values: Iterable[Any]) -> str:
        literals = list(map(self.literal, values))
        if len(literals) == 1:
            return f"{subject} = {literals[0]}"
        return f"{subject} IN ({', '.join(literals)})" if literals else "FALSE"

    def text(self, stored: str) -> str:
        return f"CAST({stored} AS {self.text_type})"

    def date_text(self, stored: str) -> str:
        return self.text(stored)

    def trimmed(self, text: str) -> str:
        return f"TRIM({text}, spaces)"

    def squeezed(self, text: str) -> str:
        """Trimmed text with single spaces inside."""
        for place in range(2, 7):
            text = f"REPLACE({text}, SUBSTR(spaces, {place}, 1), ' ')"
        return f"REPLACE(REPLACE(REPLACE({text}, '    ', ' '), '  ', ' '), '  ', ' ')"

    def matches(self, text: str, pattern: str, without_patterns: str) -> str:
        """Whether all of a text fits a regular expression, or the nearest to that."""
        return without_patterns.replace("#", text)

    def number(self, text: str, stored: str) -> str:
        """A REAL means what its text says. Only SQLite, whose text is cut short, has none."""
        in_sqlite = "CAST(0.1 AS REAL) = CAST(0.1 AS FLOAT8)"
        exact = f"WHEN {in_sqlite} AND {text} = {self.text(stored)} THEN FORMAT('%!.20e', {stored})"
        return f"CAST(CASE {exact} ELSE {text} END AS FLOAT8)"

    def restyled(self, text: str) -> str:
        """An arm of a CASE for dates that PostgreSQL printed under another DateStyle than ISO."""
        probe = "CAST(CAST('2001-01-04' AS DATE) AS TEXT)"  # starts with the month's place
        day, month = f"CAST(CAST({text} AS DATE) AS TEXT)", f"CAST(SUBSTR({probe}, 2, 1) AS INT)"
        return (
            f"WHEN {probe} LIKE '0%' THEN RTRIM(SUBSTR({day}, 7)"
            f" || '-' || SUBSTR({day}, {month}, 2) || '-' || SUBSTR({day}, 5 - {month}, 2) || ' '"
            f" || CAST(CAST(CAST({text} AS TIMESTAMP) AS TIME) AS TEXT), '0:. ')"
        )

    def without_last_zeros(self, text: str) -> str:
        return f"RTRIM({text}, '0:. ')"

    def moment(self, text: str) -> str:
        """The instant that ISO text with a time zone names."""
        return f"CAST({text} AS TIMESTAMPTZ)"

    def nested(self, layers: list[Layer]) -> str:
        """The last layer as a table. LIMIT 1 keeps an engine from copying a step to each use."""
        table = f"(SELECT {self.constants}) AS blank" if self.constants else ""
        for alias, remark, values in layers:
            listed = ",\n".join(f"      {value.sql} AS {value.name}" for value in values)
            source = f"FROM {table} " if table else ""
            table = f"(\n    -- {remark}\n    SELECT\n{listed}\n    {source}LIMIT 1) AS {alias}"
        return table

    def joined(self, layer: Layer) -> str:
        """A layer beside the table in FROM, for an engine that cannot nest it."""
        raise NotImplementedError


class SQLite(Portable):
    title, zones, shuffles_rows = "SQLite", "text", False
    constants = "CHAR(32, 9, 13, 10, 160, 12288) AS spaces"

    def number(self, text: str, stored: str) -> str:
        return f"CASE TYPEOF({stored}) WHEN 'real' THEN {stored} ELSE CAST({text} AS REAL) END"

    def restyled(self, text: str) -> str:
        return ""


class _WithPatterns(Portable):
    constants, folds_unicode, shuffles_rows = "", True, False
    space, everywhere, fits = "", "", "RLIKE"

    def trimmed(self, text: str) -> str:
        return self._replaced(text, f"^{self.space}+|{self.space}+$", "")

    def squeezed(self, text: str) -> str:
        return self._replaced(text, f"{self.space}+", " ")

    def matches(self, text: str, pattern: str, without_patterns: str) -> str:
        return f"{text} {self.fits} '^({pattern})$'"

    def number(self, text: str, stored: str) -> str:
        return f"CAST({text} AS {self.float_type})"

    def restyled(self, text: str) -> str:
        return ""

    def without_last_zeros(self, text: str) -> str:
        return self._replaced(text, "[0:. ]+$", "")

    def _replaced(self, text: str, pattern: str, by: str) -> str:
        return f"REGEXP_REPLACE({text}, {self.string(pattern)}, '{by}'{self.everywhere})"


class DuckDB(_WithPatterns):
    title, zones, has_intervals, shuffles_rows = "DuckDB", "native", True, True
    space, everywhere, fits = r"[\s\pZ]", ", 'g'", "~"


class PostgreSQL(_WithPatterns):
    title, zones, has_intervals, folds_unicode = "PostgreSQL", "native", True, False
    space, everywhere, fits = r"[\s\u00a0\u3000]", ", 'g'", "~"

    def date_text(self, stored: str) -> str:
        return f"TO_JSON({stored}) #>> '{{}}'"  # ISO under any DateStyle


class MySQL(_WithPatterns):
    """MariaDB too. A TIMESTAMP shows in the session's zone and a DATETIME in none, so no zones."""

    title, float_type, quote, recurses, space = "MySQL", "DOUBLE", "`", False, "[[:space:]]"
    _types: ClassVar[dict[ValueType, str]] = {
        "text": "TEXT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin",
        "float": "DOUBLE",
        "exact": "DECIMAL(38)",
        "other": "INT",
    }

    def string(self, text: str) -> str:
        """What a backslash means depends on sql_mode."""
        return f"_utf8mb4 X'{text.encode().hex()}'" if "\\" in text else super().string(text)

    def text(self, stored: str) -> str:
        return f"CONVERT({stored} USING utf8mb4) COLLATE utf8mb4_bin"

    def joined(self, layer: Layer) -> str:
        values = ",\n".join(f"    {value.sql}" for value in layer.values)
        columns = ",\n".join(
            f"    {value.name} {self._types[value.type]} PATH '$[{place}]'"
            for place, value in enumerate(layer.values)
        )
        table = f"JSON_TABLE(JSON_ARRAY(\n{values}\n  ), '$' COLUMNS (\n{columns}))"
        return f"CROSS JOIN {table} AS {layer.alias}"


class Spark(_WithPatterns):
    title, zones, recurses, space = "Spark SQL", "native", False, r"[\s\p{Z}]"
    text_type, float_type, quote = "STRING", "DOUBLE", "`"

    def identifier(self, name: str) -> str:
        if "${" in name:
            raise ValueError(f"Spark would fill in a variable in the name {name!r}. Rename it.")
        return super().identifier(name)

    def string(self, text: str) -> str:
        escaped = text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\u007b")
        return f"'{escaped}'"

    def moment(self, text: str) -> str:
        return f"TRY_CAST({text} AS TIMESTAMP)"

    def joined(self, layer: Layer) -> str:
        values = ",\n".join(f"    {value.sql}" for value in layer.values)
        names = ", ".join(value.name for value in layer.values)
        return f"LATERAL VIEW INLINE(ARRAY(STRUCT(\n{values}\n  ))) {layer.alias} AS {names}"


ENGINES: dict[str | None, Portable] = {
    None: Portable(),
    "sqlite": SQLite(),
    "duckdb": DuckDB(),
    "postgresql": PostgreSQL(),
    "mysql": MySQL(),
    "spark": Spark(),
}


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
