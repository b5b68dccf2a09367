"""The explorer as a Python object, as a notebook's output and as a saved page."""

import inspect
import json

import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from nbc45 import C45Classifier, explore
from nbc45.editing.edits.splitting import split

WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.fixture
def outputs_of(ex):
    """The outputs of a cell that knows `ex`."""
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.user_ns["ex"] = ex

    def run(cell):
        with capture_output() as captured:
            shell.run_cell(cell).raise_error()
        return [output.data for output in captured.outputs]

    yield run
    InteractiveShell.clear_instance()


def test_score_and_selection_are_traits_that_follow_edits(ex, parts):
    seen = []
    ex.selected = 1
    ex.observe(lambda change: seen.append((change.name, change.new)), ["score", "selected"])
    ex.prune(0)
    assert dict(seen) == {"selected": None, "score": ex.model.score(*parts[1])}


def test_a_node_is_selected_by_id_or_path_but_only_if_it_shows(ex):
    ex.selected = ex.path(2)
    assert ex.selected == 2
    with pytest.raises(ValueError, match="9999"):
        ex.selected = 9999
    ex.prune(0)
    with pytest.raises(ValueError, match="pruned"):
        ex.selected = 2


def test_methods_keep_the_editors_help(ex):
    assert inspect.getdoc(ex.split) == inspect.getdoc(split)
    assert list(inspect.signature(ex.grow).parameters) == ["node", "levels"]


def test_its_text_names_the_size_and_the_score(ex):
    ex.prune(0)
    assert repr(ex) == f"<TreeExplorer: 1 leaf, validation accuracy {ex.score:.1%}>"


@pytest.mark.parametrize("cell", ["ex", "ex.show()", "ex.show()\nex"])
def test_it_shows_once_with_a_picture_beside_it(outputs_of, cell):
    for _ in range(2):
        widget, picture = outputs_of(cell)
        assert WIDGET in widget
        assert picture["image/svg+xml"].startswith("<svg")


def test_a_later_view_opens_on_the_edited_tree(ex, outputs_of):
    ex.prune(0)
    outputs_of("ex")
    assert json.loads(ex._opening)["update"]["headline"]["leaves"] == 1


def test_counts_are_called_weighted_only_with_class_weights(parts):
    for class_weight in (None, "balanced"):
        ex = explore(C45Classifier(class_weight=class_weight).fit(*parts[0]), *parts[1])
        assert json.loads(ex._opening)["about"]["weighted"] == bool(class_weight)


def test_no_rows_are_in_the_notebook_or_the_saved_page(ex, outputs_of, tmp_path):
    ex.save_html(tmp_path / "tree.html")
    kept = (tmp_path / "tree.html").read_text("utf-8") + json.dumps(
        [ex.get_state(), outputs_of("ex")]
    )
    assert "TSH" in kept
    assert "patient " not in kept


def test_a_name_cannot_end_the_pages_script(tmp_path):
    X, y = pd.DataFrame({"</script><!--": list("aabb")}), ["</script>", "</script>", "b", "b"]
    explore(C45Classifier().fit(X, y), X, y).save_html(tmp_path / "tree.html")
    page = (tmp_path / "tree.html").read_text("utf-8")
    assert (page.count("</script"), page.count("<!--")) == (1, 0)
