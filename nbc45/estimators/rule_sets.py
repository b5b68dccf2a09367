"""C4.5's other half: a tree simplified to a short list of rules."""

from html import escape
from typing import Any, ClassVar, Self, cast

import pandas as pd

from nbc45.arrays import Floats, Ints, Matrix
from nbc45.estimators.contract import TableClassifier
from nbc45.learning.rules import learn_rules
from nbc45.progress import Progress
from nbc45.tree.rule_list import RuleList
from nbc45.tree.rule_table import how_to_read, rule_table


class C45RulesClassifier(TableClassifier):
    """A short list of rules, simplified from the paths of C4.5 trees.

    The first rule that a row meets decides, and the last takes every row that is left. A gap or an
    unseen category meets only a condition that says "missing".

    Parameters
    ----------
    confidence : float, default=0.25
        At most 0.5. Lower values prune the trees more and ask more of each condition, which gives a
        shorter list.
    min_cases : float, default=2
        The least weight in the branches of the trees. It is raised for very many rows.
    costs, class_weight, categorical_features, na_values, n_jobs
        As in `C45Classifier`. Rules are chosen by the costs, too.

    Examples
    --------
    >>> from nbc45.datasets import load_iris
    >>> df = load_iris()
    >>> model = C45RulesClassifier().fit(df.drop(columns="species"), df["species"])
    >>> model.rules_["rule"].iloc[-1]
    'otherwise'
    """

    _fitted = "rule_list_"
    _preset: ClassVar[dict[str, Any]] = {"nominal_splits": "grouped", "missing": "informative"}
    rule_list_: RuleList

    def __init__(
        self,
        *,
        confidence: float = 0.25,
        min_cases: float = 2,
        costs: Any = None,
        class_weight: Any = None,
        categorical_features: Any = None,
        na_values: Any = ("?", ""),
        n_jobs: int | None = None,
    ) -> None:
        self.confidence = confidence
        self.min_cases = min_cases
        self.costs = costs
        self.class_weight = class_weight
        self.categorical_features = categorical_features
        self.na_values = na_values
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow two trees and simplify their paths. The arguments are as for `C45Classifier.fit`."""
        settings, table = self.settings(), self._read(X, y, sample_weight)
        with Progress():
            self.rule_list_ = learn_rules(table, settings)
        return self

    def apply(self, X: Any) -> Ints:
        """Return the number of the rule that decides each row, as in the index of `rules_`."""
        return self._rules.deciding(self._encode(X))

    @property
    def rules_(self) -> pd.DataFrame:
        """The rules in order, numbered from 1. The last is the default.

        Beside ``rule``, ``prediction`` and ``n_conditions`` stand ``support`` (the training rows
        that the rule decides), ``confidence`` (the share of them that have its class) and ``lift``
        (that share over the class's share of all rows). Class weights change none of these counts.
        """
        return rule_table(self._rules)

    @property
    def _rules(self) -> RuleList:
        return cast(RuleList, self._outcomes)

    def _predict(self, X: Matrix) -> Ints:
        return self._rules.predict(X)

    def _proba(self, X: Matrix) -> Floats:
        return self._rules.proba[self._rules.deciding(X)]

    def _shown(self) -> dict[str, str]:
        figures = {"support": "{:,.6g}", "confidence": "{:.1%}", "lift": "{:.2f}"}
        table = self.rules_.rename_axis(None)
        with pd.option_context("display.max_colwidth", None):
            html = table.to_html(formatters={name: form.format for name, form in figures.items()})
        style = "<style>.nbc45-rules td:nth-child(2) { text-align: left !important }</style>"
        note = f"<p>{escape(how_to_read())}</p>"
        classes = "nbc45-rules tex2jax_ignore mathjax_ignore"  # a $ in a name is no formula
        return {"text/html": f'<div class="{classes}">{style}{note}{html}</div>'}
