"""The best split of a nominal feature into groups of its values."""

from nbc45.arrays import Floats, Ints
from nbc45.kernels.figures import (
    GrowthRules,
    at_least,
    gain_of,
    grouping_charge,
    impurity,
    impurity_of,
    iv_of,
    score_of,
    tolerance,
)
from nbc45.kernels.growing.categories import tally_value
from nbc45.kernels.growing.entries import rank_of, value_changes
from nbc45.kernels.growing.layout import (
    MAX_GROUPS,
    OUTSCORED,
    SMALL_BRANCHES,
    Merging,
    Record,
    Scan,
)
from nbc45.kernels.jit import helper, unsigned
from nbc45.kernels.logarithm import xlogx, xlogx_each
from nbc45.kernels.nodes import GROUPS, majority, total


@helper
def offer_groups(
    entries: Ints,
    n_values: int,
    weight: float,
    to_beat: float,
    rules: GrowthRules,
    scan: Scan,
    merging: Merging,
    group_of: Floats,
    offer: Record,
) -> None:
    """Merge the values that are most alike, pair by pair, and offer the best stage.

    Only the gain ratio can compare stages; other criteria always merge down to two groups.
    `group_of` gets each category's branch. Absent categories join the heaviest one.
    """
    gini, known, weights = rules.gini, total(scan.known), merging.weights
    n_pools = _pool_values(entries, n_values, scan, merging)
    drop = impurity_of(gini, scan.known)
    for pool in range(n_pools):
        weights[pool] = total(merging.counts[pool])
        merging.impurities[pool] = impurity_of(gini, merging.counts[pool])
        merging.first_pools[pool] = merging.group_of_pool[pool] = pool
        drop -= merging.impurities[pool]
    offer["verdict"] = SMALL_BRANCHES
    held, changed = -1.0, -1
    for n_groups in range(n_pools, 1, -1):
        if drop < to_beat * weight and to_beat > 0.0:  # and merging only loses more
            break
        groups, lightest = merging.first_pools[:n_groups], known
        for group in range(n_groups):
            lightest = min(lightest, weights[unsigned(groups[group])])
        valid = at_least(lightest, rules.min_cases)
        if valid and (rules.by_ratio or n_groups == 2):
            branch_terms, charge = 0.0, grouping_charge(rules, n_values, n_groups)
            for group in range(n_groups):
                branch_terms += xlogx(weights[unsigned(groups[group])])
            gain = max(gain_of(drop, known, weight) - charge / weight, 0.0)
            iv = iv_of(branch_terms, known, weight)
            if score_of(rules, gain, iv) - held > -tolerance(rules):
                held = score_of(rules, gain, iv)
                offer["verdict"], offer["kind"], offer["n_branches"] = OUTSCORED, GROUPS, n_groups
                offer["gain"], offer["iv"], offer["charge"] = gain, iv, charge
                for pool in range(n_pools):
                    merging.branch_of_pool[pool] = merging.group_of_pool[pool]
                for group in range(n_groups):
                    merging.branch_weights[group] = weights[unsigned(groups[group])]
        if n_groups > 2:
            _price_merges(groups, changed, gini, scan.whole[0], merging)
            changed, gone = _closest_pair(groups, 2 * known if valid else lightest, merging)
            drop -= _merge(groups, changed, gone, n_pools, merging)
    if offer["verdict"] == OUTSCORED:
        _write_branches(entries, offer["n_branches"], merging, group_of)


