"""Small trees with known counts, to work pruning out by hand."""

import pandas as pd

from nbc45 import C45Classifier

#: Grows a test wherever one has any gain, and keeps it.
FULL = {"variant": "textbook", "criterion": "gain", "min_cases": 1}


def rows(counts):
    """X and y with so many "no" and "yes" rows for each pair of values of `a` and `b`."""
    records = [
        (*values, label)
        for values, sizes in counts.items()
        for label, size in zip(["no", "yes"], sizes, strict=True)
        for _ in range(size)
    ]
    frame = pd.DataFrame(records, columns=["a", "b", "y"])
    return frame[["a", "b"]], frame["y"]


def fit(counts, validation=None, **options):
    held_out = dict(zip(["X_val", "y_val"], rows(validation), strict=True)) if validation else {}
    return C45Classifier(**FULL | options).fit(*rows(counts), **held_out)


def split_nodes(model):
    """The conditions that lead to the nodes which are still tests; the root's is empty."""
    return model.nodes().query("not is_leaf")["condition"].tolist()
