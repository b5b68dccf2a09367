"""One page to sign off: the tree, its segments and scores, and how it came to be."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from html import escape
from importlib.resources import files
from itertools import pairwise

import pandas as pd

from nbc45.data.files import FilePath
from nbc45.display.curve_plots import plots_of, scores_of
from nbc45.display.sections import Section
from nbc45.display.segments import SegmentLine, count, lines_of, percent, remarks_on, title_of
from nbc45.display.stability_plots import ShownStability, stability_html
from nbc45.display.summary import score_text
from nbc45.editing import Editor
from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit
from nbc45.editing.edits.carrying import CarryOver
from nbc45.editing.notices import spoken
from nbc45.explaining.headline import Headline, headline
from nbc45.explaining.segments.curves import curves
from nbc45.explaining.segments.segment_table import segment_table
from nbc45.export.writing import write_export
from nbc45.language import spoken_language, tr, trn
from nbc45.tree import Tree
from nbc45.tree.conditions import merged, path
from nbc45.tree.identity import fingerprint
from nbc45.tree.picture import picture
from nbc45.tree.rules import rule_text
from nbc45.tree.tree import Caption

#: The picture is folded past these, beyond which it would print too small to read.
_MOST_BOXES, _MOST_PIXELS = 45, 1700
_UPRIGHT_LEVELS = 3  # a deeper tree is printed on a page that lies on its side


def save_report(
    editor: Editor,
    path: FilePath,
    *,
    title: str | None = None,
    stability: pd.DataFrame | None = None,
) -> None:
    """Write one offline page that prints well, for those who must sign the tree off.

    It has the tree, the segments, the curves, the scores with their caveats, the numbers of rows
    used, and the edits and notes. It holds no data rows, and a test score only once revealed.

    Parameters
    ----------
    path : str or path
        The HTML file to write or replace.
    title : str, optional
    stability : DataFrame, optional
        What `stability` returned for the present tree, to be added as a section.
    """
    if stability is not None:
        _check_stability(editor, stability)
    write_export(path, report(editor, title, stability))


def report(editor: Editor, title: str | None = None, stability: pd.DataFrame | None = None) -> str:
    tree, table = editor.tree, segment_table(editor)
    title = escape(tr("Segments of a decision tree") if title is None else str(title))
    ranking = None if tree.event is None else curves(editor)
    sections = {
        tr("Scores"): _scores(editor, headline(editor)).html(),
        tr("Rows used"): _rows_used(editor, table).html(),
        tr("Tree"): _figure(tree, table),
        tr("Segments"): _segments(lines_of(table)) + _remarks(remarks_on(editor, table)),
        tr("Curves"): ranking and plots_of(ranking) + scores_of(ranking).html(),
        tr("Over time"): None if stability is None else stability_html(stability, with_rules=False),
        tr("Notes on tests"): _notes(tree).html(),
        tr("Edits"): _edits(editor.draft),
    }
    body = (
        f"<section><h2>{escape(h)}</h2>{html}</section>" for h, html in sections.items() if html
    )
    style = files(__package__).joinpath("report.css").read_text("utf-8")
    return (
        f'<!doctype html>\n<html lang="{spoken_language()}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n"
        + _remarks([_subtitle(tree)])
        + "\n".join(body)
        + "\n</html>\n"
    )


def _check_stability(editor: Editor, table: object) -> None:
    if not isinstance(table, ShownStability):
        raise TypeError("stability takes what ex.stability(...) returns, as it is.")
    now, then = segment_table(editor), table.reset_index().drop_duplicates("segment")
    shared = ["name", "rule", "train_share", "train_rate"]
    if not now[shared].equals(then.set_index("segment")[shared].astype(now[shared].dtypes)):
        raise ValueError(tr("The tree has changed since that table was made. Make it again."))


def _subtitle(tree: Tree) -> str:
    parts = [trn("{n:,} segment", "{n:,} segments", len(tree.leaves))]
    if tree.event is not None:
        parts.append(tr("the event is “{label}”", label=tree.classes.labels[tree.event]))
    parts += [tr("tree {mark}", mark=fingerprint(tree)[:8]), date.today().isoformat()]
    return " · ".join(parts)


def _scores(editor: Editor, top: Headline) -> Section:
    def score(value: float) -> str:
        return score_text(value, top.is_share)

    def interval(low: float, high: float) -> str:
        return f"{score(low)}–{score(high)}"

    kind, remarks = spoken(top.rows_name), [say() for say in editor.evidence.notices]
    rows = [[tr("This tree"), kind, score(top.score), interval(top.low, top.high)]]
    if (test := editor.evidence.test) and top.test_score is not None:
        bounds = test.held.outcome(editor.tree).interval
        rows.append([tr("This tree"), spoken("test"), score(top.test_score), interval(*bounds)])
    if top.tuned:
        rows.append([tr("The tree as fitted"), kind, score(top.start_score), ""])
        if top.fixed or top.broken:
            said = {"fixed": top.fixed, "broken": top.broken}
            remarks.append(tr("The edits fixed {fixed:,} rows and broke {broken:,}.", **said))
        remarks.append(
            tr("The change in the score is within noise (p = {p:.2g}).", p=top.p_value)
            if top.within_noise
            else tr("The change in the score is beyond noise (p = {p:.2g}).", p=top.p_value)
        )
        remarks.append(
            tr(
                "The tree was edited with the {kind} rows in view, so figures on them may flatter "
                "it.",
                kind=kind,
            )
        )
    if any(isinstance(edit, CarryOver) for edit in editor.draft.edits):
        remarks.append(
            tr(
                "The tree was shaped on other rows. If some of those are validation or test rows "
                "here, the scores flatter it."
            )
        )
    rows.append([tr("Always “{label}”", label=top.baseline_class), kind, score(top.baseline), ""])
    if (top.score - top.baseline) * (1 if top.higher_is_better else -1) <= 0:
        remarks.append(tr("By this score the tree does no better than one answer for all rows."))
    if top.test == "sealed":
        remarks.append(tr("The test rows are sealed: nothing here depends on them."))
    elif top.test == "absent":
        remarks.append(tr("No rows were kept back for a final test."))
    elif top.edits_since_reveal:
        remarks.append(
            trn(
                "{n} edit was made after the test score had been seen, so it may flatter the tree.",
                "{n} edits were made after the test score had been seen, so it may flatter the "
                "tree.",
                top.edits_since_reveal,
            )
        )
    return Section("", ["", tr("scored on"), top.metric, tr("95% interval")], rows, remarks)


def _rows_used(editor: Editor, table: pd.DataFrame) -> Section:
    rows = []
    for name, side in (("training", "train"), ("validation", "val")):
        n, events = (table[f"{side}_{column}"].sum(min_count=1) for column in ("rows", "events"))
        known = ["–", "–"] if pd.isna(events) else [count(events), percent(events / n)]
        rows.append([spoken(name), count(n), *known])
    if test := editor.evidence.test:
        rows.append([spoken("test"), count(len(test)), "–", "–"])
    tree = editor.tree
    tested = ", ".join(tree.schema.names[feature] for feature in tree.used_features)
    said = {"n": len(tree.used_features), "all": len(tree.schema.columns), "names": tested or "–"}
    remarks = [tr("The tree tests {n:,} of {all:,} columns: {names}.", **said)]
    return Section("", ["", tr("rows"), tr("events"), tr("rate")], rows, remarks)


def _figure(tree: Tree, table: pd.DataFrame) -> str:
    """Each leaf has its number and its training rate, as in the segment table."""
    lines = zip(table.index, table["name"], table["train_rate"], strict=True)
    event, captions = tree.classes.labels[tree.event or 0], {}
    for leaf, name, rate in lines:
        figure = "" if pd.isna(rate) else f" ({percent(rate)}\xa0{event})"
        captions[leaf] = Caption(title_of(leaf, name) + figure)
    drawn = picture(replace(tree, captions=captions), _MOST_BOXES, _MOST_PIXELS)
    look = "wide" if tree.depth.max() > _UPRIGHT_LEVELS else "upright"
    return f'<figure class="{look}">{drawn}</figure>'


def _segments(lines: list[SegmentLine]) -> str:
    names = [tr("rows"), tr("share"), tr("rate"), tr("lift"), tr("cum. gain")]
    sides = (f'<th colspan="5">{escape(side)}</th>' for side in (tr("training"), tr("validation")))
    head = f'<tr><th rowspan="2">{escape(tr("segment"))}</th>{"".join(sides)}</tr>'
    head += f"<tr>{''.join(f'<th>{escape(name)}</th>' for name in names * 2)}</tr>"
    return f'<table class="segments"><thead>{head}</thead>{"".join(map(_segment, lines))}</table>'


def _segment(line: SegmentLine) -> str:
    marks = "".join(f" <mark>{escape(mark)}</mark>" for mark in line.marks)
    note = f"<div><i>{escape(line.note)}</i></div>" if line.note else ""
    cells = "".join(
        f"<td>{side.rows}</td><td>{side.share}</td><td><b>{side.rate}</b><br>"
        f"<small>{side.interval}</small></td><td>{side.lift}</td><td>{side.gain}</td>"
        for side in (line.training, line.validation)
    )
    return (
        f"<tr><th><b>{escape(title_of(line.id, line.name))}</b>{marks}"
        f"<div>{escape(line.rule)} → {escape(line.prediction)}</div>{note}</th>{cells}</tr>\n"
    )


def _notes(tree: Tree) -> Section:
    """Those on leaves are in the segment table."""
    rows = [
        [
            rule_text(tuple(merged(path(tree, node)))) if node else tr("the root"),
            *tree.caption(node),
        ]
        for node in tree.inner.tolist()
        if node in tree.captions
    ]
    return Section("", [tr("where"), tr("name"), tr("note")], rows)


def _edits(draft: Draft) -> str:
    """As the calls that make them. Those that name a node show its note."""
    steps = (_edit(after.edits[-1], before) for before, after in pairwise(draft.chain()))
    items = "".join(f"<li>{step}</li>\n" for step in steps)
    return f"<ol>{items}</ol>" if items else _remarks([tr("None: this is the tree as fitted.")])


def _edit(edit: Edit, before: Draft) -> str:
    if isinstance(edit, CarryOver):
        return escape(tr("A whole tree that was shaped on other rows was carried over to these."))
    return f"<code>{escape(_joined(edit.code(before, 'ex')))}</code>"


def _joined(call: list[str]) -> str:
    """A call's lines as one, without the name of the explorer. A comment on it comes last."""
    if call[0].startswith("#"):
        return f"{_joined(call[1:])}  {call[0].removesuffix(':')}"
    text = " ".join(map(str.strip, call[1:-1])).removesuffix(",")
    return (call[0] + text + call[-1] if text else call[0]).removeprefix("ex.")


def _remarks(remarks: Iterable[str]) -> str:
    return Section(remarks=list(remarks)).html()
