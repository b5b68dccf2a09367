"""Gather the evidence on one node."""

from dataclasses import replace

import numpy as np

from nbc45.editing import Editor, NodeRef
from nbc45.editing.learner import needs_train
from nbc45.explaining.charts import nominal_chart, numeric_chart, real_rows
from nbc45.explaining.explanation import Branch, Explanation, PruningEvidence
from nbc45.explaining.steps import entropy_step, split_steps
from nbc45.explaining.verdicts import Contest
from nbc45.language import tr
from nbc45.learning import Sample, Training, sample_at, working
from nbc45.learning.pruning.error_based import estimates
from nbc45.learning.reshaping import class_totals
from nbc45.tree import EPSILON, Split, Tree
from nbc45.tree.conditions import merged, narrowed, path


def explain(editor: Editor, node: NodeRef = 0, feature: str | int | None = None) -> Explanation:
    """Show why a node splits as it does: every feature's figures, and the working.

    Parameters
    ----------
    node : id or path, default the root
    feature : name or position, optional
        Work out this feature's best split instead of the node's own.

    Returns
    -------
    Explanation
        As a cell's value it shows tables and charts; `print` gives text.
    """
    tree, at = editor.tree, editor.locate(node)
    position = None if feature is None else tree.schema.index(feature)
    plain = Explanation(
        node=at,
        rule=[str(condition) for condition in merged(path(tree, at))],
        is_leaf=bool(tree.is_leaf[at]),
        prediction=str(tree.classes.labels[tree.label[at]]),
        classes=[str(label) for label in tree.classes.labels],
        counts=tree.rows[at].tolist(),
        is_weighted=tree.class_factors is not None,
        pruning=None if editor.draft.unpruned.is_leaf[at] else _evidence(editor, at),
        steps=[entropy_step(tr("Entropy"), tree.counts[at])],
    )
    if not editor.learner.has_rows:
        return replace(plain, hint=needs_train())
    training = editor.learner.training
    sample = sample_at(tree, training, at)
    if sample.weights.sum() < EPSILON:
        return replace(plain, hint=tr("No training row comes here, so the parent's rows decide."))

    contest = Contest(tree, at, training, sample)
    plain = replace(plain, candidates=contest.rows(), origin=contest.origin())
    is_as_grown = np.allclose(class_totals(training, sample), tree.counts[at])
    if not is_as_grown or (contest.used and not np.isclose(contest.used.iv, tree.iv[at])):
        hint = tr(
            "These figures are for the rows given as train=, and the tree was grown on others. It "
            "may have had weights, later batches, or a pipeline step with no random_state."
        )
        plain = replace(plain, hint=hint)
    shown = contest.used or contest.winner
    if position is not None and not (shown and shown.feature == position):
        shown = contest.offers.get(position)
    if shown is None:
        return plain
    return _with_working(plain, tree, training, sample, shown.feature, shown.best)


def _evidence(editor: Editor, node: int) -> PruningEvidence:
    """The subtree is the one that there is, or that a restore would give, with its labels."""
    draft, previews, confidence = editor.draft, editor.standing.previews, editor.learner.confidence
    is_pruned = node in draft.pruned
    opened = draft.opened(node).tree()
    closed = editor.tree if is_pruned else editor.tree.pruned([node])
    errors, errors_as_leaf = (
        each.weight - each.counts[np.arange(len(each.label)), each.label]
        for each in (opened, closed)
    )
    margins = estimates(opened, confidence)[0] - opened.errors
    in_subtree = float(opened.sum_leaves(errors)[node])
    at_least = opened.sum_leaves(opened.errors)[node] + opened.errors[node]
    return PruningEvidence(
        confidence=confidence,
        leaves=int(previews.leaves[node]),
        errors_as_leaf=float(errors_as_leaf[node]),
        errors_as_subtree=in_subtree,
        estimate_as_leaf=float(errors_as_leaf[node] + margins[node]),
        estimate_as_subtree=float(in_subtree + opened.sum_leaves(margins)[node]),
        has_other_labels=bool(in_subtree + errors_as_leaf[node] > at_least + EPSILON),
        is_pruned=is_pruned,
        val_rows=float(previews.rows[node]),
        fixed=int(previews.fixed[node]),
        broken=int(previews.broken[node]),
        score=float(previews.score[node]),
    )


def _with_working(
    plain: Explanation,
    tree: Tree,
    training: Training,
    sample: Sample,
    feature: int,
    split: Split | None,
) -> Explanation:
    column, factors = tree.schema.columns[feature], np.ones(len(plain.classes))
    if tree.class_factors is not None:
        factors = np.where(tree.class_factors > 0, tree.class_factors, 1.0)
    rows = real_rows(tree, training, sample)
    plain = replace(plain, feature=column.name)
    if column.categories:
        chart = nominal_chart(tree, plain.node, training, rows, feature, split)
        plain = replace(plain, nominal=chart)
    if column.kind != "nominal":
        plain = replace(plain, numeric=numeric_chart(training, sample, feature, split, rows))
    if split is None:
        return plain
    figures = working(training, sample, split)
    conditions = list(map(str, narrowed(tree, plain.node, split)))
    shares = figures.branches.sum(axis=1) / (figures.branches.sum() or 1.0)
    counts = (figures.branches / factors).tolist()
    return replace(
        plain,
        steps=split_steps(figures, column.name, conditions, training.rules.gini),
        branches=list(map(Branch, conditions, counts, shares.tolist())),
        gaps=(figures.gaps / factors).tolist(),
    )
