import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import load_iris

from nbc45 import datasets
from nbc45.data import read_table


def encoded(frame):
    return read_table(frame.iloc[:, :-1], frame.iloc[:, -1])


@pytest.mark.parametrize(
    ("load", "features", "target", "counts"),
    [
        (datasets.load_weather, 4, "play", {"yes": 9, "no": 5}),
        (datasets.load_iris, 4, "species", {"setosa": 50, "versicolor": 50, "virginica": 50}),
        (datasets.load_german_credit, 20, "risk", {"good": 700, "bad": 300}),
        (datasets.load_hypothyroid, 25, "diagnosis", {"negative": 3012, "hypothyroid": 151}),
        (datasets.load_votes, 16, "party", {"democrat": 267, "republican": 168}),
    ],
)
def test_each_table_has_its_class_last_and_is_read_without_doubt(load, features, target, counts):
    frame = load()
    assert frame.columns[-1] == target
    assert frame[target].value_counts().to_dict() == counts
    assert all(name.isidentifier() for name in frame.columns)
    assert encoded(frame).X.shape == (sum(counts.values()), features)


def test_the_chinese_weather_table_has_the_same_rows():
    english, chinese = datasets.load_weather(), datasets.load_weather("zh")
    assert chinese.iloc[0].to_dict() == {
        "天气": "晴",
        "温度": "高",
        "湿度": "高",
        "风力": "弱",
        "是否打网球": "否",
    }
    assert_array_equal(encoded(chinese).X, encoded(english).X)
    assert_array_equal(encoded(chinese).y, encoded(english).y)


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="choose from 'en', 'zh'"):
        datasets.load_weather("fr")


def test_iris_is_scikit_learns_copy():
    assert_array_equal(encoded(datasets.load_iris()).X, load_iris().data)


def test_counts_are_integers_and_gaps_are_missing():
    assert datasets.load_german_credit()["amount"].dtype == "int64"
    assert datasets.load_hypothyroid()[["age", "sex", "TSH"]].isna().any().all()
