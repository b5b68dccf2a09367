"""Ways out for a fitted model: text, figures, rules, Python, SQL and a file."""

from nbc45.export.dot import export_graphviz
from nbc45.export.python import export_python
from nbc45.export.rules import export_rules
from nbc45.export.saving import load, save, to_json
from nbc45.export.sql import export_sql
from nbc45.export.svg import export_svg
from nbc45.export.text import export_text

__all__ = [
    "export_graphviz",
    "export_python",
    "export_rules",
    "export_sql",
    "export_svg",
    "export_text",
    "load",
    "save",
    "to_json",
]
