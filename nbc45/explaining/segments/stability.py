"""The segments in later rows, period by period."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from nbc45.arrays import Ints, Matrix
from nbc45.data import take
from nbc45.data.classes import missing_labels
from nbc45.data.messages import listing, warn
from nbc45.data.source import as_container
from nbc45.editing import Editor
from nbc45.explaining.headline import SIGNIFICANCE
from nbc45.explaining.segments.counting import Counts, ranked, training_counts
from nbc45.explaining.segments.periods import as_dates, column_of, periods_of
from nbc45.explaining.segments.segment_table import described, require_event
from nbc45.language import tr
from nbc45.scoring.drift import stability_index
from nbc45.tree import Tree
from nbc45.tree.routing import leaf_of

MAX_LINES = 2_000_000  # periods times nodes
_MOST_OFFERED = 200
_SAMPLE = 50  # rows that tell whether a column holds dates


def stability(editor: Editor, X: Any, y: Any = None, by: Any = None) -> pd.DataFrame:
    """Return each segment's share and rate in later rows, by period, against the training rows.

    Parameters
    ----------
    X : table
        The rows. Columns that the model does not know do no harm.
    y : labels or column name, optional
        Without them there are shares and the index, and no rates. Rows whose label is missing,
        as when it is too early to tell, count towards the shares alone.
    by : column name, or one value for each row, optional
        The periods. More than 24 different dates are taken by month. By default, one period.

    Returns
    -------
    DataFrame
        By period and segment, or by segment alone without `by`: ``name``, ``rule``,
        ``train_share``, ``train_rate``, and the figures and the ``shifted`` mark of `segments`.
        ``psi`` is the period's population stability index. As a cell's last value it is plotted.
    """
    X, tree = as_container(X), editor.tree
    if X.shape[:1] == (0,):
        raise ValueError(tr("X has no rows."))
    is_column = by is not None and not is_list_like(by)
    values = column_of(X, by) if is_column else by
    leaves = leaf_of(tree, _encoded(editor, X, by if is_column else None))
    labels = None if y is None else _labels(tree, y if is_list_like(y) else column_of(X, y))
    for name, given in (("y", labels), ("by", values)):
        if given is not None and len(given) != len(leaves):
            sizes = {"n": len(leaves), "name": name, "m": len(given)}
            raise ValueError(tr("X has {n:,} rows, but {name} has {m:,}.", **sizes))
    if by is None:
        return by_period(editor, leaves, labels, np.zeros(len(leaves), int)).droplevel(0)
    return by_period(editor, leaves, labels, values)


def own_periods(editor: Editor) -> list[str | None]:
    """The choices for `own_stability`, the likeliest first."""
    tree, evidence = editor.tree, editor.evidence
    sides = filter(None, (evidence.validation, evidence.train))
    given = set.intersection(*({c for c in side.columns if isinstance(c, str)} for side in sides))
    unused = given.difference(tree.schema.names)
    beside = [name for name in evidence.validation.columns if name in unused]
    columns = [c for c in tree.schema.columns if c.name in given and not c.ignored]
    dates = [column.name for column in columns if column.kind == "datetime"]
    others = [column.name for column in columns if column.kind != "datetime"]
    likely = [name for name in beside[:_MOST_OFFERED] if _is_dated(evidence.validation.X, name)]
    rest = [name for name in beside + others if name not in likely]
    return [*likely, *dates, None, *rest[:_MOST_OFFERED]]


def own_stability(editor: Editor, by: str | None) -> pd.DataFrame:
    """`stability` for the explorer's own rows: by a column, or the validation rows as one."""
    evidence = editor.evidence
    has_train = by is not None and evidence.train and not evidence.scores_training
    sides = [evidence.train, evidence.validation] if has_train else [evidence.validation]
    rows = [side for side in sides if side]
    leaves = np.concatenate([leaf_of(editor.tree, side.held.X) for side in rows])
    values: Any = [tr("validation")] * len(leaves)
    if by is not None:
        values = pd.concat([pd.Series(column_of(side.X, by)) for side in rows])
    return by_period(editor, leaves, np.concatenate([side.held.y for side in rows]), values)


def by_period(editor: Editor, leaves: Ints, y: Ints | None, values: Any) -> pd.DataFrame:
    """The table of `stability`, from each row's leaf, class and period."""
    tree, training, (codes, periods) = editor.tree, training_counts(editor), periods_of(values)
    order, shape = ranked(tree, training), (len(periods), len(tree.nodes))
    if shape[0] * shape[1] > MAX_LINES:
        raise ValueError(tr("That is too many periods for so large a tree. Take longer ones."))
    before = training.at(order)
    after = Counts.of(tree, codes * shape[1] + leaves, y, shape).at(order)
    p_values = before.p_values(after)
    columns = {
        **{name: np.array(texts, object) for name, texts in described(tree, order).items()},
        "train_share": before.rows / before.rows.sum(),
        "train_rate": before.rate,
        **after.figures(),
        "p_value": p_values,
        "shifted": p_values < SIGNIFICANCE,
        "psi": stability_index(before.rows, after.rows)[:, None],
    }
    return pd.DataFrame(
        {name: np.broadcast_to(cells, p_values.shape).ravel() for name, cells in columns.items()},
        pd.MultiIndex.from_product([periods, order], names=["period", "segment"]),
    )


def _is_dated(X: Any, name: str) -> bool:
    return as_dates(pd.Index(column_of(X, name)[:_SAMPLE]).dropna().unique()) is not None


def _encoded(editor: Editor, X: Any, by: Any) -> Matrix:
    """Columns that the model was not given are left out, where it would stumble over them."""
    tree, known = editor.tree, editor.evidence.validation
    if hasattr(X, "columns") and (editor.source.transformers or not tree.schema.named):
        kept = [name for name in known.columns if name in X.columns]
        X = X[kept or [name for name in X.columns if name != by]]
    if editor.source.transformers or not tree.schema.named:
        return editor.source.encode(X)
    return tree.schema.encode(X, tree.used_features)


def _labels(tree: Tree, y: Any) -> Ints:
    """Each row's class: -1 if it is missing, and one past the last if the model never saw it."""
    require_event(tree)
    y, classes, na_values = as_container(y), tree.classes, tree.schema.na_values
    codes = np.where(missing_labels(y, na_values), -1, len(classes.labels))
    if not len(given := np.flatnonzero(codes >= 0)):
        return codes
    found = classes.encode(y if len(given) == len(codes) else take(y, given), na_values)
    codes[given[found >= 0]] = found[found >= 0]
    if len(strangers := given[found < 0]):
        labels = listing(pd.unique(np.asarray(take(y, strangers), object).ravel()))
        if len(strangers) == len(given):
            said = {"labels": labels, "classes": listing(classes.labels.tolist())}
            raise ValueError(tr("y holds {labels}, but the classes are {classes}.", **said))
        warn(tr("The model never saw the labels {labels}, so they are no events.", labels=labels))
    return codes
