"""Models to export: fitted ones, and trees built by hand to have every kind of test."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from nbc45 import C45Classifier
from nbc45.data import read_table
from nbc45.datasets import load_weather
from nbc45.estimators.fitted import Fitted
from nbc45.kernels.nodes import BLANK_LEAF
from nbc45.learning.rules import simplified
from nbc45.tree import Kind, Split, Tree

AWKWARD = [
    'say "hi"',
    "it's",
    "back\\slash\\n",
    "two\nlines",
    "<b>R&D</b> &amp;",
    "天气 晴",
    "%s {0} ?",
]


def fit(frame, estimator=None):
    return (estimator or C45Classifier()).fit(frame.iloc[:, :-1], frame.iloc[:, -1])


def weather(language="en"):
    return fit(load_weather(language=language))


def around(tree):
    model = C45Classifier()
    model.tree_ = tree
    return model


def edited_weather():
    """The test of humidity on sunny days is pruned, and that leaf relabelled 'yes'."""
    tree = weather().tree_
    return around(tree.pruned([1]).relabelled(1, tree.classes.labels.tolist().index("yes")))


def awkward():
    """A model with awkward text in each name, value and label, and rows that reach every leaf."""
    n = len(AWKWARD)
    X = pd.DataFrame({name: np.roll(AWKWARD, j) for j, name in enumerate(AWKWARD)})
    table = read_table(X, AWKWARD, categorical_features=AWKWARD)
    tests = {max(j * n, 0): Split(Kind.MULTIWAY, j) for j in range(n)}
    model = around(build(table, tests, lambda leaf: np.eye(n)[leaf % n] * (leaf + 1)))
    rng = np.random.default_rng(0)
    last = table.schema.columns[0].categories[-1]
    cells = rng.choice([*AWKWARD, *[last] * 20, None], (200, n))
    return model, pd.DataFrame(cells, columns=AWKWARD)


def build(table, tests, counts_of):
    """A tree from {node: Split}, with nodes numbered level by level, and each leaf's counts."""
    nodes, lookup = [BLANK_LEAF.reshape(1)], []
    for node, _ in enumerate(nodes):
        if node in tests:
            record, own = tests[node].record(table.schema)
            record["first_child"], record["lookup_at"] = len(nodes), len(lookup)
            record["gain"], record["iv"] = 0.25, 0.5
            nodes[node] = record
            nodes += [BLANK_LEAF.reshape(1)] * int(record["n_children"][0])
            lookup += own.tolist()
    records = np.concatenate(nodes, dtype=BLANK_LEAF.dtype)
    counts = np.zeros((len(nodes), len(table.classes.labels)))
    for node, first, n in reversed(
        list(zip(range(len(nodes)), records["first_child"], records["n_children"], strict=True))
    ):
        counts[node] = counts[first : first + n].sum(axis=0) if n else counts_of(node)
    return Tree(records, counts, np.array(lookup, float), table.schema, table.classes)


def every_column(n, seed):
    """Rows with a column of each kind, few distinct values, and a gap in one cell of eight."""
    rng = np.random.default_rng(seed)
    moments = pd.to_datetime(
        ["1969-12-31 23:59:59", "2020-01-10", "2020-01-10 00:00:00.25", "2020-10-25 00:30"],
        format="ISO8601",
    )
    pools = {
        "real": pd.Series([-np.inf, -2.5, 1e-9, 0.1 + 0.2, 1 / 3, 7.0, 1e22, np.inf]),
        "whole": pd.Series([-3, 0, 10, 1_700_000_000], dtype="Int64"),
        "huge": pd.Series([2**60 + k for k in range(4)], dtype="Int64"),
        "text": pd.Series(["a", "b", "A b", "nan"]),
        "flag": pd.Series([True, False], dtype="boolean"),
        "code": pd.Series([1, 2, 30], dtype="category"),
        "size": pd.Series(pd.Categorical([*"SML"], [*"SML"], ordered=True)),
        "date": pd.Series(moments),
        "zoned": pd.Series(moments.tz_localize("UTC").tz_convert("Europe/Paris")),
        "wait": pd.Series(pd.to_timedelta(["-36h", "0s", "90min", "5400.5s", "40000D"])),
    }
    columns = {}
    for name, pool in pools.items():
        picks = np.where(rng.random(n) < 0.125, -1, rng.integers(len(pool), size=n))
        columns[name] = pool.array.take(picks, allow_fill=True)
    return pd.DataFrame(columns)


@cache
def _table():
    return read_table(every_column(200, 0), ["x", "y", "z", "x"] * 50)


