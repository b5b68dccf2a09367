"""Explanations and traces as text and as HTML. Both say the same; the HTML adds charts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING

from wcwidth import wcswidth

from nbc45.tree.picture.palette import class_colour

if TYPE_CHECKING:
    from nbc45.editing.explanation import Explanation, NumericChart
    from nbc45.editing.trace import Trace

_MOST_ROWS = 100
_WIDTH, _HEIGHT = 480, 90
_LEFT = 'style="text-align:left"'


def count(weight: float) -> str:
    """A weight of rows: whole if it is, and otherwise precise enough to check a figure with."""
    return f"{weight:.4f}".rstrip("0").rstrip(".")


def explanation_text(found: Explanation) -> str:
    lines = [_title(found), _class_counts(found.classes, found.counts)]
    if found.candidates:
        head, rows = _candidate_table(found)
        lines += ["", *_aligned([head, *rows])]
    return "\n".join([*lines, "", *map(str, found.steps), *_remarks(found)])


def explanation_html(found: Explanation) -> str:
    legend = " &ensp; ".join(
        f'<span style="color:{class_colour(k)}">■</span> {escape(label)} {count(weight)}'
        for k, (label, weight) in enumerate(zip(found.classes, found.counts, strict=True))
        if weight
    )
    parts = [f"<p><b>{escape(_title(found))}</b><br>{legend}</p>"]
    if found.candidates:
        head, rows = _candidate_table(found)
        parts.append(_table(head, ([escape(cell) for cell in row] for row in rows)))
    if found.feature:
        parts.append(f"<p><b>Working for {escape(found.feature)}</b></p>")
    steps = ([escape(s.name), f"= {escape(s.formula)} = <b>{s.value:.4f}</b>"] for s in found.steps)
    parts.append(_table([], steps))
    if found.numeric:
        parts.append(_histogram(found.numeric))
    if chart := found.nominal:
        filled = [pair for pair in zip(chart.values, chart.counts, strict=True) if any(pair[1])]
        widest = max((sum(counts) for _, counts in filled), default=1.0)
        bars = ([escape(v), count(sum(c)), _bar(c, widest)] for v, c in filled[:_MOST_ROWS])
        parts.append(_table([found.feature or "", "rows", "classes"], bars))
    parts += [f"<p>{escape(remark)}</p>" for remark in _remarks(found)]
    return _page(parts)


def trace_text(trace: Trace) -> str:
    routes = (f"{share:>7}  {path} → {leaf}" for share, path, leaf in _route_table(trace))
    return "\n".join([_outcome(trace), *routes, *trace.notes])


def trace_html(trace: Trace) -> str:
    routes = ([escape(cell) for cell in row] for row in _route_table(trace))
    head = f"<p><b>{escape(_outcome(trace))}</b><br>{_bar(trace.probabilities.values(), 1.0)}</p>"
    notes = [f"<p>{escape(note)}</p>" for note in trace.notes]
    return _page([head, _table(["share", "path", "leaf"], routes), *notes])


def _title(found: Explanation) -> str:
    return f"Node {found.node}: {' and '.join(found.rule) or 'all rows'} → {found.prediction}"


def _class_counts(classes: Sequence[str], weights: Sequence[float]) -> str:
    pairs = zip(classes, weights, strict=True)
    return ", ".join(f"{label} {count(weight)}" for label, weight in pairs if weight)


def _candidate_table(found: Explanation) -> tuple[list[str], list[list[str]]]:
    rows = [
        [row.feature, row.test]
        + [f"{figure:.4f}" * row.offered for figure in (row.gain, row.iv, row.gain_ratio)]
        + [row.verdict]
        for row in found.candidates[:_MOST_ROWS]
    ]
    if (n_more := len(found.candidates) - _MOST_ROWS) > 0:
        rows.append([f"and {n_more:,} more", "", "", "", "", "see .candidates"])
    return ["feature", "test", found.gain_name, "IV", "gain ratio", "verdict"], rows


def _aligned(rows: list[list[str]]) -> Iterable[str]:
    """Lines whose columns line up in a terminal, where a Chinese character is two cells wide."""
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = (text + " " * (to - wcswidth(text)) for text, to in zip(row, widths, strict=True))
        yield "  ".join(padded).rstrip()


def _remarks(found: Explanation) -> list[str]:
    remarks = []
    if any(found.gaps):
        shares = [f"{b.gap_share:.1%} to {b.condition}" for b in found.branches if b.gap_share]
        remarks.append(
            f"The rows without {found.feature} ({_class_counts(found.classes, found.gaps)}) are "
            f"shared out: {', '.join(shares[:_MOST_ROWS])}."
        )
    if evidence := found.pruning:
        remarks += [
            f"At confidence {evidence.confidence:g}, C4.5 expects {evidence.estimate_as_leaf:.2f} "
            f"errors of a leaf here and {evidence.estimate_as_subtree:.2f} of the subtree; in "
            f"training they make {count(evidence.errors_as_leaf)} and "
            f"{count(evidence.errors_as_subtree)}.",
            f"Of the {count(round(evidence.val_rows, 1))} scored rows that come here, "
            f"{'restoring' if evidence.is_pruned else 'pruning'} would fix {evidence.fixed} and "
            f"break {evidence.broken}.",
        ]
    return [*remarks, found.hint] if found.hint else remarks


def _outcome(trace: Trace) -> str:
    chances = ", ".join(f"{label} {p:.1%}" for label, p in trace.probabilities.items() if p)
    actual = "" if trace.actual is None else f"; actual {trace.actual}"
    return f"Predicted {trace.prediction} ({chances}){actual}"


def _route_table(trace: Trace) -> list[list[str]]:
    rows = [
        [f"{route.share:.1%}", " and ".join(route.conditions) or "all rows", route.prediction]
        for route in trace.routes
    ]
    if n_more := trace.n_routes - len(rows):
        rest = 1 - sum(route.share for route in trace.routes)
        rows.append([f"{rest:.1%}", f"{n_more:,} lighter routes", "…"])
    return rows


def _page(parts: Iterable[str]) -> str:
    """The classes keep MathJax from reading a name with dollar signs as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of plain headings and of cells that are already HTML."""
    top = "".join(f"<th {_LEFT}>{escape(name)}</th>" for name in head)
    body = "".join(f"<tr>{''.join(f'<td {_LEFT}>{c}</td>' for c in row)}</tr>" for row in rows)
    heading = f"<thead><tr>{top}</tr></thead>" if head else ""
    return f'<table style="margin-left:0;table-layout:auto">{heading}<tbody>{body}</tbody></table>'


def _bar(weights: Iterable[float], full: float) -> str:
    return "".join(
        f'<span style="display:inline-block;height:10px;width:{240 * weight / full:.1f}px;'
        f'background-color:{class_colour(k)}"></span>'
        for k, weight in enumerate(weights)
        if weight
    )


def _histogram(chart: NumericChart) -> str:
    """The classes by value, and under them the gain at each cut."""
    low, high = chart.edges[0] / 2, chart.edges[-1] / 2  # halved, so the span cannot overflow

    def x(value: float) -> float:
        return _WIDTH * min(max((value / 2 - low) / (high - low or 1.0), 0.0), 1.0)

    def label(text: str, at: float, y: float, anchor: str = "start") -> str:
        return f'<text x="{at:.1f}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'

    shapes, tallest, top, floor = [], max(map(sum, chart.counts)), 18, 2 * _HEIGHT + 40
    width = _WIDTH / len(chart.counts)
    for at, counts in enumerate(chart.counts):
        y = float(top + _HEIGHT)
        for k, weight in enumerate(counts):
            y -= (height := _HEIGHT * weight / tallest)
            shapes += [
                f'<rect x="{at * width:.1f}" y="{y:.1f}" width="{width - 1:.1f}" '
                f'height="{height:.1f}" fill="{class_colour(k)}"/>'
            ] * (weight > 0)
    shapes.append(label(chart.edge_texts[0], 0, top + _HEIGHT + 14))
    shapes.append(label(chart.edge_texts[-1], _WIDTH, top + _HEIGHT + 14, "end"))
    if chart.gains:
        least, most = min(*chart.gains, 0.0), max(chart.gains)
        scale = (_HEIGHT - 10) / (most - least or 1.0)
        pairs = zip(chart.cuts, chart.gains, strict=True)
        points = " ".join(
            f"{x(cut):.1f},{floor - (gain - least) * scale:.1f}" for cut, gain in pairs
        )
        shapes.append(f'<polyline points="{points}" fill="none" stroke="currentColor"/>')
        shapes.append(label(f"gain at each cut, up to {most:.4f}", 0, floor + 16))
    if chart.threshold is not None:
        at_cut = x(chart.threshold)
        line = f"M{at_cut:.1f} {top}V{floor}"
        shapes.append(f'<path d="{line}" stroke="currentColor" stroke-dasharray="3 3"/>')
        anchor = "end" if at_cut > _WIDTH / 2 else "start"
        shapes.append(label(f"<= {chart.threshold_text}", at_cut, 12, anchor))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'aria-label="Classes and gain by value" width="{_WIDTH}" height="{floor + 22}" '
        'font-size="12" fill="currentColor">'
        f"{''.join(shapes)}</svg>"
    )
