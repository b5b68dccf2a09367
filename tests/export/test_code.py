"""The options and refusals of the Python and SQL exports. `test_agreement` checks their answers."""

import subprocess
import sys

import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from nbc45 import C45Classifier, export_python, export_sql, export_text
from nbc45.data import read_table
from nbc45.datasets import load_iris, load_weather
from nbc45.export import DIALECTS, sql_dialects
from nbc45.tree import Kind, Split
from tests.export import models
from tests.export.engines import python_predict


def halves(values, name="a"):
    return C45Classifier().fit(pd.DataFrame({name: values}), [*"ppqq"])


def test_exported_python_runs_with_nothing_installed(tmp_path):
    script = tmp_path / "tree.py"
    call = "assert predict({'天气': '晴', '湿度': '高', '风力': None}) == '否'"
    script.write_text(export_python(models.weather("zh")) + call, encoding="utf-8")
    assert subprocess.run([sys.executable, "-I", "-S", script]).returncode == 0


def test_exported_python_names_a_column_that_it_cannot_read():
    predict = python_predict(halves([1, 2, 3, 4]))
    with pytest.raises(ValueError, match="Column 'a' cannot hold 'many'"):
        predict({"a": "many"})
    with pytest.raises(KeyError, match="'a'"):
        predict({"A": 1})


def test_exported_python_refuses_codes_for_words():
    with pytest.raises(ValueError, match="Column 'a' cannot hold True: it held words"):
        python_predict(halves(["No", "No", "Yes", "Yes"]))({"a": True})


def test_the_table_and_the_new_column_may_have_any_name(engine):
    frame, table = load_weather(), 'my "days"; --'
    engine.store(frame, table=engine.quoted(table))
    query = export_sql(models.weather(), table, column="it's 预测", dialect=engine.dialect)
    names, rows = engine.run(query)
    assert names == ["position", *frame, "it's 预测"]
    assert [row[-1] for row in rows] == frame["play"].tolist()


def test_the_query_can_be_a_view_of_a_table_in_a_schema(engine):
    schema = "public" if engine.name == "postgresql" else "main"
    engine.store(load_weather(), table="days")
    query = export_sql(models.weather(), (schema, "days"), dialect=engine.dialect)
    engine.run(f"CREATE VIEW scored AS {query.strip()};")
    assert engine.run("SELECT COUNT(*) FROM scored WHERE prediction = play")[1] == [(14,)]


def test_a_tree_that_shares_no_row_is_one_plain_case():
    table = read_table(pd.DataFrame({"age": [20.0, 50], "owns": ["no", "yes"]}), ["bad", "good"])
    tests = {0: Split(Kind.THRESHOLD, 0, 30, gap_side=1), 1: Split(Kind.MULTIWAY, 1, gap_side=0)}
    tree = models.build(table, tests, lambda leaf: [1, leaf % 3]).named(3, "Young\nrenters")
    assert export_sql(models.around(tree)).split("\n  FROM")[0].splitlines()[1:] == [
        "  SELECT CASE",
        """    WHEN x."age" <= 30 AND (x."owns" = 'no' OR x."owns" IS NULL) THEN 'bad'  """
        "-- leaf 3, 'Young\\nrenters'",
        """    WHEN x."age" <= 30 AND x."owns" = 'yes' THEN 'bad'  -- leaf 4""",
        """    WHEN (x."age" > 30 OR x."age" IS NULL) THEN 'good'  -- leaf 2""",
        "  END",
    ]


def test_outputs_take_other_names_and_events(engine):
    frame, model = load_iris(), models.fit(load_iris())
    options = {"outputs": {"probability": "p", "segment": "leaf"}, "event": model.classes_[1]}
    engine.store(frame)
    names, rows = engine.run(export_sql(model, dialect=engine.dialect, **options))
    expected = model.predict_proba(frame.iloc[:, :-1])[:, 1]
    assert names[-2:] == ["p", "leaf"]
    assert [row[-2] for row in rows] == pytest.approx(expected)
    assert python_predict(model, **options)(frame.iloc[70].to_dict())["p"] == expected[70]


def test_only_the_users_own_text_is_not_ascii():
    model = models.random_model(39)
    written = [export_sql(model, outputs=["probability"], dialect=d) for d in sql_dialects(model)]
    written += [export_sql(models.weather(), dialect=d) for d in DIALECTS]
    assert all(text.isascii() for text in [*written, export_python(model)])


def test_the_dialects_on_offer_are_those_that_can_succeed():
    zoned = halves(pd.date_range("2024", periods=4, tz="UTC"))
    assert sql_dialects(models.weather()) == list(DIALECTS)
    assert sql_dialects(zoned) == ["sqlite", "duckdb", "postgresql", "spark"]
    assert not sql_dialects(
        models.fit(load_iris(), make_pipeline(StandardScaler(), C45Classifier()))
    )


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        (halves(pd.to_timedelta([1, 2, 3, 4], "h")), {}, "durations.*Pass dialect="),
        (halves(pd.date_range("2024", periods=4, tz="UTC")), {}, "time zone.*Pass dialect="),
        (halves([1, 2, 3, 4]), {"dialect": "postgres"}, "did you mean 'postgresql'"),
        (halves([1, 2, 3, 4], "Prediction"), {}, "already has a column 'prediction'"),
        (halves([1, 2, 3, 4], "a\0"), {}, "NUL character"),
        (halves([1, 2, 3, 4]), {"outputs": ["segments"]}, "did you mean 'segment'"),
        (halves([1, 2, 3, 4]), {"outputs": []}, "needs one or more"),
        (models.fit(load_iris()), {"outputs": ["probability"]}, "such as event='"),
        (models.deep()[0], {"dialect": "spark"}, "can be 40 tests deep"),
        (halves([1, 2, 3, 4], ""), {}, "cannot name"),
    ],
)
def test_what_sql_cannot_say_is_refused(model, options, message):
    with pytest.raises(ValueError, match=message):
        export_sql(model, **options)


@pytest.mark.parametrize("export", [export_python, export_sql])
def test_a_pipeline_that_changes_the_rows_can_be_read_but_not_run(export):
    pipeline = models.fit(load_iris(), make_pipeline(StandardScaler(), C45Classifier()))
    assert export_text(pipeline).startswith("petal_width <= ")
    with pytest.raises(ValueError, match=r"pipeline's steps \(StandardScaler\)"):
        export(pipeline)
