"""Grow nodes depth first, for a while, and hand back what is left to do."""

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.kernels.branching import share_out, tally_branches
from nbc45.kernels.descent import SHARED
from nbc45.kernels.figures import GrowthRules, gain_and_iv
from nbc45.kernels.growing.choosing import choose
from nbc45.kernels.growing.entries import row_of
from nbc45.kernels.growing.layout import Data, Log, Task, Work
from nbc45.kernels.jit import helper, kernel, loop, routine, unsigned
from nbc45.kernels.nodes import EPSILON, GROUPS, INTERVALS, majority, total
from nbc45.kernels.pruning.estimates import is_sure_to_be_pruned

CLOSED = -2  # the branch of a row that has reached a leaf
_KEPT, _MOVED = 1, 2  # the halves of a task


@kernel
def grow(
    task: Task, data: Data, rules: GrowthRules, work: Work, log: Log, budget: int, widest: int
) -> list[Task]:
    """Work until about `budget` cells are read, or the log has no room for `widest` branches.

    The first task's node is examined without asking whether it may split.
    """
    stack = [task]
    while stack and budget > 0 and max(log.used[1], log.used[2]) + widest <= len(log.counts):
        task = stack.pop()
        budget -= (
            len(task.entries) + len(task.rows) * (1 + 4 * data.bins.shape[1]) + len(data.features)
        )
        nodes, shares, depth = task.nodes, task.shares, task.depth
        if len(nodes) == 1:
            winner = choose(task, data, rules, work)
            if winner < 0:
                continue
            n_children = work.offers[winner]["n_branches"]
            nodes, shares = np.empty(n_children, np.int64), np.empty(n_children, np.float64)
            n_open = _split(task, winner, data, rules, work, log, nodes, shares)
            nodes, shares, depth = nodes[:n_open], shares[:n_open], depth + 1
        if len(nodes):
            kept, moved = _halve(task, nodes, shares, depth, data.row_entries, work.side)
            stack.append(kept)
            if len(moved.nodes):
                stack.append(moved)
    return stack


@helper
def may_split(counts: Floats, depth: int, rules: GrowthRules) -> bool:
    weight = total(counts)
    return bool(
        depth < rules.max_depth
        and max(2 * rules.min_cases, rules.min_split) - weight <= EPSILON
        and weight - counts[majority(counts)] >= EPSILON
        and not is_sure_to_be_pruned(counts, rules.min_cases, rules.confidence, rules.z)
    )


@helper
def _split(
    task: Task,
    winner: int,
    data: Data,
    rules: GrowthRules,
    work: Work,
    log: Log,
    nodes: Ints,
    shares: Floats,
) -> int:
    """Log the winner's test and its children. List those that may split in turn, and count them."""
    offer, feature, n_children = work.offers[winner], data.features[winner], len(nodes)
    test, first = log.tests[log.used[0]], log.used[1]
    test["kind"], test["feature"] = offer["kind"], feature["column"]
    test["threshold"], test["gap_branch"] = offer["threshold"], offer["gap_branch"]
    test["first_child"], test["n_children"] = first, n_children
    test["lookup_at"], test["relabel"], test["gap_side"] = log.used[2], -1, -1
    n_lookup = feature["n_values"] if offer["kind"] in (GROUPS, INTERVALS) else 0
    for i in range(n_lookup):
        log.lookup[log.used[2] + i] = work.lookup[feature["lookup_at"] + i]

    table, weight, rows = work.table, total(work.counts), task.rows
    tally_branches(
        test, log.lookup, data.cells, data.y, rows, task.weights, task.branches, table, work.chunk
    )
    share_out(table, log.counts[first : first + n_children], shares)
    gain, test["iv"] = gain_and_iv(table[:n_children], weight)
    test["gain"] = gain - offer["charge"] / weight
    if rules.min_gain_ratio > 0.0 and test["gain"] < rules.min_gain_ratio * test["iv"]:
        return 0
    log.tickets[log.used[0]] = task.nodes[0]
    log.used[0] += 1
    log.used[1] += n_children
    log.used[2] += n_lookup

    n_open, work.places[n_children] = 0, SHARED
    for branch in range(n_children):
        work.places[branch] = CLOSED
        if may_split(log.counts[first + branch], task.depth + 1, rules):
            nodes[n_open], shares[n_open] = log.first_ticket + first + branch, shares[branch]
            work.places[branch] = n_open
            n_open += 1
    for i in range(len(rows)):
        task.branches[i] = work.places[unsigned(task.branches[i])]
    return n_open