@helper
def _pool_values(entries: Ints, n_values: int, scan: Scan, merging: Merging) -> int:
    """Give each value a pool of its own or, if there are too many, one for its class mix."""
    counts, pool_of_mix = scan.left, merging.pool_of_mix
    for mix in range(min(n_values, MAX_GROUPS)):
        pool_of_mix[mix] = -1
    n_pools, end, n_grades = 0, 0, max(MAX_GROUPS // len(counts), 1)
    for value in range(n_values):
        end, mix = tally_value(entries, end, scan), value
        if n_values > MAX_GROUPS:
            top = majority(counts)
            purity = (counts[top] / total(counts) * len(counts) - 1) / max(len(counts) - 1, 1)
            mix = (top * n_grades + min(int(purity * n_grades), n_grades - 1)) % MAX_GROUPS
        fresh = pool_of_mix[mix] < 0
        if fresh:
            pool_of_mix[mix] = n_pools
            n_pools += 1
        pool = merging.counts[pool_of_mix[mix]]
        for k in range(len(counts)):
            pool[k], counts[k] = counts[k] + (0.0 if fresh else pool[k]), 0.0
        merging.pool_of_value[value] = pool_of_mix[mix]
    return n_pools


@helper
def _price_merges(groups: Ints, changed: int, gini: bool, whole: bool, merging: Merging) -> None:
    """Fill in `losses` for the pairs with the `changed` group; for all, if that is -1."""
    counts, terms, n_classes = merging.counts, merging.terms, merging.counts.shape[1]
    first, end = (0, len(groups)) if changed < 0 else (changed, changed + 1)
    at = 0
    for one in range(first, end):
        for other in range(one if changed < 0 else len(groups)):
            if one != other:
                i, j = unsigned(groups[one]), unsigned(groups[other])
                for k in range(n_classes):
                    terms[unsigned(at + k)] = counts[i, k] + counts[j, k]
                terms[unsigned(at + n_classes)] = merging.weights[i] + merging.weights[j]
                at += n_classes + 1
    if not gini:
        xlogx_each(terms[:at], whole)
    at = 0
    for one in range(first, end):
        for other in range(one if changed < 0 else len(groups)):
            if one != other:
                i, j, of_classes = unsigned(groups[one]), unsigned(groups[other]), 0.0
                for k in range(n_classes):
                    part = terms[unsigned(at + k)]
                    of_classes += part * part if gini else part
                of_all = terms[unsigned(at + n_classes)]
                loss = impurity(gini, of_all, of_classes) if gini else of_all - of_classes
                loss -= merging.impurities[i] + merging.impurities[j]
                merging.losses[i, j] = merging.losses[j, i] = loss
                at += n_classes + 1


@helper
def _closest_pair(groups: Ints, most: float, merging: Merging) -> tuple[int, int]:
    """The two groups that lose least by merging, of which one weighs at `most` so much."""
    least, best = 1e300, 0
    for one in range(len(groups)):
        i = unsigned(groups[one])
        for other in range(one + 1, len(groups)):
            j = unsigned(groups[unsigned(other)])
            is_allowed = min(merging.weights[i], merging.weights[j]) <= most
            loss = merging.losses[i, j] + 1e300 * (not is_allowed)
            if loss < least - 1e-9:
                least, best = loss, one * MAX_GROUPS + other
    return best // MAX_GROUPS, best % MAX_GROUPS


@helper
def _merge(groups: Ints, kept: int, gone: int, n_pools: int, merging: Merging) -> float:
    """Merge a group into an earlier one, and return the loss."""
    i, j = unsigned(groups[kept]), unsigned(groups[gone])
    for k in range(merging.counts.shape[1]):
        merging.counts[i, k] += merging.counts[j, k]
    merging.weights[i] += merging.weights[j]
    merging.impurities[i] += merging.impurities[j] + merging.losses[i, j]
    for group in range(gone + 1, len(groups)):
        groups[unsigned(group - 1)] = groups[unsigned(group)]
    for pool in range(n_pools):
        group = merging.group_of_pool[pool]
        merging.group_of_pool[pool] = kept if group == gone else group - (group > gone)
    return float(merging.losses[i, j])


@helper
def _write_branches(entries: Ints, n_branches: int, merging: Merging, group_of: Floats) -> None:
    heaviest, value = majority(merging.branch_weights[:n_branches]), -1
    for code in range(len(group_of)):
        group_of[code] = heaviest
    for i in range(len(entries)):
        value += i == 0 or value_changes(entries, i)
        pool = merging.pool_of_value[unsigned(value)]
        group_of[unsigned(rank_of(entries[i]))] = merging.branch_of_pool[unsigned(pool)]
