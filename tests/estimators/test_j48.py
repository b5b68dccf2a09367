"""Parity with Weka's J48 on 30 public data sets, in six configurations."""

import numpy as np
import pytest

from nbc45 import C45Classifier
from nbc45.tree import Kind
from tests.reference import SETS, j48, rows

CONFIGS = {
    "default": {},
    "unpruned": {"pruning": None},
    "no_raising": {"subtree_raising": False},
    "c10_m5": {"confidence": 0.1, "min_cases": 5},
    "binary": {"nominal_splits": "binary"},
    "weighted": {},
}
KINDS = {"numeric": Kind.THRESHOLD, "multiway": Kind.MULTIWAY, "binary": Kind.EQUALS}


def assert_same_tree(tree, root, classes):
    in_use = [classes.index(str(label)) for label in tree.classes.labels]
    stack = [(0, root)]
    while stack:
        node, expected = stack.pop()
        assert tree.counts[node] == pytest.approx(np.take(expected["weights"], in_use), 1e-9, 1e-9)
        assert classes[in_use[tree.label[node]]] == expected["class"]
        assert len(tree.children(node)) == len(expected.get("children", []))
        if "children" in expected:
            split = tree.split(node)
            column = tree.schema.columns[split.feature]
            assert (column.name, split.kind) == (expected["feature"], KINDS[expected["split"]])
            if split.kind != Kind.MULTIWAY:
                assert column.value(split.threshold) == expected.get(
                    "threshold", expected.get("value")
                )
            stack.extend(zip(tree.children(node), expected["children"], strict=True))


@pytest.mark.parametrize("config", CONFIGS)
@pytest.mark.parametrize("name", SETS)
def test_same_tree_probabilities_and_predictions(reference, name, config):
    results = j48(reference, name)
    classes, expected = results["classes"], results["configs"][config]
    nominal = [feature["name"] for feature in results["features"] if feature["type"] == "nominal"]
    model = C45Classifier(categorical_features=nominal, **CONFIGS[config])
    model.fit(*rows(reference, name, "train"), expected["sample_weight"])

    assert_same_tree(model.tree_, expected["tree"], classes)
    assert (model.get_n_leaves(), len(model.nodes())) == (expected["n_leaves"], expected["size"])
    X, _ = rows(reference, name, "test")
    assert list(model.predict(X)) == [classes[k] for k in expected["test_predicted"]]
    proba = np.array(expected["test_proba"])[:, [classes.index(label) for label in model.classes_]]
    np.testing.assert_allclose(model.predict_proba(X[:2000]), proba, rtol=0, atol=1e-6)


def test_adult_with_no_options(reference):
    model = C45Classifier().fit(*rows(reference, "adult", "train"))
    assert model.get_n_leaves() == 564
    assert round(model.score(*rows(reference, "adult", "test")), 4) == 0.8585


def test_identifiers_are_left_out_of_cylinder_bands(reference):
    with pytest.warns(UserWarning, match="identifier"):
        model = C45Classifier().fit(*rows(reference, "cylinder-bands", "train"))
    assert model.score(*rows(reference, "cylinder-bands", "test")) > 0.68
