"""Memory follows the table and the tree, and working in batches changes no result."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

from nbc45 import C45Classifier, explore
from nbc45.learning.pruning import pre_pruning, reduced_error
from nbc45.scoring import cohorts
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.ladder import Ladder
from nbc45.scoring.metrics import metric_for
from nbc45.scoring.previews import Previewer
from nbc45.scoring.rates import Forecasts
from nbc45.scoring.running import running
from nbc45.tree.routing import reach, visits
from tests.learning.test_chains import rare_words
from tests.tables import table


@pytest.fixture(scope="module")
def gappy():
    X, y = table(0, 1500, gaps=0.25)
    tree = C45Classifier(pruning=None).fit(X[:800], y[:800]).tree_
    return tree, tree.schema.encode(X[800:]), y[800:]


@pytest.mark.parametrize("scoring", ["accuracy", "log_loss"])
def test_batches_of_visits_give_the_same_scores(gappy, scoring, monkeypatch):
    tree, X, y = gappy
    rows = HeldOut(X, y, metric := metric_for(scoring, tree.classes))

    def results():
        return np.concatenate(
            [
                Ladder(tree, metric).scores(rows),
                np.ravel(reduced_error.decisions(tree, X, y, metric)),
                np.ravel(pre_pruning.decisions(tree, X, y, metric)),
                Previewer(tree, rows).update(tree.pruned(tree.inner[5::7]))[1].score,
            ]
        )

    at_once = results()
    monkeypatch.setattr(cohorts, "MOST_CELLS", 500)
    np.testing.assert_allclose(results(), at_once, atol=1e-12)


def test_reach_is_the_sum_of_the_visits(gappy):
    tree, X, y = gappy
    starts, nodes, shares = visits(tree, X)
    expected = np.zeros(tree.counts.shape)
    np.add.at(expected, (nodes, y.repeat(np.diff(starts))), shares)
    np.testing.assert_allclose(reach(tree, X, y=y), expected, atol=1e-9)
    some = visits(tree, X, tree.leaves[::3])
    np.testing.assert_array_equal(some.nodes, nodes[np.isin(nodes, tree.leaves[::3])])


def postcodes():
    codes = np.arange(20_000) % 2_000
    X = pd.DataFrame({"code": pd.Categorical(codes)}).mask(np.arange(20_000)[:, None] % 7 == 0)
    return C45Classifier(categorical_features=["code"]), X, codes % 2


def chain():
    return C45Classifier(variant="textbook"), *rare_words(500)


@pytest.mark.parametrize("case", [postcodes, chain])
def test_millions_of_visits_are_never_held(case):
    model, X, y = case()
    model.fit(X, y)

    def use():
        explorer = explore(model, X, y, train=(X, y))
        assert explorer.sizes().validation[-1] > 0.9
        explorer.auto_prune("reduced_error")

    use()  # compiles
    tracemalloc.start()
    use()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * len(visits(model.tree_, model.tree_.schema.encode(X)).nodes)


@pytest.mark.parametrize("scoring", ["roc_auc", "roc_auc:1", "log_loss"])
def test_a_running_score_is_the_score_of_the_rows_as_they_stand(gappy, scoring):
    rng, metric = np.random.default_rng(0), metric_for(scoring, gappy[0].classes)

    def forecasts(n_rows):  # with many ties
        return rng.dirichlet(np.ones(3), n_rows).round(rng.choice([1, 4]))

    rows = Forecasts(rng.integers(0, 4, 5000), forecasts(5000), rng.uniform(0.5, 2, 5000))
    tally = running(metric, rows)
    for size in [5000, *rng.choice([0, 1, 30, 200], 60)]:
        at, proba = rng.permutation(5000)[:size], rows.proba.copy()
        proba[at] = forecasts(size)
        expected = metric.score(rows._replace(proba=proba))
        assert tally.trial(at, rows.proba[at], proba[at]) == pytest.approx(expected, abs=1e-12)
        if size == 5000 or rng.random() < 0.7:
            rows.proba[:] = proba
            tally.keep()
