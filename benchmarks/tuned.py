"""Test accuracy and size of C45ClassifierCV against J48's, over the public sets in a folder.

A set that is tested on its own training rows is left out.
"""

import gzip
import json
import sys
import warnings
from pathlib import Path

import pandas as pd
from workloads import public, public_names

from nbc45 import C45Classifier, C45ClassifierCV


def j48_figures(folder, name):
    results = json.loads(gzip.decompress((Path(folder) / name / "j48.json.gz").read_bytes()))
    default = results["configs"]["default"]
    nodes = [default["tree"]]
    for node in nodes:
        nodes.extend(node.get("children", []))
    leaves = [node for node in nodes if "children" not in node and sum(node["weights"]) > 1e-6]
    return default["test_accuracy"], len(leaves)


def has_test_rows(folder, name):
    return not public(folder, name)[0].equals(public(folder, name, "test")[0])


def figures(folder, name):
    train, test = public(folder, name), public(folder, name, "test")
    tuned = C45ClassifierCV().fit(*train)
    accuracy, leaves = j48_figures(folder, name)
    return {
        "J48": accuracy,
        "default": C45Classifier().fit(*train).score(*test),
        "tuned": tuned.score(*test),
        "leaves / J48's": len(tuned.nodes().query("is_leaf and weight > 1e-6")) / leaves,
        **tuned.best_params_,
    }


if __name__ == "__main__":
    warnings.filterwarnings("ignore", module="nbc45|__main__")
    names = [name for name in public_names(sys.argv[1]) if has_test_rows(sys.argv[1], name)]
    table = pd.DataFrame.from_dict({name: figures(sys.argv[1], name) for name in names}, "index")
    print(table.round(4).to_string())
    print("Mean accuracy:", table[["J48", "default", "tuned"]].mean().round(4).to_dict())
    lead = table["tuned"] - table["J48"]
    print(f"Lead over J48 on {len(lead)} sets: {lead.mean():.4f}, standard error {lead.sem():.4f}")
    print("Median leaves, as a share of J48's non-empty ones:", table["leaves / J48's"].median())
