"""SVG and DOT. What `dot` draws is read back from its own SVG."""

import math
import xml.etree.ElementTree as ET
from itertools import combinations

import graphviz
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbc45 import export_graphviz, export_svg
from nbc45.datasets import load_german_credit, load_weather
from nbc45.tree.picture import picture
from nbc45.tree.picture.cards import cards_of
from nbc45.tree.picture.folding import unfold
from tests.export import models

SVG = "{http://www.w3.org/2000/svg}"


def drawn_by_dot(model):
    return export_graphviz(model).pipe("svg", encoding="utf-8")


def texts(svg):
    return [element.text for element in ET.fromstring(svg).iter(f"{SVG}text")]


def n_boxes(svg):
    return len(ET.fromstring(svg).findall(f".//{SVG}title"))


@pytest.fixture(params=[export_svg, drawn_by_dot])
def draw(request):
    return request.param


def test_graphviz_nodes_are_filled_and_rounded_and_carry_the_figures():
    graph = export_graphviz(models.weather())
    assert isinstance(graph, graphviz.Source)
    assert 'style="filled,rounded"' in graph.source
    root = texts(drawn_by_dot(models.weather()))[:5]
    assert root == ["outlook", "14 rows", "entropy = 0.940", "IV = 1.577", "gain ratio = 0.156"]


def test_svg_needs_no_program_and_shows_in_a_notebook(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    figure = export_svg(models.weather("zh"), tmp_path / "tree.svg")
    assert {"天气", "晴", "否", "H 0.94 · IV 1.58 · GR 0.16"} <= set(texts(figure))
    assert n_boxes(figure) == 8
    assert figure._repr_svg_() == figure == (tmp_path / "tree.svg").read_text(encoding="utf-8")


def test_awkward_text_stays_text(draw):
    shown = texts(draw(models.awkward()[0]))
    for name in models.AWKWARD:
        assert shown.count(name.replace("\n", "\\n")) >= 3  # as a column, a value and a class


def test_a_very_long_name_can_be_drawn(draw):
    frame = load_weather().rename(columns={"outlook": "长\\" * 10_000})
    shown = texts(draw(models.fit(frame)))
    assert any(text.startswith("长\\长\\") for text in shown)


def test_edits_show(draw):
    shown = texts(draw(models.edited_weather()))
    assert "humidity" not in shown
    assert shown.count("relabelled") == 1


@pytest.mark.parametrize("max_nodes", [1, 2, 7, 30])
def test_a_large_tree_is_folded_to_the_boxes_allowed(max_nodes):
    figure = export_svg(models.fit(load_german_credit()), max_nodes=max_nodes)
    assert max(max_nodes - 1, 1) <= n_boxes(figure) <= max_nodes
    assert any("leaves folded" in text for text in texts(figure))


def test_a_deep_tree_is_folded_to_the_width_allowed():
    assert 700 < int(ET.fromstring(picture(models.deep()[0].tree_, 40, 950)).get("width")) <= 950


def test_no_room_is_refused():
    with pytest.raises(ValueError, match="max_nodes must be at least 1"):
        export_svg(models.weather(), max_nodes=0)


@settings(max_examples=30)
@given(seed=st.integers(0, 10_000), room=st.sampled_from([5, 20, math.inf]))
def test_boxes_never_overlap_and_hold_every_row(seed, room):
    tree = models.random_model(seed).tree_
    cards = cards_of(tree, unfold(tree, room))
    for a, b in combinations(cards, 2):
        is_beside = a.x + a.width <= b.x or b.x + b.width <= a.x
        assert is_beside or abs(a.y - b.y) >= (a.height + b.height) / 2
    assert sum(card.counts.sum() for card in cards if not card.children) == tree.weight[0]
