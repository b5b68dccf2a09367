from unicodedata import east_asian_width

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError

from nbc45 import C45Classifier, export_text
from nbc45.datasets import load_iris
from tests.export import models

STYLES = ["indented", "if_else", "box"]


def test_the_indented_style_is_that_of_j48():
    assert export_text(models.weather()).splitlines() == [
        "outlook = sunny",
        "|   humidity = high: no (3.0)",
        "|   humidity = normal: yes (2.0)",
        "outlook = overcast: yes (4.0)",
        "outlook = rainy",
        "|   windy = false: yes (3.0)",
        "|   windy = true: no (2.0)",
        "",
        "Number of leaves: 5",
        "Size of the tree: 8",
    ]


def test_if_else():
    model = models.fit(load_iris(), C45Classifier(max_depth=2))
    assert export_text(model, "if_else").splitlines() == [
        "if petal_width <= 0.6:",
        "    predict setosa (50.0)",
        "else:  # petal_width > 0.6",
        "    if petal_width <= 1.7:",
        "        predict versicolor (54.0/5.0)",
        "    else:  # petal_width > 1.7",
        "        predict virginica (46.0/1.0)",
    ]


def test_the_box_carries_the_figures_of_the_textbook():
    root = export_text(models.weather(), "box").splitlines()[3]
    assert root.replace("│", "").split() == ["all", "rows", "14", "5", "0.940", "1.577", "0.156"]


def borders(line, wide):
    """Where the last seven upright rules stand; the tree's own stems come before them."""
    ends = np.cumsum([wide if east_asian_width(c) in "WF" else 1 for c in line]).round(6)
    return tuple(end for end, c in zip(ends, line, strict=True) if c in "│┬┼┴┐┤┘")[-7:]


@pytest.mark.parametrize("model", [models.weather("zh"), models.awkward()[0]])
def test_the_box_lines_up_with_any_names(model):
    lines = export_text(model, "box").splitlines()
    assert len(lines) == len(model.nodes()) + 4
    for wide in (2, 5 / 3):  # a Chinese character in letters, in a terminal and in a browser
        assert len({borders(line, wide) for line in lines}) == 1


@pytest.mark.parametrize("style", STYLES)
def test_awkward_text_stays_on_its_line(style):
    text = export_text(models.awkward()[0], style)
    for name in models.AWKWARD:
        assert name.replace("\n", "\\n") + " = " in text


@pytest.mark.parametrize("style", STYLES)
def test_edits_show(style):
    text = export_text(models.edited_weather(), style)
    assert "humidity" not in text
    assert text.count("[relabelled]") == 1


@pytest.mark.parametrize(
    ("style", "words"), [("indented", ": a (3.0/1.0)"), ("if_else", "predict a"), ("box", "│ a ")]
)
def test_a_lone_leaf(style, words):
    assert words in export_text(C45Classifier().fit(np.zeros((3, 1)), [*"aab"]), style)


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="did you mean 'if_else'"):
        export_text(models.weather(), "if/else")
    with pytest.raises(NotFittedError):
        export_text(C45Classifier())
    with pytest.raises(TypeError, match="not DataFrame"):
        export_text(pd.DataFrame())
