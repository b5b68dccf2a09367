"""Questions of the Export menu, and of the panels that write programs."""

from functools import partial
from typing import Any, Literal

from msgspec import Struct

from nbc45 import export
from nbc45.editing import Editor
from nbc45.explaining.simplification import rule_model
from nbc45.export.outputs import OutputKind
from nbc45.language import said
from nbc45.widget.downloads import DOWNLOADS, RULE_DOWNLOADS

Exported = Literal["tree", "rules"]


class ExportOffer(Struct):
    """Of the exports that some models do not take, those that this one does."""

    dialects: list[tuple[str | None, str]]  # of SQL: name and title
    python: bool
    files: list[tuple[str, str]]  # name and title


def offer(editor: Editor, of: Exported) -> ExportOffer:
    model, outputs = _model(editor, of), _named(editor, ["prediction"])
    dialects = [
        (name, said(title))
        for name, title in export.DIALECTS.items()
        if export.can_export(model, partial(export.export_sql, dialect=name, outputs=outputs))
    ]
    files = [
        (name, said(download.title))
        for name, download in (DOWNLOADS if of == "tree" else RULE_DOWNLOADS).items()
        if (download.may_fail or of == "rules") and export.can_export(editor, download.write)
    ]
    return ExportOffer(dialects, export.can_export(model, export.export_python), files)


def file(editor: Editor, name: str) -> str:
    return str((DOWNLOADS | RULE_DOWNLOADS)[name].write(editor))  # no subclass can be sent


def program(
    editor: Editor,
    of: Exported,
    language: Literal["sql", "python"],
    outputs: list[OutputKind],
    event: int | None = None,
    dialect: str | None = None,
    table: str = "data",
) -> str:
    """A dot in `table` parts a schema from its table."""
    model = _model(editor, of)
    label: Any = None if event is None else editor.tree.classes.labels.tolist()[event]
    if language == "python":
        wanted = None if outputs == ["prediction"] else outputs
        return export.export_python(model, outputs=wanted, event=label)
    source, names = tuple(table.split(".")), _named(editor, outputs)
    return export.export_sql(model, source, dialect=dialect, outputs=names, event=label)


def _model(editor: Editor, of: Exported) -> Any:
    return editor.model if of == "tree" else rule_model(editor)


def _named(editor: Editor, outputs: list[OutputKind]) -> dict[str, str]:
    """A name for each output that none of the table's columns has."""
    taken, names = set(map(str.lower, editor.tree.schema.names)), {}
    for kind in outputs:
        name: str = kind
        while name in taken:
            name = f"tree_{name}"
        names[str(kind)] = name
    return names
