"""Thresholds that a person would write."""

import math
from decimal import ROUND_CEILING, Decimal

import numpy as np

from nbc45.editing.editor import Editor
from nbc45.editing.edits.splitting import split
from nbc45.editing.paths import NodeRef
from nbc45.language import tr
from nbc45.learning import Sample, Training, sample_at
from nbc45.tree import Kind


def round_threshold(editor: Editor, node: NodeRef, digits: int | None = None) -> None:
    """Round a node's thresholds, keeping the tests below it. This needs the training rows.

    Parameters
    ----------
    node : id or path
    digits : int, optional
        As in `round`. By default, the roundest number that moves no training row.
    """
    at, tree = editor.locate(node), editor.tree
    feature, cuts = int(tree.feature[at]), []
    if tree.kind[at] in (Kind.THRESHOLD, Kind.INTERVALS):
        cuts = list(tree.split(at).edges or [tree.split(at).threshold])
    column = tree.schema.columns[feature]
    if not cuts or column.kind != "numeric" or not all(map(math.isfinite, cuts)):
        name = editor.draft.paths.name(at)
        raise ValueError(tr("There is no number to round at {node}.", node=name))
    if digits is None:
        training = editor.learner.training
        sample = sample_at(tree, training, at)
        split(editor, at, feature, [roundest(training, sample, feature, cut) for cut in cuts])
    else:
        split(editor, at, feature, [round(column.value(cut), digits) for cut in cuts])


def roundest(training: Training, sample: Sample, feature: int, threshold: float) -> float:
    """The number with the fewest digits that parts these rows as a finite threshold does."""
    column = training.table.schema.columns[feature]
    values = training.values(feature, sample.rows)
    below = values[(values <= threshold) & np.isfinite(values)]
    low = Decimal(column.text(below.max() if len(below) else threshold))
    high = Decimal(column.text(values[values > threshold].min(initial=np.inf)))
    power = max(low.adjusted(), high.adjusted()) + 1
    while (rounded := low.scaleb(-power).to_integral(ROUND_CEILING).scaleb(power)) >= high:
        power -= 1
    return int(rounded) if power >= 0 and abs(rounded) < 2**63 else float(rounded)
