"""Rules as a table to read."""

from typing import Any

import numpy as np
import pandas as pd

from nbc45.language import tr
from nbc45.tree.rule_list import RuleList
from nbc45.tree.rules import rule_text


class RuleTable(pd.DataFrame):
    """A DataFrame that a notebook shows without cutting its long texts short."""

    @property
    def _constructor(self) -> type["RuleTable"]:
        return RuleTable

    def _repr_html_(self) -> Any:
        with pd.option_context("display.max_colwidth", None, "display.html.use_mathjax", False):
            return pd.DataFrame(self)._repr_html_()  # type: ignore[operator]


def how_to_read() -> str:
    return tr(
        "Read from the top: the first rule that a row meets decides. A gap or a new category "
        "meets only a condition that says “missing”."
    )


def rule_table(rules: RuleList) -> pd.DataFrame:
    """A line for each rule, by number. Its figures are of the training rows that it decides."""
    numbers, rows = rules.leaves, rules.rows.round(9)
    label, support = rules.label[numbers], rows[numbers].sum(axis=1)
    with np.errstate(invalid="ignore"):
        confidence = rows[numbers, label] / support
        lift = confidence / (rows[0, label] / rows[0].sum())
    *texts, default = map(rule_text, rules.rules.values())
    columns = {
        "rule": [*texts, tr("otherwise") if texts else default],
        "prediction": rules.classes.labels[label],
        "n_conditions": rules.sizes,
        "support": support,
        "confidence": confidence,
        "lift": lift,
    }
    return RuleTable(columns, index=pd.Index(numbers, name="number"))
