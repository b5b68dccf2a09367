"""The files that the Export menu and the simplified rules offer."""

from collections.abc import Callable
from typing import NamedTuple

from nbc45 import export
from nbc45.display.report import report
from nbc45.display.segments import segments_csv
from nbc45.display.spreadsheet import as_csv
from nbc45.editing import Editor
from nbc45.explaining.simplification import rule_model, rules
from nbc45.language import Phrase
from nbc45.widget.page import page


class Download(NamedTuple):
    title: str
    write: Callable[[Editor], str]
    may_fail: bool = False  # for some models, so it is offered only after a trial


#: By file name.
DOWNLOADS = {
    "tree.svg": Download(Phrase("Figure (SVG)"), lambda editor: export.export_svg(editor.model)),
    "tree.html": Download(Phrase("Offline page (HTML)"), page),
    "report.html": Download(Phrase("Report (HTML)"), report),
    "segments.csv": Download(Phrase("Segments (CSV)"), segments_csv),
    "tree.txt": Download(Phrase("Text"), lambda editor: export.export_text(editor.model)),
    "rules.csv": Download(
        Phrase("A rule for each leaf (CSV)"),
        lambda editor: as_csv(export.export_rules(editor.model)),
    ),
    "tree.dot": Download(
        Phrase("Graphviz"), lambda editor: export.export_graphviz(editor.model).source
    ),
    "model.json": Download(
        Phrase("Model for nbc45.load"), lambda editor: export.to_json(editor.model), may_fail=True
    ),
}

RULE_DOWNLOADS = {
    "simplified.txt": Download(
        Phrase("Text"), lambda editor: export.export_text(rule_model(editor))
    ),
    "simplified.csv": Download(Phrase("CSV"), lambda editor: as_csv(rules(editor).table)),
    "simplified.json": Download(
        Phrase("Model for nbc45.load"), lambda editor: export.to_json(rule_model(editor))
    ),
}
