"""The best two-way test that each binned column offers for some rows."""

import math
from typing import NamedTuple

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.jit import helper, kernel, loop, unsigned
from nbc45.kernels.logarithm import xlogx
from nbc45.kernels.nodes import EPSILON

NO_OFFER = -np.inf
_PRIOR = 2.0  # rows of the node's own mix that are added to a category before it is ranked


class Bins(NamedTuple):
    """Columns as small whole numbers. A column's last bin holds its gaps."""

    codes: Ints  # uint16, by column and row
    sizes: Ints  # the number of each column's bins
    nominal: Bools
    direction: Ints  # 1 or -1 where the event's rate may only rise or fall with the column


class Demands(NamedTuple):
    """What a test must meet, and how tests are ranked."""

    rows_per_weight: Floats  # by class: undoes any class factors
    min_cases: float
    charge: float  # taken off a test's gain for each bit that it takes to name it
    event: int = -1  # the class whose rate is bounded, if any
    by_errors: bool = False  # gain is in rows of two classes told apart, not in bits
    by_gini: bool = False  # gain is the share of the Gini impurity that goes, times the node's bits


class Offers(NamedTuple):
    """By column: the gain after the charge, the bits, and whether each bin goes right."""

    gains: Floats
    bits: Floats
    sides: Bools


class Room(NamedTuple):
    """Scratch arrays. Classes are renumbered so that those at the node come first."""

    y: Ints
    weights: Floats
    classes: Ints  # the original number of each
    totals: Floats
    below: Floats
    tallies: Floats  # by bin and class; all zero between columns
    order: Ints  # the bins that hold rows
    keys: Floats


def room_for(bins: Bins, n_classes: int) -> tuple[Room, Offers]:
    (n_columns, n_rows), n_bins = bins.codes.shape, int(bins.sizes.max(initial=1))
    room = Room(
        np.empty(n_rows, np.int32),
        np.empty(n_rows),
        np.empty(n_classes, np.int64),
        np.empty(n_classes),
        np.empty(n_classes),
        np.zeros((n_bins, n_classes)),
        np.empty(n_bins, np.int64),
        np.empty(n_bins),
    )
    sides = np.zeros((n_columns, n_bins), np.bool_)
    return room, Offers(np.empty(n_columns), np.empty(n_columns), sides)


@kernel
def bin_values(values: Floats, edges: Floats, codes: Ints) -> None:
    """Count the edges below each value: without a branch, that beats a binary search."""
    for row in range(len(values)):
        value, code = values[row], 0
        for at in range(len(edges)):
            code += edges[at] < value
        codes[row] = code if value == value else len(edges) + 1


@kernel
def make_offers(
    bins: Bins,
    demands: Demands,
    y: Ints,
    weights: Floats,
    rows: Ints,
    low: float,
    high: float,
    room: Room,
    offers: Offers,
) -> None:
    fill_offers(
        bins, np.arange(len(bins.sizes)), demands, y, weights, rows, low, high, room, offers
    )


@loop
def fill_offers(
    bins: Bins,
    columns: Ints,
    demands: Demands,
    y: Ints,
    weights: Floats,
    rows: Ints,
    low: float,
    high: float,
    room: Room,
    offers: Offers,
) -> None:
    """Fill in these columns' offers. The event's rate on either side must be `low` to `high`."""
    n_classes = _gather(y, weights, rows, room)
    tallies, order = room.tallies, room.order
    for column in columns:
        offers.gains[column] = NO_OFFER
        if n_classes < 2:
            continue
        _tally(bins.codes[column], rows, room.y, room.weights, tallies)
        size, n_held = bins.sizes[column], 0
        for code in range(size):
            held = 0.0
            for k in range(n_classes):
                held += tallies[unsigned(code), unsigned(k)]
            order[unsigned(n_held)] = code
            n_held += held > 0.0

        # A test cuts a line of the bins in two. Categories line up by their share of each class in
        # turn; other bins keep their order, with the gaps last and then first.
        has_gaps = order[n_held - 1] == size - 1
        in_subsets = bins.nominal[column] and n_held > 2
        if in_subsets:
            n_lines, bits = n_classes if n_classes > 2 else 1, n_held - 1.0
        else:
            n_lines = 2 if has_gaps and n_held > 2 else 1
            bits = math.log2(max(n_lines * (n_held - 1), 1))
        offers.bits[column] = bits
        for line in range(n_lines):
            if in_subsets:
                _line_up(room, n_held, n_classes, line, 0.0 if demands.by_errors else _PRIOR)
            elif line:
                for at in range(n_held - 1, 0, -1):
                    order[at], order[at - 1] = order[at - 1], order[at]
            direction = bins.direction[column]
            gain, cut, heavier = _sweep(room, n_held, n_classes, demands, direction, low, high)
            if gain - demands.charge * bits > offers.gains[column] + EPSILON:
                offers.gains[column] = gain - demands.charge * bits
                for code in range(size):
                    is_ordered = not bins.nominal[column] and code < size - 1
                    offers.sides[column, code] = code >= order[cut] if is_ordered else heavier
                for at in range(n_held):
                    offers.sides[column, order[at]] = at >= cut
        for at in range(n_held):
            for k in range(n_classes):
                tallies[unsigned(order[at]), unsigned(k)] = 0.0


