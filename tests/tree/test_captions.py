"""Captions and makers follow their nodes through edits."""

import pytest

from nbc45 import C45Classifier
from nbc45.datasets import load_weather
from nbc45.tree import Caption


@pytest.fixture
def tree():
    df = load_weather()
    return C45Classifier().fit(df.drop(columns="play"), df["play"]).tree_


def test_a_caption_outlives_pruning_grafting_and_renumbering(tree):
    first, last = tree.inner[1:]
    named = tree.named(last, "Wet", "ask Ops").named(tree.children(last)[0], "Gone")
    edited = named.pruned([first, last]).grafted(last, tree.named(2, "Inner")).compact()
    inner = edited.children(last)[1]
    assert edited.captions == {last: Caption("Wet", "ask Ops"), inner: Caption("Inner")}
    assert edited.named(last, "").caption(last) == Caption()


def test_each_test_keeps_its_maker(tree):
    first = tree.inner[1]
    by_hand = tree.credited("library").credited("hand", [0, first])
    edited = by_hand.grafted(first, tree.credited("search", [0])).compact()
    makers = [edited.made_by(node) for node in edited.inner]
    assert makers == ["hand", "search", "learner", "learner", "library"]
