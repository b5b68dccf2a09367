"""The best cut of an ordered feature.

Logarithms are the cost of a sweep, so most cuts are never scored. The entries are tallied in
blocks, the drop in entropy is bounded from above within each, and only blocks that could hold the
winner are swept row by row. The result is exactly the running best over all cuts.
"""

import math

from nbc45.arrays import Ints
from nbc45.kernels.entries import class_of, row_of, value_changes
from nbc45.kernels.jit import helper, unsigned
from nbc45.kernels.layout import OUTSCORED, SMALL_BRANCHES, UNDER_CHARGE, Record, Sweep
from nbc45.kernels.nodes import EPSILON, THRESHOLD, total
from nbc45.kernels.scoring import (
    Rules,
    at_least,
    cut_charge,
    gain_of,
    impurity,
    iv_of,
    opening_score,
    side_minimum,
    sum_terms,
    term,
    tolerance,
    xlogx,
)

_FEW = 24  # up to this many entries make a single block
_PACKED = 8  # up to this many classes are tallied in the bytes of one integer


def most_blocks(n_entries: int) -> int:
    return 4 * math.isqrt(n_entries) + 16


@helper
def offer_cut(
    entries: Ints, unit: bool, weight: float, rules: Rules, sweep: Sweep, offer: Record
) -> int:
    """Fill in `offer` and `sweep.known`. Returns the position of the first entry above the cut.

    `weight` is the node's, and `unit` says that every entry weighs 1.
    """
    n_blocks = _tally_blocks(entries, unit, sweep)
    known = total(sweep.known)
    first, last, n_cuts = _allowed_cuts(entries, side_minimum(rules, known), sweep)
    if n_cuts == 0:
        offer["verdict"] = SMALL_BRANCHES
        return 0
    charge, lead = cut_charge(rules, n_cuts), tolerance(rules) * weight
    before = impurity(rules.gini, known, sum_terms(rules.gini, sweep.known))
    opening = floor = opening_score(rules) * weight
    bounded = n_blocks > 1 and not rules.gini and not (rules.textbook and rules.by_ratio)
    if bounded:
        floor = max(_bound_blocks(n_blocks, first, last, known, before, sweep), charge) - 8 * lead
    while True:
        at, drop, left, held = _running_best(
            entries, n_blocks, first, last, weight, before, floor, bounded, rules, sweep
        )
        if at > 0 or floor == opening or held < charge:
            break
        floor = opening  # no cut led clearly, so it matters which ones came before
    gain = gain_of(drop, known, weight) - charge / weight
    if at == 0 or (gain < EPSILON and not rules.textbook):
        offer["verdict"] = UNDER_CHARGE
        return 0
    offer["verdict"], offer["kind"], offer["n_branches"] = OUTSCORED, THRESHOLD, 2
    offer["gain"], offer["charge"] = gain, charge
    offer["iv"] = iv_of(xlogx(left) + xlogx(known - left), known, weight)
    return at


@helper
def _tally_blocks(entries: Ints, unit: bool, sweep: Sweep) -> int:
    """Fill in `ends`, `prefix` and `known`. Blocks end at cuts, and are short near the edges."""
    prefix, weight_of = sweep.prefix, sweep.weight_of
    n, n_classes = len(entries), len(sweep.known)
    block, end = 0, 0
    while end < n:
        start = end
        size = max(4 + n_classes, int(2.0 * math.sqrt(min(start, n - start))))
        end = n if n <= _FEW + n_classes else min(start + size, n)
        while end < n and not value_changes(entries, end):
            end += 1
        block += 1
        sweep.ends[block] = end
        tally = prefix[block]
        for k in range(n_classes):
            tally[k] = prefix[block - 1, k]
        if unit and n_classes <= _PACKED:
            for chunk in range(start, end, 255):
                packed = unsigned(0)
                for i in range(chunk, min(chunk + 255, end)):
                    packed += unsigned(1) << (class_of(entries[unsigned(i)]) * unsigned(8))
                for k in range(n_classes):
                    tally[k] += int(packed >> unsigned(8 * k)) & 255
        else:
            for i in range(start, end):
                entry = entries[unsigned(i)]
                tally[class_of(entry)] += weight_of[row_of(entry)]
    for k in range(n_classes):
        sweep.known[k] = prefix[block, k]
    return block


