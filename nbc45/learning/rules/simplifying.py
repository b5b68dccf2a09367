"""From the paths of trees to a short list of rules.

As in Quinlan's "C4.5: Programs for Machine Learning" (1993), paths lose the conditions that do not
pay, and only the rules that pay are kept. Here both are judged by the list as a whole, so a rule
need not repeat what the rules before it have settled.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nbc45.data import Table
from nbc45.data.tallies import tally, tally_by
from nbc45.kernels.rules.listing import Evidence, Listing, Scratch, offer, revise
from nbc45.learning.learner import learn
from nbc45.learning.rules.pool import Pool
from nbc45.learning.settings import Settings
from nbc45.learning.training import Training
from nbc45.tree import Tree, routing
from nbc45.tree.rule_list import RuleList

_ROUNDS = 2
_DEFAULTS = 2  # classes that are tried as the default
_OR_MISSING = 0.1  # of a condition's price


def learn_rules(table: Table, settings: Settings) -> RuleList:
    return simplified(learn(table, settings), settings.training(table))


def simplified(tree: Tree, training: Training, others: Sequence[Tree] = ()) -> RuleList:
    """The rules of a tree, simplified on its training rows. `others` offer their paths too.

    Rows at a relabelled leaf count as of the class that it was given.
    """
    table, pool = training.table, Pool.of([tree, *others], training)
    y = table.y.astype(np.int64)
    if tree.is_relabelled[tree.leaves].any():
        given = tree.relabel[routing.leaf_of(tree, table.X)]
        y = np.where(given >= 0, given, y)
    totals = tally(y, table.weights, len(table.classes.labels))
    worth = np.eye(len(totals)) if tree.worth is None else tree.worth
    worth = worth / (np.average(np.ptp(worth, axis=1), weights=totals) or 1.0)
    price = 0.4 * totals.sum() ** 0.15
    prices = price * np.array([0, *(1 + _OR_MISSING * each.or_missing for each in pool.conditions)])
    data = Evidence(pool.masks, prices, pool.kin, y, np.array(table.weights), worth.T.copy())
    defaults = np.argsort(-(totals @ worth).round(6), kind="stable")[:_DEFAULTS]
    lists = (_searched(data, pool, default) for default in defaults)
    best = max(lists, key=lambda state: round(_merit(data, state), 6))
    slots = best.order[: 1 + best.rules[best.order].any(axis=1).argmin()]  # up to an empty rule
    rules = {number: pool.rule(best.rules[slot]) for number, slot in enumerate(slots, 1)}
    numbers = np.argsort(best.order)[best.decider] + 1
    counts = tally_by(numbers, len(slots) + 1, table.y, table.weights, len(totals))
    counts[0] = counts.sum(axis=0)
    found = RuleList(
        rules, counts, tree.schema, tree.classes, tree.worth, tree.named_event, tree.class_factors
    )
    if np.array_equal(y, table.y):
        return found
    wanted = enumerate(best.labels[slots].tolist(), 1)
    return replace(found, relabelled=tuple((at, k) for at, k in wanted if k != found.label[at]))


def _searched(data: Evidence, pool: Pool, default: int) -> Listing:
    room, n_words = _ROUNDS * len(pool.paths) + 2, data.masks.shape[1]
    state = Listing(
        order=np.arange(room),
        size=np.ones(1, np.int64),
        rules=np.zeros((room, pool.paths.shape[1]), np.int64),
        labels=np.full(room, default),
        covers=np.zeros((room, n_words), np.uint64),
        decider=np.zeros(len(data.y), np.int64),
        held=data.weights * data.worth[default, data.y],
    )
    state.covers[0] = data.masks[0]
    (cover, rest), (gains, trial) = np.zeros((2, n_words), np.uint64), np.zeros((2, room))
    work = Scratch(cover, rest, gains, trial, np.zeros(pool.paths.shape[1]))
    for _ in range(_ROUNDS):
        offer(data, state, work, pool.paths, pool.labels)
        revise(data, state, work, state.order[: state.size[0] - 1].copy(), True)
    revise(data, state, work, state.order[: state.size[0] - 1].copy(), True)
    return state


def _merit(data: Evidence, state: Listing) -> float:
    return float(state.held.sum() - data.prices[state.rules[state.order[: state.size[0]]]].sum())
