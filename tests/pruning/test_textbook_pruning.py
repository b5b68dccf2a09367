"""Pre-pruning and post-pruning of the melons in Zhou Zhihua's *Machine Learning*, section 4.3."""

import pytest

from nbc45 import C45Classifier
from nbc45.datasets import load_watermelon
from nbc45.learning.pruning import pre_pruning, reduced_error
from nbc45.scoring.metrics import metric_for
from tests.tables import table

MELONS = load_watermelon()
HELD = MELONS["编号"].isin([4, 5, 8, 9, 11, 12, 13])
COLUMNS = [
    "脐部",
    "色泽",
    "根蒂",
    "敲声",
    "纹理",
    "触感",
]  # the book breaks the root's tie for 脐部
TRAINING, VALIDATION = ((MELONS.loc[own, COLUMNS], MELONS["好瓜"][own]) for own in (~HELD, HELD))
TEXTBOOK = {"criterion": "gain", "variant": "textbook", "min_cases": 1}


@pytest.fixture(scope="module")
def case():
    tree = C45Classifier(**TEXTBOOK, pruning=None).fit(*TRAINING).tree_
    X, y = tree.schema.encode(VALIDATION[0]), tree.classes.encode(VALIDATION[1])
    return tree, X, y, metric_for("accuracy", tree.classes)


def told(tree, decisions):
    """Each decision's column, rows right of 7 before and after, and verdict."""
    return [
        (tree.schema.names[tree.feature[node]], round(7 * before), round(7 * after), is_pruned)
        for node, before, after, is_pruned in decisions
    ]


def test_pre_pruning_splits_only_the_root(case):
    assert told(case[0], pre_pruning.decisions(*case)) == [
        ("脐部", 3, 5, False),
        ("色泽", 5, 4, True),
        ("根蒂", 5, 5, True),
    ]
    model = C45Classifier(**TEXTBOOK, pruning="pre_pruning")
    model.fit(*TRAINING, X_val=VALIDATION[0], y_val=VALIDATION[1])
    assert (model.get_n_leaves(), model.score(*VALIDATION)) == (3, pytest.approx(5 / 7))


def test_post_pruning_keeps_a_subtree_on_a_tie(case):
    assert told(case[0], reduced_error.decisions(*case, ties="keep")) == [
        ("纹理", 3, 4, True),
        ("色泽", 4, 4, False),
        ("根蒂", 4, 4, False),
        ("色泽", 4, 5, True),
        ("脐部", 5, 3, False),
    ]
    pruned = [reduced_error.prune(*case, ties=ties) for ties in ("keep", "prune")]
    assert [len(tree.leaves) for tree in (case[0], *pruned)] == [11, 7, 3]
    with pytest.raises(ValueError, match="ties cannot be 'kept'; did you mean 'keep'"):
        reduced_error.prune(*case, ties="kept")


def test_pre_pruning_sets_a_third_aside_and_knows_its_training_rows():
    X, y = table(0, 300)
    model = C45Classifier(pruning="pre_pruning").fit(X, y)
    assert model.tree_.weight[0] == model.training(X, y).weight == pytest.approx(200, abs=2)
    assert 1 < model.get_n_leaves() < C45Classifier(pruning=None).fit(X, y).get_n_leaves() / 2
