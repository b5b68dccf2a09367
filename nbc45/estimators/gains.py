"""Entropy, and the table of gains that a course works out by hand."""

from html import escape
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from nbc45.data import nearest, read_table
from nbc45.data.cells import DEFAULT_NA_VALUES
from nbc45.data.messages import refusal
from nbc45.data.tallies import tally
from nbc45.learning.candidates import candidates
from nbc45.learning.column_gains import NUMERIC, column_working, edges_for
from nbc45.learning.settings import Settings
from nbc45.tree.tree import entropy_of

_BARS = ("gain", "iv", "gain_ratio", "gini_gain")
_BAR = (
    '<div style="min-width:6em;padding:0 4px;background:linear-gradient(90deg,#0072b255 {0:.0%},'
    'transparent {0:.0%})">{1:.4f}</div>'
)


def entropy(y: Any, sample_weight: Any = None) -> float:
    """Return the entropy of class labels, in bits.

    Parameters
    ----------
    y : array-like
        One label for each row; not counts. For counts, pass them as weights.
    sample_weight : array-like, optional

    Examples
    --------
    >>> round(entropy(["yes", "no"], sample_weight=[9, 5]), 4)
    0.9403
    """
    labels = read_table(np.zeros((len(y), 1)), y, sample_weight)
    return float(entropy_of(tally(labels.y, labels.weights, 0)))


class GainTable(pd.DataFrame):
    """A DataFrame that a notebook shows with bars."""

    @property
    def _constructor(self) -> type["GainTable"]:
        return GainTable

    def _repr_html_(self) -> str:
        shown = pd.DataFrame(self).astype(object).map(_cell)
        for name in self.select_dtypes(float).columns.intersection(list(_BARS)):
            longest = self[name].max() or 1.0
            shown[name] = [_BAR.format(value / longest, value) for value in self[name]]
        shown = shown.rename(index=_text, columns=_text)
        names: Any = [name and _text(name) for name in shown.index.names]
        shown = shown.rename_axis(index=names, columns=None)
        with pd.option_context("display.max_colwidth", None):
            most = pd.get_option("display.max_rows")
            return shown.to_html(escape=False, max_rows=most, border=0, notebook=True)


def gain_table(
    X: Any,
    y: Any,
    sample_weight: Any = None,
    *,
    numeric: str = "best_cut",
    bins: int = 3,
    criterion: str = "gain",
    variant: str = "textbook",
    categorical_features: Any = None,
    na_values: Any = DEFAULT_NA_VALUES,
) -> pd.DataFrame:
    """Return the entropy, gain, IV and gain ratio of every column, as a textbook works them out.

    Parameters
    ----------
    X, y, sample_weight
        As for `C45Classifier.fit`.
    numeric : {"best_cut", "equal_width", "quantile", "categories"}, default="best_cut"
        How to divide a numeric column: in two, into `bins` bins, or by each of its values.
    bins : int, default=3
    criterion : {"gain", "gain_ratio", "gini"}, default="gain"
        What the best cut is best by.
    variant : {"textbook", "c4.5"}, default="textbook"
        With "c4.5", cuts are those of Quinlan's program, and their gain is after its charge.
    categorical_features, na_values
        As in `C45Classifier`. An identifier is listed like any other column.

    Returns
    -------
    DataFrame
        Indexed by feature: ``entropy`` (of the rows with a value), ``conditional_entropy``,
        ``gain``, ``iv``, ``gain_ratio``, ``gini_gain``, ``branches``, and ``threshold`` for a cut.
        Gaps discount the gain by their share, and count as one more branch in the IV.
    """
    if numeric not in NUMERIC:
        raise refusal("numeric", f"cannot be {numeric!r}{nearest(numeric, NUMERIC)}")
    if not isinstance(bins, Integral) or not 2 <= bins <= 10**6:
        raise refusal("bins", f"must be a whole number from 2 to a million, not {bins!r}.")
    settings = Settings(criterion, variant, min_cases=0 if variant == "textbook" else 2)
    table = read_table(
        X, y, sample_weight, categorical_features=categorical_features, na_values=na_values
    )
    if any(column.ignored for column in table.schema.columns):
        nominal = [column.kind == "nominal" for column in table.schema.columns]
        table = read_table(X, y, sample_weight, categorical_features=nominal, na_values=na_values)

    training, rows = settings.training(table), []
    for found, column in zip(candidates(training), table.schema.columns, strict=True):
        edges = edges_for(training, found, numeric, bins)
        is_cut = numeric == "best_cut" and column.kind != "nominal" and len(edges)
        working = column_working(training, found.feature, edges, found.charge if is_cut else 0.0)
        cut = column.value(edges[0]) if is_cut else np.nan
        rows.append(
            {
                "entropy": working.known_entropy,
                "conditional_entropy": working.conditional_entropy,
                "gain": working.gain,
                "iv": working.iv,
                "gain_ratio": working.gain_ratio,
                "gini_gain": working.gini_gain,
                "branches": len(working.branches),
                "threshold": cut,
            }
        )
    return GainTable(rows, index=pd.Index(table.schema.names, name="feature"))


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    is_figure = isinstance(value, float) and (value == 0 or 1e-3 <= abs(value) < 1e6)
    return f"{value:.4f}" if is_figure else _text(value)


def _text(value: Any) -> str:
    """Escaped for HTML, and for MathJax, which would take a pair of dollar signs for a formula."""
    return escape(str(value)).replace("$", "<span>$</span>")
