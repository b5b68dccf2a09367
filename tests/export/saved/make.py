"""Write this folder's models and their answers. Run it once for each format, with that release."""

import gzip
import json
import pickle
import sys
from pathlib import Path

import numpy as np
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import nbc45
from nbc45.datasets import load_german_credit


def rows():
    frame = load_german_credit().iloc[:, [0, 1, 2, 3, 4, 5, 12, -1]]
    X = frame.iloc[:, :-1].mask(np.random.default_rng(0).random((1000, 7)) < 0.05)
    return X, frame.iloc[:, -1].astype(object)


def models(X, y):
    seeded = {"random_state": np.random.RandomState(1), "pruning": "reduced_error"}
    keep = FunctionTransformer(feature_names_out="one-to-one")
    estimators = {
        "c45": nbc45.C45Classifier(class_weight={"bad": 2}, **seeded),
        "id3": nbc45.ID3Classifier(max_depth=2),
        "cart": nbc45.CARTClassifier(max_depth=3),
        "tuned": nbc45.C45ClassifierCV(cv=StratifiedKFold(2), confidence=[0.1, 0.25]),
        "pipeline": make_pipeline(keep, nbc45.C45Classifier(missing="informative", max_depth=3)),
    }
    fitted = {name: each.fit(X[:300], y[:300]) for name, each in estimators.items()}
    fitted["batches"] = nbc45.C45Classifier(max_depth=3).partial_fit(X[:200], y[:200])
    fitted["extended"] = nbc45.C45Classifier(max_depth=2).fit(X[:200], y[:200])
    fitted["extended"].partial_fit(X[200:300], y[200:300])
    return fitted


if __name__ == "__main__":
    X, y = rows()
    kept = {}
    for name, model in models(X, y).items():
        kept[name] = {"answers": model.predict_proba(X[900:940]).tolist()}
        kept[name]["pickle"] = pickle.dumps(model).hex()
        if name != "pipeline":
            kept[name]["file"] = nbc45.export.to_json(model)
        if name in ("batches", "extended"):
            model = pickle.loads(pickle.dumps(model)).partial_fit(X[300:500], y[300:500])
            kept[name]["later"] = model.predict_proba(X[900:940]).tolist()
    target = Path(__file__).with_name(f"models_{sys.argv[1]}.json.gz")
    target.write_bytes(gzip.compress(json.dumps(kept).encode(), mtime=0))
