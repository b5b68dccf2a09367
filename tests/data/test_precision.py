"""Encoding keeps order, and a printed threshold gives the model's answer."""

import datetime as dt
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from tests.data.intake import frame, printed, read, read_column, recode


def thresholds(encoded):
    """The training values and the midpoints between them."""
    values = np.unique(encoded)
    return [*values, *(values[:-1] / 2 + values[1:] / 2)]


def assert_prints_exactly(fitted, new, parse):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=".*cannot be told from a close neighbour")
        table = read(frame(fitted))
    column = table.schema.columns[0]
    for values in (fitted, new):
        encoded = table.schema.encode(frame(values))[:, 0]
        for threshold in thresholds(table.X[:, 0]):
            text = column.text(threshold)
            sides = [value <= parse(text) for value in frame(values)["c"].tolist()]
            assert (encoded <= threshold).tolist() == sides
            assert (encoded <= column.code(text)).tolist() == sides


def number(text):
    return int(text) if text.lstrip("-").isdigit() else float(text)


@given(st.lists(st.floats(allow_nan=False, min_value=-1e308), min_size=1, max_size=8))
def test_floats_print_exactly(values):
    assert_prints_exactly(np.array(values), np.nextafter(values, 0), number)


@given(st.lists(st.integers(-(2**63) + 1, 2**63 - 2), min_size=1, max_size=8), st.booleans())
def test_integers_print_exactly(values, boxed):
    nearby = [value + step for value in values for step in (-1, 1)]
    convert = list if boxed else np.array
    assert_prints_exactly(convert(values), convert(nearby), number)


@given(
    st.lists(st.integers(-(2**62), 2**62), min_size=1, max_size=6),
    st.sampled_from(["s", "ms", "us", "ns"]),
    st.sampled_from([None, "Asia/Tokyo"]),
)
def test_dates_print_exactly_in_any_unit(ticks, unit, zone):
    if zone:  # local mean time, before 1888, has an offset that ISO 8601 cannot print
        ticks = np.abs(ticks)
    fitted = pd.to_datetime(ticks, utc=bool(zone)).as_unit(unit)
    fitted = fitted.tz_convert(zone) if zone else fitted
    nearby = fitted.as_unit("ns") + pd.Timedelta(1, "ns")
    assert_prints_exactly(fitted, nearby, pd.Timestamp)


@given(st.lists(st.integers(-(2**62), 2**62), min_size=1, max_size=6))
def test_durations_print_exactly(ticks):
    fitted = pd.to_timedelta(ticks)
    assert_prints_exactly(fitted, fitted + pd.Timedelta(1, "ns"), pd.Timedelta)


@pytest.mark.parametrize(
    "values",
    [
        np.arange(4) * 1e-9,
        1_700_000_000 + np.arange(4),
        2**53 + np.arange(4),
        np.iinfo("i8").min + np.arange(4),
        np.uint64(2**64 - 4) + np.arange(4, dtype="u8"),
        np.array([-1, 2**62, 2**62 + 1, 2**62 + 2]),
        pd.array(2**60 + np.arange(4), "Int64"),
        [10**30 + k for k in range(4)],
        [str(2**60 + k) for k in range(4)],
        np.array([-np.inf, -1e308, 1e308, np.inf]),
        pd.Timestamp("2024-01-01") + pd.to_timedelta(np.arange(4), "ns"),
        np.array(["0001-01-01", "2024-01-01", "2024-01-02", "9999-12-31"], "M8[D]"),
    ],
)
def test_neighbours_stay_apart_and_in_order(values):
    encoded = read_column(values)[1]
    assert (encoded[:-1] < encoded[1:]).all()


def test_huge_integers_in_an_array_stay_apart():
    table = read(np.array([[2**60, 1], [2**60 + 1, 2]]))
    assert printed(table.schema.columns[0], table.X[:, 0]) == [str(2**60), str(2**60 + 1)]


def test_values_that_must_merge_are_reported():
    with pytest.warns(UserWarning, match="'c' spans more than 2..53 steps, so 1 of its values"):
        read_column(np.array([1, 2, 2**62, 2**62 + 1, 2**62 + 2]))


