"""The edited tree as a short list of rules, and what that costs in score."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from nbc45.editing import Editor
from nbc45.explaining.headline import SIGNIFICANCE
from nbc45.language import tr
from nbc45.scoring.held_out import Outcome
from nbc45.scoring.labels import LabelMetric
from nbc45.tree.rule_table import rule_table
from nbc45.tree.rules import leaf_rules


@dataclass(frozen=True)
class Contender:
    """The size of the list or of the tree, and its score on the validation rows."""

    n_rules: int
    n_conditions: int
    score: float
    low: float  # the 95% interval
    high: float


@dataclass(frozen=True, eq=False, repr=False)
class SimplifiedRules:
    """What `rules` returns."""

    model: Any
    table: pd.DataFrame
    simplified: Contender
    tree: Contender
    p_value: float
    score_name: str
    is_share: bool
    remarks: list[str]


def rules(editor: Editor) -> SimplifiedRules:
    """Simplify the tree as edited to a short list of rules, and score that beside the tree.

    Only the training rows choose the rules, so this needs ``train=``. The tree does not change.

    Returns
    -------
    SimplifiedRules
        ``model`` is a `C45RulesClassifier`, in any pipeline, that predicts and exports.
        ``table`` is its ``rules_``, with ``val_support`` and ``val_confidence`` from the
        validation rows. ``simplified`` and ``tree`` each have ``n_rules``, ``n_conditions``,
        ``score`` and its 95% interval, ``low`` to ``high``. ``p_value`` is their paired test's.
    """
    found, evidence = editor.rules_of(editor.tree), editor.evidence
    held, metric, of_tree = evidence.validation.held, evidence.metric, editor.standing.outcome
    numbers = found.deciding(held.X)
    outcome = Outcome(held, found, found.label[numbers])
    p_value = outcome.p_value(of_tree)

    table = rule_table(found)
    decided = pd.Series(outcome.predicted == held.y).groupby(numbers)
    table["val_support"] = decided.size().reindex(table.index, fill_value=0)
    table["val_confidence"] = decided.mean()

    tree_sizes = [sum(each.size for each in rule) for rule in leaf_rules(editor.tree).values()]
    name = tr("Validation {metric}", metric=metric.name)
    return SimplifiedRules(
        model=rule_model(editor),
        table=table,
        simplified=_contender(found.sizes, outcome),
        tree=_contender(tree_sizes, of_tree),
        p_value=p_value,
        score_name=tr("Training {metric}", metric=metric.name)
        if evidence.scores_training
        else name,
        is_share=not metric.is_cost,
        remarks=_remarks(editor, p_value),
    )


def rule_model(editor: Editor) -> Any:
    return editor.source.with_rules(editor.rules_of(editor.tree))


def _contender(sizes: list[int], outcome: Outcome) -> Contender:
    return Contender(len(sizes), sum(sizes), outcome.score, *outcome.interval)


def _remarks(editor: Editor, p_value: float) -> list[str]:
    remarks = []
    if editor.evidence.scores_training:
        remarks.append(tr("Both were made from these rows, which flatters their scores."))
    elif p_value >= SIGNIFICANCE:
        remarks.append(tr("The difference is within noise (p = {p:.2g}).", p=p_value))
    else:
        remarks.append(tr("The difference is beyond noise (p = {p:.2g}).", p=p_value))
    if editor.tree.inner.size and len(set(editor.tree.label[editor.tree.leaves])) == 1:
        remarks.append(
            tr(
                "Every leaf predicts one class, so one rule says it all. Segments lists each "
                "leaf's rule and rate. To get rules for a rare class, give it to some leaves with "
                "Label, or with decide_by and costs."
            )
        )
    elif not isinstance(editor.evidence.metric, LabelMetric):
        remarks.append(tr("Simplifying drops the conditions that change a rate but no class."))
    return remarks
