"""A tree as a table of rules."""

from typing import Any, cast

import numpy as np
import pandas as pd

from nbc45.estimators.fitted import FittedModel
from nbc45.tree import Tree
from nbc45.tree.rule_list import RuleList
from nbc45.tree.rule_table import RuleTable, rule_table
from nbc45.tree.rules import leaf_rules, rule_text


def export_rules(model: Any) -> pd.DataFrame:
    """Return one rule for each leaf, with the conditions on each column merged.

    Parameters
    ----------
    model : fitted tree, or a Pipeline that ends in one
        A `C45RulesClassifier` gives its `rules_`.

    Returns
    -------
    DataFrame
        Indexed by the leaf's node id, in the order of `export_text`. The columns are ``rule``,
        ``prediction``, ``support`` (the training rows that reach the leaf, by weight),
        ``coverage`` (their share of all rows) and ``confidence`` (the share of them that have
        the predicted class; for an empty leaf, of its parent's rows).
    """
    tree = FittedModel.of(model).outcomes
    if not isinstance(tree, Tree):
        return rule_table(cast(RuleList, tree))
    leaves = tree.leaves
    label = tree.label[leaves]
    witnesses = np.where(tree.is_empty[leaves], tree.parent[leaves], leaves)
    columns = {
        "rule": list(map(rule_text, leaf_rules(tree).values())),
        "prediction": tree.classes.labels[label],
        "support": tree.weight[leaves],
        "coverage": tree.weight[leaves] / tree.weight[0],
        "confidence": tree.counts[witnesses, label] / tree.weight[witnesses],
    }
    return RuleTable(columns, index=pd.Index(leaves, name="node"))
