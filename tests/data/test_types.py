"""Each column's type, its gaps, and the messages about ambiguous text."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from tests.data.intake import NAN, frame, printed, read, read_column

NUMBERS = [str(n) for n in range(30)]


@pytest.mark.parametrize(
    "gap", [None, NAN, pd.NA, pd.NaT, np.datetime64("NaT", "s"), "?", " ? ", "", " "]
)
@pytest.mark.parametrize(
    ("value", "kind"),
    [
        (1.5, "numeric"),
        ("1.5", "numeric"),
        ("a", "nominal"),
        (True, "nominal"),
        ("2024-01-31", "datetime"),
        (pd.Timedelta("1h"), "timedelta"),
    ],
)
def test_all_gaps_are_one_thing(gap, value, kind):
    column, encoded = read_column([value, gap, value])
    assert column.kind == kind
    assert np.isnan(encoded).tolist() == [False, True, False]


@pytest.mark.parametrize("mark", [-999, "-999", [-999.0], ["n/a", " -999 "], np.array([-999])])
@pytest.mark.parametrize(
    "values",
    [
        np.array([1, -999]),
        np.array([1, -999], "f4"),
        pd.array([1, -999]),
        ["1", "-999.0"],
        ["a", -999],
        pd.Categorical([1, -999]),
    ],
)
def test_a_number_and_its_text_mark_the_same_gap(mark, values):
    assert np.isnan(read_column(values, na_values=mark)[1]).tolist() == [False, True]


@pytest.mark.parametrize("convert", [list, pd.to_datetime, lambda v: list(pd.to_datetime(v))])
def test_a_date_can_mark_a_gap(convert):
    read = read_column(convert(["2024-01-31", "1900-01-01"]), na_values=["1900-01-01"])
    assert printed(*read) == ["2024-01-31", "?"]


def test_without_marks_a_question_mark_is_a_category():
    assert read_column(["?", "NA", None], na_values=None)[0].categories == ("?", "NA")


def test_marks_by_column_are_refused():
    with pytest.raises(ValueError, match="applies to every column"):
        read_column([1], na_values={"c": [1]})


def test_numbers_held_as_text_are_numbers():
    column, encoded = read_column(["10", " 9 ", "?", "1e-3", "-.5", "+2.", "7", "-inf", 4])
    assert column.kind == "numeric"
    assert_array_equal(encoded, [10, 9, NAN, 0.001, -0.5, 2, 7, -np.inf, 4])


def test_digits_with_leading_zeros_may_be_codes():
    with pytest.warns(UserWarning, match="'c'.*leading zeros.*'007'.*categorical_features"):
        assert read_column(["007", "7", "0.5", "0"])[1].tolist() == [7, 7, 0.5, 0]
    assert read_column(["007", "7"], categorical_features="c")[0].categories == ("007", "7")


def test_only_python_reads_underscores_in_numbers():
    assert read_column(["1_0", "2_0"])[0].categories == ("1_0", "2_0")


@pytest.mark.parametrize("copied", [str, lambda text: "".join(list(text))], ids=["shared", "own"])
def test_a_long_object_column_is_read_by_value_whether_or_not_rows_share_objects(copied):
    texts = ["pear", "apple", " pear", "?", "".join(["app", "le"])] * 2000
    column, encoded = read_column([*map(copied, texts), None, NAN, "fig"])
    assert column.categories == ("apple", "fig", "pear")
    assert_array_equal(encoded, [2, 0, 2, NAN, 0] * 2000 + [NAN, NAN, 1])


@pytest.mark.parametrize("convert", [list, pd.Categorical])
def test_spaces_around_a_category_do_not_count(convert):
    column, encoded = read_column(convert([" Private", "Private\xa0", "State", " ?"]))
    assert column.categories == ("Private", "State")
    assert_array_equal(encoded, [0, 0, 1, NAN])


def test_categoricals_keep_their_declared_values_and_order():
    column, encoded = read_column(pd.Categorical([3, 1], categories=[3, 2, 1]))
    assert (column.kind, column.categories, encoded.tolist()) == ("nominal", (3, 2, 1), [0, 2])


def test_ordered_categoricals_print_as_their_levels():
    column, encoded = read_column(pd.cut([9, 1, 5], [0, 3, 6, 9]))
    assert (column.kind, encoded.tolist()) == ("ordinal", [2, 0, 1])
    assert printed(column, [0, 1.5]) == ["(0, 3]", "(3, 6]"]


def test_truth_values_are_two_categories_even_if_one_is_unused():
    column, encoded = read_column(np.array([True, True]))
    assert (column.categories, printed(column, encoded)) == ((False, True), ["True", "True"])


def test_a_code_that_was_read_as_number_and_as_text_is_one_category():
    column, encoded = read_column([1, "1", "a", "b", "c", 2.0])
    assert column.categories == (2, "1", "a", "b", "c")
    assert encoded.tolist() == [1, 1, 2, 3, 4, 0]


@pytest.mark.parametrize(
    "values",
    [
        [None, "?"],
        np.full(2, NAN),
        pd.array([None, None], "Int64"),
        pd.to_datetime([None, None]),
        pd.Categorical([None, None]),
    ],
)
def test_an_all_missing_column_is_all_gaps(values):
    assert np.isnan(read_column(values)[1]).all()


@pytest.mark.parametrize("choice", [["b"], "b", [1], 1, [-1], [False, True], np.array([1])])
def test_categorical_features_takes_names_positions_or_a_mask(choice):
    table = read(pd.DataFrame({"a": [1.0, 2, 3], "b": [30, NAN, 4]}), categorical_features=choice)
    assert [column.kind for column in table.schema.columns] == ["numeric", "nominal"]
    assert printed(table.schema.columns[1], [0, 1]) == ["4", "30"]


@pytest.mark.parametrize(
    ("choice", "message"),
    [(["zipp"], "did you mean 'zip'"), ([2], "positions go up to 1"), ([True], "mask of 1")],
)
def test_an_unknown_categorical_feature_is_refused(choice, message):
    with pytest.raises(ValueError, match=f"categorical_features.*{message}"):
        read(pd.DataFrame({"age": [1], "zip": [2]}), categorical_features=choice)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([*NUMBERS, "n/a", "unknown"], "numbers, but also 'n/a', 'unknown'.*na_values"),
        ([*range(30), "-"], "numbers, but also '-'"),
        ([*map(str, range(5000)), "#DIV/0!"], "numbers, but also '#DIV/0!'"),
        (["1.234 €", "2.500 €"], "decimal point or group thousands"),
        (["12%", "0.5", "13%"], "percentages, but also '0.5'"),
        (["1/2/24 10:30", "1/3/24 9:00 PM"], "order of day, month and year"),
        (["10/11/12", "11/12/10"], "order of day, month and year"),
        (["13/01/2024", "01/13/2024", "14/01/2024"], "'01/13/2024', which need correcting"),
        (["2024-01-01", "2024-01-02", "3/1/2024"], "order of day.*'3/1/2024'"),
        (["2024-01-01", "2024-01-02", "never"], "dates, but also 'never'.*na_values"),
        (["2024-01-01", "2024-02-30"], "'2024-02-30'"),
        (["2024-01-01T00:00Z", "2024-01-02"], "with a time zone and dates without"),
    ],
)
def test_ambiguous_text_is_refused_until_it_is_named(values, message):
    with pytest.raises(ValueError, match=f"(?s)Column 'c'.*{message}.*categorical_features"):
        read_column(values)
    assert len(read_column(values, categorical_features=["c"])[0].categories) == len(values)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["2", "4", "more"], "numbers, but also 'more', so it is read as categories"),
        ([*NUMBERS[:12], *"ABCDEF"], "numbers, but also 'A'"),
        ([f"{n}.5 kg" for n in range(12)], r"with a unit.*'0.5 kg'.*removesuffix\('kg'\)"),
        ([f"{n}岁" for n in range(12)], "with a unit"),
        (["AA", "Aa", "aa"], "differ only in case.*'AA', 'Aa', 'aa'"),
        (["AaBb", "aabb", "AABb"], "differ only in case"),
        (["A", "a", "B"], "differ only in case"),
        (["mW", "MW"], "differ only in case"),
        (["<=50K", "<=50K.", ">50K"], "small marks.*'<=50K', '<=50K.'"),
        (["a", "\ufeffa"], "small marks"),
        (pd.Categorical(["Yes", "no", "yes"]), "differ only in case.*replace"),
        (["caf\xe9", "cafe\u0301"], "differ only in case"),
    ],
)
def test_doubtful_categories_are_used_with_a_warning_until_named(values, message):
    with pytest.warns(UserWarning, match=f"Column 'c'.*{message}.*categorical_features") as caught:
        column, _ = read_column(values)
    assert "nbc45" not in caught[0].filename.split("/")[-3:]
    assert column == read_column(values, categorical_features=["c"])[0]
    assert len(column.categories) == len(values)


@pytest.mark.parametrize(
    "values",
    [
        ["10-19", "20-29"],
        ["1.2.3", "1.10.0"],
        ["<100", "100<=X<500", ">=500"],
        ["3 days", "5 days"],
        ["2019-20", "2020-21"],
        ["1st", "2nd", "May", "March"],
        ["1_000", "0x1f"],
    ],
)
def test_plain_categories_raise_no_doubt(values):
    assert read_column(values)[0].categories == tuple(sorted(values))


def test_listing_the_stray_word_makes_the_column_numeric():
    assert read_column([*NUMBERS, "n/a"], na_values=["n/a"])[0].kind == "numeric"


def names(distinct, rows):
    return [f"id{row % distinct}" for row in range(rows)]


@pytest.mark.parametrize(
    ("values", "weight", "ignored"),
    [
        (names(19, 19), 1, False),
        (names(20, 20), 1, True),
        (names(30, 100), 1, True),
        (names(29, 100), 1, False),
        (names(30, 100), 2, False),
        (names(30, 100), 0.01, True),
        (names(29, 100), 0.01, False),
        (pd.Categorical(names(30, 30)), 1, True),
        (pd.Categorical(names(19, 30), categories=names(30, 30)), 1, False),
        (pd.Categorical(names(30, 30), ordered=True), 1, False),
        (np.arange(30), 1, False),
    ],
)
def test_the_identifier_rule(values, weight, ignored):
    column, encoded = read_column(values, sample_weight=np.full(len(values), weight))
    assert column.ignored == ignored == np.isnan(encoded).all()


def test_an_identifier_leaves_no_values_in_the_schema_unless_it_is_named():
    assert read_column(names(30, 30))[0].categories == ()
    assert len(read_column(names(30, 30), categorical_features=["c"])[0].categories) == 30


def test_too_many_categories_are_refused():
    with pytest.raises(ValueError, match="'c' has 100,001 categories; the limit is 100,000"):
        read(frame(np.arange(100_001)), categorical_features=["c"])
