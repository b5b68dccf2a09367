"""The best split of a nominal feature: multiway, or one value against the rest."""

from nbc45.arrays import Ints
from nbc45.kernels.figures import (
    GrowthRules,
    at_least,
    gain_of,
    impurity,
    iv_of,
    opening_score,
    score_of,
    sum_terms,
    term,
    tolerance,
)
from nbc45.kernels.growing.entries import class_of, rank_of, row_of, value_changes
from nbc45.kernels.growing.layout import OUTSCORED, SMALL_BRANCHES, Record, Scan
from nbc45.kernels.jit import helper, unsigned
from nbc45.kernels.logarithm import xlogx
from nbc45.kernels.nodes import EQUALS, MULTIWAY, total


@helper
def tally_known(entries: Ints, scan: Scan) -> int:
    """Fill in `scan.known`, clear `scan.left`, and return the number of values."""
    for k in range(len(scan.known)):
        scan.known[k] = scan.left[k] = 0.0
    n_values = 0
    for i in range(len(entries)):
        scan.known[class_of(entries[i])] += scan.weight_of[row_of(entries[i])]
        n_values += i == 0 or value_changes(entries, i)
    return n_values


@helper
def tally_value(entries: Ints, start: int, scan: Scan) -> int:
    """Add the value that begins at `start` to `scan.left`, and return where it ends."""
    end = start
    while end == start or (end < len(entries) and not value_changes(entries, end)):
        entry = entries[unsigned(end)]
        scan.left[class_of(entry)] += scan.weight_of[row_of(entry)]
        end += 1
    return end


@helper
def offer_values(
    entries: Ints, binary: bool, weight: float, rules: GrowthRules, scan: Scan, offer: Record
) -> None:
    """Offer a branch for each value or, if `binary`, the best value against all others."""
    gini, known = rules.gini, total(scan.known)
    known_terms = sum_terms(gini, scan.known)
    before = impurity(gini, known, known_terms)
    after, branch_terms, n_large, held, end = 0.0, 0.0, 0, opening_score(rules), 0
    offer["verdict"], offer["gain"], offer["iv"] = SMALL_BRANCHES, 0.0, 0.0
    while end < len(entries):
        start, end = end, tally_value(entries, end, scan)
        own, own_terms, rest_terms = 0.0, 0.0, known_terms
        for i in range(start, end):
            k = class_of(entries[unsigned(i)])
            count, scan.left[k] = scan.left[k], 0.0
            if count > 0.0:
                own += count
                own_terms += term(gini, count)
                if binary:
                    rest_terms += term(gini, scan.known[k] - count) - term(gini, scan.known[k])
        within, rest = impurity(gini, own, own_terms), known - own
        if not binary:
            after += within
            branch_terms += xlogx(own)
            n_large += at_least(own, rules.min_cases)
        elif at_least(min(own, rest), rules.min_cases):
            gain = gain_of(before - within - impurity(gini, rest, rest_terms), known, weight)
            iv = iv_of(xlogx(own) + xlogx(rest), known, weight)
            leads = score_of(rules, gain, iv) - held > tolerance(rules)
            if leads:
                held, offer["gain"], offer["iv"] = score_of(rules, gain, iv), gain, iv
            if leads or offer["verdict"] != OUTSCORED:
                offer["verdict"], offer["kind"], offer["n_branches"] = OUTSCORED, EQUALS, 2
                offer["threshold"] = rank_of(entries[start])
    if n_large >= 2:
        offer["verdict"], offer["kind"] = OUTSCORED, MULTIWAY
        offer["gain"] = gain_of(before - after, known, weight)
        offer["iv"] = iv_of(branch_terms, known, weight)
