"""The files that the Export menu offers."""

from collections.abc import Callable
from typing import NamedTuple

from nbc45 import export
from nbc45.editing import Editor
from nbc45.widget.page import page


class Download(NamedTuple):
    title: str
    write: Callable[[Editor], str]


#: By file name.
DOWNLOADS = {
    "tree.svg": Download("Figure (SVG)", lambda editor: export.export_svg(editor.model)),
    "tree.html": Download("Offline page (HTML)", page),
    "tree.txt": Download("Text", lambda editor: export.export_text(editor.model)),
    "rules.csv": Download("Rules (CSV)", lambda editor: export.export_rules(editor.model).to_csv()),
    "tree.dot": Download("Graphviz", lambda editor: export.export_graphviz(editor.model).source),
    "tree.py": Download("Python", lambda editor: export.export_python(editor.model)),
    "tree.sql": Download("SQL", lambda editor: export.export_sql(editor.model)),
    "model.json": Download("Model for nbc45.load", lambda editor: export.to_json(editor.model)),
}
