import gzip
import io
import json
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from nbc45.data import read_arff

TEXT = r"""% it's a comment
@RELATION 'a table'
@attribute 'the size' REAL % trailing
@attribute note string
@attribute seen date "dd.MM.yyyy 'at' HH:mm"
@attribute class{ z, 'a, b', "5%",
    café, '?'}
@data
1.5, 'it\'s {1}\n', '31.01.2024 at 10:30', 'a, b'
?,?,?,?  % all gaps
-2e3,O'Neil,"01.02.2024 at 00:00","5%"
7	x	?	'?'
"""
HEADER = "@relation r\n@attribute n numeric\n@attribute c {a,b}\n@data\n"


@pytest.fixture
def parse(tmp_path):
    def parse(content, name="table.arff", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_arff(path, **options)

    return parse


@pytest.fixture
def weka_examples():
    if "NBC45_WEKA_EXAMPLES" not in os.environ:
        pytest.skip("set NBC45_WEKA_EXAMPLES to the examples folder of Debian's weka")
    return Path(os.environ["NBC45_WEKA_EXAMPLES"])


def cells(frame):
    return frame.astype(object).where(frame.notna(), None).to_numpy().tolist()


def test_types_quotes_comments_and_gaps(parse):
    frame = parse(TEXT)
    assert frame.columns.tolist() == ["the size", "note", "seen", "class"]
    assert frame["class"].cat.categories.tolist() == ["z", "a, b", "5%", "café", "?"]
    assert cells(frame) == [
        [1.5, "it's {1}\n", pd.Timestamp("2024-01-31 10:30"), "a, b"],
        [None] * 4,
        [-2000, "O'Neil", pd.Timestamp("2024-02-01"), "5%"],
        [7, "x", None, "?"],
    ]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (TEXT.replace("\n", "\r\n"), {}),
        (TEXT.replace("\n", "\r"), {}),
        (TEXT.replace("\n", " \n\n \n"), {}),
        (TEXT.rstrip(), {}),
        (TEXT.replace("\n-2e3", ",,\n,,,\n-2e3").replace("'a, b'\n?", "'a, b',\n?") + ",,,", {}),
        (TEXT.encode("utf-8-sig"), {}),
        (TEXT.encode("cp1252"), {"encoding": "cp1252"}),
        (TEXT.encode("utf-16"), {"encoding": "utf-16"}),
        (gzip.compress(TEXT.encode()), {"name": "table.arff.gz"}),
    ],
    ids=["crlf", "cr", "blank lines", "no end", "commas", "bom", "cp1252", "utf-16", "gzip"],
)
def test_other_ways_to_save_give_the_same_frame(parse, content, options):
    assert_frame_equal(parse(content, **options), parse(TEXT))


def test_sparse_rows_leave_out_zeros_and_first_values(parse):
    sparse = parse(HEADER + "{0 2.5, 1 'b'}\n{}\n{1 ?}, {1}\n3,b\n")
    assert_frame_equal(sparse, parse(HEADER + "2.5,b\n0,a\n0,?\n3,b\n"))


def test_dates_are_iso_by_default_and_keep_a_declared_zone(parse):
    header = "@attribute a date\n@attribute b date \"yyyy-MM-dd'T'HH:mmZ\"\n@data\n"
    assert cells(parse(header + "2024-01-31T10:30:00,2024-01-31T10:30+0200")) == [
        [pd.Timestamp("2024-01-31 10:30"), pd.Timestamp("2024-01-31 08:30Z")]
    ]


def test_huge_integers_stay_exact(parse):
    assert cells(parse(f"{HEADER}{2**60 + 1},a\n?,a")) == [[2**60 + 1, "a"], [None, "a"]]


def test_a_file_may_have_no_rows(parse):
    assert parse(HEADER).shape == (0, 2)


