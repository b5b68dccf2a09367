"""Awkward but ordinary input, from `fit` to `predict`."""

import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from nbc45 import C45Classifier, export_rules

CLEAN = pd.DataFrame(
    {
        "age": [21, 22, 23, 51, 52, 53] * 4,
        "job": ["clerk"] * 12 + ["smith"] * 12,
        "member": [True, False] * 12,
    }
)
Y = np.where((CLEAN["age"] > 30) & (CLEAN["job"] == "smith"), "yes", "no")
GAPPED = CLEAN.astype(object).mask(np.eye(24, 3, dtype=bool))
LOW_HIGH = ["low"] * 4 + ["high"] * 4


def fit(X=CLEAN, y=Y, **options):
    return C45Classifier(**options).fit(X, y)


def polars(frame):
    return pytest.importorskip("polars").DataFrame(frame.to_dict("list"))


def arrow(frame):
    pytest.importorskip("pyarrow")
    return frame.convert_dtypes(dtype_backend="pyarrow")


FORMS = {
    "objects": lambda X: X.astype(object),
    "strings": lambda X: X.astype({"job": "string"}),
    "categories": lambda X: X.astype({"job": "category", "member": "category"}),
    "nullable": lambda X: X.convert_dtypes(),
    "arrow": arrow,
    "polars": lambda X: polars(X.where(X.notna(), None)),
    "object array": lambda X: X.to_numpy(object),
    "string array": lambda X: X.where(X.notna(), "?").to_numpy(str),
    "list of rows": lambda X: X.to_numpy(object).tolist(),
    "reversed index": lambda X: X.set_axis(X.index[::-1]),
    "repeated index": lambda X: X.set_axis([0] * len(X)),
    "None": lambda X: X.where(X.notna(), None),
    "NA": lambda X: X.where(X.notna(), pd.NA),
    "NaT": lambda X: X.where(X.notna(), pd.NaT),
    "empty text": lambda X: X.where(X.notna(), ""),
    "csv with ? and spaces": lambda X: pd.read_csv(
        io.StringIO(X.to_csv(index=False, na_rep="?").replace(",", " , "))
    ),
    "an empty column": lambda X: X.assign(empty=None),
    "a column of NaN": lambda X: X.assign(empty=np.nan),
    "constant columns": lambda X: X.assign(one=1, same="same"),
}


@pytest.mark.parametrize("rows", [CLEAN, GAPPED], ids=["complete", "with gaps"])
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_model_of_the_clean_frame(form, rows):
    expected, model = fit(rows), fit(form(rows), pd.Series(Y))
    assert list(model.feature_types_.values())[:3] == ["numeric", "nominal", "nominal"]
    assert model.get_n_leaves() == expected.get_n_leaves() == 3
    assert_array_equal(model.predict_proba(form(rows)), expected.predict_proba(rows))


def test_na_values_are_gaps():
    marked = GAPPED.where(GAPPED.notna(), pd.DataFrame([[-1, "n/a", "n/a"]] * 24, columns=[*CLEAN]))
    model = fit(marked, na_values=[-1, "n/a"])
    assert_array_equal(model.predict_proba(marked), fit(GAPPED).predict_proba(GAPPED))


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([*map(str, range(12)), "unknown"], "'unknown'.*na_values"),
        (["01/02/2024", "03/02/2024"], "'01/02/2024'.*to_datetime"),
        (["Aa", "aa"], "'Aa', 'aa'.*replace"),
    ],
)
def test_ambiguous_text_gets_a_message_until_the_column_is_named(values, message):
    X, y = pd.DataFrame({"c": values * 4}), ["first", *["other"] * (len(values) - 1)] * 4
    with pytest.raises(
        (ValueError, UserWarning), match=f"(?s)'c'.*{message}.*categorical_features"
    ):
        fit(X, y)
    assert fit(X, y, categorical_features=["c"], pruning=None).score(X, y) == 1


