"""Exported Python and SQL, really run, give what `predict` gives."""

from functools import cache

import numpy as np
import pandas as pd
import pytest

from nbc45 import C45Classifier, export_sql
from nbc45.estimators.fitted import FittedModel
from nbc45.export import sql_dialects
from tests.export import models
from tests.export.engines import ENGINES, OWN_TYPES, python_predictions
from tests.reference import SETS, rows

#: Python, each engine's own dialect, and the portable query on the engines that run it.
TARGETS = ["python", *ENGINES, *(f"portable {name}" for name in ENGINES if name not in OWN_TYPES)]


#: For slow tests of what the dialects share.
once_an_engine = pytest.mark.parametrize(
    "check", [each for each in TARGETS if f"portable {each}" not in TARGETS], indirect=True
)


@pytest.fixture(params=TARGETS)
def check(request, connect):
    """Assert that the export for one target agrees with the model on these rows."""
    name = request.param.removeprefix("portable ")
    dialect = name if name == request.param else None

    def agrees(model, X, types=(), outputs=("prediction",)):
        if name == "python":
            found = [tuple(row.values()) for row in python_predictions(model, X, outputs=outputs)]
        elif dialect in sql_dialects(model):
            found = connect(name).results(model, X, types, dialect=dialect, outputs=outputs)
        else:
            return False
        columns = dict(zip(outputs, map(list, zip(*found, strict=True)), strict=True))
        assert columns["prediction"] == model.predict(X).tolist()
        if "segment" in outputs:
            assert columns["segment"] == model.apply(X).tolist()
            fitted = FittedModel.of(model).outcomes
            event = model.classes_.tolist().index(fitted.classes.labels[fitted.event])
            assert columns["probability"] == pytest.approx(model.predict_proba(X)[:, event])
        return True

    def check(*arguments, **options):
        assert agrees(*arguments, **options)

    check.if_it_can, check.name = agrees, name
    return check


def damaged(X, seed=0):
    """The rows with a gap in one cell of ten, and as many unseen categories."""
    rng, X = np.random.default_rng(seed), X.copy()
    for name in X:
        if isinstance(X[name].dtype, pd.CategoricalDtype):
            X[name] = X[name].astype(object).mask(rng.random(len(X)) < 0.1, "never seen")
        X[name] = X[name].mask(rng.random(len(X)) < 0.1)
    return X


@cache
def reference_case(folder, name):
    X, _ = rows(folder, name, "test")
    model = C45Classifier().fit(*rows(folder, name, "train"))
    return model, pd.concat([X, damaged(X[:100])], ignore_index=True)


@pytest.mark.filterwarnings("ignore:Left out")
@once_an_engine
@pytest.mark.parametrize("name", SETS)
def test_every_test_row_of_the_reference_sets(check, reference, name):
    check(*reference_case(reference, name))


@pytest.mark.parametrize("made", [models.random_model, models.random_rules])
def test_every_output_of_every_kind_of_test_on_every_kind_of_column(check, made):
    outputs = ("segment", "prediction", "probability")
    for seed in range(0, 100, 7):
        X = models.every_column(80, seed)
        if not check.if_it_can(made(seed), X, outputs=outputs):
            check(made(seed, width=8), X, outputs=outputs)  # no zones or durations


@once_an_engine
def test_a_tree_1100_levels_deep(check):
    assert check.if_it_can(*models.deep()) == (check.name not in OWN_TYPES)


@once_an_engine
def test_a_tree_that_nests_deeply_on_every_side(check):
    check(*models.balanced(12))


def test_near_ties_go_by_the_running_best(check):
    model, X = models.near_tie()
    assert model.predict(X)[0] == "r"
    check(model, X[1:] if check.name in OWN_TYPES else X)  # these take the first near the top


def test_awkward_text_stays_text(check):
    model, X = models.awkward()
    assert set(model.predict(X)) == set(models.AWKWARD)
    check(model, X)


@pytest.mark.parametrize(
    "name",
    [
        "x",
        "data",
        "given",
        "typed",
        "spaces",
        "c0",
        "class",
        "part",
        "select",
        "given_0",
        "s0",
        "scores",
    ],
)
def test_a_column_may_have_a_name_that_the_export_uses(check, name):
    X = pd.DataFrame({name: [1.0, 1, 2, 2, 2, np.nan]})
    check(C45Classifier().fit(X, [*"aabbbb"]), X)


