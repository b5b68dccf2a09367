"""A tree as a table of rules."""

from typing import Any

import numpy as np
import pandas as pd

from nbc45.estimators.fitted import Fitted
from nbc45.tree.rule_table import RuleTable
from nbc45.tree.rules import leaf_rules, rule_text


def export_rules(model: Any) -> pd.DataFrame:
    """Return one rule for each leaf, with the conditions on each column merged.

    Parameters
    ----------
    model : fitted tree, or a Pipeline that ends in one

    Returns
    -------
    DataFrame
        Indexed by the leaf's node id, in the order of `export_text`. The columns are ``rule``,
        ``prediction``, ``support`` (the training rows that reach the leaf, by weight),
        ``coverage`` (their share of all rows) and ``confidence`` (the share of them that have
        the predicted class; for an empty leaf, of its parent's rows).
    """
    tree = Fitted.of(model).tree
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