@helper
def _gather(y: Ints, weights: Floats, rows: Ints, room: Room) -> int:
    """Copy the rows' classes and weights side by side, and return the number of classes."""
    places, n_classes = room.below, 0
    for k in range(len(places)):
        places[k] = 0.0
    for i in range(len(rows)):
        row = unsigned(rows[i])
        room.weights[i] = weights[row]
        places[unsigned(y[row])] += weights[row]
    for k in range(len(places)):
        weight, places[k] = places[k], 0.0
        if weight > 0.0:
            room.classes[n_classes], room.totals[n_classes], places[k] = k, weight, n_classes
            n_classes += 1
    for i in range(len(rows)):
        room.y[i] = int(places[unsigned(y[unsigned(rows[i])])])
    return n_classes


@loop
def _tally(codes: Ints, rows: Ints, y: Ints, weights: Floats, tallies: Floats) -> None:
    for i in range(len(rows)):
        tallies[unsigned(codes[unsigned(rows[i])]), unsigned(y[i])] += weights[i]


@helper
def _line_up(room: Room, n_held: int, n_classes: int, by: int, prior: float) -> None:
    """Shell's sort of the categories, by their share of one class."""
    order, keys, weight = room.order, room.keys, 0.0
    for k in range(n_classes):
        weight += room.totals[k]
    for at in range(n_held):
        held = prior
        for k in range(n_classes):
            held += room.tallies[order[at], k]
        keys[order[at]] = (room.tallies[order[at], by] + prior * room.totals[by] / weight) / held
    step = n_held
    while step > 1:
        step = (step + 1) // 3
        for at in range(step, n_held):
            while at >= step and keys[order[at - step]] > keys[order[at]] + 1e-12:
                order[at], order[at - step] = order[at - step], order[at]
                at -= step


@helper
def _sweep(
    room: Room,
    n_held: int,
    n_classes: int,
    demands: Demands,
    direction: int,
    low: float,
    high: float,
) -> tuple[float, int, bool]:
    """The best cut's gain, the bins before it, and whether more rows lie after it."""
    totals, below = room.totals, room.below
    weight, n_rows, terms, squares, event = 0.0, 0.0, 0.0, 0.0, -1
    for k in range(n_classes):
        below[k] = 0.0
        weight += totals[k]
        n_rows += totals[k] * demands.rows_per_weight[room.classes[k]]
        terms += xlogx(totals[k])
        squares += totals[k] * totals[k]
        event = k if room.classes[k] == demands.event else event
    information, purity = xlogx(weight) - terms, squares / weight
    bits_per_impurity = information / (weight - purity + EPSILON)
    best, best_cut, heavier, left, rows_left = NO_OFFER, 0, False, 0.0, 0.0
    for cut in range(1, n_held):
        code, terms = unsigned(room.order[unsigned(cut - 1)]), 0.0
        for k in range(n_classes):
            added = room.tallies[code, unsigned(k)]
            below[unsigned(k)] += added
            left += added
            rows_left += added * demands.rows_per_weight[unsigned(room.classes[unsigned(k)])]
        if min(rows_left, n_rows - rows_left) < demands.min_cases - EPSILON:
            continue
        if event >= 0:
            before, after = below[event] / left, (totals[event] - below[event]) / (weight - left)
            is_within = low <= min(before, after) and max(before, after) <= high
            if not is_within or (after - before) * direction < 0.0:
                continue
        if demands.by_errors:
            gain = max(below[0] + totals[1] - below[1], below[1] + totals[0] - below[0])
        elif demands.by_gini:
            squares = 0.0
            for k in range(n_classes):
                own, other = below[unsigned(k)], totals[unsigned(k)] - below[unsigned(k)]
                terms += own * own
                squares += other * other
            after = terms / left + squares / max(weight - left, EPSILON)
            gain = bits_per_impurity * (after - purity)
        else:
            for k in range(n_classes):
                own = below[unsigned(k)]
                terms += xlogx(own) + xlogx(totals[unsigned(k)] - own)
            gain = information - xlogx(left) - xlogx(weight - left) + terms
        if gain > best + EPSILON:
            best, best_cut, heavier = gain, cut, 2 * rows_left < n_rows - EPSILON
    return best, best_cut, heavier
