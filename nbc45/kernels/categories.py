"""The best split of a nominal feature: multiway, one value against the rest, or in groups."""

from nbc45.arrays import Floats, Ints
from nbc45.kernels.entries import class_of, rank_of, row_of, value_changes
from nbc45.kernels.jit import helper, unsigned
from nbc45.kernels.layout import MAX_GROUPS, OUTSCORED, SMALL_BRANCHES, Record, Sweep, Work
from nbc45.kernels.logarithm import xlogx
from nbc45.kernels.nodes import EQUALS, GROUPS, MULTIWAY, majority, total
from nbc45.kernels.scoring import (
    Rules,
    at_least,
    gain_of,
    grouping_charge,
    impurity,
    iv_of,
    opening_score,
    score_of,
    sum_terms,
    term,
    tolerance,
)


@helper
def tally_known(entries: Ints, sweep: Sweep) -> int:
    """Fill in `sweep.known`, clear `sweep.left`, and return the number of values."""
    for k in range(len(sweep.known)):
        sweep.known[k] = sweep.left[k] = 0.0
    n_values = 0
    for i in range(len(entries)):
        sweep.known[class_of(entries[i])] += sweep.weight_of[row_of(entries[i])]
        n_values += i == 0 or value_changes(entries, i)
    return n_values


@helper
def _tally_value(entries: Ints, start: int, sweep: Sweep) -> int:
    """Add the value that begins at `start` to `sweep.left`, and return where it ends."""
    end = start
    while end == start or (end < len(entries) and not value_changes(entries, end)):
        entry = entries[unsigned(end)]
        sweep.left[class_of(entry)] += sweep.weight_of[row_of(entry)]
        end += 1
    return end


@helper
def offer_values(
    entries: Ints, binary: bool, weight: float, rules: Rules, sweep: Sweep, offer: Record
) -> None:
    """Offer a branch for each value or, if `binary`, the best value against all others."""
    gini, known = rules.gini, total(sweep.known)
    known_terms = sum_terms(gini, sweep.known)
    before = impurity(gini, known, known_terms)
    after, branch_terms, n_large, held, end = 0.0, 0.0, 0, opening_score(rules), 0
    offer["verdict"], offer["gain"], offer["iv"] = SMALL_BRANCHES, 0.0, 0.0
    while end < len(entries):
        start, end = end, _tally_value(entries, end, sweep)
        own, own_terms, rest_terms = 0.0, 0.0, known_terms
        for i in range(start, end):
            k = class_of(entries[unsigned(i)])
            count, sweep.left[k] = sweep.left[k], 0.0
            if count > 0.0:
                own += count
                own_terms += term(gini, count)
                if binary:
                    rest_terms += term(gini, sweep.known[k] - count) - term(gini, sweep.known[k])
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


@helper
def offer_groups(
    entries: Ints,
    n_values: int,
    weight: float,
    rules: Rules,
    work: Work,
    group_of: Floats,
    offer: Record,
) -> None:
    """Merge the values that are most alike, pair by pair, and offer the best stage.

    Only the gain ratio can compare stages; other criteria always merge down to two groups.
    `group_of` gets each category's branch. Absent categories join the heaviest one.
    """
    groups, losses, merges, gini = work.groups, work.losses, work.merges, rules.gini
    n_pools = _pool_values(entries, n_values, work, group_of)
    known = total(work.sweep.known)
    drop = impurity(gini, known, sum_terms(gini, work.sweep.known))
    # A group's weight stands on the diagonal of `losses`, and is 0 once it has been merged away.
    for i in range(n_pools):
        losses[i, i] = total(groups[i])
        drop -= impurity(gini, losses[i, i], sum_terms(gini, groups[i]))
    offer["verdict"] = SMALL_BRANCHES
    held, best_stage, changed = -1.0, 0, -1
    for stage in range(n_pools - 1):
        n_groups, branch_terms, lightest = n_pools - stage, 0.0, known
        for i in range(n_pools):
            if losses[i, i] > 0.0:
                branch_terms += xlogx(losses[i, i])
                lightest = min(lightest, losses[i, i])
        valid = at_least(lightest, rules.min_cases)
        if valid and (rules.by_ratio or n_groups == 2):
            charge = grouping_charge(rules, n_values, n_groups)
            gain = max(gain_of(drop, known, weight) - charge / weight, 0.0)
            iv = iv_of(branch_terms, known, weight)
            if score_of(rules, gain, iv) - held > -tolerance(rules):
                held, best_stage = score_of(rules, gain, iv), stage
                offer["verdict"], offer["kind"], offer["n_branches"] = OUTSCORED, GROUPS, n_groups
                offer["gain"], offer["iv"], offer["charge"] = gain, iv, charge
        least, kept, gone = 1e300, 0, 0
        for i in range(n_pools):
            for j in range(i + 1, n_pools):
                smaller = min(losses[i, i], losses[j, j])
                if smaller > 0.0 and changed in (-1, i, j):
                    losses[i, j] = _merging_loss(gini, groups[i], groups[j])
                if smaller > 0.0 and (valid or smaller == lightest) and losses[i, j] < least - 1e-9:
                    least, kept, gone = losses[i, j], i, j
        for k in range(groups.shape[1]):
            groups[kept, k] += groups[gone, k]
        losses[kept, kept] += losses[gone, gone]
        losses[gone, gone] = 0.0
        merges[stage, 0], merges[stage, 1], changed = kept, gone, kept
        drop -= least
    _number_groups(entries, n_pools, best_stage, work, group_of)