def test_huge_integers_that_arrive_as_floats_keep_their_place():
    fitted = 2**60 + np.array([0, 256, 512])
    assert_array_equal(recode(fitted, np.append(fitted, np.nan))[:3], read_column(fitted)[1])


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        (np.array([5.0, 0.1, 1e-9, -np.inf]), ["5", "0.1", "1e-09", "-inf"]),
        (["2024-03-01", "2024-03-01T10:30"], ["2024-03-01", "2024-03-01 10:30:00"]),
        (["2024-03-01T10:30+02:00"], ["2024-03-01 08:30:00+00:00"]),
        (pd.period_range("2024-03", periods=1, freq="M"), ["2024-03-01"]),
        (pd.to_timedelta([48, 1], "h"), ["2 days", "0 days 01:00:00"]),
        (["2 days 00:00:01"], ["2 days 00:00:01"]),
    ],
)
def test_values_print_as_people_write_them(values, texts):
    assert printed(*read_column(values)) == texts


def test_a_date_means_the_same_in_every_form():
    fitted = pd.to_datetime(["2024-03-01"])
    forms = [["2024-03-01"], [dt.date(2024, 3, 1)], fitted.as_unit("s"), pd.Categorical(fitted)]
    assert {recode(fitted, form)[0] for form in forms} == {read_column(fitted)[1][0]}


def test_time_zones_are_compared_as_instants_and_never_guessed():
    tokyo = pd.to_datetime(["2024-03-01 09:00"]).tz_localize("Asia/Tokyo")
    column, encoded = read_column(tokyo)
    assert printed(column, encoded) == ["2024-03-01 09:00:00+09:00"]
    assert (
        recode(tokyo, tokyo.tz_convert("UTC"))[0] == encoded[0] == column.code("2024-03-01 09:00")
    )
    with pytest.raises(ValueError, match=r"'c' had the time zone Asia/Tokyo.*tz_localize"):
        recode(tokyo, tokyo.tz_localize(None))


def test_float32_thresholds_are_shortened_and_others_are_not():
    values = np.array([5.1, 0.1, 3], "f4")
    schema = read(pd.DataFrame({"single": values, "double": values.astype(float)})).schema
    given = np.array([*values, values[0], np.nan], dtype=float)
    tidied = schema.tidy(np.array([0, 0, 0, 1, -1]), given)
    assert_array_equal(tidied, [5.1, 0.100000002, 3, 5.099999904632568, np.nan])


@given(st.lists(st.floats(width=32, allow_nan=False, allow_infinity=False), min_size=1, max_size=8))
def test_shortening_moves_no_float32_value_across(values):
    table = read(np.array(values, "f4")[:, None])
    before = np.array(thresholds(table.X))
    after = table.schema.tidy(np.zeros(len(before), int), before)
    with np.errstate(over="ignore"):
        steps = (np.nextafter(before.astype("f4"), np.float32(to)) for to in (-np.inf, np.inf))
        probes = np.concatenate([before.astype("f4"), *steps])[:, None]
    assert_array_equal(probes <= after, probes <= before)
    assert_array_equal(probes <= after.astype("f4"), probes <= before)


@pytest.mark.parametrize(
    ("values", "typed", "code"),
    [
        ([1.5], " 2.5", 2.5),
        (["a", "b"], "b ", 1),
        ([True], "true", 1),
        (pd.Categorical([7, 9]), "9", 1),
    ],
)
def test_typed_values_are_understood(values, typed, code):
    assert read_column(values)[0].code(typed) == code


@pytest.mark.parametrize(
    ("values", "typed", "message"),
    [
        (["sunny", "rainy"], "suny", "did you mean 'sunny'"),
        ([1.5], "2,5", "holds numbers, but was given '2,5'"),
        (["2024-01-01"], "1/2/2024", "holds dates, but was given '1/2/2024'"),
    ],
)
def test_mistyped_values_are_refused(values, typed, message):
    with pytest.raises(ValueError, match=message):
        read_column(values)[0].code(typed)
