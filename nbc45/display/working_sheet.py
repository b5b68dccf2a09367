"""A node's explanation, laid out once for the notebook's output and for the inspector."""

from dataclasses import dataclass, replace
from functools import reduce
from html import escape

from nbc45.display.histograms import histogram, value_bars
from nbc45.display.sections import Section, page, table
from nbc45.explaining.explanation import CandidateRow, Explanation, NumericChart, PruningEvidence
from nbc45.explaining.steps import count
from nbc45.language import Spoken, tr, trn
from nbc45.tree.picture.palette import class_colour

_MOST_ROWS = 100


@dataclass(frozen=True)
class Sheet:
    """The words and tables of an explanation."""

    outcome: str
    candidates: Section  # a row for each candidate: feature, test, the figures, verdict
    chart_remarks: list[str]
    working_title: str
    working_remarks: list[str]
    gaps: Section | None
    pruning: Section | None


class ShownExplanation(Spoken, Explanation):
    """An `Explanation` that reads as text, and as a cell's value shows tables and charts."""

    def __repr__(self) -> str:
        sheet = sheet_of(self)
        counts = ", ".join(f"{label} {count(n)}" for _, label, n in self._filled())
        steps = "\n".join([*map(str, self.steps), *sheet.working_remarks])
        rest = [section.text() for section in (sheet.gaps, sheet.pruning) if section]
        parts = [f"{self._title()}\n{counts}", _shortened(sheet.candidates).text(), steps, *rest]
        return "\n\n".join(filter(None, [*parts, self.hint]))

    def _repr_html_(self) -> str:
        sheet = sheet_of(self)
        legend = " &ensp; ".join(
            f'<span style="color:{class_colour(k)}">■</span> {escape(label)} {count(n)}'
            for k, label, n in self._filled()
        )
        steps = [
            [escape(s.name), f"= {escape(s.formula)} = <b>{s.value:.4f}</b>"] for s in self.steps
        ]
        parts = [
            f"<p><b>{escape(self._title())}</b><br>{legend}</p>",
            _shortened(sheet.candidates).html(),
            Section(sheet.working_title, remarks=sheet.working_remarks).html(),
            table([], steps),
            histogram(self.numeric) if self.numeric else "",
            value_bars(self.nominal, self.feature or "") if self.nominal else "",
            Section(remarks=sheet.chart_remarks).html(),
            *(section.html() for section in (sheet.gaps, sheet.pruning) if section),
            Section(remarks=[self.hint] if self.hint else []).html(),
        ]
        return page(parts)

    def _title(self) -> str:
        said = {"node": self.node, "rule": rule_text(self.rule), "label": self.prediction}
        return tr("Node {node}: {rule} → {label}", **said)

    def _filled(self) -> list[tuple[int, str, float]]:
        return [(k, self.classes[k], n) for k, n in enumerate(self.counts) if n]


def sheet_of(found: Explanation) -> Sheet:
    weighted = [tr("Each row counts as much as its class's weight.")] * found.is_weighted
    title = tr("The working for {column}", column=found.feature)
    return Sheet(
        outcome=_outcome(found),
        candidates=_candidates(found),
        chart_remarks=_chart_remarks(found.numeric) if found.numeric else [],
        working_title=title if found.feature else tr("The working"),
        working_remarks=weighted,
        gaps=_gaps(found) if any(found.gaps) else None,
        pruning=_pruning(found.pruning, weighted) if found.pruning else None,
    )


def rule_text(conditions: list[str]) -> str:
    if not conditions:
        return tr("all rows")
    return reduce(lambda so_far, then: tr("{one} and {other}", one=so_far, other=then), conditions)


def _outcome(found: Explanation) -> str:
    """A leaf gives its label, and a test its commonest class, whatever the weights or the rule."""
    commonest = found.counts.index(max(found.counts))
    k = found.classes.index(found.prediction) if found.is_leaf else commonest
    said = {
        "label": found.classes[k],
        "part": _rows(found.counts[k]),
        "all": _rows(sum(found.counts)),
    }
    if found.is_leaf:
        return tr("→ {label} ({part} of {all} training rows)", **said)
    if found.counts.count(found.counts[k]) > 1:
        return tr("the commonest classes tie, each with {part} of {all} training rows", **said)
    return tr("mostly {label} ({part} of {all} training rows)", **said)


