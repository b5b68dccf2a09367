"""Where to look next: the prunes that come free, and the leaves that are most often wrong."""

from dataclasses import dataclass

import numpy as np

from nbc45.editing import Editor
from nbc45.explaining.headline import SIGNIFICANCE
from nbc45.scoring.decisions import decided
from nbc45.scoring.labels import LabelMetric

_LISTED = 5
_MOST_TESTS = 25  # each predicts every row
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Advice:
    """Node ids, the most useful first."""

    prunes: list[int]
    mistaken: list[int]


def advice(editor: Editor) -> Advice:
    return Advice(_free_prunes(editor), _mistaken_leaves(editor))


def _free_prunes(editor: Editor) -> list[int]:
    """The prunes that drop the most leaves and cost nothing beyond noise, none under another.

    Few rows cannot tell even a large loss from noise, so a loss must also be within one standard
    error. Both hold against the fitted tree too, or small losses would add up unseen.
    """
    tree, now, start = editor.tree, editor.standing.outcome, editor.scoreboard.start.outcome
    previews, merit = editor.standing.previews, editor.evidence.metric.merit
    is_harmless = merit(previews.score) >= merit(now.score) - _ROUNDING
    floor = max(merit(now.score), merit(start.score)) - now.standard_error
    is_cheap = is_harmless | (merit(previews.score) >= floor)
    nodes = tree.inner[is_cheap[tree.inner] & (tree.inner != 0)]

    chosen, shown, tests = list[int](), tree, 0
    for node in nodes[np.argsort(-previews.leaves[nodes], kind="stable")].tolist():
        if shown.depth[node] < 0:
            continue
        if not is_harmless[node]:
            if (tests := tests + 1) > _MOST_TESTS:
                continue
            after = now.rows.outcome(tree.pruned([node]))
            better = (other for other in (now, start) if merit(other.score) > merit(after.score))
            if any(after.p_value(other) < SIGNIFICANCE for other in better):
                continue
        chosen.append(node)
        if len(chosen) == _LISTED:
            break
        shown = shown.pruned([node])
    return chosen


def _mistaken_leaves(editor: Editor) -> list[int]:
    leaves = editor.tree.leaves
    wrong = editor.standing.previews.wrong[leaves]
    worst = np.argsort(-wrong, kind="stable")[:_LISTED]
    return list(leaves[worst[wrong[worst] > 0]].tolist())


@dataclass(frozen=True)
class Relabelling:
    """What deciding by the explorer's score would do."""

    leaves: int  # how many would answer another class
    score: float


def relabelling(editor: Editor) -> Relabelling | None:
    """None if it would change no label."""
    tree, rows = editor.tree, editor.evidence.validation.held
    if not isinstance(rows.metric, LabelMetric):
        return None
    after = decided(tree, rows.metric)
    changed = int((after.label != tree.label)[tree.leaves].sum())
    return Relabelling(changed, rows.score(after)) if changed else None
