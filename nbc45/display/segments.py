"""The segment table in words, for the panel and the report, and as CSV."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from nbc45.data.files import FilePath
from nbc45.display.spreadsheet import as_csv
from nbc45.editing import Editor
from nbc45.explaining.segments.segment_table import TINY_ROWS, TINY_SHARE, segment_table
from nbc45.export.writing import write_export
from nbc45.language import tr


@dataclass(frozen=True)
class SegmentFigures:
    rows: str
    share: str
    rate: str
    interval: str
    lift: str
    gain: str

    @classmethod
    def of(cls, line: dict[Any, Any], side: str) -> Self:
        rows, share, rate, low, high, lift, gain = (
            line[f"{side}_{name}"]
            for name in ("rows", "share", "rate", "low", "high", "lift", "gain")
        )
        interval = "" if math.isnan(rate) else f"{percent(low)[:-1]}–{percent(high)}"
        lift = "–" if math.isnan(lift) else f"{lift:.2f}"
        return cls(count(rows), percent(share), percent(rate), interval, lift, percent(gain))


@dataclass(frozen=True)
class SegmentLine:
    id: int
    name: str
    rule: str
    prediction: str
    note: str
    marks: list[str]
    training: SegmentFigures
    validation: SegmentFigures


def lines_of(table: pd.DataFrame) -> list[SegmentLine]:
    marks = _marks()
    return [
        SegmentLine(
            line["segment"],
            line["name"],
            line["rule"],
            str(line["prediction"]),
            line["note"],
            [word for mark, (word, _) in marks.items() if line[mark]],
            SegmentFigures.of(line, "train"),
            SegmentFigures.of(line, "val"),
        )
        for line in table.reset_index().to_dict("records")
    ]


def remarks_on(editor: Editor, table: pd.DataFrame) -> list[str]:
    """What a reader of this table needs to know."""
    tree, remarks = editor.tree, []
    if tree.event is None:
        remarks.append(tr("No class has been chosen as the event, so there are no rates."))
    else:
        remarks.append(
            tr(
                "Segments are in order of their training rate, which has its 95% interval below "
                "it. Lift is the rate over that of all rows. Cumulative gain is the share of all "
                "events in a segment and those above it."
            )
        )
    remarks += [sentence for mark, (_, sentence) in _marks().items() if table[mark].any()]
    if not editor.evidence.train:
        remarks.append(tr("The training figures are the tree's own counts, with any row weights."))
    if tree.class_factors is not None:
        remarks.append(tr("The counts are real rows, with no class weights."))
    if _has_shared_rows(editor):
        remarks.append(
            tr(
                "A row with a gap at a test counts here in the largest branch. Its probability, "
                "and the tree's own counts, come from all branches."
            )
        )
    if tree.is_relabelled[tree.leaves].any():
        remarks.append(tr("In the curves, a relabelled leaf is certain of its class."))
    remarks.append(
        tr("IV on the tree is C4.5's intrinsic value, not a scorecard's information value.")
    )
    return remarks


def save_segments(editor: Editor, path: FilePath) -> None:
    """Write `segments` as CSV that Excel opens with any script intact.

    Text that a spreadsheet would take for a formula, such as ``=1+1``, gets an apostrophe first.
    """
    write_export(path, segments_csv(editor))


def segments_csv(editor: Editor) -> str:
    return as_csv(segment_table(editor))


def title_of(segment: int, name: str) -> str:
    return f"#{segment} {name}".rstrip()


def percent(share: float) -> str:
    if math.isnan(share):
        return "–"
    return f"{share:.2%}" if 0 < share < 0.001 else f"{share:.1%}"


def count(rows: float) -> str:
    return f"{rows:,.1f}".removesuffix(".0")


def _has_shared_rows(editor: Editor) -> bool:
    tree, sides = editor.tree, filter(None, (editor.evidence.validation, editor.evidence.train))
    sharing = np.unique(tree.feature[tree.inner[tree.shares_gaps[tree.inner]]])
    return any(np.isnan(rows.held.X[:, [j]].max()) for rows in sides for j in sharing)


def _marks() -> dict[str, tuple[str, str]]:
    """By column: a word for the mark, and what it means."""
    return {
        "tiny": (
            tr("tiny"),
            tr(
                "Tiny: under {n} training rows, or under {share:.0%} of them.",
                n=TINY_ROWS,
                share=TINY_SHARE,
            ),
        ),
        "shifted": (
            tr("shifted"),
            tr(
                "Shifted: the rate differs from the training rate beyond noise. Chance alone marks "
                "up to one in twenty, and more where a tree has fitted noise."
            ),
        ),
        "out_of_order": (
            tr("out of order"),
            tr(
                "Out of order: in one of two neighbouring bands whose training or validation rates "
                "go against the trend of the bands."
            ),
        ),
    }
