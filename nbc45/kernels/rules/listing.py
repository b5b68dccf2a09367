"""Local search on an ordered list of rules, in which the first that a row meets decides.

The list's merit is what its predictions are worth on the training rows, less the price of its
conditions. There is one move: take a rule, from a pool or out of the list, change its conditions
while that pays, and put it where it gains most, if that is more than its price.
"""

from typing import NamedTuple

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.kernels.jit import helper, kernel, loop, unsigned
from nbc45.kernels.nodes import EPSILON
from nbc45.kernels.rules.bits import Words, lowest_bit

ONE = np.uint64(1)


class RuleEvidence(NamedTuple):
    masks: Words  # the rows that meet each condition; condition 0 is met by all, and is free
    prices: Floats  # by condition
    kin: Ints  # by condition, the first and the stop of those that may take its place
    y: Ints
    weights: Floats
    worth: Floats  # by predicted and actual class


class RuleListing(NamedTuple):
    """A rule stays in its slot while the list changes. Slot 0 holds the default rule."""

    order: Ints  # the slots in use, first rule first, and then the free ones
    size: Ints  # of one item: how many are in use
    rules: Ints  # by slot, its conditions, with 0 in the empty places
    labels: Ints
    covers: Words  # by slot, the rows that meet the rule
    decider: Ints  # by row, the slot of the first rule that it meets
    held: Floats  # by row, what that rule's prediction is worth


class Scratch(NamedTuple):
    cover: Words
    rest: Words
    gains: Floats  # by slot, from taking over the rows of `cover` that it decides
    trial: Floats
    losses: Floats  # by place in a rule


@helper
def _meet(data: RuleEvidence, rule: Ints, skipped: int, out: Words) -> None:
    """The rows that meet all of a rule's conditions but the one in place `skipped`."""
    for word in range(len(out)):
        out[word] = data.masks[0, word]
    for place in range(len(rule)):
        if rule[place] and place != skipped:
            mask = data.masks[rule[place]]
            for word in range(len(out)):
                out[word] &= mask[word]


@loop
def _shift(
    data: RuleEvidence,
    state: RuleListing,
    label: int,
    within: Words,
    old: Words,
    new: Words,
    gains: Floats,
) -> None:
    """Update `gains` for a rule that covers `new` in place of `old`, among the rows `within`."""
    worth = data.worth[label]
    for word in range(len(within)):
        changed = within[word] & (old[word] ^ new[word])
        while changed:
            bit = lowest_bit(changed)
            changed &= changed - ONE
            row = unsigned(64 * word + bit)
            gain = data.weights[row] * worth[unsigned(data.y[row])] - state.held[row]
            is_new = new[word] >> np.uint64(bit) & ONE
            gains[unsigned(state.decider[row])] += gain if is_new else -gain


@helper
def _best_place(state: RuleListing, gains: Floats) -> tuple[float, int]:
    """A rule takes over from all that come after it. Of equal places, the last is best."""
    best, best_place, total = -np.inf, 0, 0.0
    for place in range(state.size[0] - 1, -1, -1):
        total += gains[unsigned(state.order[place])]
        if total > best + EPSILON:
            best, best_place = total, place
    return best, best_place


@helper
def _tried(
    data: RuleEvidence, state: RuleListing, work: Scratch, label: int, old: int, new: int
) -> float:
    """The gain with another condition in a place, given the rows that meet the `rest`."""
    for place in range(state.size[0]):
        work.trial[state.order[place]] = work.gains[state.order[place]]
    _shift(data, state, label, work.rest, data.masks[old], data.masks[new], work.trial)
    return _best_place(state, work.trial)[0]


