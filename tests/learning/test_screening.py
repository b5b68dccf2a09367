"""Columns of many values are used if they tell the classes apart, and cost nothing if not."""

import numpy as np
import pandas as pd
import pytest

from nbc45 import C45Classifier, export_text
from nbc45.datasets import load_german_credit

pytestmark = pytest.mark.filterwarnings("ignore:Left out")


def named(codes):
    return [f"v{code}" for code in codes]


@pytest.mark.parametrize("n_values", [50, 150, 280])
@pytest.mark.parametrize("seed", range(3))
def test_a_random_column_leaves_the_tree_as_it_was(n_values, seed):
    credit = load_german_credit()
    X, y = credit.drop(columns="risk"), credit["risk"]
    wider = X.assign(branch=named(np.random.default_rng(seed).integers(n_values, size=len(X))))
    with pytest.warns(UserWarning, match="Left out 'branch'.*categorical_features"):
        model = C45Classifier().fit(wider, y)
    assert export_text(model) == export_text(C45Classifier().fit(X, y))
    assert not C45Classifier(categorical_features=["branch"]).fit(wider, y).ignored_features_


@pytest.mark.parametrize("rows_each", [4, 10])
def test_a_customer_id_is_left_out_though_each_customer_has_one_class(rows_each):
    rng = np.random.default_rng(0)
    traits = rng.normal(size=(1000, 3)).repeat(rows_each, axis=0)
    X = pd.DataFrame(traits + rng.normal(0, 0.1, traits.shape), columns=[*"abc"])
    X["customer"], y = named(np.arange(len(X)) // rows_each), traits.sum(axis=1) > 0
    half = len(X) // 2
    assert C45Classifier().fit(X[:half], y[:half]).score(X[half:], y[half:]) > 0.85


@pytest.mark.parametrize(("n_values", "n_rows"), [(60, 3000), (150, 1000), (400, 20_000)])
def test_a_column_that_tells_is_used(n_values, n_rows):
    rng = np.random.default_rng(0)
    product = rng.integers(n_values, size=n_rows)
    X = pd.DataFrame({"product": named(product), "noise": rng.normal(size=n_rows)})
    y = rng.random(n_rows) < np.where(product % 2, 0.85, 0.15)
    assert C45Classifier().fit(X, y).nodes()["feature"][0] == "product"


@pytest.mark.parametrize("n_values", [2000, 1000, 200])
@pytest.mark.parametrize("weights", [4, np.arange(2000) % 7 * 300 + 100])
def test_heavy_weights_do_not_make_an_identifier_tell(n_values, weights):
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"email": named(np.arange(2000) % n_values), "x": rng.normal(size=2000)})
    model = C45Classifier().fit(X, X["x"] + rng.normal(size=2000) > 0, sample_weight=weights)
    assert model.ignored_features_ == ["email"]


@pytest.mark.parametrize("n_regions", [30, 80])
@pytest.mark.parametrize("columns", [["region"], ["region", "year"]])
def test_a_table_of_counts_uses_its_region(n_regions, columns):
    region, y = np.divmod(np.arange(2 * n_regions), 2)
    X = pd.DataFrame({"region": named(region), "year": 2024})[columns]
    counts = np.where(region % 2 == y, 80, 20)
    assert C45Classifier().fit(X, y, sample_weight=counts).get_n_leaves() == n_regions
