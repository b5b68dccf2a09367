import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from nbc45.data import read_arff, read_c45

NAMES = r"""| a comment
Play,
   Don't  Play.   | the classes

id: ignore.
size: continuous. town: discrete 2.
mark:
  a\,b, 1.5, \?, café
"""
DATA = r"""1, 2.5, St\. Ives, a\,b, Play.|first
2, ?, ?, \?, Don't Play
3, .5, Rye,
   1.5, Play. 4, 7, Rye, café, ?
"""


@pytest.fixture
def parse(tmp_path):
    def parse(names=NAMES, data=DATA, save=str.encode, **options):
        (tmp_path / "t.names").write_bytes(save(names))
        (tmp_path / "t.data").write_bytes(save(data))
        return read_c45(tmp_path / "t.names", tmp_path / "t.data", **options)

    return parse


def test_declarations_escapes_comments_and_gaps(parse):
    expected = {
        "size": [2.5, None, 0.5, 7],
        "town": pd.Categorical(["St. Ives", None, "Rye", "Rye"], ["St. Ives", "Rye"]),
        "mark": pd.Categorical(["a,b", "?", "1.5", "café"], ["a,b", "1.5", "?", "café"]),
        "class": pd.Categorical(["Play", "Don't Play", "Play", None], ["Play", "Don't Play"]),
    }
    assert_frame_equal(parse(), pd.DataFrame(expected))


@pytest.mark.parametrize(
    "options",
    [
        {"save": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")},
        {"save": lambda text: text.replace("\n", "\n \n").encode()},
        {"data": ",,,,\n" + DATA.replace("Don't Play", "Don't Play,\n, , , ,")},
        {"save": lambda text: text.encode("cp1252"), "encoding": "cp1252"},
    ],
    ids=["crlf and bom", "blank lines", "spare commas", "cp1252"],
)
def test_other_ways_to_save_give_the_same_frame(parse, options):
    assert_frame_equal(parse(**options), parse())


def test_a_target_in_the_manner_of_c50_is_refused(parse):
    with pytest.raises(ValueError, match="'risk' as its target"):
        parse(names="risk.\nage: continuous.\nrisk: a, b.\n", data="1, a\n")


def test_a_column_named_class_is_kept(parse):
    frame = parse("y, n.\nclass: 1st, 2nd.", "2nd, y")
    assert frame.to_dict("list") == {"class": ["2nd"], "class_": ["y"]}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"data": "\n1, 2, Rye, Play"}, "t.data, line 2: expected 5 values.*found 4"),
        ({"data": DATA + "5, x, Rye, 1.5, Play"}, "line 5: 'x' in column 'size' is not a number"),
        ({"data": "1, 2, Rye, 1.5, play"}, "line 1: 'play'.*did you mean 'Play'"),
        ({"data": DATA + "5, 1, Ely, 1.5, Play"}, "line 5: 'Ely'.*more than the 2 values"),
        ({"names": "y, n.\nsize continuous."}, "t.names, line 2: expected 'name: kind'"),
        ({"names": "y, n.\nsize: continous."}, "line 2: .*did you mean 'continuous'"),
        ({"names": "y, n.\na: x, y.\na: x, y."}, "line 3: .*declared twice"),
        ({"names": "a: continuous.\nb: continuous."}, "line 1: expected the list of classes"),
        ({"names": ""}, "must list the classes"),
    ],
)
def test_a_bad_line_is_named_by_number(parse, files, message):
    with pytest.raises(ValueError, match=message):
        parse(**files)


@pytest.mark.parametrize(
    ("stem", "rows", "features"),
    [
        ("golf", {"data": 14}, 4),
        ("crx", {"data": 490, "test": 200}, 15),
        ("hypo", {"data": 2514, "test": 1258}, 29),
        ("labor-neg", {"data": 40, "test": 17}, 16),
        ("vote", {"data": 300, "test": 135}, 16),
        ("adult", {"data": 32561, "test": 16281}, 14),
    ],
)
def test_published_files_are_read_whole(reference, stem, rows, features):
    folder = reference / "c45-format"
    for suffix, count in rows.items():
        frame = read_c45(folder / f"{stem}.names", folder / f"{stem}.{suffix}")
        assert frame.shape == (count, features + 1)
        assert frame["class"].notna().all()


def test_adult_is_the_same_in_both_formats(reference):
    c45 = read_c45(reference / "c45-format/adult.names", reference / "c45-format/adult.test")
    arff = read_arff(reference / "adult/test.arff.gz")
    assert_frame_equal(c45.astype(object), arff.astype(object))