@helper
def _allowed_cuts(entries: Ints, minimum: float, sweep: Sweep) -> tuple[int, int, int]:
    """The first and last position that leave enough weight on both sides, and the cuts between."""
    first, last, left, right = 0, len(entries), 0.0, 0.0
    while first < len(entries) and (first == 0 or not at_least(left, minimum)):
        left += sweep.weight_of[row_of(entries[first])]
        first += 1
    while last >= first and (last == len(entries) or not at_least(right, minimum)):
        last -= 1
        right += sweep.weight_of[row_of(entries[last])]
    n_cuts = 0
    for at in range(first, last + 1):
        n_cuts += value_changes(entries, at)
    return first, last, n_cuts


@helper
def _bound_blocks(
    n_blocks: int, first: int, last: int, known: float, before: float, sweep: Sweep
) -> float:
    """Fill in `bounds`, and return the largest drop at an allowed end of a block.

    The drop is a sum of convex terms, one for each class, less a convex term for the two sides'
    weights. Within a block each of the former lies under its chord, and the latter sags below its
    chord by a bounded amount.
    """
    terms, drop, best = sweep.left_terms, 0.0, 0.0
    for k in range(len(terms)):
        terms[k] = xlogx(sweep.known[k])
    left, sides = 0.0, xlogx(known)
    for block in range(1, n_blocks + 1):
        tally, earlier = sweep.prefix[block], sweep.prefix[block - 1]
        new_left = total(tally)
        new_sides = xlogx(new_left) + xlogx(known - new_left)
        step = max(new_left - left, 1e-300)
        curvature = 1.0 / max(left, 1e-300) + 1.0 / max(known - new_left, 1e-300)
        bound = drop + step * min(0.1804 * step * curvature, 1.0) + 1e-3
        slope, drop = (new_sides - sides) / step, before - new_sides
        for k in range(len(terms)):
            if tally[k] != earlier[k]:
                both = xlogx(tally[k]) + xlogx(sweep.known[k] - tally[k])
                bound += max(both - terms[k] - (tally[k] - earlier[k]) * slope, 0.0)
                terms[k] = both
            drop += terms[k]
        sweep.bounds[block] = bound
        if first <= sweep.ends[block] <= last:
            best = max(best, drop)
        left, sides = new_left, new_sides
    return best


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
    rules: Rules,
    sweep: Sweep,
) -> tuple[int, float, float, float]:
    """The winning position, its drop, the weight below it, and the score held at the end.

    Blocks that cannot beat `floor` are passed over, so at first only an upper limit of the held
    score is known. It is exact from the first cut that clearly leads; without one, the position
    is 0.
    """
    gini, lead, known = rules.gini, tolerance(rules) * weight, total(sweep.known)
    by_ratio = rules.textbook and rules.by_ratio
    exact = floor == opening_score(rules) * weight
    held, best, best_drop, best_left = floor, 0, 0.0, 0.0
    counts, seen = sweep.left, sweep.seen
    left, left_terms, right_terms, done = 0.0, 0.0, 0.0, -1
    for block in range(1, n_blocks + 1):
        start, end = sweep.ends[block - 1], min(sweep.ends[block], last)
        if end < first or start >= last or (bounded and sweep.bounds[block] <= held):
            continue
        if done < 0 or done < start - 4 * len(counts):
            left, left_terms, right_terms, done = 0.0, 0.0, 0.0, start
            for k in range(len(counts)):
                counts[k] = seen[k] = sweep.prefix[block - 1, k]
                sweep.left_terms[k] = term(gini, counts[k])
                sweep.right_terms[k] = term(gini, sweep.known[k] - counts[k])
                left += counts[k]
                left_terms += sweep.left_terms[k]
                right_terms += sweep.right_terms[k]
        scored = done
        for at in range(done + 1, end + 1):
            entry = entries[unsigned(at - 1)]
            counts[class_of(entry)] += sweep.weight_of[row_of(entry)]
            left += sweep.weight_of[row_of(entry)]
            if at < first or not value_changes(entries, at):
                continue
            for i in range(scored, at):
                k = class_of(entries[unsigned(i)])
                if seen[k] != counts[k]:
                    seen[k] = counts[k]
                    below, above = term(gini, counts[k]), term(gini, sweep.known[k] - counts[k])
                    left_terms += below - sweep.left_terms[k]
                    right_terms += above - sweep.right_terms[k]
                    sweep.left_terms[k], sweep.right_terms[k] = below, above
            scored, right = at, known - left
            drop = before - impurity(gini, left, left_terms) - impurity(gini, right, right_terms)
            score = drop
            if by_ratio:
                iv = iv_of(xlogx(left) + xlogx(right), known, weight)
                score = drop / iv if iv > 0.0 else 0.0
            if score - held > lead:
                held, best, best_drop, best_left, exact = score, at, drop, left, True
            elif not exact:
                held = max(held, score)
        done = end
    return best, best_drop, best_left, held
