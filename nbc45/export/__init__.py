"""Ways out for a fitted model: text, figures, rules, Python, SQL and a file."""

from nbc45.export.dot import export_graphviz
from nbc45.export.python import export_python
from nbc45.export.rule_frame import export_rules
from nbc45.export.saving import load, save, to_json
from nbc45.export.sql import DIALECTS, export_sql, sql_dialects
from nbc45.export.standalone import can_export
from nbc45.export.svg import export_svg
from nbc45.export.text import export_text

__all__ = [
    "DIALECTS",
    "can_export",
    "export_graphviz",
    "export_python",
    "export_rules",
    "export_sql",
    "export_svg",
    "export_text",
    "load",
    "save",
    "sql_dialects",
    "to_json",
]
