"""The files that the Export menu offers."""

from collections.abc import Callable
from typing import NamedTuple

from nbc45 import export
from nbc45.display.report import report
from nbc45.display.segments import segments_csv
from nbc45.editing import Editor
from nbc45.widget.page import page


class Download(NamedTuple):
    title: str
    write: Callable[[Editor], str]
    may_fail: bool = False  # for some models, so it is offered only after a trial


#: By file name.
DOWNLOADS = {
    "tree.svg": Download("Figure (SVG)", lambda editor: export.export_svg(editor.model)),
    "tree.html": Download("Offline page (HTML)", page),
    "report.html": Download("Report (HTML)", report),
    "segments.csv": Download("Segments (CSV)", segments_csv),
    "tree.txt": Download("Text", lambda editor: export.export_text(editor.model)),
    "rules.csv": Download("Rules (CSV)", lambda editor: export.export_rules(editor.model).to_csv()),
    "tree.dot": Download("Graphviz", lambda editor: export.export_graphviz(editor.model).source),
    "model.json": Download(
        "Model for nbc45.load", lambda editor: export.to_json(editor.model), may_fail=True
    ),
}
