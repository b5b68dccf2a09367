"""Names and colours in the static picture."""

import xml.etree.ElementTree as ET

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbc45 import C45Classifier
from nbc45.tree.picture import picture
from nbc45.tree.picture.cards import cards_of
from nbc45.tree.picture.folding import unfold
from nbc45.tree.picture.lettering import distinct, width_of
from nbc45.tree.picture.palette import class_colour

PARTS = st.sampled_from(["average_" * 9, "过去十二个月" * 5, "7", " ", "x", "\n"])


def tree_with_names(start):
    kinds = ["甲", "乙", "丙"] * 5
    frame = pd.DataFrame({"kind": [f"{start}{kind}类单位" for kind in kinds]})
    return C45Classifier().fit(frame, [f"{start}{kind}等结果" for kind in kinds]).tree_


@pytest.mark.parametrize(
    "start", ["贷款申请审批" * 4, "贷款申请审批" * 40, "product_category_" * 20]
)
def test_classes_and_branches_that_start_alike_show_how_they_differ(start):
    tree = tree_with_names(start)
    _, *leaves = cards_of(tree, unfold(tree))
    for card, kind in zip(leaves, sorted("甲乙丙"), strict=True):
        assert "".join(card.title).endswith(f"{kind}等结果")
        assert "".join(card.edge).endswith(f"{kind}类单位")
    legend = ET.fromstring(picture(tree)).findall("./{*}g/{*}text")[:3]
    assert [text.text[-4] for text in legend] == sorted("甲乙丙")


@settings(max_examples=50)
@given(st.lists(st.lists(PARTS, max_size=6).map("".join), min_size=1))
def test_no_two_names_read_the_same(names):
    shown = distinct(names, 200).values()
    assert len({" ".join(name.split()) for name in shown}) == len(set(names))
    assert max(map(width_of, shown)) <= 200 + width_of(" #99")


def test_a_leaf_shows_its_name():
    assert "Young renters: a" in picture(tree_with_names("a").named(1, "Young renters", ""))


def luminance(colour):
    channels = np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def test_fourteen_classes_have_colours_that_show_in_both_themes():
    colours = {class_colour(k) for k in range(14)}
    assert len(colours) == 14
    for colour in colours:
        assert (luminance(colour) + 0.05) / (luminance("#212121") + 0.05) >= 3
        assert 1.05 / (luminance(colour) + 0.05) >= 1.8
