"""Questions about the segments. Plots come as the HTML that cells and the report show."""

from msgspec import Struct

from nbc45.display.curve_plots import plots_of, scores_of
from nbc45.display.segments import SegmentLine, lines_of, remarks_on
from nbc45.display.stability_plots import stability_html
from nbc45.editing import Editor
from nbc45.explaining.segments.curves import curves
from nbc45.explaining.segments.segment_table import segment_figures, worded
from nbc45.explaining.segments.stability import own_periods, own_stability


class SegmentSheet(Struct):
    event: int | None
    lines: list[SegmentLine]  # the first of them
    n_segments: int
    remarks: list[str]
    curves: str


def segments(editor: Editor, most: int) -> SegmentSheet:
    table, drawn = segment_figures(editor), ""
    if (event := editor.tree.event) is not None:
        found = curves(editor)
        drawn = scores_of(found).html() + plots_of(found)
    lines = lines_of(worded(editor.tree, table.head(most)))
    return SegmentSheet(event, lines, len(table), remarks_on(editor, table), drawn)


def periods(editor: Editor) -> list[str | None]:
    return own_periods(editor)


def stability(editor: Editor, by: str | None) -> str:
    return stability_html(own_stability(editor, by))
