"""How low the loss of some rows can go with each number of leaves, by a quick estimate."""

import math
from typing import NamedTuple

import numpy as np

from nbc45.arrays import Bools, Floats, Ints
from nbc45.kernels.jit import helper, kernel, routine, unsigned
from nbc45.kernels.logarithm import xlogx
from nbc45.kernels.nodes import EPSILON
from nbc45.kernels.search.offers import NO_OFFER, Bins, Demands, Offers, Room, fill_offers


class Loss(NamedTuple):
    """A tree's loss is a sum over its leaves and its tests."""

    regret: Floats  # by actual and predicted class; for accuracy, 1 for each error
    caution: float  # standard deviations that are added to a leaf's regret
    per_entropy: float  # for each bit of class information that a leaf leaves open
    per_test: float
    per_bit: float  # that it takes to name a test


@helper
def leaf_loss(loss: Loss, counts: Floats) -> float:
    weight, terms, least = 0.0, 0.0, np.inf
    for k in range(len(counts)):
        weight += counts[k]
        terms += xlogx(counts[k])
        regret = 0.0
        for actual in range(len(counts)):
            regret += counts[actual] * loss.regret[actual, k]
        least = min(least, regret)
    spread = math.sqrt(least * max(weight - least, 0.0) / (weight + EPSILON))
    return least + loss.caution * spread + loss.per_entropy * (xlogx(weight) - terms)


@kernel
def leaf_losses(loss: Loss, counts: Floats, out: Floats) -> None:
    for node in range(len(counts)):
        out[node] = leaf_loss(loss, counts[node])


class Reach(NamedTuple):
    """How far a greedy tree goes."""

    leaves: int
    columns: int  # so many of the best at its root are tried further down


class Rollouts(NamedTuple):
    """Tests to try on the same rows."""

    columns: Ints
    sides: Bools  # by test and bin
    bounds: Floats  # by test and side: the least and the greatest rate of the event
    losses: Floats  # to fill in, by test and side: with at most 1, 2... leaves


@kernel
def outlooks(
    bins: Bins,
    demands: Demands,
    loss: Loss,
    y: Ints,
    weights: Floats,
    rows: Ints,
    reach: Reach,
    room: Room,
    offers: Offers,
    rollouts: Rollouts,
) -> None:
    """Complete both sides of each test. This reorders `rows`."""
    for at in range(len(rollouts.columns)):
        cut = _part(rows, bins.codes[rollouts.columns[at]], rollouts.sides[at])
        for side in range(2):
            own, losses = rows[cut:] if side else rows[:cut], rollouts.losses[at, side]
            low, high = rollouts.bounds[at, side, 0], rollouts.bounds[at, side, 1]
            if len(own):
                _outlook(
                    bins, demands, loss, y, weights, own, low, high, reach, room, offers, losses
                )


@helper
def _part(rows: Ints, codes: Ints, sides: Bools) -> int:
    """Move the rows that go left to the front, and count them."""
    cut = 0
    for i in range(len(rows)):
        moved = rows[i]
        rows[i], rows[cut] = rows[cut], moved
        cut += not sides[unsigned(codes[unsigned(moved)])]
    return cut


@helper
def _shortlist(gains: Floats, most: int, columns: Ints) -> int:
    """Write the columns of the highest gains, which this uses up, and count them."""
    for at in range(most):
        best = 0
        for column in range(len(gains)):
            if gains[column] > gains[best] + EPSILON:
                best = column
        if gains[best] == NO_OFFER:
            return at
        columns[at], gains[best] = best, NO_OFFER
    return most


@routine
def _outlook(
    bins: Bins,
    demands: Demands,
    loss: Loss,
    y: Ints,
    weights: Floats,
    rows: Ints,
    low: float,
    high: float,
    reach: Reach,
    room: Room,
    offers: Offers,
    losses: Floats,
) -> None:
    """Write the loss with at most 1, 2... leaves.

    A tree is grown greedily, best gain first. Then a knapsack finds its best pruning of each size.
    """
    n_slots, n_classes, most = 2 * reach.leaves, len(loss.regret), len(losses)
    whole, real = np.zeros((6, n_slots), np.int64), np.zeros((5, n_slots))
    starts, ends, columns, firsts, depths, spans = (
        whole[0],
        whole[1],
        whole[2],
        whole[3],
        whole[4],
        whole[5],
    )
    gains, prices, lows, highs, rates = real[0], real[1], real[2], real[3], real[4]
    counts, curves = np.zeros((n_slots, n_classes)), np.zeros((n_slots, most))
    sides = np.zeros((n_slots, offers.sides.shape[1]), np.bool_)
    ends[0], lows[0], highs[0] = len(rows), low, high
    n_nodes, n_seen, parent, tried = 1, 0, -1, np.arange(len(bins.sizes))
    while True:
        for node in range(n_seen, n_nodes):
            weight = 0.0
            for i in range(starts[node], ends[node]):
                row = unsigned(rows[i])
                counts[node, unsigned(y[row])] += weights[row]
                weight += weights[row]
            rates[node] = counts[node, demands.event] / weight
        if parent >= 0:
            left, direction = n_seen, bins.direction[columns[parent]]
            middle = (rates[left] + rates[left + 1]) / 2
            for node in range(left, left + 2):
                rise = direction if node > left else -direction
                lows[node] = middle if rise > 0 else lows[parent]
                highs[node] = middle if rise < 0 else highs[parent]
                depths[node] = depths[parent] + 1
        for node in range(n_seen, n_nodes):
            curves[node, 0], gains[node] = leaf_loss(loss, counts[node]), NO_OFFER
            if n_nodes + 2 > n_slots or depths[node] + 1 >= most or curves[node, 0] < loss.per_test:
                continue
            own = rows[starts[node] : ends[node]]
            fill_offers(
                bins, tried, demands, y, weights, own, lows[node], highs[node], room, offers
            )
            for column in tried:
                if offers.gains[column] > gains[node] + EPSILON:
                    gains[node], columns[node] = offers.gains[column], column
            prices[node] = loss.per_test + loss.per_bit * offers.bits[columns[node]]
            for code in range(bins.sizes[columns[node]]):
                sides[node, code] = offers.sides[columns[node], code]
            if len(tried) > reach.columns:
                tried = tried[: _shortlist(offers.gains, reach.columns, tried)]

        n_seen, parent = n_nodes, 0
        for node in range(n_nodes):
            if gains[node] > gains[parent] + EPSILON:
                parent = node
        if gains[parent] == NO_OFFER or n_nodes + 2 > n_slots:
            break
        own = rows[starts[parent] : ends[parent]]
        cut = starts[parent] + _part(own, bins.codes[columns[parent]], sides[parent])
        starts[n_nodes], ends[n_nodes] = starts[parent], cut
        starts[n_nodes + 1], ends[n_nodes + 1] = cut, ends[parent]
        firsts[parent], gains[parent] = n_nodes, NO_OFFER
        n_nodes += 2

    for node in range(n_nodes - 1, -1, -1):
        left, spans[node] = firsts[node], 1
        for size in range(1, most):
            curves[node, size] = curves[node, 0]
        if left:
            spans[node] = min(spans[left] + spans[left + 1], most)
            for a in range(spans[left]):
                for b in range(min(spans[left + 1], most - a - 1)):
                    split = prices[node] + curves[left, a] + curves[left + 1, b]
                    curves[node, a + b + 1] = min(curves[node, a + b + 1], split)
            for size in range(1, most):
                curves[node, size] = min(curves[node, size], curves[node, size - 1])
    for size in range(most):
        losses[size] = curves[0, size]
