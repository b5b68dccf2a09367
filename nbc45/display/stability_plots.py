"""Segments over time, as plots and tables."""

import functools
import math
from collections.abc import Callable, Iterator
from typing import Any, ParamSpec

import numpy as np
import pandas as pd

from nbc45.display.plots import Series, legend, plot
from nbc45.display.sections import Section, page
from nbc45.display.segments import count, percent, title_of
from nbc45.explaining.segments.stability import stability
from nbc45.language import Spoken, tr
from nbc45.tree.picture.palette import class_colour

P = ParamSpec("P")

_PLOTTED, _LISTED = 8, 40  # segments
_PERIODS_ACROSS, _PERIODS_LISTED = 6, 24
#: The customary readings of the index.
_SOME_SHIFT, _LARGE_SHIFT = 0.1, 0.25


class ShownStability(Spoken, pd.DataFrame):
    """The table of `TreeExplorer.stability`, which as a cell's value is plotted.

    Whatever is made from it is a plain DataFrame.
    """

    def _repr_html_(self) -> str:
        try:
            return page([stability_html(self)])
        except (KeyError, ValueError):  # it has been changed in place
            return pd.DataFrame(self).to_html(max_rows=60, notebook=True)


def _shown(function: Callable[P, pd.DataFrame]) -> Callable[P, pd.DataFrame]:
    @functools.wraps(function)
    def shown(*args: P.args, **kwargs: P.kwargs) -> pd.DataFrame:
        return ShownStability(function(*args, **kwargs))

    return shown


shown_stability = _shown(stability)


def stability_html(table: pd.DataFrame, *, with_rules: bool = True) -> str:
    grid = _Grid(table)
    parts = [grid.periods(), *grid.cells(), *[grid.rules()] * with_rules]
    return grid.plots() + "".join(part.html() for part in parts)


class _Grid:
    """A stability table's columns, each by period and segment."""

    def __init__(self, table: pd.DataFrame) -> None:
        ids = table.index.get_level_values("segment").unique()
        self._table, self._width = table, len(ids)
        self._titles = list(map(title_of, ids, table["name"]))
        self._rules = table["rule"].tolist()[: len(ids)]
        self._periods = [tr("these rows")]
        if table.index.nlevels > 1:
            self._periods = list(map(_period, table.index.get_level_values(0)[:: len(ids)]))
        self._has_rates = bool(table["rate"].notna().any())
        sizes = np.maximum(self["train_share"][0], self["share"].max(axis=0))
        self._foremost = np.lexsort([-sizes, ~self["shifted"].any(axis=0)])

    def __getitem__(self, column: str) -> Any:
        return self._table[column].to_numpy().reshape(-1, self._width)

    def plots(self) -> str:
        shown, names = np.sort(self._foremost[:_PLOTTED]), [tr("training"), *self._periods]
        x = np.linspace(0, 1, len(names))
        step = len(names) // 4 if max(map(len, names)) <= 10 else len(names)
        labelled = range(len(names)) if len(names) <= 4 else range(0, len(names) - 1, step + 1)
        ticks = [(x[at], names[at][:16]) for at in labelled if x[at] < 0.7] + [(1, names[-1][:16])]

        def lines(column: str) -> list[Series]:
            y = np.vstack([self[f"train_{column}"][0], self[column]])
            rings = np.vstack([[False] * self._width, self["shifted"] & (column == "rate")])
            return [
                Series(x, y[:, at], class_colour(k), ringed=rings[:, at].tolist())
                for k, at in enumerate(shown)
            ]

        html = plot(tr("Share of rows"), shares := lines("share"), ticks)
        if self._has_rates:
            html += plot(tr("Event rate; a ring marks a shift"), lines("rate"), ticks)
        return html + legend([(ln, self._titles[at]) for ln, at in zip(shares, shown, strict=True)])

    def rules(self) -> Section:
        """What the segments' numbers stand for."""
        listed = np.sort(self._foremost[:_LISTED])
        return Section(remarks=[f"{self._titles[at]}: {self._rules[at]}" for at in listed])

    def periods(self) -> Section:
        figures = zip(self._periods, self["rows"].sum(axis=1), self["psi"][:, 0], strict=True)
        rows = [[name, count(n), f"{psi:.3f}", _reading(psi)] for name, n, psi in figures]
        remark = tr(
            "PSI is the population stability index of the segments' shares, against training. "
            "Chance alone makes it about the number of segments over the number of rows."
        )
        return Section("", [tr("period"), tr("rows"), "PSI", ""], rows, [remark])

    def cells(self) -> Iterator[Section]:
        """A few periods to a table, so that it fits a page."""
        shown, n_periods = np.sort(self._foremost[:_LISTED]), len(self._periods)
        columns = [self[name] for name in ("share", "rate", "shifted")]
        before = self["train_share"][0], self["train_rate"][0]
        first = max(n_periods - _PERIODS_LISTED, 0)
        for start in range(first, n_periods, _PERIODS_ACROSS):
            across = range(start, min(start + _PERIODS_ACROSS, n_periods))
            rows = [
                [self._titles[at], self._cell(before[0][at], before[1][at], False)]
                + [self._cell(*(column[period, at] for column in columns)) for period in across]
                for at in shown
            ]
            head = [tr("segment"), tr("training"), *(self._periods[period] for period in across)]
            title = tr("Share of rows · event rate") if self._has_rates else tr("Share of rows")
            yield Section(title if start == first else "", head, rows)
        remarks = []
        if self["shifted"].any():
            remarks.append(
                tr(
                    "* The rate differs from the training rate beyond noise. Chance alone marks up "
                    "to one in twenty."
                )
            )
        if first or len(shown) < self._width:
            said = {"n": len(shown), "all": self._width, "periods": n_periods - first}
            remarks.append(
                tr("Listed are {n} of {all:,} segments, in the last {periods} periods.", **said)
            )
        yield Section(remarks=remarks)

    def _cell(self, share: float, rate: float, is_shifted: bool) -> str:
        if not self._has_rates:
            return percent(share)
        return f"{percent(share)}\xa0·\xa0{percent(rate)}{'*' * bool(is_shifted)}"


def _period(period: Any) -> str:
    if pd.isna(period):
        return tr("missing")
    if isinstance(period, float) and math.isfinite(period) and period.is_integer():
        return str(int(period))
    return str(period).removesuffix(" 00:00:00")


def _reading(psi: float) -> str:
    if psi < _SOME_SHIFT:
        return tr("stable")
    return tr("some shift") if psi < _LARGE_SHIFT else tr("large shift")