@pytest.mark.parametrize(
    "labels", [(True, False), (-7, 2**40), (1.0, 3.0), ("1", "01"), ("a", "a")]
)
def test_labels_keep_their_value(check, labels):
    X = pd.DataFrame({"a": [1.0, 1, 2, 2, 2, np.nan]})
    check(C45Classifier().fit(X, np.repeat(labels, [2, 4])), X)


def one_leaf_each(values, **options):
    """A model of one column that gives each value its own class, and the gap the last."""
    X = pd.DataFrame({"a": pd.Series(values).repeat([2] * (len(values) - 1) + [3])})
    y = [f"class {k:03}" for k in X.index]
    model = C45Classifier(variant="textbook", pruning=None, **options).fit(X, y)
    assert model.get_n_leaves() == len(values)
    return model


@pytest.mark.parametrize(
    ("values", "options", "given"),
    [
        (["p", "q", "r"], {}, [" p", "q\t", "\xa0p\u3000", "p\r\n", "P", "?", "", " ", None]),
        (
            ["New York", "Été", "Zug"],
            {},
            ["NEW  YORK", "new\xa0york ", "NewYork", "ÉTÉ", "été", "ete"],
        ),
        (["AA", "Aa", "Bb", "zz"], {}, ["AA", "Aa", "aa", "BB", "Aa "]),
        (["eu", "na", "us"], {"na_values": ("NA",)}, ["NA", "Na", "na"]),
        (
            ["$1,200.50", "$3.00", "$84,835.00"],
            {},
            ["$3", "$1,200.50", " $1,200.51", "-$5", "7", "?"],
        ),
        (["9.5%", "83.70%", "90%"], {}, ["83.70%", "83.71 %", "9.5", None]),
        (["1.200,50 €", "3,5 €", "9.000,00 €"], {}, ["3,5", "3,51 €", "1.200 €", "1.200,51 €"]),
        (["08:05", "20:24", "23:59"], {}, ["8:05", "08:05:01", "20:24:00", "20:24:00.5", ""]),
        (["2019-11", "2019-12", "2020-10"], {}, ["2019-11", "2019-12", "2020-01", "2020-10", "?"]),
        ([-5.0, 1.5, 9.0], {}, [" 1.5 ", "-5", "+1e0", "?", " ? ", "", "nan", "-inf", "Infinity"]),
        ([-5.0, 1.5, 9.0], {"na_values": (-999, "-", "n/a")}, ["-999", "-999.0", "-", "n/a", "1"]),
        ([-5.0, 1.5, 9.0], {"na_values": ("-999",)}, [-999.0, -998.0]),
        ([False, True], {}, ["False", "FALSE", " false", "0", "true", "no"]),
        ([False, True], {}, [0, 1, 2]),
        (["FALSE", "TRUE"], {"categorical_features": ["a"]}, [False, True]),
        (["01", "02", "x"], {"categorical_features": ["a"]}, [1.0, 2.0, 3.0, np.nan]),
        ([1, 2.5, 3], {"categorical_features": ["a"]}, ["1", "1.0", "2.50", "one", "4"]),
        ([1, "x", 3], {"categorical_features": ["a"]}, ["1", "1.0", "x", "y"]),
        ([2**60, 2**60 + 1, 2**60 + 2], {"categorical_features": ["a"]}, [2**60, 2**60 + 1, 5]),
        ([2**60, 2**60 + 1, 2**60 + 2], {}, [str(2**60), str(2**60 + 1), "?"]),
        (
            pd.to_datetime(["2020-01-10", "2020-01-12", "2020-03-01"]),
            {"na_values": ("?", "1900-01-01")},
            ["2020-01-11", "2020-01-11T00:00", "2020-01-11 00:00:00.001", "1900-01-01", "?"],
        ),
        (
            pd.to_datetime(["2020-01-10", "2020-01-12", "2020-03-01"]),
            {"categorical_features": ["a"]},
            pd.to_datetime(["2020-01-10", "2020-01-12", "2020-01-13"]),
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:.*differ (only )?in case")
def test_values_are_cleaned_as_in_training(check, values, options, given):
    check(one_leaf_each(values, **options), pd.DataFrame({"a": given}))


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_value_at_a_threshold_stays_on_its_side(check, dtype):
    rng = np.random.default_rng(0)
    values = np.sort(rng.random(300) * 10.0 ** rng.integers(-12, 12, 300)).astype(dtype)
    X = pd.DataFrame({"a": np.repeat(values, 2)})
    model = C45Classifier(pruning=None).fit(X, np.arange(len(X)) // 2)
    assert model.get_n_leaves() == len(values)
    check(model, pd.DataFrame({"a": [*values, *np.nextafter(values, dtype(np.inf))]}))


@pytest.mark.parametrize(
    ("values", "given", "types"),
    [
        ([1.1, 1.2, 5.1, 7.0], None, ["REAL", "FLOAT8", "DECIMAL(6, 2)", "TEXT", "VARCHAR(9)"]),
        ([1, 2, 30], None, ["SMALLINT", "BIGINT", "REAL", "DECIMAL(6, 2)", "CHAR(9)"]),
        ([1, 0], [True, False], ["BOOLEAN"]),
        (pd.Categorical([1, 0]), [True, False], ["BOOLEAN"]),
        (pd.Categorical([1.1, 2.0, 3.3]), None, ["REAL", "DECIMAL(6, 2)"]),
        (["p", "q", "r"], None, ["CHAR(9)", "VARCHAR(9)"]),
        (["2020-01-10", "2020-01-20", "2020-10-01"], None, ["DATE", "TIMESTAMP", "TEXT"]),
        (["6/16/14", "7/1/14", "1/1/15"], ["2014-06-16", "2014-06-17"], ["DATE"]),
        (["08:05", "20:24", "23:59"], None, ["TIME"]),
    ],
)
def test_each_type_of_column_is_read_as_the_values_put_into_it(check, values, given, types):
    X = pd.DataFrame({"a": list(values if given is None else given)})
    for each in types:
        check(one_leaf_each(values), X, {"a": each})


def test_a_frame_without_a_header_keeps_its_labels(check):
    X = pd.DataFrame([[0, 1.0], [0, 1], [0, 2], [0, 2], [0, 2], [0, None]])
    check(C45Classifier().fit(X, [*"aabbbb"]), X)


@pytest.mark.parametrize(
    "values", [["6/16/14", "7/1/14 8:24 PM", "1/1/15"], ["Jan 2002", "Feb 2002", "Jan 2003"]]
)
def test_python_reads_local_dates_and_sql_says_that_it_cannot(engine, values):
    model, X = one_leaf_each(values), pd.DataFrame({"a": [*values, "?"]})
    assert python_predictions(model, X) == model.predict(X).tolist()
    assert engine.predictions(model, X) == [None, None, None, model.predict(X)[-1]]
    assert export_sql(model).startswith("-- Column 'a' must hold dates or timestamps")


@pytest.mark.parametrize("is_named", [False, True])
def test_text_that_is_no_number_is_a_gap(engine, is_named):
    junk = [
        "1-2",
        "--1",
        "1..2",
        "1.2.3",
        "1e",
        "e5",
        ".",
        "-",
        "1e5e5",
        "1 2",
        "many",
        "1e+",
        "0x1",
    ]
    X = pd.DataFrame({"a": [*junk, "1.", ".5e+1"]})
    model, dialect = one_leaf_each([1.0, 5.0, 9.0]), engine.name if is_named else None
    (gap,) = model.predict(pd.DataFrame({"a": [None]}))
    expected = [*[gap] * len(junk), "class 000", "class 001"]
    assert engine.predictions(model, X, dialect=dialect) == expected


@pytest.mark.parametrize("style", ["SQL, DMY", "SQL, MDY", "German", "Postgres, DMY"])
@pytest.mark.parametrize(
    ("kind", "zone", "dialect"),
    [
        ("DATE", None, None),
        ("TIMESTAMP", None, None),
        ("TIMESTAMPTZ", "Asia/Shanghai", "postgresql"),
    ],
)
def test_dates_are_read_under_any_date_style(connect, style, kind, zone, dialect):
    dates = pd.date_range(
        "2020-01-02", periods=6, freq="20D" if kind == "DATE" else "500h", tz=zone
    )
    model, X, postgres = one_leaf_each(dates), pd.DataFrame({"a": dates}), connect("postgresql")
    postgres.store(X, {"a": kind})
    postgres.run(f"SET DateStyle = '{style}'")
    try:
        query = f"SELECT prediction FROM ({export_sql(model, dialect=dialect)}) AS q"
        assert [found for (found,) in postgres.run(query)[1]] == model.predict(X).tolist()
    finally:
        postgres.run("RESET DateStyle")
