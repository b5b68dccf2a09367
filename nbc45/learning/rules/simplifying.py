"""From the paths of trees to a short list of rules.

As in Quinlan's "C4.5: Programs for Machine Learning" (1993), paths lose the conditions that do not
pay, and only the rules that pay are kept. Here both are judged by the list as a whole, so a rule
need not repeat what the rules before it have settled.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nbc45.arrays import Floats, Ints
from nbc45.data import Table
from nbc45.data.tallies import tally, tally_by
from nbc45.kernels.rules.listing import RuleEvidence, RuleListing, Scratch, offer, revise
from nbc45.learning.induction import learn
from nbc45.learning.rules.pool import Pool
from nbc45.learning.rules.rounding import rounded
from nbc45.learning.settings import Settings
from nbc45.learning.training import Training
from nbc45.tree import Tree, routing
from nbc45.tree.rule_list import RuleList

_ROUNDS = (2.0, 1.0)  # of offers, as multiples of the price: the strong rules settle first
_FEW_ROWS = 10_000  # up to this weight, a second class is tried as the default
_OR_MISSING = 1.1  # times a plain condition's price
#: Of the second largest class, the share that a condition must win, and that a branch must hold.
#: These bound the number of rules and paths, so that time is in proportion to the rows.
_LEAST_GAIN, _LEAST_BRANCH = 1 / 4000, 1 / 1000


def learn_rules(table: Table, settings: Settings) -> RuleList:
    """Simplify two trees' paths. The second splits by Gini's index, on rows weighed by costs."""
    training = settings.training(table)
    least = max(settings.min_cases, _LEAST_BRANCH * _runner_up(training.class_totals))
    settings, rows = replace(settings, min_cases=least), training.table
    tree = learn(table, settings)
    stakes = np.ptp(_worth(tree, training.class_totals), axis=1)
    rows = replace(rows, weights=rows.weights * np.maximum(stakes, 1e-3)[rows.y])
    second = learn(rows, replace(settings, criterion="gini", class_weight=None, costs=None))
    return rounded(simplified(tree, training, settings.confidence, [second]), training)


def simplified(
    tree: Tree, training: Training, confidence: float = 0.25, others: Sequence[Tree] = ()
) -> RuleList:
    """The rules of a tree, simplified on its training rows. `others` offer their paths too.

    Rows at a relabelled leaf count as of the class that it was given.
    """
    table, pool = training.table, Pool.of([tree, *others], training)
    y = table.y.astype(np.int64)
    if tree.is_relabelled[tree.leaves].any():
        given = tree.relabel[routing.leaf_of(tree, table.X)]
        y = np.where(given >= 0, given, y)
    totals = tally(y, table.weights, len(table.classes.labels))
    worth = _worth(tree, totals)
    price = _price(totals, confidence) * _mistake(tree, worth, totals)
    prices = price * np.array([0.0, *(_OR_MISSING**each.or_missing for each in pool.conditions)])
    data = RuleEvidence(pool.masks, prices, pool.kin, y, np.array(table.weights), worth.T.copy())
    n_defaults = 2 if totals.sum() <= _FEW_ROWS else 1
    defaults = np.argsort(-(totals @ worth).round(6), kind="stable")[:n_defaults]
    best = max((_searched(data, pool, k) for k in defaults), key=lambda each: _merit(data, each))

    slots = _in_use(best)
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


def _worth(tree: Tree, totals: Floats) -> Floats:
    """The tree's decision rule, on a scale where the average row has 1 at stake."""
    worth = np.eye(len(totals)) if tree.worth is None else tree.worth
    return np.asarray(worth / (np.average(np.ptp(worth, axis=1), weights=totals) or 1.0))


def _price(totals: Floats, confidence: float) -> float:
    """How many mistakes a condition must save: by default 0.8 in 100 rows, and 1.6 in 10,000."""
    usual = max(0.4 * float(totals.sum()) ** 0.15, _LEAST_GAIN * _runner_up(totals))
    return usual * math.log(confidence, 0.25)


def _mistake(tree: Tree, worth: Floats, totals: Floats) -> float:
    """The size of one mistake. Under costs or class weights, chance alone saves large ones."""
    stakes = np.ptp(worth, axis=1)
    sizes = stakes * (1.0 if tree.class_factors is None else tree.class_factors)
    return float(np.average(sizes, weights=totals * stakes)) if totals @ stakes else 1.0


def _runner_up(totals: Floats) -> float:
    return float(np.sort(totals)[-2:][0])


def _searched(data: RuleEvidence, pool: Pool, default: int) -> RuleListing:
    (n_paths, length), n_words = pool.paths.shape, data.masks.shape[1]
    room = len(_ROUNDS) * n_paths + 2
    state = RuleListing(
        order=np.arange(room),
        size=np.ones(1, np.int64),
        rules=np.zeros((room, length), np.int64),
        labels=np.full(room, default),
        covers=np.zeros((room, n_words), np.uint64),
        decider=np.zeros(len(data.y), np.int64),
        held=data.weights * data.worth[default, data.y],
    )
    state.covers[0] = data.masks[0]
    (cover, rest), (gains, trial) = np.zeros((2, n_words), np.uint64), np.zeros((2, room))
    work = Scratch(cover, rest, gains, trial, np.zeros(length))
    for factor in _ROUNDS:
        priced = data._replace(prices=factor * data.prices)
        offer(priced, state, work, pool.paths, pool.labels)
        revise(priced, state, work, state.order[: state.size[0] - 1].copy())
    merit = -np.inf
    while merit < (merit := _merit(data, state)):
        revise(data, state, work, state.order[: state.size[0] - 1].copy())
    return state


def _in_use(state: RuleListing) -> Ints:
    """The slots in order, as far as the first rule that has no condition."""
    return state.order[: 1 + state.rules[state.order].any(axis=1).argmin()]


def _merit(data: RuleEvidence, state: RuleListing) -> float:
    return round(float(state.held.sum() - data.prices[state.rules[_in_use(state)]].sum()), 6)