def random_split(rng, table, width):
    j = int(rng.integers(width))
    column, values = table.schema.columns[j], np.unique(table.X[:, j])
    values = values[~np.isnan(values)]
    kinds = [Kind.KNOWN]
    kinds += [Kind.THRESHOLD, Kind.INTERVALS] * 2 * (column.kind != "nominal")
    kinds += [Kind.MULTIWAY, Kind.EQUALS, Kind.GROUPS] * 2 * bool(column.categories)
    kind = kinds[rng.integers(len(kinds))]
    fields = {
        Kind.THRESHOLD: {"threshold": float(rng.choice(values))},
        Kind.EQUALS: {"threshold": float(rng.choice(values))},
        Kind.GROUPS: {"groups": tuple((rng.permutation(len(values)) % 2).tolist())},
        Kind.INTERVALS: {"edges": tuple(np.sort(rng.choice(values, 2, replace=False)).tolist())},
    }.get(kind, {})
    split = Split(kind, j, gap_branch=bool(kind == Kind.KNOWN or rng.random() < 0.2), **fields)
    if split.gap_branch or rng.random() < 0.7:
        return split
    return replace(split, gap_side=int(rng.integers(split.n_branches(table.schema))))


def random_model(seed, width=10):
    """Any tests on the first of `every_column`, with tied, empty, relabelled and pruned nodes."""
    rng, table = np.random.default_rng(seed), _table()
    tests, filled, leaves, n_nodes = {}, set(), [0], 1
    while leaves and len(tests) < 1 + seed % 40:
        node = leaves.pop(0)
        tests[node] = random_split(rng, table, width)
        children = range(n_nodes, n_nodes + tests[node].n_branches(table.schema))
        n_nodes = children.stop
        filled.add(children[0])
        leaves += sorted(rng.choice(children, 1 + seed % 2, replace=False).tolist())
    tree = build(
        table,
        tests,
        lambda leaf: rng.integers(leaf in filled, 3, 3) * (leaf in filled or rng.random() < 0.8),
    )
    tree = tree.pruned(node for node in tree.inner[3:] if rng.random() < 0.05)
    tree = tree.named(rng.choice(tree.leaves), "it's 名", "a note").credited("hand", [0])
    if seed % 3 == 0:
        rule = {"worth": rng.integers(0, 5, (3, 3)) / 4, "class_factors": np.array([1, 2, 0.5])}
        tree = replace(tree, **rule, maker="search")
    tree = replace(tree, named_event=seed % 3)
    return around(tree.relabelled(rng.choice(tree.leaves), int(rng.integers(3))))


@cache
def random_rules(seed, width=10):
    """The rules of a `random_model`, simplified on rows that it labelled itself."""
    model, X = random_model(seed, width), every_column(1500, seed)
    return Fitted.of(model).with_rules(simplified(model.tree_, model.training(X, model.predict(X))))


@cache
def deep(levels=1100):
    """A chain of tests on two columns, and rows for many of its leaves, some with gaps."""
    table = read_table(pd.DataFrame({"a": [0.0, 1, 2], "b": [0.0, 1, 2]}), ["p", "q", "r"])
    tests = {2 * k: Split(Kind.THRESHOLD, k % 2, float(k)) for k in range(levels)}
    model = around(build(table, tests, lambda leaf: np.eye(3)[leaf % 3] * (1 + leaf % 7)))
    values = np.arange(0.0, levels + 20, 7)
    X = pd.DataFrame({"a": values, "b": values + 1})
    X.loc[::40, "a"] = X.loc[::50, "b"] = X.loc[len(X) - 1, "a"] = np.nan
    return model, X


def balanced(levels):
    """A full binary tree on one column, and rows for it."""
    table = read_table(pd.DataFrame({"a": [0.0, 1, 2]}), ["p", "q", "r"])
    tests = {
        2**depth - 1 + k: Split(Kind.THRESHOLD, 0, (k + 0.5) / 2**depth)
        for depth in range(levels)
        for k in range(2**depth)
    }
    model = around(build(table, tests, lambda leaf: np.eye(3)[leaf % 3]))
    return model, pd.DataFrame({"a": [*np.random.default_rng(0).random(20), np.nan]})


def near_tie():
    """Gaps give scores that rise in steps under 1e-6, where only the running best picks 'r'."""
    table = read_table(pd.DataFrame({"a": [0.0, 1, 2, 3]}), [*"pqrs"])
    weights = 2.5e6 + np.array([0, 7, 14, 21])
    tests = {0: Split(Kind.INTERVALS, 0, edges=(0.0, 1.0, 2.0))}
    model = around(build(table, tests, lambda leaf: np.eye(4)[leaf - 1] * weights))
    return model, pd.DataFrame({"a": [np.nan, 1.0]})
