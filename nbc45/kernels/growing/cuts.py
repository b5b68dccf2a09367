"""The best cut of an ordered feature.

Logarithms are the cost of a scan, so most cuts are never scored. The entries are tallied in
blocks, the drop in entropy is bounded from above within each, and only blocks that could hold the
winner are swept row by row. The result is exactly the running best over all cuts.
"""

import math

from nbc45.arrays import Ints
from nbc45.kernels.figures import (
    GrowthRules,
    at_least,
    cut_charge,
    gain_of,
    impurity,
    impurity_of,
    iv_of,
    opening_score,
    ratio_of,
    side_minimum,
    term,
    tolerance,
)
from nbc45.kernels.growing.blocks import bound_blocks, bound_gini_blocks, list_steps, tally_blocks
from nbc45.kernels.growing.entries import row_of, value_changes
from nbc45.kernels.growing.layout import OUTSCORED, SMALL_BRANCHES, UNDER_CHARGE, Record, Scan
from nbc45.kernels.jit import helper, unsigned
from nbc45.kernels.logarithm import xlogx, xlogx_each
from nbc45.kernels.nodes import EPSILON, THRESHOLD, total


@helper
def offer_cut(
    entries: Ints,
    unit: bool,
    weight: float,
    to_beat: float,
    rules: GrowthRules,
    scan: Scan,
    offer: Record,
) -> int:
    """Fill in `offer` and `scan.known`. Returns the position of the first entry above the cut.

    `weight` is the node's, and `unit` says that every entry weighs 1. A gain that is
    clearly under `to_beat` need not be offered.
    """
    n_blocks = tally_blocks(entries, unit, scan)
    known = total(scan.known)
    first, last, n_cuts = _allowed_cuts(entries, n_blocks, side_minimum(rules, known), scan)
    if n_cuts == 0:
        offer["verdict"] = SMALL_BRANCHES
        return 0
    charge, lead = cut_charge(rules, n_cuts), tolerance(rules) * weight
    before = impurity_of(rules.gini, scan.known)
    needed, offer["verdict"] = charge + to_beat * weight, UNDER_CHARGE
    if before <= needed + lead / 2:
        return 0
    opening = floor = opening_score(rules) * weight
    bounded = n_blocks > 1 and not (rules.textbook and rules.by_ratio)
    if bounded and rules.gini:
        floor = max(bound_gini_blocks(n_blocks, first, last, known, scan), needed) - 8 * lead
    elif bounded:
        floor = max(bound_blocks(n_blocks, first, last, known, before, scan), needed) - 8 * lead
    while True:
        at, drop, left, held = _running_best(
            entries, n_blocks, first, last, weight, before, floor, bounded, rules, scan
        )
        if at > 0 or floor == opening or held < needed:
            break
        floor = opening  # no cut led clearly, so it matters which ones came before
    gain = gain_of(drop, known, weight) - charge / weight
    if at == 0 or (gain < EPSILON and not rules.textbook):
        return 0
    offer["verdict"], offer["kind"], offer["n_branches"] = OUTSCORED, THRESHOLD, 2
    offer["gain"], offer["charge"] = gain, charge
    offer["iv"] = iv_of(xlogx(left) + xlogx(known - left), known, weight)
    return at


@helper
def _allowed_cuts(entries: Ints, n_blocks: int, minimum: float, scan: Scan) -> tuple[int, int, int]:
    """The first and last position that leave enough weight on both sides, and the cuts between."""
    first, last, left, right, known = 0, len(entries), 0.0, 0.0, total(scan.known)
    for block in range(1, n_blocks):  # slivers of rows can fill many blocks
        if at_least(total(scan.prefix[block]), minimum):
            break
        first, left = scan.ends[block], total(scan.prefix[block])
    for block in range(n_blocks - 1, 0, -1):
        if at_least(known - total(scan.prefix[block]), minimum):
            break
        last, right = scan.ends[block], known - total(scan.prefix[block])
    while first < len(entries) and (first == 0 or not at_least(left, minimum)):
        left += scan.weight_of[row_of(entries[first])]
        first += 1
    while last >= first and (last == len(entries) or not at_least(right, minimum)):
        last -= 1
        right += scan.weight_of[row_of(entries[last])]
    n_cuts = 0
    for at in range(first, last + 1):
        n_cuts += value_changes(entries, at)
    return first, last, n_cuts


@helper
def _running_best(
    entries: Ints,
    n_blocks: int,
    first: int,
    last: int,
    weight: float,
    before: float,
    floor: float,
    bounded: bool,
    rules: GrowthRules,
    scan: Scan,
) -> tuple[int, float, float, float]:
    """The winning position, its drop, the weight below it, and the score held at the end.

    Blocks that cannot beat `floor` are passed over, so at first only an upper limit of the held
    score is known. It is exact from the first cut that clearly leads; without one, the position
    is 0.
    """
    gini, lead, known = rules.gini, tolerance(rules) * weight, total(scan.known)
    by_ratio = rules.textbook and rules.by_ratio
    exact = floor == opening_score(rules) * weight
    held, best, best_drop, best_left = floor, 0, 0.0, 0.0
    left_terms, right_terms, done = 0.0, 0.0, -1
    for block in range(1, n_blocks + 1):
        start, end = scan.ends[block - 1], min(scan.ends[block], last)
        if end < first or start >= last or (bounded and scan.bounds[block] <= held):
            continue
        n_steps = list_steps(entries, block, first, end, done != start, known, scan)
        if done != start:
            left_terms, right_terms = 0.0, 0.0
            for k in range(len(scan.known)):
                scan.left_terms[k] = scan.right_terms[k] = 0.0
        if not gini:
            xlogx_each(scan.terms[: 4 * n_steps], scan.whole[0])
        for i in range(n_steps):
            step, k = scan.steps[i], unsigned(scan.steps[i]["label"])
            below, above = scan.terms[unsigned(4 * i)], scan.terms[unsigned(4 * i + 1)]
            left, right = scan.terms[unsigned(4 * i + 2)], scan.terms[unsigned(4 * i + 3)]
            if gini:
                below, above = term(gini, below), term(gini, above)
            left_terms += below - scan.left_terms[k]
            right_terms += above - scan.right_terms[k]
            scan.left_terms[k], scan.right_terms[k] = below, above
            after = (left - left_terms) + (right - right_terms)
            if gini:
                after = impurity(gini, left, left_terms) + impurity(gini, right, right_terms)
            score = drop = before - after
            if by_ratio:
                score = ratio_of(drop, iv_of(left + right, known, weight))
            score = score if step["cut"] else -math.inf
            if score - held > lead:
                held, best, best_drop, best_left = score, step["cut"], drop, step["left"]
                exact = True
            elif not exact:
                held = max(held, score)
        done = end
    return best, best_drop, best_left, held
