"""scikit-learn's trees in the explorer."""

import sqlite3

import numpy as np
import pytest
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

from nbc45 import export_python, export_sql
from nbc45.editing.edits.pruning import methods
from nbc45.widget.downloads import DOWNLOADS
from tests.editing.cases import fitted_case, mixed_table, shape_of

SMALL = {"max_depth": 4, "random_state": 0}
MODELS = {
    "gini": (DecisionTreeClassifier(**SMALL), None),
    "entropy": (
        DecisionTreeClassifier(criterion="entropy", class_weight="balanced", **SMALL),
        None,
    ),
    "extra": (ExtraTreeClassifier(**SMALL), None),
    "pipeline": (make_pipeline(StandardScaler(), DecisionTreeClassifier(**SMALL)), None),
    "forest": (RandomForestClassifier(3, **SMALL), 1),
    "bagging": (BaggingClassifier(DecisionTreeClassifier(**SMALL), 3, random_state=0), 2),
}


@pytest.fixture(params=MODELS)
def opened(request):
    """The case, and a function that opens its tree. The rows have gaps."""
    (model, tree), (X, y) = MODELS[request.param], mixed_table(0, 400, 0.1)
    X = X[["size", "count"]].assign(level=X["level"].cat.codes.replace(-1, np.nan))
    case = fitted_case(X, y, model)
    return case, lambda **options: case.editor(tree=tree, **options)


@pytest.mark.filterwarnings("error")
def test_previews_and_sizes_are_what_then_happens(opened):
    case, open_tree = opened
    ex = open_tree()
    tests, sizes = ex.nodes().query("not is_leaf"), ex.sizes()
    assert min(len(tests), len(sizes.leaves)) > 2
    for node, score in tests.score_if_pruned.items():
        assert ex.explain(node).hint is None
        ex.prune(node)
        assert ex.model.score(*case.validation) == pytest.approx(score)
        ex.undo()
    for leaves, score in zip(sizes.leaves, sizes.validation, strict=True):
        ex.resize(leaves)
        assert ex.headline().leaves == leaves
        assert ex.model.score(*case.validation) == pytest.approx(score)
    for method in methods():
        ex.reset()
        ex.auto_prune(method)
        assert ex.model.score(*case.validation) == ex.score


@pytest.mark.filterwarnings("error")
def test_edits_replay_and_export(opened):
    case, open_tree = opened
    ex, (X, _) = open_tree(), case.test
    ex.rebuild(3, 1)
    ex.split(2, "count", [0.5, 1.5], missing="own")
    ex.grow(ex.nodes().query("is_leaf").entropy.idxmax(), levels=1)
    ex.round_threshold(0, 1)
    ex.resize(8)
    assert shape_of_tree(open_tree(edits=ex.edits)) == shape_of_tree(ex)
    assert all(
        download.write(ex._editor) for download in DOWNLOADS.values() if not download.may_fail
    )
    if hasattr(ex.model, "steps"):
        return
    expected, module = ex.model.predict(X).tolist(), {}
    exec(export_python(ex.model), module)
    assert [module["predict"](row) for row in X.to_dict("records")] == expected
    database = sqlite3.connect(":memory:")
    X.to_sql("data", database, index=False)
    assert [row[-1] for row in database.execute(export_sql(ex.model, "data"))] == expected
    database.close()


def shape_of_tree(ex):
    return shape_of(ex.model[-1] if hasattr(ex.model, "steps") else ex.model)
