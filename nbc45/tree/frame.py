"""A tree as a table of nodes."""

import numpy as np
import pandas as pd

from nbc45.tree.conditions import conditions
from nbc45.tree.tree import Tree


def nodes_frame(tree: Tree) -> pd.DataFrame:
    """One row for each node in reach, indexed by id. The root's parent is -1."""
    ids = np.sort(tree.preorder)
    wording = conditions(tree)
    names = np.array([*(column.name for column in tree.schema.columns), None], object)
    columns = {
        "parent": tree.parent[ids],
        "depth": tree.depth[ids],
        "condition": [str(wording.get(node, "")) for node in ids.tolist()],
        "feature": names[tree.feature[ids]],  # a leaf's -1 picks the None
        "is_leaf": tree.is_leaf[ids],
        "prediction": tree.classes.labels[tree.label[ids]],
        "weight": tree.weight[ids],
        "entropy": tree.entropy[ids],
        "gain": tree.gain[ids],
        "iv": tree.iv[ids],
        "gain_ratio": tree.gain_ratio[ids],
    }
    return pd.DataFrame(columns, index=pd.Index(ids, name="node"))
