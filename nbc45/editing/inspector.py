"""Gather the evidence on one node."""

from dataclasses import replace

import numpy as np

from nbc45.editing.actions import class_totals
from nbc45.editing.charts import nominal_chart, numeric_chart
from nbc45.editing.evidence import NEEDS_TRAIN
from nbc45.editing.explanation import Branch, CandidateRow, Explanation, PruningEvidence
from nbc45.editing.scoreboard import Standing
from nbc45.editing.splits import passed_over_split
from nbc45.editing.steps import entropy_step, split_steps
from nbc45.kernels.nodes import EPSILON
from nbc45.learning import Candidate, Sample, Training, Verdict, candidates, sample_at, working
from nbc45.learning.pruning.error_based import estimates
from nbc45.tree import Kind, Split, Tree
from nbc45.tree.conditions import branch_condition, merged, path

_OTHER_ROWS = (
    "These figures are for the rows given as train=, and the tree was grown on others. It may have "
    "had weights, later batches, or a pipeline step with no random_state."
)


def explain(
    standing: Standing, node: int, feature: int | None, training: Training | None, confidence: float
) -> Explanation:
    """Explain a node's test, or for a leaf the best on offer, or else the best on `feature`."""
    tree, unpruned = standing.tree, standing.draft.unpruned
    plain = Explanation(
        node=node,
        rule=[str(condition) for condition in merged(path(tree, node))],
        prediction=str(tree.classes.labels[tree.label[node]]),
        classes=[str(label) for label in tree.classes.labels],
        counts=tree.counts[node].tolist(),
        pruning=None if unpruned.is_leaf[node] else _evidence(standing, node, confidence),
        steps=[entropy_step("Entropy", tree.counts[node])],
    )
    if training is None:
        return replace(plain, hint=f"{NEEDS_TRAIN}, to see each feature's gain and the working.")
    sample = sample_at(tree, training, node)
    if sample.weights.sum() < EPSILON:
        return replace(plain, hint="No training row comes here, so the parent's rows decide.")
    if not _is_as_grown(unpruned, node, training, sample):
        plain = replace(plain, hint=_OTHER_ROWS)

    offers = {offer.feature: offer for offer in candidates(training, sample)}
    used = None if unpruned.is_leaf[node] else unpruned.split(node)
    plain = replace(
        plain,
        gain_name="Gini gain" if training.rules.gini else "gain",
        candidates=_candidate_rows(training, sample, offers, used),
    )
    if feature is None:
        winners = (offer.feature for offer in offers.values() if offer.verdict == Verdict.CHOSEN)
        feature = used.feature if used else next(winners, None)
    if feature is None or feature not in offers:
        return plain
    split = used if used and used.feature == feature else offers[feature].split
    return _with_working(
        plain, training, sample, feature, split or passed_over_split(training, sample, feature)
    )


def _is_as_grown(tree: Tree, node: int, training: Training, sample: Sample) -> bool:
    if not np.allclose(class_totals(training, sample), tree.counts[node]):
        return False
    return bool(
        tree.is_leaf[node]
        or np.isclose(working(training, sample, tree.split(node)).gain, tree.nodes["gain"][node])
    )


def _evidence(standing: Standing, node: int, confidence: float) -> PruningEvidence:
    opened: Tree = standing.draft.unpruned.pruned(standing.draft.pruned - {node})
    as_leaf, as_subtree = estimates(opened, confidence)
    previews = standing.previews
    return PruningEvidence(
        confidence=confidence,
        errors_as_leaf=float(opened.errors[node]),
        errors_as_subtree=float(opened.sum_leaves(opened.errors)[node]),
        estimate_as_leaf=float(as_leaf[node]),
        estimate_as_subtree=float(as_subtree[node]),
        is_pruned=node in standing.draft.pruned,
        val_rows=float(previews.rows[node]),
        fixed=int(previews.fixed[node]),
        broken=int(previews.broken[node]),
        score=float(previews.score[node]),
    )


