"""What the explorer's suggested size does to test accuracy and to the number of leaves.

Usage: python benchmarks/suggestion.py DATA_FOLDER

A quarter of each set's training rows is held out for validation, in several seeded ways. A default
tree is fitted on the rest, and is scored on the set's test rows before and after each way to prune.
"""

import sys
import warnings

import numpy as np
import pandas as pd
from timing import report
from workloads import public, public_names

from nbc45 import C45Classifier, TreeExplorer, explore
from nbc45.data.dealing import stratified_split

SEEDS = range(900, 910)  # the rule's constants were chosen on splits with lower seeds
FEWEST_ROWS = 50  # as for %c45, which does not split a smaller table


def best_size(editor):
    sizes = editor.sizes()
    editor.resize(sizes.leaves[np.argmax(sizes.validation)])


WAYS = {
    "as fitted": TreeExplorer.reset,
    "suggested size": TreeExplorer.resize,
    "best validation size": best_size,
    "reduced-error": TreeExplorer.auto_prune,
}


def trials(folder, name):
    (X, y), test = public(folder, name), public(folder, name, "test")
    for seed in SEEDS if len(y) >= FEWEST_ROWS else ():
        train, held, _ = stratified_split(y.cat.codes.to_numpy(), 0.25, 0.0, seed)
        model = C45Classifier().fit(X.iloc[train], y.iloc[train])
        editor = explore(model, X.iloc[held], y.iloc[held], test=test)
        for way, prune in WAYS.items():
            editor.reset()
            prune(editor)
            yield (
                name,
                way,
                100 * editor.score,
                100 * editor.reveal_test(),
                len(editor.model.tree_.leaves),
            )


def main(folder):
    warnings.simplefilter("ignore", UserWarning)  # of identifiers and of classes too rare to learn
    results = [trial for name in public_names(folder) for trial in trials(folder, name)]
    frame = pd.DataFrame(results, columns=["set", "way", "validation", "test", "leaves"])
    means = frame.pivot_table(index="set", columns="way")
    test, leaves = means["test"], means["leaves"]
    by_set = {
        "test %, as fitted": test["as fitted"].map("{:.1f}".format),
        "test %, suggested": test["suggested size"].map("{:.1f}".format),
        "leaves, as fitted": leaves["as fitted"],
        "leaves, suggested": leaves["suggested size"],
    }
    report(f"Each set, over {len(SEEDS)} splits", pd.DataFrame(by_set).to_dict("index"))

    change = test.sub(test["as fitted"], axis=0)
    summary = {
        way: {
            "mean validation %": f"{means['validation'][way].mean():.2f}",
            "mean test %": f"{test[way].mean():.2f}",
            "median change in test points": f"{change[way].median():+.2f}",
            "sets that lose over a point": str((change[way] < -1).sum()),
            "median share of leaves": (leaves[way] / leaves["as fitted"]).median(),
        }
        for way in WAYS
    }
    report(f"Over {len(means)} sets", summary)


if __name__ == "__main__":
    main(sys.argv[1])
