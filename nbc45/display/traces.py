"""A row's way through the tree, laid out."""

from html import escape

from nbc45.display.histograms import bar
from nbc45.display.sections import Section, page
from nbc45.display.working_sheet import rule_text
from nbc45.explaining.trace import Trace
from nbc45.language import Spoken, tr


class ShownTrace(Spoken, Trace):
    """A `Trace` that reads as text, and as a cell's value shows a table."""

    def __repr__(self) -> str:
        lines = (f"{share:>7}  {path} → {leaf}" for share, path, leaf in self._routes())
        return "\n".join([self._outcome(), *lines, *self.notes])

    def _repr_html_(self) -> str:
        head = f"<p><b>{escape(self._outcome())}</b><br>{bar(self.probabilities.values(), 1)}</p>"
        routes = Section("", [tr("share"), tr("path"), tr("leaf")], self._routes(), self.notes)
        return page([head, routes.html()])

    def _outcome(self) -> str:
        chances = ", ".join(f"{label} {p:.1%}" for label, p in self.probabilities.items() if p)
        said = {"label": self.prediction, "chances": chances}
        if self.actual is None:
            return tr("Predicted {label} ({chances})", **said)
        return tr("Predicted {label} ({chances}); actual {actual}", **said, actual=self.actual)

    def _routes(self) -> list[list[str]]:
        rows = [[f"{r.share:.1%}", rule_text(r.conditions), r.prediction] for r in self.routes]
        if n_more := self.n_routes - len(rows):
            rest = 1 - sum(route.share for route in self.routes)
            rows.append([f"{rest:.1%}", tr("{n:,} lighter routes", n=n_more), "…"])
        return rows