def _with_working(
    plain: Explanation, training: Training, sample: Sample, feature: int, split: Split | None
) -> Explanation:
    schema = training.table.schema
    column = schema.columns[feature]
    is_nominal = column.kind == "nominal"
    charted = replace(
        plain,
        feature=column.name,
        nominal=nominal_chart(training, sample, feature, split) if is_nominal else None,
        numeric=None if is_nominal else numeric_chart(training, sample, feature, split),
    )
    if split is None:
        return charted
    figures = working(training, sample, split)
    conditions = [str(branch_condition(split, b, schema)) for b in range(len(figures.branches))]
    shares = figures.branches.sum(axis=1) / (figures.branches.sum() or 1.0)
    return replace(
        charted,
        steps=split_steps(figures, column.name, conditions, training.rules.gini),
        branches=list(map(Branch, conditions, figures.branches.tolist(), shares.tolist())),
        gaps=figures.gaps.tolist(),
    )


def _candidate_rows(
    training: Training, sample: Sample, offers: dict[int, Candidate], used: Split | None
) -> list[CandidateRow]:
    """The test in use first, then the offers from best to worst, then the other features."""
    rules, rows = training.rules, []
    winner = next((offer for offer in offers.values() if offer.verdict == Verdict.CHOSEN), None)
    averaged = [offer.gain for offer in offers.values() if offer.averaged]
    average = sum(averaged) / len(averaged) if averaged else None
    for feature, column in enumerate(training.table.schema.columns):
        offer = offers.get(feature, Candidate(feature, Verdict.ONE_VALUE))
        verdict = _verdict(training, offer, winner, average)
        verdict = "left out: an identifier" if column.ignored else verdict
        chosen = used is not None and used.feature == feature
        if used and chosen and offer is winner and used == offer.split:
            verdict = f"chosen: {verdict}"
        elif used and chosen:
            figures = working(training, sample, used)
            gain = figures.gini_gain if rules.gini else figures.gain
            offer = Candidate(feature, offer.verdict, used, gain, figures.iv)
            verdict = "in use, though not the best here: raised by pruning, or set by hand"
            verdict += "; its gain does not pay for choosing the test" * (gain < 0)
        elif offer is winner:
            verdict = f"best on offer: {verdict}"
        test = _wording(training, offer.split) if offer.split else ""
        figures_shown = (offer.gain, offer.iv, offer.gain_ratio)
        rows.append(CandidateRow(column.name, test, *figures_shown, verdict, chosen, bool(test)))
    score = "gain_ratio" if rules.by_ratio else "gain"
    return sorted(rows, key=lambda row: (not row.chosen, not row.offered, -getattr(row, score)))


def _verdict(
    training: Training, offer: Candidate, winner: Candidate | None, average: float | None
) -> str:
    rules = training.rules
    measure = ("Gini gain" if rules.gini else "gain") + " ratio" * rules.by_ratio

    def score(candidate: Candidate) -> float:
        return candidate.gain_ratio if rules.by_ratio else candidate.gain

    match offer.verdict:
        case Verdict.ONE_VALUE:
            return "no split: at most one value here"
        case Verdict.SMALL_BRANCHES:
            return "no split: no two branches would have enough rows"
        case Verdict.UNDER_CHARGE:
            return "no split: the gain does not pay for choosing the test"
        case Verdict.UNDER_AVERAGE if average is None:
            return "ruled out: too many values for so few rows"
        case Verdict.UNDER_AVERAGE:
            return f"ruled out: gain below the average, {average:.4f}"
        case Verdict.CHOSEN:
            return f"highest {measure}" + " with a gain of at least the average" * (
                rules.by_ratio and not rules.textbook
            )
    if winner is None:
        return "no gain"
    is_tie = score(winner) - score(offer) <= EPSILON
    return "tied, and the earlier column wins" if is_tie else f"lower {measure}"


def _wording(training: Training, split: Split) -> str:
    schema = training.table.schema
    if split.kind in (Kind.MULTIWAY, Kind.INTERVALS):
        return f"{split.n_branches(schema)} branches"
    n_worded = split.n_branches(schema) if split.kind == Kind.GROUPS else 1
    return " | ".join(branch_condition(split, branch, schema).edge for branch in range(n_worded))
