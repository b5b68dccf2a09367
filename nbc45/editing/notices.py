"""What a user should know about the rows before trusting a score on them."""

import math

import numpy as np

from nbc45.data import Table, nearest
from nbc45.editing.rows import Rows
from nbc45.estimators.fitted import Fitted, fills
from nbc45.tree import Tree

_NAMED = 5
_UNSEEN_REPEATS = 4  # a few rows may show no repeats although their table has some


def unseen_labels(rows: Rows, tree: Tree) -> str | None:
    """Name the labels that the model cannot predict."""
    if not rows.unseen:
        return None
    counts = np.bincount(rows.held.y)[len(tree.classes.labels) :]
    named = []
    for label, count in zip(rows.unseen[:_NAMED], counts, strict=False):
        hint = nearest(label, tree.classes.labels)
        named.append(f"{label!r} ({count:,}{hint if hint.endswith('?') else ''})")
    return (
        f"{counts.sum():,} of the {len(rows):,} {rows.name} rows have a label that the model never "
        f"saw, and count as errors: {', '.join(named)}{', ...' * (len(counts) > _NAMED)}."
    )


def overlap(n_rows: int, rows: Rows, other: str) -> str:
    """Say that some rows are also the `other` ones."""
    some = "The" if n_rows == len(rows) else f"{n_rows:,} of the {len(rows):,}"
    return f"{some} {rows.name} rows are {other} rows, so a score on them flatters the tree."


def n_shared(rows: Rows, others: Rows) -> int:
    """How many rows are among the others; 0 if no more match than the table's repeats explain."""
    own, theirs = rows.digests, others.digests
    n_matching = int(own.isin(theirs).sum())
    if n_matching == len(own) == len(theirs) and own.sum() == theirs.sum():
        return n_matching
    if not n_matching:
        return 0
    n_repeats = int(theirs.duplicated(keep=False).sum())
    repeat_rate = (n_repeats + _UNSEEN_REPEATS) / (len(theirs) + _UNSEEN_REPEATS)
    by_chance = len(own) * repeat_rate
    # The rate is itself an estimate, from rows that repeat in pairs or more.
    spread = math.sqrt(by_chance * (1 - repeat_rate) * (1 + 2 * len(own) / len(theirs)))
    is_all_of_them = n_matching == len(own) and not n_repeats
    is_too_many = n_matching > by_chance + 4 * spread + 0.01 * len(own) + 2
    return n_matching if is_all_of_them or is_too_many else 0


def were_trained_on(rows: Rows, fitted: Fitted) -> bool:
    """Without the training rows at hand: whether these fill the tree just as those did."""
    tree, held = fitted.tree, rows.held
    if tree.is_leaf[0] or rows.unseen:
        return False
    table = Table(tree.schema, tree.classes, held.X, held.y.astype(np.int32), np.ones(len(rows)))
    return fills(tree, fitted.estimator.settings().training(table))