@helper
def _merging_loss(gini: bool, one: Floats, other: Floats) -> float:
    one_weight, other_weight, one_terms, other_terms, terms = 0.0, 0.0, 0.0, 0.0, 0.0
    for k in range(len(one)):
        one_weight += one[k]
        other_weight += other[k]
        one_terms += term(gini, one[k])
        other_terms += term(gini, other[k])
        terms += term(gini, one[k] + other[k])
    loss = impurity(gini, one_weight + other_weight, terms)
    return loss - impurity(gini, one_weight, one_terms) - impurity(gini, other_weight, other_terms)


@helper
def _pool_values(entries: Ints, n_values: int, work: Work, group_of: Floats) -> int:
    """Give each value a group of its own or, if there are too many, one for its class mix."""
    counts, pool_of_mix = work.sweep.left, work.merges[:, 2]
    for code in range(len(group_of)):
        group_of[code] = MAX_GROUPS
    for mix in range(MAX_GROUPS):
        pool_of_mix[mix] = -1
    n_pools, end, n_grades = 0, 0, max(MAX_GROUPS // len(counts), 1)
    while end < len(entries):
        start, end = end, _tally_value(entries, end, work.sweep)
        mix, top = n_pools, majority(counts)
        if n_values > MAX_GROUPS:
            purity = (counts[top] / total(counts) * len(counts) - 1) / max(len(counts) - 1, 1)
            mix = (top * n_grades + min(int(purity * n_grades), n_grades - 1)) % MAX_GROUPS
        fresh = pool_of_mix[mix] < 0
        if fresh:
            pool_of_mix[mix] = n_pools
            n_pools += 1
        group = work.groups[pool_of_mix[mix]]
        for k in range(len(counts)):
            group[k], counts[k] = counts[k] + (0.0 if fresh else group[k]), 0.0
        group_of[rank_of(entries[start])] = pool_of_mix[mix]
    return n_pools


@helper
def _number_groups(
    entries: Ints, n_pools: int, n_merges: int, work: Work, group_of: Floats
) -> None:
    """Turn each category's pool into its branch after the first `n_merges` merges."""
    branch_of_pool, weights = work.merges[:, 2], work.losses[0]
    for pool in range(n_pools):
        branch_of_pool[pool], weights[pool] = pool, 0.0
    for stage in range(n_merges):
        branch_of_pool[work.merges[stage, 1]] = work.merges[stage, 0]
    n_branches = 0
    for pool in range(n_pools):  # a pool is always merged into an earlier one
        into = branch_of_pool[pool]
        branch_of_pool[pool] = n_branches if into == pool else branch_of_pool[into]
        n_branches += into == pool
    for i in range(len(entries)):
        pool = int(group_of[rank_of(entries[i])])
        weights[branch_of_pool[pool]] += work.sweep.weight_of[row_of(entries[i])]
    branch_of_pool[MAX_GROUPS] = majority(weights[:n_branches])
    for code in range(len(group_of)):
        group_of[code] = branch_of_pool[int(group_of[code])]