@loop
def _reshape(
    data: RuleEvidence, state: RuleListing, work: Scratch, rule: Ints, label: int, swaps: bool
) -> float:
    """Make the best change to one condition, for as long as one pays. Returns the net gain."""
    for place in range(state.size[0]):
        work.gains[state.order[place]] = 0.0
    _meet(data, rule, -1, work.cover)
    for word in range(len(work.rest)):
        work.rest[word] = 0
    _shift(data, state, label, work.cover, work.rest, work.cover, work.gains)
    gain = _best_place(state, work.gains)[0]
    for place in range(len(rule)):
        work.losses[place] = -np.inf
    while True:
        best, best_place, best_new = EPSILON, -1, 0
        for place in range(len(rule)):
            old = rule[place]
            if not old or work.losses[place] > 0:  # as a rule widens, a condition only matters more
                continue
            _meet(data, rule, place, work.rest)
            change = _tried(data, state, work, label, old, 0) - gain + data.prices[old]
            if change > best:
                best, best_place, best_new = change, place, 0
            work.losses[place] = -change
            if swaps:
                last = 0  # kin are in order, so few rows change from each to the next
                for new in range(data.kin[old, 0], data.kin[old, 1]):
                    before, after, last = data.masks[last], data.masks[new], new
                    _shift(data, state, label, work.rest, before, after, work.trial)
                    saved = data.prices[old] - data.prices[new]
                    change = _best_place(state, work.trial)[0] - gain + saved
                    if change > best + EPSILON:
                        best, best_place, best_new = change, place, new
                    work.losses[place] = min(work.losses[place], -change + EPSILON)
        if best_place < 0:
            break
        _meet(data, rule, best_place, work.rest)
        old_mask, new_mask = data.masks[rule[best_place]], data.masks[best_new]
        _shift(data, state, label, work.rest, old_mask, new_mask, work.gains)
        rule[best_place], gain = best_new, _best_place(state, work.gains)[0]
    for place in range(len(rule)):
        gain -= data.prices[rule[place]]
    return gain


@helper
def _hand_on(data: RuleEvidence, state: RuleListing, start: int, rows: Words) -> None:
    """Give each of these rows to the first rule from place `start` on that it meets."""
    for word in range(len(rows)):
        left, place = rows[word], start
        while left:
            slot = state.order[place]
            taken = left & state.covers[slot, word]
            left, place = left ^ taken, place + 1
            while taken:
                row = 64 * word + lowest_bit(taken)
                taken &= taken - ONE
                state.decider[row] = slot
                state.held[row] = data.weights[row] * data.worth[state.labels[slot], data.y[row]]


@helper
def _decided_at(state: RuleListing, place: int, out: Words) -> None:
    for word in range(len(out)):
        out[word] = state.covers[state.order[place], word]
    for earlier in range(place):
        cover = state.covers[state.order[earlier]]
        for word in range(len(out)):
            out[word] &= ~cover[word]


@loop
def _offer(data: RuleEvidence, state: RuleListing, work: Scratch, swaps: bool) -> None:
    """Put the rule in the first free slot into the list, if some form of it pays."""
    slot = state.order[state.size[0]]
    if _reshape(data, state, work, state.rules[slot], state.labels[slot], swaps) > EPSILON:
        place = _best_place(state, work.gains)[1]
        for later in range(state.size[0], place, -1):
            state.order[later] = state.order[later - 1]
        state.order[place] = slot
        state.size[0] += 1
        _meet(data, state.rules[slot], -1, state.covers[slot])
        _decided_at(state, place, work.rest)
        _hand_on(data, state, place, work.rest)


@kernel
def offer(data: RuleEvidence, state: RuleListing, work: Scratch, rules: Ints, labels: Ints) -> None:
    """Offer each of these rules to the list, which needs room for them all."""
    for i in range(len(rules)):
        slot = state.order[state.size[0]]
        state.labels[slot] = labels[i]
        for place in range(rules.shape[1]):
            state.rules[slot, place] = rules[i, place]
        _offer(data, state, work, False)


@kernel
def revise(data: RuleEvidence, state: RuleListing, work: Scratch, slots: Ints) -> None:
    """Take each of these rules out of the list, and offer it again, with its kin to choose from."""
    for slot in slots:
        place = 0
        while state.order[place] != slot:
            place += 1
        _decided_at(state, place, work.rest)
        state.size[0] -= 1
        for later in range(place, state.size[0]):
            state.order[later] = state.order[later + 1]
        state.order[state.size[0]] = slot
        _hand_on(data, state, place, work.rest)
        _offer(data, state, work, True)
