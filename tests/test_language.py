"""Every sentence has its Chinese, and what is stored does not depend on the language."""

import re

import pytest

import nbc45
from nbc45.datasets import load_votes, load_watermelon
from tests import translations

FIELD = re.compile(r"\{[^{}]*\}")
CHINESE = re.compile(r"[\u4e00-\u9fff]")


def first(forms):
    return forms if isinstance(forms, str) else forms[0]


def last(forms):
    return forms if isinstance(forms, str) else forms[-1]


def test_every_sentence_is_translated_with_its_fields():
    said = {sentence for sentence, _ in translations.sentences()}
    stored = {entry.id: last(entry.string) for entry in translations.stored() if entry.id}
    assert set(map(first, stored)) == set(map(first, said)), "Run: python -m tests.translations"
    for sentence, chinese in stored.items():
        assert chinese, sentence
        assert set(FIELD.findall(chinese)) == set(FIELD.findall(last(sentence))), sentence


def opened(language, **options):
    votes = load_votes()
    X, y = votes.drop(columns="party"), votes["party"]
    model = nbc45.SmallTreeClassifier(4).fit(X[:300], y[:300])
    train = X[:300], y[:300]
    return nbc45.explore(model, X[300:], y[300:], train=train, language=language, **options)


@pytest.mark.parametrize(
    "shown",
    [
        lambda ex: ex,
        lambda ex: ex.explain(0),
        lambda ex: ex.trace(300),
        lambda ex: ex.steps(),
        lambda ex: ex.curves(),
        lambda ex: ex.stability(load_votes().drop(columns="party")),
    ],
)
def test_results_are_shown_in_their_explorers_language(shown):
    for language in ("en", "zh"):
        result = shown(opened(language))
        text = result._repr_html_() if hasattr(result, "_repr_html_") else repr(result)
        assert bool(CHINESE.search(text)) == (language == "zh")


def test_the_score_is_named_in_the_language_of_its_sentence():
    assert "验证集精度" in repr(opened("zh").rules())


def test_the_working_uses_the_terms_of_the_courses():
    working = repr(opened("zh-CN").explain(0))
    assert all(term in working for term in ("信息熵", "条件熵", "信息增益", "固有值", "增益率"))


@pytest.mark.parametrize("save", ["save_html", "save_report"])
def test_pages_are_in_the_explorers_language(save, tmp_path):
    getattr(opened("zh"), save)(tmp_path / "page.html")
    assert re.search('<html lang="zh">.*<title>决策树', (tmp_path / "page.html").read_text(), re.S)


def test_the_report_and_its_picture_leave_no_english(tmp_path):
    X = load_watermelon().drop(columns="编号")
    y = X.pop("好瓜")
    ex = nbc45.explore(nbc45.C45Classifier().fit(X, y), X, y, train=(X, y), language="zh")
    ex.save_report(tmp_path / "page.html", stability=ex.stability(X, y))
    page = (tmp_path / "page.html").read_text("utf-8")
    text = re.sub(r"<style>.*?</style>|<.*?>|&\w+;|树 \w{8}", " ", page, flags=re.S)
    assert not re.findall("[a-z]{2,}", text)


def test_edits_and_models_are_the_same_in_each_language(tmp_path):
    stored = []
    for language in ("en", "zh"):
        ex = opened(language)
        deepest = ex.nodes().query("not is_leaf")["depth"].idxmax()
        ex.prune(ex.path(deepest))
        ex.name(deepest, "a name")
        nbc45.save(ex.model, tmp_path / "model.json")
        stored.append((ex.edits, (tmp_path / "model.json").read_bytes()))
    assert stored[0] == stored[1]


def test_another_language_is_refused():
    with pytest.raises(ValueError, match="'en' or 'zh', not 'fr'"):
        opened("fr")