@given(st.lists(st.text("ab ,'\"%{}?\\\n\t晴", max_size=6), min_size=1, max_size=4), st.booleans())
def test_any_quoted_text_comes_back(tmp_path_factory, texts, sparse):
    escapes = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n"})
    quoted = [f"'{text.translate(escapes)}'" for text in texts]
    header = "".join(f"@attribute c{j} string\n" for j in range(len(texts)))
    pairs = ",".join(f"{j} {text}" for j, text in enumerate(quoted))
    row = f"{{{pairs}}}" if sparse else ",".join(quoted)
    path = tmp_path_factory.getbasetemp() / "texts.arff"
    path.write_text(f"{header}@data\n{row} % note", encoding="utf-8")
    assert cells(read_arff(path)) == [texts]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "1,a\n\n1,a,b", "line 7: expected 2 values.*found 3"),
        (HEADER + "1,a\n1,A", "line 6: 'A' in column 'c' is not declared; did you mean 'a'"),
        (HEADER + "1,a\nabc,a", "line 6: 'abc' in column 'n' is not a number"),
        (HEADER + ",a", r"line 5: '' in column 'n' is not a number.*written \?"),
        (HEADER + "1,'a", "line 5: a quote is not closed"),
        (HEADER + "{2 1}", "line 5: the index 2"),
        (HEADER + "{0 1, 0 2}", "line 5: the index 0 is repeated"),
        (HEADER + "{0}", "line 5: expected 'index value'"),
        (HEADER + "{0 1", "line 5: .*no closing"),
        (HEADER + "1,a,{2.5}", "line 5: the row has the weight 2.5.*sample_weight"),
        ("@attribute d date\n@data\n31/1/24", "line 3: '31/1/24' in column 'd' is not a date"),
        ("@attribute d date 'yyyy-ww'", "line 1: 'ww' in a date format"),
        ("@attribute a numerc", "line 1: the type 'numerc'.*did you mean 'numeric'"),
        ("@attribute a relational", "line 1: the type 'relational'.*not supported"),
        ("@attribute a {x,y\n@data", "line 1: the list of values has no closing"),
        ("@attribute a real\n@attribute a real", "line 2: .*declared twice"),
        ("a,b\n1,2", "line 1: expected '@attribute name type', found 'a,b'"),
        ("@attribute a real", "no @data line"),
        ("", "no @data line"),
    ],
)
def test_a_bad_line_is_named_by_number(parse, text, message):
    with pytest.raises(ValueError, match=f"table.arff.*{message}"):
        parse(text)


def test_a_small_file_that_stands_for_a_huge_frame_is_refused(parse):
    header = "".join(f"@attribute c{j} real\n" for j in range(10_000))
    with pytest.raises(ValueError, match="200,010,000 cells; the limit"):
        parse(header + "@data\n" + "{}\n" * 20_001)


def test_the_reference_sets_are_read_as_weka_reads_them(reference):
    results = sorted(reference.glob("*/j48.json.gz"))
    assert len(results) == 30
    for path in results:
        j48 = json.loads(gzip.decompress(path.read_bytes()))
        result = j48["configs"]["default"]
        train, test = (read_arff(path.with_name(f"{part}.arff.gz")) for part in ("train", "test"))
        declared = [
            (name, values.cat.categories.tolist() if values.dtype == "category" else None)
            for name, values in train.iloc[:, :-1].items()
        ]
        assert declared == [(f["name"], f.get("values")) for f in j48["features"]]
        assert train.iloc[:, -1].value_counts(sort=False).tolist() == result["tree"]["weights"]
        accuracy = np.mean(test.iloc[:, -1].cat.codes == result["test_predicted"])
        assert accuracy == pytest.approx(result["test_accuracy"], abs=1e-4)


def test_every_example_of_weka_is_read_whole(weka_examples):
    paths = sorted(weka_examples.glob("*.arff"))
    assert len(paths) > 20
    for path in paths:
        lines = [line.strip().lower() for line in path.read_text(encoding="utf-8").split("\n")]
        rows = [line for line in lines if line and line[0] not in "%@"]
        n_columns = sum(line.startswith("@attribute") for line in lines)
        assert read_arff(path).shape == (len(rows), n_columns), path.name


HEAD = "@relation r\n@attribute a real\n@attribute b real\n@attribute c {p,'q r'}\n@data\n"


@pytest.mark.parametrize(
    "row", ["1,,2,'q r'", ",1,2,'q r'", "1 2,'q r'", "1\t2,,'q r'", "{0 1,,1 2, 2 'q r',}"]
)
def test_any_run_of_commas_and_spaces_parts_two_values(row):
    assert read_arff(io.StringIO(HEAD + row)).iloc[0].tolist() == [1, 2, "q r"]


def test_a_stray_byte_is_harmless_in_a_comment_alone():
    head = b"% caf\xe9\n" + HEAD.encode()
    assert len(read_arff(io.BytesIO(head + b"1,2,p % \xff"))) == 1
    with pytest.raises(ValueError, match="line 7: the text is not utf-8"):
        read_arff(io.BytesIO(head + b"1,2,p\xff"))


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ("dd/MM/yy", "03/04/55", "1955-04-03"),
        ("dd/MM/yy", "03/04/30", "2030-04-03"),
        ("yyyy-MM-dd HH:mm z", "2024-01-02 03:04 UTC", "2024-01-02 03:04Z"),
        ("yyyy-MM-dd HH:mm Z", "2024-01-02 03:04 PST", "2024-01-02 11:04Z"),
        ("yyyy-MM-dd HH:mm z", "2024-01-02 09:04 GMT+08:00", "2024-01-02 01:04Z"),
        ("EEE MMM dd HH:mm:ss zzz yyyy", "Tue Jan 02 03:04:05 CET 2024", "2024-01-02 02:04:05Z"),
    ],
)
def test_dates_follow_javas_patterns(pattern, text, expected):
    file = io.StringIO(f'@relation r\n@attribute d date "{pattern}"\n@data\n"{text}"')
    assert read_arff(file)["d"][0] == pd.Timestamp(expected)
