"""A tree as an SQL query."""

from nbc45.export.sql.query import DIALECTS, export_sql, sql_dialects

__all__ = ["DIALECTS", "export_sql", "sql_dialects"]
