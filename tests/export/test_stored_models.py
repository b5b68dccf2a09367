"""Files and pickles: those of earlier releases open, and new ones hold no more than they need."""

import copy
import gzip
import json
import pickle
import pickletools
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone

import nbc45
from nbc45 import C45Classifier
from nbc45.export import to_json
from tests.export.saved.make import rows

X, Y = rows()
KEPT = {
    f"{file.name.removesuffix('.json.gz')}-{name}": kept
    for file in sorted(Path(__file__).with_name("saved").glob("models_*"))
    for name, kept in json.loads(gzip.decompress(file.read_bytes())).items()
}


def from_text(text, folder):
    (folder / "model.json").write_text(text, encoding="utf-8")
    return nbc45.load(folder / "model.json")


@pytest.mark.parametrize("kept", KEPT.values(), ids=KEPT)
def test_what_a_release_stored_gives_the_same_answers(kept, tmp_path):
    unpickled = pickle.loads(bytes.fromhex(kept["pickle"]))
    opened = [unpickled, pickle.loads(pickle.dumps(unpickled))]
    opened += [from_text(kept["file"], tmp_path)] if "file" in kept else []
    for model in opened:
        assert_allclose(model.predict_proba(X[900:940]), kept["answers"], atol=1e-12)
        assert nbc45.export_text(model) == nbc45.export_text(unpickled)
    assert clone(unpickled).fit(X[:300], Y[:300]).score(X[:300], Y[:300]) > 0.5
    if "later" in kept:
        unpickled.partial_fit(X[300:500], Y[300:500])
        assert_allclose(unpickled.predict_proba(X[900:940]), kept["later"], atol=1e-12)


def test_a_file_of_version_1_keeps_its_splitter_and_generator(tmp_path):
    assert from_text(KEPT["models_1-tuned"]["file"], tmp_path).cv.n_splits == 2
    kept = KEPT["models_1-c45"]
    drawn = pickle.loads(bytes.fromhex(kept["pickle"])).random_state.rand()
    assert from_text(kept["file"], tmp_path).random_state.rand() == drawn


def test_a_pickle_names_one_module_of_the_package():
    stored = pickle.dumps(C45Classifier().partial_fit(X, Y))
    texts = {text for _, text, _ in pickletools.genops(stored) if isinstance(text, str)}
    assert {text for text in texts if text.startswith("nbc45")} == {"nbc45.estimators.pickling"}


def with_secrets(n=400):
    """`flag` decides in the first half, and only `team` and `grade` tell the rest."""
    at = np.arange(n)
    frame = pd.DataFrame(
        {
            "flag": at % 2,
            "email": [f"secret{k}@example.org" if k % 40 == 0 else None for k in at],
            "team": np.array(["secret red", "secret blue"])[at // 2 % 2],
            "grade": pd.Categorical.from_codes(at // 4 % 2, ["secret z", "secret a"], ordered=True),
            "salary": 987654.25,
        }
    )
    return frame, np.where(at < n / 2, at % 2, 2 + at // 2 % 4)


@pytest.fixture(params=["file", "pickle", "pickle after partial_fit"])
def stored(request, tmp_path):
    """What is stored of a model that tests only `flag`, and the model read back from that."""
    frame, y = with_secrets()
    model = getattr(C45Classifier(), request.param.partition(" after ")[2] or "fit")
    model = model(frame[:200], y[:200])
    assert set(model.nodes()["feature"].dropna()) == {"flag"}
    if request.param == "file":
        return to_json(model).encode(), from_text(to_json(model), tmp_path)
    return pickle.dumps(model), pickle.loads(pickle.dumps(model))


def test_no_value_of_an_untested_column_is_stored(stored):
    assert b"secret" not in stored[0]
    assert np.float64(987654.25).tobytes() not in stored[0]


def test_a_stored_model_can_be_split_on_an_untested_column(stored):
    frame, y = (part[:200] for part in with_secrets())
    ex = nbc45.explore(stored[1], frame, y, train=(frame, y))
    ex.split(1, "team")
    ex.split(2, "grade")
    conditions = set(ex.model.nodes()["condition"])
    assert conditions >= {"team = secret blue", "team = secret red", "grade <= secret z"}


def test_a_stored_model_learns_from_an_untested_column(stored):
    frame, y = (part[200:] for part in with_secrets())
    model = stored[1].partial_fit(pd.concat([frame] * 3), np.tile(y, 3))
    assert model.score(frame, y) == 1


def test_a_copy_keeps_everything():
    model = C45Classifier().partial_fit(*(part[:200] for part in with_secrets()))
    for twin in (copy.copy(model), copy.deepcopy(model)):
        assert twin.tree_.schema == model.tree_.schema
        assert twin._batches.batches[0].X.equals(model._batches.batches[0].X)
