"""Tables and editors that the editing tests share."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from nbc45 import C45Classifier, explore
from nbc45.datasets import load_german_credit, load_weather


class Case(NamedTuple):
    model: object
    train: tuple
    validation: tuple
    test: tuple

    def editor(self, **options):
        return explore(self.model, *self.validation, **{"train": self.train} | options)


def fitted_case(X, y, model, weighted=False):
    """Three fifths to train on, and a fifth each for validation and test."""
    ends = [0, len(y) * 3 // 5, len(y) * 4 // 5, len(y)]
    train, validation, test = ((X[a:b], y[a:b]) for a, b in pairwise(ends))
    if weighted:
        train = (*train, np.resize([1, 0, 2.5, 0.3, 1], ends[1]))
    return Case(model.fit(*train), train, validation, test)


def mixed_table(seed, n_rows, gap_share, n_classes=3):
    """Numbers, categories (one of them rare), levels and dates, with a noisy class."""
    rng = np.random.default_rng(seed)
    size, colour, level = rng.normal(size=n_rows), *rng.integers(3, size=(2, n_rows))
    X = pd.DataFrame(
        {
            "size": size.round(2),
            "count": rng.integers(6, size=n_rows),
            "colour": np.array(["red", "green", "blue"])[colour],
            "shape": rng.choice(["box", "ball", "cone", "ring"], n_rows, p=[0.5, 0.3, 0.17, 0.03]),
            "level": pd.Categorical.from_codes(level, ["low", "mid", "high"], ordered=True),
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(9, size=n_rows), "D"),
        }
    )
    signal = (size > 0) + colour + (level == 2) * (rng.random(n_rows) < 0.7)
    y = np.where(rng.random(n_rows) < 0.25, rng.integers(9, size=n_rows), signal) % n_classes
    return X.mask(rng.random(X.shape) < gap_share), pd.Series(np.array(list("abcd"))[y])


@cache
def credit(**options):
    frame = load_german_credit()
    frame.index = [f"r{position}" for position in frame.index]
    return fitted_case(frame.drop(columns="risk"), frame["risk"], C45Classifier(**options))


@cache
def gappy(**options):
    return fitted_case(*mixed_table(0, 600, 0.15), C45Classifier(**options))


def weather(**options):
    """An editor of the five-leaf tree, scored on its own 14 rows."""
    frame = load_weather()
    rows = frame.drop(columns="play"), frame["play"]
    return explore(C45Classifier().fit(*rows), *rows, **{"train": rows} | options)


def shape_of(model):
    """A model's tree apart from its ids: the figures of each node, by path."""
    nodes, paths = model.nodes(), {-1: ()}
    for node, parent, condition in nodes[["parent", "condition"]].itertuples():
        paths[node] = (*paths[parent], condition)
    figures = nodes[["weight", "gain", "iv"]].fillna(-1).round(8).assign(label=nodes["prediction"])
    return {paths[node]: tuple(row) for node, *row in figures.itertuples()}
