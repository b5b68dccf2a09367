"""The report and the CSV: what they hold, and what they must not."""

import csv
import re
from html import unescape

import pytest

from nbc45 import C45Classifier, explore
from nbc45.datasets import load_german_credit
from tests.editing.cases import gappy
from tests.segments.loans import loans, opened, parts, shaped

MARKUP = "<b onclick='x'>A & B</b>"


def report_of(ex, folder, **options):
    ex.save_report(folder / "report.html", **options)
    return (folder / "report.html").read_text("utf-8")


def test_the_report_has_every_part_and_needs_no_network(tmp_path):
    ex, (X, y, month) = shaped(), loans(1)
    html = report_of(ex, tmp_path, stability=ex.stability(X, y, month))
    titles = ["Scores", "Rows used", "Tree", "Segments", "Curves", "Over time", "Edits"]
    assert re.findall("<h2>(.*?)</h2>", html) == titles
    for line in ex.segments().itertuples():
        assert line.rule in unescape(html)
        assert f"<td>{line.val_rows}</td><td>{line.val_share:.1%}</td>" in html
    assert f"{ex.curves().validation.auc:.1%}" in html
    assert html.count("<li>") == len(ex.edits)
    assert "Watch these" in html
    assert html.count("information value") == 1
    assert not re.search(r"<script|<link|<img|src=|@import", html)


def test_nothing_depends_on_the_test_rows_until_they_are_revealed(tmp_path):
    one, other = (shaped(test=loans(seed, 500)[:2]) for seed in (1, 2))
    assert report_of(one, tmp_path) == report_of(other, tmp_path)
    assert one.segments().equals(shaped().segments())
    score = one.reveal_test()
    assert re.search(f">test</td><td[^>]*>{score:.1%}", report_of(one, tmp_path))


def test_a_change_of_auc_is_not_told_in_rows_fixed(tmp_path):
    ex = explore(shaped().model, *parts()[1], scoring="roc_auc")
    ex.prune(0)
    html = report_of(ex, tmp_path)
    assert "The change in the score is beyond noise" in html
    assert "fixed 0 rows" not in html


def test_the_prunes_that_a_method_chose_are_listed(tmp_path):
    X = load_german_credit()
    y = X.pop("risk")
    ex = explore(C45Classifier().fit(X[:700], y[:700]), X[700:], y[700:])
    ex.auto_prune("reduced_error")
    edit = unescape(re.search("<li><code>(.*)</code>", report_of(ex, tmp_path))[1])
    assert re.fullmatch(r"prune\(.+\)  # Chosen by auto_prune\('reduced_error'\)", edit)


def test_the_report_holds_no_rows(tmp_path):
    ex = shaped()
    X, y = parts()[1]
    X = X.assign(customer="Zhang Wei").rename(index="loan-{}".format)
    html = report_of(explore(ex.model, X, y), tmp_path)
    assert not re.search("Zhang Wei|loan-", html)


def test_names_and_notes_stay_text(tmp_path):
    ex, (X, y, month) = shaped(), loans(1)
    for node in (0, ex.segments().index[0]):
        ex.name(node, MARKUP, note=MARKUP)
    table = ex.stability(X, y, month.replace("2024-01", MARKUP))
    for html in (report_of(ex, tmp_path, title=MARKUP, stability=table), table._repr_html_()):
        assert "<b onclick" not in html
        assert MARKUP in unescape(html)


def test_a_stale_table_is_refused(tmp_path):
    ex = shaped()
    table = ex.stability(loans(1)[0])
    ex.undo()
    with pytest.raises(ValueError, match="has changed"):
        report_of(ex, tmp_path, stability=table)


def test_a_lone_leaf_and_a_tree_with_no_event_have_reports(tmp_path):
    leaf = opened()
    leaf.resize(1)
    assert "1 segment " in report_of(leaf, tmp_path)
    assert "No class has been chosen as the event" in report_of(gappy().editor(), tmp_path)


def test_the_csv_keeps_chinese_and_holds_no_formula(tmp_path):
    ex, names = shaped(), ["=1+1", "年轻租客", "@a", '-5, "or so"', "plain"]
    for leaf, name in zip(ex.segments().index, names, strict=True):
        ex.name(leaf, name)
    ex.save_segments(path := tmp_path / "segments.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert b"\r\r" not in path.read_bytes()
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.DictReader(file))
    expected = ["'=1+1", "年轻租客", "'@a", '\'-5, "or so"', "plain"]
    assert [line["name"] for line in lines] == expected
    assert [float(line["val_rate"]) for line in lines] == ex.segments()["val_rate"].tolist()
