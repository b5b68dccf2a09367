"""Nodes, rows, mistakes and features, as tables."""

import numpy as np
import pandas as pd

from nbc45.arrays import Ints
from nbc45.data import nearest
from nbc45.editing import Editor, NodeRef
from nbc45.editing.learner import needs_train
from nbc45.editing.rows import Rows
from nbc45.tree.frame import nodes_frame


def nodes(editor: Editor) -> pd.DataFrame:
    """Return a table of the current tree's nodes, indexed by id, root first.

    To the columns of ``model.nodes()`` it adds ``val_rows`` (a row with a gap counts by its
    share), ``is_pruned``, and the exact effect on the validation rows of the next edit:
    ``fixed_if_pruned``, ``broken_if_pruned`` and ``score_if_pruned``, and for a pruned node
    ``fixed_if_restored``, ``broken_if_restored`` and ``score_if_restored``.
    """
    tree, previews, score = editor.tree, editor.standing.previews, editor.standing.outcome.score
    frame = nodes_frame(tree)
    ids = frame.index.to_numpy()
    is_pruned = tree.is_leaf[ids] & ~editor.draft.unpruned.is_leaf[ids]
    added = {"val_rows": previews.rows[ids], "is_pruned": is_pruned}
    for edited, applies in (("pruned", ~tree.is_leaf[ids]), ("restored", is_pruned)):
        added[f"fixed_if_{edited}"] = previews.fixed[ids] * applies
        added[f"broken_if_{edited}"] = previews.broken[ids] * applies
        added[f"score_if_{edited}"] = np.where(applies, previews.score[ids], score)
    return frame.assign(**added)


def rows(editor: Editor, node: NodeRef = 0, of: str = "validation") -> pd.DataFrame:
    """Return the rows that reach a node, with their own index, misclassified ones first.

    Parameters
    ----------
    node : id or path, default the root
    of : {"validation", "training"}, default "validation"

    Returns
    -------
    DataFrame
        The rows as they were given, then ``actual``, ``predicted`` and ``share``: the part of
        the row that comes here, which is less than 1 below a test at which it has a gap. Of
        sparse rows it holds only the columns that the tree tests.
    """
    source, tree = rows_of(editor, of), editor.tree
    found = source.at(tree, editor.locate(node))
    frame, labels = source.frame(found.positions, tree), pd.Index(source.labels(tree))
    added = {
        "actual": labels[found.actual],
        "predicted": labels[found.predicted],
        "share": found.shares,
    }
    for name, values in added.items():
        while name in frame.columns:
            name += "_"
        frame = pd.concat([frame, pd.Series(values, frame.index, name=name)], axis=1)
    return frame


def rows_of(editor: Editor, of: str) -> Rows:
    """The validation or the training rows, by name."""
    sources = {"validation": editor.evidence.validation, "training": editor.evidence.train}
    if (name := {"val": "validation", "train": "training"}.get(of, of)) not in sources:
        raise ValueError(f"of cannot be {of!r}{nearest(of, sources)}")
    if (source := sources[name]) is None:
        raise ValueError(needs_train())
    return source


def mistakes(editor: Editor) -> Ints:
    """The positions of the validation rows that are misclassified."""
    return np.flatnonzero(editor.standing.outcome.predicted != editor.evidence.validation.held.y)


def confusion(editor: Editor) -> pd.DataFrame:
    """Return the number of validation rows by actual class (rows) and predicted (columns)."""
    labels, known = editor.evidence.validation.labels(editor.tree), editor.tree.classes.labels
    columns = np.argsort(known)
    lines = np.append(columns, np.arange(len(known), len(labels)))
    return pd.DataFrame(
        editor.standing.outcome.confusion[np.ix_(lines, columns)].astype(np.int64),
        pd.Index([labels[k] for k in lines], name="actual"),
        pd.Index(known[columns], name="predicted"),
    )


def importances(editor: Editor) -> "pd.Series[float]":
    """Return each feature's share of the entropy that the tree removes, largest first."""
    shares = pd.Series(editor.tree.importances, editor.tree.schema.names, name="importance")
    return shares.sort_values(ascending=False, kind="stable")
