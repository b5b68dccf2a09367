"""The gains and ROC curves, and their scores, laid out."""

import numpy as np

from nbc45.display.plots import Series, legend, plot
from nbc45.display.sections import Section, page
from nbc45.explaining.segments.curves import Curves
from nbc45.language import Spoken, tr
from nbc45.tree.picture.palette import class_colour

_QUARTERS = [(at / 4, f"{25 * at}%") for at in range(5)]


class ShownCurves(Spoken, Curves):
    """`Curves` that read as a table, and as a cell's value are drawn."""

    def __repr__(self) -> str:
        return scores_of(self).text()

    def _repr_html_(self) -> str:
        return page([plots_of(self), scores_of(self).html()])


def scores_of(curves: Curves) -> Section:
    rows, remarks = [], []
    for name, curve in ((tr("training"), curves.training), (tr("validation"), curves.validation)):
        if curve is None:
            remarks.append(tr("The {kind} rows have no curve: all or none are events.", kind=name))
        else:
            interval = f"{curve.low:.1%}–{curve.high:.1%}"
            auc, gini, ks = (f"{score:.1%}" for score in (curve.auc, curve.gini, curve.ks))
            rows.append([name, auc, interval, gini, ks])
    return Section("", ["", "AUC", tr("95% interval"), tr("Gini"), "KS"], rows, remarks)


def plots_of(curves: Curves) -> str:
    chance = Series(np.array([0.0, 1.0]), np.array([0.0, 1.0]), "#8c959f", "1 3")
    gains, roc, names = [chance], [chance], [tr("chance")]
    for name, curve, look in (
        (tr("training"), curves.training, ("#8c959f", "6 3")),
        (tr("validation"), curves.validation, (class_colour(0), "none")),
    ):
        if curve is not None:
            rows, events, others = curve.outline()
            gains.append(Series(rows, events, *look))
            roc.append(Series(others, events, *look))
            names.append(name)
    return (
        plot(tr("Gains: share of all events"), gains, _QUARTERS, tr("share of rows"))
        + plot(tr("ROC: share of all events"), roc, _QUARTERS, tr("share of the other rows"))
        + legend(list(zip(gains, names, strict=True))[::-1])
    )
