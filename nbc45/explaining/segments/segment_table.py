"""The segment table."""

from typing import Any

import numpy as np
import pandas as pd

from nbc45.arrays import Ints
from nbc45.editing import Editor
from nbc45.explaining.headline import SIGNIFICANCE
from nbc45.explaining.segments.bands import out_of_order
from nbc45.explaining.segments.counting import counts_in, ranked, training_counts
from nbc45.language import tr
from nbc45.tree import Tree
from nbc45.tree.rule_table import RuleTable
from nbc45.tree.rules import leaf_rules, rule_texts

#: A segment is tiny with fewer training rows than either of these.
TINY_ROWS, TINY_SHARE = 30, 0.01
MARKS = ["tiny", "shifted", "out_of_order"]


def segments(editor: Editor) -> pd.DataFrame:
    """Return the leaves as segments, by id, from the highest training rate of the event down.

    Each row counts once, whatever the weights, in the leaf that ``model.apply`` gives it. The
    test rows take no part. With more than two classes, `choose_event` first.

    Returns
    -------
    DataFrame
        ``name``, ``rule``, ``prediction`` and ``note``. Then, starting with ``train_`` and with
        ``val_``: ``rows``, ``share``, ``events``, ``rate``, the ``low`` and ``high`` of its 95%
        interval, ``lift``, and ``gain``, the share of all events in this segment and those above.
        Then three marks: ``tiny`` (under 30 training rows, or 1% of them), ``shifted`` (the two
        rates differ, with ``p_value`` under 0.05) and ``out_of_order`` (in a band whose rate goes
        against the trend of the bands).
    """
    require_event(editor.tree)
    return segment_table(editor)


def segment_table(editor: Editor) -> pd.DataFrame:
    """Like `segments`. With no event, what depends on one is NaN."""
    return worded(editor.tree, segment_figures(editor))


def worded(tree: Tree, figures: pd.DataFrame) -> pd.DataFrame:
    """Some lines of `segment_figures` with their names and rules, which take the most time."""
    words = pd.DataFrame(described(tree, figures.index.to_numpy()), figures.index)
    return RuleTable(pd.concat([words, figures], axis=1))


def segment_figures(editor: Editor) -> pd.DataFrame:
    tree = editor.tree
    training, validation = training_counts(editor), counts_in(tree, editor.evidence.validation)
    leaves = ranked(tree, training)
    before, after = training.at(leaves), validation.at(leaves)
    p_values = before.p_values(after)
    columns = {
        "prediction": tree.classes.labels[tree.label[leaves]],
        **{f"train_{name}": values for name, values in before.figures().items()},
        **{f"val_{name}": values for name, values in after.figures().items()},
        "p_value": p_values,
        "tiny": before.rows < max(TINY_ROWS, TINY_SHARE * before.rows.sum()),
        "shifted": p_values < SIGNIFICANCE,
        "out_of_order": out_of_order(tree, training, validation)[leaves],
        "note": [tree.caption(leaf).note for leaf in leaves.tolist()],
    }
    return pd.DataFrame(columns, pd.Index(leaves, name="segment"))


def described(tree: Tree, leaves: Ints) -> dict[str, Any]:
    """The name and the merged rule of each leaf."""
    n_wanted = tree.sum_leaves(np.isin(np.arange(len(tree.nodes)), leaves))
    rules, ids = leaf_rules(tree.pruned(tree.inner[n_wanted[tree.inner] == 0])), leaves.tolist()
    return {
        "name": [tree.caption(leaf).name for leaf in ids],
        "rule": rule_texts([rules[leaf] for leaf in ids]),
    }


def require_event(tree: Tree) -> int:
    if tree.event is None:
        raise ValueError(
            tr(
                "Rates need an event. Choose one of the classes, as in choose_event({label!r}) or "
                "explore(..., event={label!r}).",
                label=tree.classes.labels.tolist()[-1],
            )
        )
    return tree.event
