"""What a click on each node would do to held-out rows.

A click closes an open node and opens a closed one. A row with a gap reaches several leaves, so its
class comes from a blend of their answers, in which a click swaps one subtree's part. A whole row
just takes another node's label. A score is a ratio of two sums over rows, to which a row adds
`top[actual, predicted]` and `bottom[actual, predicted]`.
"""

from typing import NamedTuple

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.jit import helper, kernel, unsigned
from nbc45.kernels.nodes import majority
from nbc45.kernels.walking import (
    TOGETHER,
    Answers,
    Routes,
    Trail,
    add_ending,
    is_followed,
    trail_for,
    walk,
)

FIXED, BROKEN, TOP, BOTTOM = range(4)  # the columns of `effects`


class Scored(NamedTuple):
    """Held-out rows, those that are shared out first, and the terms of their score."""

    rows: Ints
    y: Ints
    weights: Floats
    n_shared: int
    top: Floats
    bottom: Floats


@kernel
def add_effects(
    routes: Routes,
    answers: Answers,
    labels: Ints,
    closed: Bools,
    scored: Scored,
    predicted: Ints,
    effects: Floats,
) -> None:
    """Write each row's class, and add what a click on each node would do to these rows.

    `routes` are those of the tree with nothing pruned. Effects under a closed node mean nothing.
    """
    n_classes, roots, first = answers.own.shape[1], np.zeros(TOGETHER, np.int64), 0
    trail, trial = trail_for(routes, n_classes), np.empty(n_classes, np.float64)
    outcomes = np.empty(len(trail.nodes), np.int64)
    below = np.empty((len(trail.nodes) if scored.n_shared else 0, n_classes))
    while first < len(scored.rows):
        end = scored.n_shared if first < scored.n_shared else len(scored.rows)
        n_rows, n_visits = walk(routes, scored.rows[first:end], roots, trail)
        own = predicted[first : first + n_rows]
        if first < scored.n_shared:
            _click_blends(routes, answers, closed, trail, n_visits, below, trial, own, outcomes)
        else:
            _click_labels(routes, labels, closed, trail, n_visits, own, outcomes)
        for j in range(n_visits):
            row = unsigned(first + trail.owners[j])
            actual, now, then = scored.y[row], predicted[row], outcomes[j]
            if then != now:
                effect, weight = effects[unsigned(trail.nodes[j])], scored.weights[row]
                effect[FIXED] += weight * (then == actual)
                effect[BROKEN] += weight * (now == actual)
                effect[TOP] += weight * (scored.top[actual, then] - scored.top[actual, now])
                effect[BOTTOM] += weight * (
                    scored.bottom[actual, then] - scored.bottom[actual, now]
                )
        first += n_rows


@helper
def _click_labels(
    routes: Routes,
    labels: Ints,
    closed: Bools,
    trail: Trail,
    n_visits: int,
    predicted: Ints,
    outcomes: Ints,
) -> None:
    """For whole rows, write their classes, and those after a click at each visit."""
    for visit in range(n_visits - 1, -1, -1):
        j = unsigned(visit)
        at, taken, owner = unsigned(trail.nodes[j]), trail.taken[j], unsigned(trail.owners[j])
        from_below = predicted[owner] if is_followed(routes, taken) else labels[unsigned(taken)]
        predicted[owner] = labels[at] if closed[at] else from_below
        outcomes[j] = from_below if closed[at] else labels[at]


@helper
def _click_blends(
    routes: Routes,
    answers: Answers,
    closed: Bools,
    trail: Trail,
    n_visits: int,
    below: Floats,
    trial: Floats,
    predicted: Ints,
    outcomes: Ints,
) -> None:
    """The same for rows that are shared out."""
    for j in range(n_visits):
        for k in range(len(trial)):
            below[j, k] = 0.0
    for visit in range(n_visits - 1, -1, -1):
        j = unsigned(visit)
        add_ending(routes, answers, trail, visit, below[j])
        at, above = unsigned(trail.nodes[j]), trail.above[j]
        for k in range(len(trial) if visit >= len(predicted) else 0):
            part = trail.shares[j] * answers.own[at, k] if closed[at] else below[j, k]
            below[unsigned(above), k] += part
    for j in range(len(predicted)):
        as_leaf, as_test = majority(answers.own[0]), majority(below[j])
        predicted[j], outcomes[j] = (as_leaf, as_test) if closed[0] else (as_test, as_leaf)
    for visit in range(len(predicted), n_visits):
        j = unsigned(visit)
        at, root = unsigned(trail.nodes[j]), unsigned(trail.owners[j])
        towards = -1.0 if closed[at] else 1.0
        for k in range(len(trial)):
            trial[k] = below[root, k] + towards * (
                trail.shares[j] * answers.own[at, k] - below[j, k]
            )
        outcomes[j] = majority(trial)
