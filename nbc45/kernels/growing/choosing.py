"""Collect each feature's offer at a node, and choose among them."""

import math

from nbc45.arrays import Floats, Ints
from nbc45.kernels.descent import cell
from nbc45.kernels.figures import (
    GrowthRules,
    at_least,
    impurity_of,
    iv_of,
    opening_score,
    score_of,
    tolerance,
)
from nbc45.kernels.growing.categories import offer_values, tally_known
from nbc45.kernels.growing.cuts import offer_cut
from nbc45.kernels.growing.entries import GAP_RANK, class_of, entry_of, rank_of, row_of
from nbc45.kernels.growing.grouping import offer_groups
from nbc45.kernels.growing.histogram import tally_node
from nbc45.kernels.growing.layout import (
    CHOSEN,
    ONE_VALUE,
    OUTSCORED,
    UNDER_AVERAGE,
    Data,
    Record,
    Task,
    Work,
)
from nbc45.kernels.jit import helper, unsigned
from nbc45.kernels.logarithm import xlogx
from nbc45.kernels.nodes import (
    EPSILON,
    EQUALS,
    GROUPS,
    INTERVALS,
    KNOWN,
    MULTIWAY,
    THRESHOLD,
    total,
)


@helper
def choose(task: Task, data: Data, rules: GrowthRules, work: Work) -> int:
    """Fill in `work.counts` and `work.offers`, and return the winning feature or -1."""
    unit = tally_node(task, data, work)
    weight, gains, n_averaged = total(work.counts), 0.0, 0
    # Where the largest gain simply wins, a feature may give up once it cannot beat an earlier one.
    is_race = rules.textbook and not (rules.by_ratio or rules.informative_gaps) and task.depth > 0
    to_beat = opening_score(rules)
    for j in range(len(data.features)):
        offer = work.offers[j]
        _make_offer(data.features[j], task, unit, weight, to_beat, data, rules, work, offer)
        if is_race and offer["verdict"] == OUTSCORED and offer["gain"] - to_beat > tolerance(rules):
            to_beat = offer["gain"]
        if offer["verdict"] == OUTSCORED and data.features[j]["averaged"]:
            gains += offer["gain"]
            n_averaged += 1
    winner, held = -1, opening_score(rules)
    for j in range(len(data.features)):
        offer = work.offers[j]
        if offer["verdict"] != OUTSCORED:
            continue
        score = score_of(rules, offer["gain"], offer["iv"])
        if not rules.textbook and (n_averaged == 0 or offer["gain"] < gains / n_averaged - 1e-3):
            offer["verdict"] = UNDER_AVERAGE
        elif score - held > tolerance(rules):
            winner, held = j, score
    if winner >= 0:
        work.offers[winner]["verdict"] = CHOSEN
    # A threshold is a far read, so only the root, which is what gets explained, finds them all.
    for j in range(len(data.features)):
        offer = work.offers[j]
        if j == winner or (task.depth == 0 and offer["verdict"] >= OUTSCORED):
            _find_threshold(data.features[j], offer, data, work.lookup)
    return winner


@helper
def _make_offer(
    feature: Record,
    task: Task,
    unit: bool,
    weight: float,
    to_beat: float,
    data: Data,
    rules: GrowthRules,
    work: Work,
    offer: Record,
) -> None:
    slot, n_rows = feature["slot"], len(data.y)
    if feature["n_codes"]:
        entries = work.made_up[: _list_counted(feature["n_codes"], slot, work)]
        unit = False
    else:
        entries = task.entries[task.spans[slot, 0] : task.spans[slot, 1]]
        if feature["zero_rank"] >= 0 and len(entries):
            entries = work.made_up[: _list_sparse(entries, feature["zero_rank"], n_rows, work)]
            unit = False
    offer["verdict"], offer["charge"], offer["gap_branch"] = ONE_VALUE, 0.0, False
    if len(entries) == 0:
        return
    varies = rank_of(entries[0]) != rank_of(entries[len(entries) - 1])
    if varies and feature["n_values"] == 0:
        at = offer_cut(entries, unit, weight, to_beat, rules, work.scan, offer)
        if at:
            offer["below"], offer["above"] = entries[at - 1], entries[at]
    elif varies or rules.informative_gaps:
        n_values = tally_known(entries, work.scan)
        kind = MULTIWAY if feature["binned"] else rules.nominal_kind
        if varies and kind == GROUPS:
            group_of = work.lookup[feature["lookup_at"] :][: feature["n_values"]]
            offer_groups(
                entries, n_values, weight, to_beat, rules, work.scan, work.merging, group_of, offer
            )
        elif varies:
            offer_values(entries, kind == EQUALS, weight, rules, work.scan, offer)
            if kind == MULTIWAY:
                offer["kind"] = INTERVALS if feature["binned"] else MULTIWAY
                offer["n_branches"] = feature["n_values"]
    if rules.informative_gaps:
        _add_gap_branch(work.counts, work.scan.known, work.scan.left, weight, rules, offer)


