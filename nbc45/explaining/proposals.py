"""Tests that a node could have: bands that are suggested, and what a test would do."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Literal

import numpy as np

from nbc45.data.tallies import tally
from nbc45.editing import Editor, NodeRef
from nbc45.editing.edits.branches import present_test
from nbc45.editing.edits.splitting import requested
from nbc45.explaining.charts import BinAxis, real_rows
from nbc45.language import tr
from nbc45.learning import sample_at, working
from nbc45.learning.banding import MAX_BANDS, best_bands
from nbc45.tree.conditions import narrowed


@dataclass(frozen=True)
class Proposal:
    """A test at a node, before it is made. Counts are training rows, by class."""

    edges: list[str]  # the wording of each branch for values
    counts: list[list[float]]  # with any gaps that join the branch
    gaps: list[float]
    missing: Literal["own", "shared"] | int
    threshold_texts: list[str]
    threshold_places: list[float]  # on the histogram
    gain: float
    gain_ratio: float


def suggest_bands(editor: Editor, node: NodeRef, feature: str | int, bands: int = 4) -> list[Any]:
    """Return round thresholds that cut a column into the most informative bands, for `split`.

    They come from the training rows at the node. Each band has at least 5% of those with a
    value, so there may be fewer bands than asked for.

    Parameters
    ----------
    node : id or path
    feature : name or position
        A column of numbers, dates, durations or ordered categories.
    bands : int, default=4
        From 2 to 20.
    """
    schema, at = editor.tree.schema, editor.locate(node)
    column = schema.columns[schema.index(feature)]
    if not isinstance(bands, Integral) or not 2 <= bands <= MAX_BANDS:
        raise ValueError(tr("Ask for 2 to {most} bands, not {n!r}.", most=MAX_BANDS, n=bands))
    if column.kind == "nominal":
        raise ValueError(
            tr("Column {column!r} has no order, so it takes groups, not bands.", column=column.name)
        )
    training = editor.learner.training
    sample = sample_at(editor.tree, training, at)
    if cuts := best_bands(training, sample, schema.index(feature), int(bands)):
        return list(map(column.value, cuts))
    raise ValueError(
        tr(
            "No bands of {column!r} with enough rows tell the classes apart at {node}.",
            column=column.name,
            node=editor.draft.paths.name(at),
        )
    )


def suggested_texts(editor: Editor, node: int, feature: str, bands: int) -> list[str]:
    column = editor.tree.schema.columns[editor.tree.schema.index(feature)]
    return [column.text(column.code(cut)) for cut in suggest_bands(editor, node, feature, bands)]


def proposal(
    editor: Editor,
    node: int,
    feature: str,
    threshold: list[str] | None = None,
    groups: list[list[str]] | None = None,
    missing: Literal["own", "shared"] | int | None = None,
) -> Proposal:
    """What `split` would give. With only a feature that the node tests, the test as it is."""
    tree, training = editor.tree, editor.learner.training
    position = tree.schema.index(feature)
    split = present_test(editor.draft, editor.locate(node), position)
    if split is None or (threshold, groups, missing) != (None, None, None):
        edit = requested(editor, node, feature, threshold, groups, missing)
        split = edit.test(editor.draft, editor.learner)
    sample, column = sample_at(tree, training, node), tree.schema.columns[position]
    rows, values = real_rows(tree, training, sample), training.values(position, sample.rows)
    figures = working(training, sample, split)
    n_edges = split.n_branches(tree.schema) - split.gap_branch
    gaps = tally(training.table.y[rows.rows], rows.weights * np.isnan(values), tree.counts.shape[1])
    axis = BinAxis.of(column, values) if split.thresholds else None
    missing = "own" if split.gap_branch else "shared"
    return Proposal(
        edges=[replace(c, or_missing=False).edge for c in narrowed(tree, node, split)[:n_edges]],
        counts=working(training, rows, split).branches[:n_edges].tolist(),
        gaps=gaps.tolist(),
        missing=missing if split.gap_side is None else split.gap_side,
        threshold_texts=list(map(column.text, split.thresholds)),
        threshold_places=axis.places(split.thresholds) if axis else [],
        gain=figures.gain,
        gain_ratio=figures.gain_ratio,
    )
