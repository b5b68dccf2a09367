"""What a user should know about the rows before trusting a score on them."""

import math

import numpy as np

from nbc45.data.messages import closest
from nbc45.editing.rows import Rows
from nbc45.language import tr
from nbc45.tree import Tree

_NAMED = 5
_UNSEEN_REPEATS = 4  # a few rows may show no repeats although their table has some


def unseen_labels(rows: Rows, tree: Tree) -> str:
    """Name the labels that the model cannot predict."""
    counts = np.bincount(rows.held.y)[len(tree.classes.labels) :]
    named = []
    for label, count in zip(rows.unseen[:_NAMED], counts, strict=False):
        if (close := closest(label, tree.classes.labels)) is None:
            named.append(f"{label!r} ({count:,})")
        else:
            named.append(
                tr("{label!r} ({n:,}; did you mean {close!r}?)", label=label, n=count, close=close)
            )
    return tr(
        "{n:,} of the {total:,} {kind} rows have a label that the model never saw, and count as "
        "errors: {labels}.",
        n=counts.sum(),
        total=len(rows),
        kind=spoken(rows.name),
        labels=", ".join(named) + ", ..." * (len(counts) > _NAMED),
    )


def overlap(n_rows: int, rows: Rows, other: str) -> str:
    """Say that some rows are also the `other` ones."""
    kinds = {"kind": spoken(rows.name), "other": spoken(other)}
    if n_rows == len(rows):
        return tr(
            "The {kind} rows are {other} rows, so a score on them flatters the tree.", **kinds
        )
    return tr(
        "{n:,} of the {total:,} {kind} rows are {other} rows, so a score on them flatters "
        "the tree.",
        n=n_rows,
        total=len(rows),
        **kinds,
    )


def spoken(name: str) -> str:
    """The word for a kind of rows."""
    return {"training": tr("training"), "validation": tr("validation"), "test": tr("test")}[name]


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
