"""What the Export menu offers, and the files that it gives."""

import csv
import io
import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from nbc45 import C45Classifier, explore, load


@pytest.fixture
def asking(connect):
    """Asks about a model of one column, whose upper half is of another class."""

    def opened(column, model=None, label="坏"):
        rows = pd.DataFrame({column: np.arange(100)}), np.repeat([label, "好"], 50)
        front = connect(explore((model or C45Classifier()).fit(*rows), *rows, train=rows))
        return rows, lambda name, /, **arguments: front.ask(name, **arguments)["result"]

    return opened


@pytest.mark.parametrize("of", ["tree", "rules"])
def test_a_pipeline_that_transforms_is_offered_no_program(asking, of):
    _, ask = asking("x", make_pipeline(StandardScaler(), C45Classifier()))
    offer = ask("export_offer", of=of)
    assert (offer["dialects"], offer["python"]) == ([], False)
    assert not [name for name, _ in offer["files"] if name.endswith(".json")]


@pytest.mark.parametrize("of", ["tree", "rules"])
def test_an_output_gives_way_to_a_column_of_its_name(asking, of):
    (X, y), ask = asking("Prediction")
    query = ask("program", of=of, language="sql", outputs=["prediction"], table="main.loans")
    with closing(sqlite3.connect(":memory:")) as database:
        X.to_sql("loans", database)
        assert pd.read_sql(query, database)["tree_prediction"].tolist() == y.tolist()


@pytest.mark.parametrize("name", ["rules.csv", "simplified.csv"])
def test_a_spreadsheet_finds_no_formula_in_the_rules(asking, name):
    _, ask = asking("=1+1", label="@坏")
    text = ask("export", name=name)
    assert text.startswith("\ufeff")
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert "'@坏" in cells
    assert any(cell.startswith("'=1+1") for cell in cells)
    assert not any(cell.startswith(("=", "@")) for cell in cells)


def test_the_simplified_rules_load_as_a_model(asking, tmp_path):
    (X, y), ask = asking("x")
    (path := tmp_path / "rules.json").write_text(ask("export", name="simplified.json"), "utf-8")
    model = load(path)
    assert len(model.rules_) == 2
    assert model.score(X, y) == 1
