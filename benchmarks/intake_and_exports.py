"""Time intake, the readers, each export, save and load, each beside a yardstick in the same run.

python benchmarks/intake_and_exports.py [--data FOLDER]

FOLDER holds adult/train.arff.gz; without it, Adult is left out.
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd
import timing
import workloads
from scipy.io import arff
from sklearn import tree as peer
from sklearn.preprocessing import OrdinalEncoder

import nbc45
from nbc45.data import read_table
from nbc45.datasets import load_german_credit, load_iris


def race(table, job, run, yardstick, run_yardstick):
    ours, theirs = timing.race(run, run_yardstick, patience=0.3)
    return f"{table}: {job}", {"ms": 1000 * ours, "yardstick": yardstick, "ratio": ours / theirs}


def intake(name, X, y):
    nominal = list(X.select_dtypes("category"))
    for dtype in ("category", "str", "object"):
        typed = X.astype(dict.fromkeys(nominal, dtype))
        read, encode = partial(read_table, typed, y), OrdinalEncoder().fit_transform
        encode = partial(encode, typed[nominal])
        yield race(name, f"{dtype} columns", read, "OrdinalEncoder", encode)


def readers(name, X, y, folder):
    frame = X.assign(label=y.astype("category"))
    for column in frame.select_dtypes("category"):  # so that no value needs quoting
        frame[column] = frame[column].cat.rename_categories(
            [f"value{k}" for k in range(len(frame[column].cat.categories))]
        )
    values = {c: ",".join(frame[c].cat.categories) for c in frame.select_dtypes("category")}
    rows = frame.to_csv(header=False, index=False, na_rep="?", float_format="%.6g")
    kinds = (f"{c} {{{values[c]}}}" if c in values else f"{c} numeric" for c in frame)
    header = "".join(f"@attribute {kind}\n" for kind in kinds)
    names = "".join(f"{c}: {values.get(c, 'continuous')}.\n" for c in X)
    files = {
        folder / "table.arff": f"@relation table\n{header}@data\n{rows}",
        folder / "table.names": f"{values['label']}.\n{names}",
        folder / "table.data": rows,
    }
    for path, text in files.items():
        path.write_text(text, encoding="utf-8")
    arff_path, names_path, data_path = files
    read_arff = partial(nbc45.read_arff, arff_path)
    read_c45 = partial(nbc45.read_c45, names_path, data_path)
    read_csv = partial(pd.read_csv, data_path, header=None, na_values="?")
    yield race(name, "read_arff", read_arff, "SciPy's loadarff", partial(arff.loadarff, arff_path))
    yield race(name, "read_arff", read_arff, "read_csv", read_csv)
    yield race(name, "read_c45", read_c45, "read_csv", read_csv)


def exports(name, X, y, folder):
    """The yardsticks are scikit-learn's exports of its own tree with as many leaves."""
    model, path = nbc45.C45Classifier().fit(X, y), folder / "model.json"
    other = peer.DecisionTreeClassifier(max_leaf_nodes=model.get_n_leaves(), random_state=0)
    other.fit(workloads.as_codes(X), y)
    name = f"{name}, {model.get_n_leaves():,} leaves"
    text = "export_text", partial(peer.export_text, other, max_depth=other.get_depth())
    figure = "export_graphviz", partial(peer.export_graphviz, other, filled=True, rounded=True)
    for style in ("indented", "if_else", "box"):
        yield race(name, f"export_text, {style}", partial(nbc45.export_text, model, style), *text)
    for export in (nbc45.export_rules, nbc45.export_python, nbc45.export_sql):
        yield race(name, export.__name__, partial(export, model), *text)
    for export in (nbc45.export_graphviz, nbc45.export_svg):
        yield race(name, export.__name__, partial(export, model), *figure)
    yield race(name, "save", partial(nbc45.save, model, path), *text)
    yield race(name, "load", partial(nbc45.load, path), *text)


def show(title, rows):
    timing.report(f"{title} (a ratio below 1 is faster than the yardstick)", dict(rows))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", help="the folder that holds adult/train.arff.gz")
    data = parser.parse_args().data
    frames = {"iris": load_iris(), "German credit": load_german_credit()}
    tables = {name: (frame.iloc[:, :-1], frame.iloc[:, -1]) for name, frame in frames.items()}
    if data:
        tables["Adult"] = workloads.public(data, "adult")
    tables["100,000 × 30"] = workloads.mixed()
    mixed = {name: table for name, table in tables.items() if name != "iris"}
    mixed["10,000 × 1,200"] = workloads.mixed(10_000, 1_200, gaps=0)

    show("Intake", [row for name, table in mixed.items() for row in intake(name, *table)])
    with tempfile.TemporaryDirectory() as folder:
        for title, jobs in (("Readers", readers), ("Exports", exports)):
            runs = (jobs(name, *table, Path(folder)) for name, table in tables.items())
            show(title, [row for run in runs for row in run])


if __name__ == "__main__":
    main()
