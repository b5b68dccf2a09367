"""The options and refusals of the Python and SQL exports. `test_agreement` checks their answers."""

import subprocess
import sys

import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from nbc45 import C45Classifier, export_python, export_sql, export_text
from nbc45.datasets import load_iris, load_weather
from tests.export import models
from tests.export.engines import python_predict, quoted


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


def test_the_table_and_the_new_column_may_have_any_name(engine):
    frame, table = load_weather(), 'my "days"; --'
    engine.store(frame, table=quoted(table))
    cursor = engine.connection.execute(export_sql(models.weather(), table, column="it's 预测"))
    assert [column[0] for column in cursor.description] == ["position", *frame, "it's 预测"]
    assert [row[-1] for row in cursor.fetchall()] == frame["play"].tolist()


def test_the_query_can_be_a_view_of_a_table_in_a_schema(engine):
    schema = "public" if engine.name == "postgresql" else "main"
    engine.store(load_weather(), table="days")
    query = export_sql(models.weather(), (schema, "days"))
    engine.connection.execute(f"CREATE VIEW scored AS {query.strip()};")
    correct = "SELECT COUNT(*) FROM scored WHERE prediction = play"
    assert engine.connection.execute(correct).fetchall() == [(14,)]


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        (halves(pd.to_timedelta([1, 2, 3, 4], "h")), {}, "durations.*Pass dialect="),
        (halves(pd.date_range("2024", periods=4, tz="UTC")), {}, "time zone.*Pass dialect="),
        (halves([1, 2, 3, 4]), {"dialect": "postgres"}, "did you mean 'postgresql'"),
        (halves([1, 2, 3, 4], "Prediction"), {}, "already has a column 'prediction'"),
        (halves([1, 2, 3, 4], "a\0"), {}, "NUL character"),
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