@helper
def _list_counted(n_codes: int, first_bin: int, work: Work) -> int:
    """Make up one entry for each cell in use of a feature's histogram."""
    n_entries = 0
    for i in range(n_codes * len(work.counts)):
        entry = work.made_up[unsigned(n_entries)] = work.cell_entries[i] + first_bin
        n_entries += work.scan.weight_of[row_of(entry)] > 0.0
    return n_entries


@helper
def _list_sparse(stored: Ints, zero_rank: int, n_rows: int, work: Work) -> int:
    """Copy a sparse feature's entries, less its gaps, with one made up for each class's zeros."""
    weight_of, n_entries, i = work.scan.weight_of, 0, 0
    zeros = weight_of[n_rows:]
    for k in range(len(work.counts)):
        zeros[k] = work.counts[k]
    for j in range(len(stored)):
        zeros[class_of(stored[j])] -= weight_of[row_of(stored[j])]
    while i < len(stored) and rank_of(stored[i]) < zero_rank:
        work.made_up[i] = stored[i]
        n_entries = i = i + 1
    for k in range(len(work.counts)):
        work.made_up[n_entries] = entry_of(zero_rank, k, n_rows + k)
        n_entries += zeros[k] > 1e-11 * work.counts[k]  # less is left over from rounding
    for j in range(i, len(stored)):
        work.made_up[unsigned(n_entries)] = stored[j]
        n_entries += rank_of(stored[j]) != GAP_RANK
    return n_entries


@helper
def _find_threshold(feature: Record, offer: Record, data: Data, lookup: Floats) -> None:
    """The midpoint between the values at a cut, or the lower one's bin edge."""
    if offer["kind"] == THRESHOLD and feature["binned"]:
        offer["threshold"] = lookup[feature["lookup_at"] + rank_of(offer["below"])]
    elif offer["kind"] == THRESHOLD:
        low, high = (
            _value_of(feature, offer["below"], data),
            _value_of(feature, offer["above"], data),
        )
        middle = (low + high) / 2
        offer["threshold"] = middle if low <= middle < high else low


@helper
def _value_of(feature: Record, entry: int, data: Data) -> float:
    if feature["n_codes"]:
        return float(feature["origin"] + rank_of(entry))
    row = int(row_of(entry))
    return cell(data.cells, row, feature["column"]) if row < len(data.y) else 0.0


@helper
def _add_gap_branch(
    counts: Floats, known: Floats, gaps: Floats, weight: float, rules: GrowthRules, offer: Record
) -> None:
    """Give the gaps a branch if being missing says more about the class than chance would."""
    with_value = total(known)
    without = weight - with_value
    if not at_least(min(with_value, without), max(rules.min_cases, 2 * EPSILON)):
        return
    n_classes = 0
    for k in range(len(counts)):
        gaps[k] = counts[k] - known[k]
        n_classes += counts[k] > EPSILON
    drop = _drop(False, counts, known, gaps)
    if drop <= 0.5 * (max(n_classes - 1, 1) + math.log2(weight)):
        return
    if offer["verdict"] != OUTSCORED:
        offer["verdict"], offer["kind"], offer["n_branches"] = OUTSCORED, KNOWN, 1
        offer["gain"], offer["iv"] = 0.0, iv_of(xlogx(with_value), with_value, weight)
    offer["gain"] += _drop(rules.gini, counts, known, gaps) / weight
    offer["gap_branch"] = True
    offer["n_branches"] += 1


@helper
def _drop(gini: bool, counts: Floats, one: Floats, other: Floats) -> float:
    return impurity_of(gini, counts) - impurity_of(gini, one) - impurity_of(gini, other)
