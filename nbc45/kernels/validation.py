"""What pruning would do to held-out rows.

A row with a gap reaches several leaves, so its class comes from a blend of their probabilities.
Both kernels swap one subtree's part of that blend and take the class again. A score is a ratio of
two sums over rows, to which a row adds `top[actual, predicted]` and `bottom[actual, predicted]`.
"""

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.jit import helper, kernel, unsigned
from nbc45.kernels.nodes import Nodes, majority

FIXED, BROKEN, TOP, BOTTOM = range(4)  # the columns of `effects`
ANYTHING, NO_WORSE, BETTER = range(3)  # what `sweep` demands of a click
_ROUNDING = 1e-12


@kernel
def refresh(
    changed: Bools,
    starts: Ints,
    visited: Ints,
    shares: Floats,
    parent: Ints,
    closed: Bools,
    clickable: Bools,
    proba: Floats,
    y: Ints,
    top: Floats,
    bottom: Floats,
    predicted: Ints,
    outcomes: Ints,
    effects: Floats,
) -> None:
    """Update `predicted`, `outcomes` and `effects` for the rows that visit a `changed` node.

    Visits are by row, in the tree with nothing pruned; rows stop at `closed` nodes. A click closes
    an open node and opens a closed one. `outcomes` holds the row's class after a click on each
    node it visits, and `effects` what that does to all rows.
    """
    n_nodes, n_classes = proba.shape
    below = np.zeros((n_nodes + 1, n_classes))  # what children add; the root adds to the last row
    trial = np.zeros(n_classes)
    for row in range(len(y)):
        first, last = unsigned(starts[row]), unsigned(starts[row + 1])
        touched = False
        for visit in range(first, last):
            if changed[unsigned(visited[visit])]:
                touched = True
                break
        if not touched:
            continue

        for visit in range(starts[row + 1] - 1, starts[row] - 1, -1):
            at, share = unsigned(visited[unsigned(visit)]), shares[unsigned(visit)]
            above = unsigned(parent[at] if at else n_nodes)
            for k in range(n_classes):
                below[above, k] += share * proba[at, k] if closed[at] else below[at, k]
        for k in range(n_classes):
            trial[k] = below[n_nodes, k]
        actual, before, now = y[row], predicted[row], majority(trial)
        predicted[row] = now

        for visit in range(first, last):
            at, share = unsigned(visited[visit]), shares[visit]
            towards = -1.0 if closed[at] else 1.0
            for k in range(n_classes):
                trial[k] = below[n_nodes, k] + towards * (share * proba[at, k] - below[at, k])
                below[at, k] = 0.0
            stale, fresh = outcomes[visit], majority(trial) if clickable[at] else now
            outcomes[visit] = fresh
            if stale == before and fresh == now:
                continue
            effects[at, FIXED] += int(fresh == actual != now) - int(stale == actual != before)
            effects[at, BROKEN] += int(now == actual != fresh) - int(before == actual != stale)
            effects[at, TOP] += (top[actual, fresh] - top[actual, now]) - (
                top[actual, stale] - top[actual, before]
            )
            effects[at, BOTTOM] += (bottom[actual, fresh] - bottom[actual, now]) - (
                bottom[actual, stale] - bottom[actual, before]
            )
        for k in range(n_classes):
            below[n_nodes, k] = 0.0


@kernel
def sweep(
    order: Ints,
    demand: int,
    nodes: Nodes,
    parent: Ints,
    proba: Floats,
    starts: Ints,
    rows: Ints,
    shares: Floats,
    y: Ints,
    weights: Floats,
    top: Floats,
    bottom: Floats,
    blended: Floats,
    closed: Bools,
    sums: Floats,
) -> None:
    """Try a click on each node of `order` whose parent is open, and keep it if it meets `demand`.

    Visits are by node, and `blended` holds each row's probabilities. `sums[0]` comes with the
    score's two sums, and `sums[i + 1]` gets what a click on `order[i]` makes of them.
    """
    n_classes, top_sum, bottom_sum = proba.shape[1], sums[0, 0], sums[0, 1]
    trial, stack = np.zeros(blended.shape), np.zeros(len(nodes), np.int64)
    for i in range(len(order)):
        node = order[i]
        if node and closed[parent[node]]:
            continue
        towards = -1.0 if closed[node] else 1.0
        for visit in range(starts[node], starts[node + 1]):
            for k in range(n_classes):
                own = shares[visit] * proba[node, k]
                trial[rows[visit], k] = blended[rows[visit], k] + towards * own
        stack[0], n_stacked = node, 1
        while n_stacked:
            n_stacked -= 1
            at = stack[n_stacked]
            if closed[at] and at != node:
                for visit in range(starts[at], starts[at + 1]):
                    for k in range(n_classes):
                        trial[rows[visit], k] -= towards * shares[visit] * proba[at, k]
            else:
                for branch in range(nodes[at]["n_children"]):
                    stack[n_stacked] = nodes[at]["first_child"] + branch
                    n_stacked += 1

        top_change, bottom_change, movement = 0.0, 0.0, 0.0
        for visit in range(starts[node], starts[node + 1]):
            row = rows[visit]
            actual, before, after = y[row], majority(blended[row]), majority(trial[row])
            change = weights[row] * (top[actual, after] - top[actual, before])
            top_change += change
            movement += abs(change)
            bottom_change += weights[row] * (bottom[actual, after] - bottom[actual, before])
        sums[i + 1, 0], sums[i + 1, 1] = top_sum + top_change, bottom_sum + bottom_change
        lead = top_change * bottom_sum - top_sum * bottom_change
        if meets(demand, lead, _ROUNDING * movement * bottom_sum):
            closed[node] = not closed[node]
            top_sum, bottom_sum = sums[i + 1, 0], sums[i + 1, 1]
            for visit in range(starts[node], starts[node + 1]):
                for k in range(n_classes):
                    blended[rows[visit], k] = trial[rows[visit], k]


@helper
def meets(demand: int, lead: float, rounding: float) -> bool:
    """Whether a change that raises the score by `lead` is to be made."""
    return demand == ANYTHING or lead > rounding or (demand == NO_WORSE and lead >= -rounding)
