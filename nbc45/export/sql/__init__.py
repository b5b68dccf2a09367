"""A tree as an SQL query."""

from nbc45.export.sql.query import export_sql

__all__ = ["export_sql"]