@pytest.mark.parametrize(
    ("values", "kind", "rule"),
    [
        (pd.date_range("2024-01-01", periods=8), "datetime", "c <= 2024-01-04"),
        ([f"2024-01-0{day}" for day in range(1, 9)], "datetime", "c <= 2024-01-04"),
        (pd.to_timedelta(range(8), "h"), "timedelta", "c <= 0 days 03:00:00"),
        (pd.Categorical([*"SSMMLLXX"], [*"SMLX"], ordered=True), "ordinal", "c <= M"),
        ([float(f"{k}e-9") for k in range(8)], "numeric", "c <= 3e-09"),
        (1_700_000_000 + np.arange(8), "numeric", "c <= 1700000003"),
        (2**60 + np.arange(8), "numeric", f"c <= {2**60 + 3}"),
        ([1, 2, 3, 4] + [np.inf] * 4, "numeric", "c <= 4"),
        ([-np.inf] * 4 + [1, 2, 3, 4], "numeric", "c <= -inf"),
        ([-np.inf] * 4 + [np.inf] * 4, "numeric", "c <= -inf"),
        (np.float32(np.arange(8) / 10), "numeric", "c <= 0.30000002"),
    ],
)
def test_ordered_values_split_at_a_threshold_that_prints_exactly(values, kind, rule):
    X = pd.DataFrame({"c": values})
    model = fit(X, LOW_HIGH)
    assert model.feature_types_ == {"c": kind}
    assert export_rules(model)["rule"].iloc[0] == rule
    assert model.predict(X).tolist() == LOW_HIGH


@pytest.mark.parametrize("unit", [1e-300, 1e-9, 1e9, 1e300])
def test_the_tree_does_not_depend_on_the_unit(unit):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 3))
    y = X.sum(axis=1) + rng.normal(size=300) > 0
    assert_array_equal(fit(X * unit, y).apply(X * unit), fit(X, y).apply(X))


def test_categories_match_by_value_and_not_by_code():
    model = fit(CLEAN.astype({"job": "category"}))
    recoded = CLEAN.astype({"job": pd.CategoricalDtype(["smith", "cook", "clerk"])})
    assert_array_equal(model.predict(recoded), Y)


def test_an_unseen_category_is_a_gap():
    unseen, missing = (fit().predict_proba(CLEAN.assign(job=job)) for job in ("cook", None))
    assert_array_equal(unseen, missing)
    assert unseen[3].tolist() == [0.5, 0.5]


@pytest.mark.parametrize(
    ("columns", "named"),
    [
        (["job", "age", "member"], "job"),
        (["age", "member"], "job"),
        (["age", "job", "member", "extra"], "extra"),
        (["age", "job", "member", "age"], "age"),
    ],
    ids=["reordered", "absent", "extra", "duplicate"],
)
def test_other_columns_are_refused_by_name(columns, named):
    with pytest.raises(ValueError, match=named):
        fit().predict(CLEAN.assign(extra=1)[columns])


@pytest.mark.parametrize("labels", [(False, True), (-3, 70), ("否", "是"), ("01", "1")])
@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
def test_labels_keep_their_type(labels, container):
    y = [labels[label == "yes"] for label in Y.tolist()]
    predicted = fit(y=container(y)).predict(CLEAN).tolist()
    assert predicted == y
    assert type(predicted[0]) is type(y[0])


@pytest.mark.parametrize("n_rows", [1, 3])
def test_one_class_and_one_row(n_rows):
    model = fit(CLEAN[:n_rows], Y[:n_rows])
    assert model.predict(CLEAN).tolist() == ["no"] * 24
    assert model.predict_proba(CLEAN[:1]).tolist() == [[1.0]]


@pytest.mark.parametrize(
    ("y", "weights", "message"),
    [
        ([None, *Y[1:]], None, "missing labels"),
        (np.linspace(0, 1, 24), None, "continuous"),
        (Y, [-1] + [1] * 23, "not negative"),
    ],
)
def test_bad_labels_and_weights_are_refused(y, weights, message):
    with pytest.raises(ValueError, match=message):
        C45Classifier().fit(CLEAN, y, weights)