@routine
def _halve(
    task: Task, nodes: Ints, shares: Floats, depth: int, row_entries: Ints, side: Ints
) -> tuple[Task, Task]:
    """Part the siblings into a heavier half, kept in the task's arrays, and one moved to new ones.

    Halving, not dealing to all siblings at once, keeps few copies of the gap rows alive.
    """
    n_nodes, middle, lower, whole = len(nodes), 1, shares[0], total(shares)
    while middle < n_nodes - 1 and 2 * lower + shares[middle] < whole:
        lower += shares[middle]
        middle += 1
    keep_lower = 2 * lower >= whole
    kept_at, kept_end = (0, middle) if keep_lower else (middle, n_nodes)
    moved_at, moved_end = (middle, n_nodes) if keep_lower else (0, middle)
    kept_share = shares[kept_at] if kept_end - kept_at == 1 else 1.0
    moved_share = total(shares[moved_at:moved_end]) if moved_end - moved_at <= 1 else 1.0
    gap_side = _KEPT * (kept_share > 0.0) + _MOVED * (moved_share > 0.0)

    n_moved, n_entries = 0, 0
    for i in range(len(task.rows)):
        branch, row = task.branches[i], unsigned(task.rows[i])
        to = _KEPT * ((kept_at <= branch) & (branch < kept_end))
        to += _MOVED * ((moved_at <= branch) & (branch < moved_end))
        to += gap_side * (branch == SHARED)
        side[row] = to
        n_moved += to >> 1
        n_entries += (to >> 1) * row_entries[row]

    # Each item is written to both halves and counts only where it belongs: nothing to mispredict.
    rows, branches = np.empty(n_moved + 1, np.int32), np.empty(n_moved + 1, np.int32)
    weights, n_kept, n_moved = np.empty(n_moved + 1, np.float64), 0, 0
    for i in range(len(task.rows)):
        row, branch, weight = task.rows[i], task.branches[i], task.weights[i]
        to, gap = int(side[unsigned(row)]), branch == SHARED
        k, m = unsigned(n_kept), unsigned(n_moved)
        task.rows[k], task.branches[k] = row, branch if gap else branch - kept_at
        rows[m], branches[m] = row, branch if gap else branch - moved_at
        task.weights[k] = weight * kept_share if gap else weight
        weights[m] = weight * moved_share if gap else weight
        n_kept += to & 1
        n_moved += to >> 1

    entries, spans = np.empty(n_entries + 1, np.int64), np.empty((len(task.spans), 2), np.int64)
    n_left = _part_entries(task.entries, task.spans, side, entries, spans)
    kept = Task(
        nodes[kept_at:kept_end],
        shares[kept_at:kept_end],
        depth,
        task.rows[:n_kept],
        task.weights[:n_kept],
        task.branches[:n_kept],
        task.entries[:n_left],
        task.spans,
    )
    moved = Task(
        nodes[moved_at:moved_end],
        shares[moved_at:moved_end],
        depth,
        rows[:n_moved],
        weights[:n_moved],
        branches[:n_moved],
        entries[:n_entries],
        spans,
    )
    return kept, moved


@loop
def _part_entries(kept: Ints, spans: Ints, side: Ints, moved: Ints, moved_spans: Ints) -> int:
    """Partition every listed column, stably, and return how many entries are kept."""
    n_kept, n_moved = 0, 0
    for slot in range(len(spans)):
        start, end = spans[slot, 0], spans[slot, 1]
        spans[slot, 0], moved_spans[slot, 0] = n_kept, n_moved
        for i in range(start, end):
            entry = kept[unsigned(i)]
            to = int(side[row_of(entry)])
            kept[unsigned(n_kept)] = moved[unsigned(n_moved)] = entry
            n_kept += to & 1
            n_moved += to >> 1
        spans[slot, 1], moved_spans[slot, 1] = n_kept, n_moved
    return n_kept
