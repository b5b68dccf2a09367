"""Data as people write it gives the result of clean data, or a message with a line that works."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from nbc45 import C45Classifier
from nbc45.data import read_table
from nbc45.datasets import load_iris
from tests.data.intake import NAN, printed, read, read_column, recode


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["83.70%", "13.5 %", "0"], ["83.7", "13.5", "0"]),
        (["$84,835.00", "($45)", "-$3", "$-4.5", "7"], ["84835", "-45", "-3", "-4.5", "7"]),
        (["999", "1,000", "12,345"], ["999", "1000", "12345"]),
        (["1,5", "2,25", "3"], ["1.5", "2.25", "3"]),
        (["1.234,5 €", "1.234 €", "12 €"], ["1234.5", "1234", "12"]),
        (["0,125", "1,250"], ["0.125", "1.25"]),
        (["1 234", "1'234", "1,23,456"], ["1234", "1234", "123456"]),
        (["￥１２．５", "¥1,300", "?"], ["12.5", "1300", "?"]),
        (["6/16/14", "6/1/14", "1/2/55"], ["2014-06-16", "2014-06-01", "1955-01-02"]),
        (["28/06/14", "01/07/14"], ["2014-06-28", "2014-07-01"]),
        (["14/06/28", "14/07/01"], ["2014-06-28", "2014-07-01"]),
        (["31.01.2024", "1.2.2024 8:05"], ["2024-01-31", "2024-02-01 08:05:00"]),
        (["1/13/24 12:30 AM", "1/3/24 9:00 pm"], ["2024-01-13 00:30:00", "2024-01-03 21:00:00"]),
        (
            ["Jan 5, 2024", "Tue, 5th March 2024", "06MAR24"],
            ["2024-01-05", "2024-03-05", "2024-03-06"],
        ),
        (["2024年1月5日", "2024/1/6"], ["2024-01-05", "2024-01-06"]),
        (["2002-01", "2003-12"], ["2002-01-01", "2003-12-01"]),
        (["Dec-2011", "Jan-85"], ["2011-12-01", "1985-01-01"]),
        (["20:24", "8:05 AM", "09:30:15"], ["20:24", "08:05", "09:30:15"]),
    ],
)
def test_formatted_text_is_read(values, expected):
    column, encoded = read_column(values)
    assert printed(column, encoded) == expected
    typed = [column.code(text) for text in expected if text != "?"]
    assert_array_equal(typed, encoded[~np.isnan(encoded)])


@pytest.mark.parametrize(
    "values",
    [["1.2.10", "1.3.11"], ["10-12", "11-12"], ["(1)", "(2)"], ["1:2", "1:3"], ["May", "June"]],
)
def test_codes_stay_categories(values):
    assert read_column(values)[0].categories == tuple(sorted(values))


def test_later_rows_are_read_in_the_order_that_the_training_rows_settled():
    days = ["2014-02-01", "2014-01-02"]
    assert_array_equal(recode(["25/06/2014"], ["01/02/2014", days[1]]), recode(days, days))
    assert_array_equal(recode(["$1,200"], ["$3", 4, "5,000.5", None]), [3, 4, 5000.5, NAN])
    with pytest.raises(ValueError, match="'c' holds dates, but was given '06/25/2014'"):
        recode(["25/06/2014"], ["06/25/2014"])
    with pytest.raises(ValueError, match="'c' holds numbers, but was given '€3'"):
        recode(["$1,200"], ["€3"])


@given(
    st.lists(st.dates(dt.date(1950, 1, 1), dt.date(2049, 12, 31)), max_size=8),
    st.sampled_from(["%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y", "%Y/%m/%d", "%d-%b-%Y", "%B %d, %y"]),
)
def test_any_dates_in_one_pattern_come_back(days, pattern):
    days = [*days, dt.date(1999, 12, 25)]
    assert printed(*read_column([day.strftime(pattern) for day in days])) == list(map(str, days))


def test_one_message_names_every_doubtful_column_and_its_lines_work():
    X = pd.DataFrame(
        {
            "age": [*map(str, range(12)), "unknown"],
            "it's due": [f"0{1 + k % 9}/02/2024" for k in range(12)] + ["never"],
            "rate": ["5%"] * 6 + ["6%"] * 6 + ["7"],
            7: ["2024-01-01T00:00Z"] * 12 + ["2024-01-02"],
        }
    )
    with pytest.raises(ValueError, match=r"(?s)'age'.*it's due.*'rate'.*'7'") as caught:
        read(X)
    names = {"X": X, "pd": pd}
    *lines, _ = (line.strip() for line in str(caught.value).splitlines() if line.startswith(" "))
    exec("\n".join(lines), names)
    kinds = [column.kind for column in read(X, na_values=names["na_values"]).schema.columns]
    assert kinds == ["numeric", "datetime", "numeric", "datetime"]


@pytest.mark.parametrize(
    ("values", "categories"),
    [
        (["Yes", "Yes", "YES", " yes", "No", "No", "no"], ("No", "Yes")),
        (["New York", "new  york", "Zürich", "Zürich", "ZÜRICH"], ("New York", "Zürich")),
        (["M", "M", "m", "F", "F", "f"], ("F", "M")),
    ],
)
def test_spellings_of_one_category_are_merged(values, categories):
    column, encoded = read_column(values)
    assert column.categories == categories
    assert not np.isnan(encoded).any()


def test_later_rows_match_in_any_case_unless_that_could_mean_two_categories():
    assert_array_equal(recode(["No", "Yes"], ["yes", "NO ", "perhaps"]), [1, 0, NAN])
    with pytest.warns(UserWarning, match="case"):
        assert_array_equal(recode(["AA", "Aa"], ["Aa", "aa"]), [1, NAN])


@pytest.mark.parametrize("spoil", [lambda s: s + " ", str.upper, lambda s: " " + s.title()])
def test_spoilt_labels_give_the_clean_model(spoil):
    iris = load_iris()
    X, y = iris.drop(columns="species"), iris["species"].astype(str)
    spoilt = y.where(y.index % 3 > 0, y.map(spoil))
    clean, model = C45Classifier().fit(X, y), C45Classifier().fit(X, spoilt)
    assert_array_equal(model.predict(X), clean.predict(X))
    assert clean.score(X, spoilt) == clean.score(X, y)


def test_labels_keep_a_spelling_that_all_rows_share_and_declared_ones_stay_apart():
    X = np.zeros((2, 1))
    assert read_table(X, [" no", " yes"]).classes.labels.tolist() == [" no", " yes"]
    with pytest.warns(UserWarning, match="kept apart"):
        assert len(read_table(X, pd.Categorical(["Yes", "yes"])).classes.labels) == 2


@pytest.mark.parametrize(
    ("fitted", "given"),
    [
        (["No", "Yes"], [True, False]),
        (["No", "Yes"], [1]),
        (["red", "green"], ["0", "1", None]),
        (["red", "green"], np.array([0.0, 1.0])),
        ([False, True], ["Yes"]),
        (pd.Categorical([1, 2]), ["low", "high"]),
    ],
)
def test_values_of_another_sort_are_refused_by_name(fitted, given):
    with pytest.raises(ValueError, match=r"Column 'c' held .* at fit, but was given"):
        recode(fitted, given)


def test_new_categories_are_still_gaps():
    assert np.isnan(recode(["red", "green"], ["blue", "pink"])).all()
    assert np.isnan(recode(pd.Categorical([1, 2]), [3, 4])).all()


def test_whole_prices_are_not_classes_but_numbered_classes_are():
    prices = np.random.default_rng(0).integers(500, 1500, 5000) * 100
    X = np.zeros((5000, 1))
    for y in (prices, prices.astype(float)):
        with pytest.raises(ValueError, match=r"y is continuous.*pd.qcut.*pd.Categorical"):
            read_table(X, y)
    for y in (pd.Categorical(prices), prices // 100):
        assert len(read_table(X, y).classes.labels) == len(set(prices))


def test_a_typed_date_may_have_any_marks_if_its_year_is_first():
    column, encoded = read_column(["2024-09-01"])
    assert column.code("2024/9/1") == column.code("2024年9月1日") == encoded[0]