def _candidates(found: Explanation) -> Section:
    def cells(row: CandidateRow) -> list[str]:
        figures = (row.gini_gain, row.gain, row.iv, row.gain_ratio)
        texts = [f"{figure:.4f}" if row.test else "" for figure in figures if figure is not None]
        return [row.feature, row.test, *texts, row.verdict]

    if not found.candidates:
        return Section()
    gini = [tr("Gini gain")] * (found.candidates[0].gini_gain is not None)
    head = [
        tr("feature"),
        tr("split"),
        *gini,
        tr("gain"),
        tr("IV"),
        tr("gain ratio"),
        tr("verdict"),
    ]
    return Section(
        "", head, list(map(cells, found.candidates)), [found.origin] if found.origin else []
    )


def _shortened(candidates: Section) -> Section:
    if (n_more := len(candidates.rows) - _MOST_ROWS) <= 0:
        return candidates
    more = tr("{n:,} more are in .candidates.", n=n_more)
    return replace(
        candidates, rows=candidates.rows[:_MOST_ROWS], remarks=[more, *candidates.remarks]
    )


def _chart_remarks(chart: NumericChart) -> list[str]:
    remarks = [tr("The values are skewed, so the axis follows their ranks.")] * chart.is_uneven
    if (tallest := max(map(sum, chart.counts))) > chart.ceiling + 1e-6:
        remarks.append(tr("The tallest bar, of {rows} rows, is not to scale.", rows=_rows(tallest)))
    return remarks


def _gaps(found: Explanation) -> Section:
    total, pairs = sum(found.gaps), zip(found.classes, found.gaps, strict=True)
    taking = [branch for branch in found.branches if branch.gap_share][:_MOST_ROWS]
    return Section(
        tr(
            "The rows without {column} ({counts}) are shared out",
            column=found.feature,
            counts=", ".join(f"{label} {_rows(n)}" for label, n in pairs if n),
        ),
        [tr("sent to"), tr("share"), tr("rows")],
        [[b.condition, f"{b.gap_share:.1%}", _rows(b.gap_share * total)] for b in taking],
    )


def _pruning(found: PruningEvidence, remarks: list[str]) -> Section:
    at = {"confidence": f"{found.confidence:g}"}
    if found.estimate_as_leaf <= found.estimate_as_subtree:
        verdict = tr("At confidence {confidence}, C4.5 expects fewer errors of the leaf.", **at)
    else:
        verdict = tr("At confidence {confidence}, C4.5 expects fewer errors of the subtree.", **at)
    if found.has_other_labels:
        own = tr(
            "A leaf that does not predict its commonest class adds the errors that this makes."
        )
        remarks = [*remarks, own]
    moved = {"rows": _rows(found.val_rows), "fixed": found.fixed, "broken": found.broken}
    if found.is_pruned:
        effect = tr(
            "Of the {rows} scored rows that come here, restoring would fix {fixed} and break "
            "{broken}.",
            **moved,
        )
    else:
        effect = tr(
            "Of the {rows} scored rows that come here, pruning would fix {fixed} and break "
            "{broken}.",
            **moved,
        )
    return Section(
        tr("Evidence for pruning"),
        [tr("errors"), tr("one leaf"), trn("{n} leaf", "{n} leaves", found.leaves)],
        [
            [tr("in training"), f"{found.errors_as_leaf:.2f}", f"{found.errors_as_subtree:.2f}"],
            [
                tr("C4.5's estimate"),
                f"{found.estimate_as_leaf:.2f}",
                f"{found.estimate_as_subtree:.2f}",
            ],
        ],
        [verdict, *remarks, effect],
    )


def _rows(n: float) -> str:
    return f"{n:,.1f}".removesuffix(".0")
