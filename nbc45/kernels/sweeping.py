"""Click on nodes one after another, as `validation` has it, and score held-out rows after each."""

from typing import NamedTuple

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.kernels.descent import SHARED
from nbc45.kernels.jit import helper, kernel, loop, unsigned
from nbc45.kernels.nodes import majority
from nbc45.kernels.validation import Scored
from nbc45.kernels.walking import Answers, Listing, Routes, Trail, add_ending, trail_for, walk

ANYTHING, NO_WORSE, BETTER = range(3)  # what `sweep` demands of a click
_ROUNDING = 1e-12


class Blends(NamedTuple):
    """The rows whose answers are blended: those that are shared out, or all."""

    answers: Floats
    below: Floats  # the part that comes from under one node
    below_of: Ints  # that node, or -1
    changed_at: Ints  # the last try that changed the row's answer; tries count from 1
    queue: Ints  # work area: visits to walk on from, their rows and their node


class Score(NamedTuple):
    """How the rows stand, and what earlier tries found."""

    sums: Floats
    predicted: Ints
    tried_at: Ints  # by node; -1 until `outcomes` holds its visits
    outcomes: Ints  # by visit, the row's class after a click


@kernel
def sweep(
    order: Ints,
    demand: int,
    routes: Routes,
    answers: Answers,
    labels: Ints,
    parent: Ints,
    visits: Listing,
    scored: Scored,
    blends: Blends,
    score: Score,
    n_tries: int,
    out: Floats,
) -> None:
    """Try a click on each node of `order` whose parent is open, and keep it if it meets `demand`.

    Open nodes come children first, and a closed node has closed children. `out[i]` gets what a
    click on `order[i]` makes of the score's sums. A second try redoes only the rows that changed.
    """
    closed, sums, n_shared = routes.closed, score.sums, unsigned(scored.n_shared)
    trail, trial = trail_for(routes, 1), np.empty(answers.own.shape[1])
    for i in range(len(order)):
        node = order[i]
        if node and closed[parent[node]]:
            continue
        first, end, since = visits.starts[node], visits.starts[node + 1], score.tried_at[node]
        own, towards = answers.own[node], -1.0 if closed[node] else 1.0
        _fill_below(node, since, routes, answers, visits, scored.rows, blends, trail)
        top_change, bottom_change, movement = 0.0, 0.0, 0.0
        for at in range(first, end):
            visit = unsigned(at)
            row, share = unsigned(visits.others[visit]), visits.shares[visit]
            if row >= n_shared:
                score.outcomes[visit] = labels[visits.taken[visit] if towards < 0.0 else node]
            elif blends.changed_at[row] > since:
                for k in range(len(trial)):
                    added = share * own[k] - blends.below[row, k]
                    trial[k] = blends.answers[row, k] + towards * added
                score.outcomes[visit] = majority(trial)
            actual, now = unsigned(scored.y[row]), unsigned(score.predicted[row])
            then, weight = unsigned(score.outcomes[visit]), scored.weights[row]
            change = weight * (scored.top[actual, then] - scored.top[actual, now])
            top_change += change
            movement += abs(change)
            bottom_change += weight * (scored.bottom[actual, then] - scored.bottom[actual, now])
        score.tried_at[node] = n_tries + i + 1
        out[i, 0], out[i, 1] = sums[0] + top_change, sums[1] + bottom_change
        lead = top_change * sums[1] - sums[0] * bottom_change
        if not meets(demand, lead, _ROUNDING * movement * sums[1]):
            continue
        if since >= 0:
            _fill_below(node, np.int64(-1), routes, answers, visits, scored.rows, blends, trail)
        closed[node], sums[0], sums[1] = not closed[node], out[i, 0], out[i, 1]
        score.tried_at[node] = -1
        for visit in range(first, end):
            row, share = unsigned(visits.others[visit]), visits.shares[visit]
            score.predicted[row] = score.outcomes[visit]
            if row < n_shared:
                blends.changed_at[row] = n_tries + i + 1
                for k in range(len(trial)):
                    blends.answers[row, k] += towards * (share * own[k] - blends.below[row, k])


@helper
def meets(demand: int, lead: float, rounding: float) -> bool:
    """Whether a change that raises the score by `lead` is to be made."""
    return demand == ANYTHING or lead > rounding or (demand == NO_WORSE and lead >= -rounding)


@kernel
def list_changes(
    order: Ints,
    routes: Routes,
    answers: Answers,
    visits: Listing,
    rows: Ints,
    blends: Blends,
    out: Floats,
) -> None:
    """Write what a click on each node of `order`, children first, adds to its rows' answers."""
    trail, line = trail_for(routes, 1), 0
    for node in order:
        towards = -1.0 if routes.closed[node] else 1.0
        _fill_below(node, np.int64(-1), routes, answers, visits, rows, blends, trail)
        for visit in range(visits.starts[node], visits.starts[node + 1]):
            for k in range(out.shape[1]):
                own = visits.shares[visit] * answers.own[node, k]
                out[line, k] = towards * (own - blends.below[visits.others[visit], k])
            line += 1


@loop
def _fill_below(
    node: int,
    since: int | np.int64,
    routes: Routes,
    answers: Answers,
    visits: Listing,
    rows: Ints,
    blends: Blends,
    trail: Trail,
) -> None:
    """Bring `below` up to a node, as if it were open, for its rows that changed after `since`."""
    closed, n_classes, n_queued = routes.closed, answers.own.shape[1], 0
    queued, queued_rows, starts = blends.queue[0], blends.queue[1], blends.queue[2]
    for at in range(visits.starts[node], visits.starts[node + 1]):
        row, taken = unsigned(visits.others[unsigned(at)]), visits.taken[unsigned(at)]
        if row >= unsigned(len(blends.below_of)):
            break
        if blends.changed_at[row] <= since or blends.below_of[row] == node:
            continue
        if taken != SHARED and closed[unsigned(taken)]:
            for k in range(n_classes):
                blends.below[row, k] = visits.shares[unsigned(at)] * answers.own[unsigned(taken), k]
        elif taken == SHARED or blends.below_of[row] != taken:
            for k in range(n_classes):
                blends.below[row, k] = 0.0
            queued[n_queued], queued_rows[n_queued], starts[n_queued] = at, rows[row], node
            n_queued += 1
        blends.below_of[row] = node
    was_closed, closed[node], first = closed[node], False, 0
    while first < n_queued:
        n_rows, n_visits = walk(routes, queued_rows[first:n_queued], starts, trail)
        for j in range(n_visits):
            visit = unsigned(queued[unsigned(first + trail.owners[j])])
            trail.shares[j] *= visits.shares[visit]
            add_ending(routes, answers, trail, j, blends.below[unsigned(visits.others[visit])])
        first += n_rows
    closed[node] = was_closed
