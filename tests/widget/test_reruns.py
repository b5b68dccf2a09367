"""Notebooks that are run again and again over a file of edits. A real shell runs their cells."""

import gc
import json
import random
import weakref

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from nbc45 import export_text
from nbc45.datasets import load_weather
from nbc45.widget.notebook import cells
from tests.editing.cases import credit
from tests.widget.conftest import FrontEnd

OPEN = "ex = case.editor(edits=path, test=case.test)"
AUTO_PRUNE = "ex.auto_prune('cost_complexity')"
OVERDRAWN = "['checking_account = overdrawn']"
SPLIT = "ex.split(['checking_account = no account'], 'age', threshold=30)"
GROW = "ex.grow(['checking_account = no account', 'age <= 30'], levels=1)"


@pytest.fixture(scope="module")
def shell():
    yield InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    InteractiveShell.clear_instance()


class Book:
    """Cells by id, the first of which opens an explorer on a file."""

    def __init__(self, shell, folder, *, has_ids=True):
        self.shell, self.path, self.has_ids = shell, folder / "edits.json", has_ids
        self.cells = {"first": OPEN}
        self.restart_and_run_all()

    @property
    def ex(self):
        return self.shell.user_ns["ex"]

    @property
    def tree(self):
        return export_text(self.ex.model)

    def run(self, cell, source=None):
        self.cells[cell] = source or self.cells[cell]
        with capture_output():
            result = self.shell.run_cell(
                self.cells[cell], store_history=True, cell_id=cell if self.has_ids else None
            )
        result.raise_error()

    def restart_and_run_all(self):
        if old := self.shell.user_ns.pop("ex", None):
            cells().listeners.discard(old)
            old.close()
        self.shell.user_ns.update(case=credit(pruning=None), path=self.path)
        for cell in self.cells:
            self.run(cell)

    def click(self, name, **arguments):
        assert "error" not in FrontEnd(self.ex).ask(name, **arguments)

    def click_scissors(self, position=-1):
        tests = self.ex.nodes().query("not is_leaf").sort_values("depth").index
        if len(tests):
            self.click("prune", node=int(tests[position % len(tests)]))

    def assert_runs_end_here(self):
        seen, edits = self.tree, self.ex.edits
        for _ in range(2):
            self.restart_and_run_all()
            assert (self.tree, self.ex.edits) == (seen, edits)
            assert json.loads(self.path.read_text("utf-8"))["edits"] == edits


@pytest.fixture
def book(shell, tmp_path):
    return Book(shell, tmp_path)


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize("cells", [[AUTO_PRUNE], [f"{SPLIT}\n{GROW}"], [SPLIT, GROW, "ex.undo()"]])
def test_cells_and_later_clicks_are_made_once(shell, tmp_path, cells, has_ids):
    book = Book(shell, tmp_path, has_ids=has_ids)
    book.click_scissors()
    for at, source in enumerate(cells):
        book.run(str(at), source)
    book.assert_runs_end_here()
    book.click_scissors()
    book.assert_runs_end_here()


@pytest.mark.parametrize("is_run", [True, False])
def test_copied_code_keeps_the_clicks_that_came_after_it(book, is_run):
    for _ in range(2):
        book.click_scissors()
        book.cells["copied"] = book.ex.to_code("ex")
        if is_run:
            book.run("copied")
        book.click_scissors()
        book.assert_runs_end_here()
    assert len(book.ex.edits) == 4


def test_a_changed_cell_gives_its_new_tree_with_the_later_clicks(book):
    book.run("edit", f"{SPLIT}\nex.prune(['checking_account = under 200'])")
    book.click("prune", node=1)
    old = book.ex.edits
    book.cells["edit"] = book.cells["edit"].replace("under 200", "200 or more")
    book.restart_and_run_all()
    pruned = book.ex.nodes().query("is_pruned").condition
    assert set(pruned) == {"checking_account = overdrawn", "checking_account = 200 or more"}
    assert book.ex.versions().edits.tolist().count(old) == 1
    book.assert_runs_end_here()


def test_a_changed_threshold_takes_the_place_of_the_old_one(book):
    book.run("edit", SPLIT)
    book.cells["edit"] = SPLIT.replace("30", "40")
    book.restart_and_run_all()
    assert book.ex.find("age <= 40")
    book.assert_runs_end_here()


def test_a_line_that_moves_to_another_cell_is_not_made_again(book):
    book.run("old", AUTO_PRUNE)
    del book.cells["old"]
    book.cells["new"] = f"# Smaller\n{AUTO_PRUNE}"
    book.assert_runs_end_here()


@pytest.mark.parametrize("source", [AUTO_PRUNE, "ex.reset()"])
def test_two_cells_with_one_source_are_both_known(book, source):
    book.run("one", source)
    book.run("first")
    book.run("other", source)
    book.click_scissors()
    book.assert_runs_end_here()


def test_a_new_cell_makes_an_edit_that_an_old_one_made_and_a_click_took_back(book):
    book.run("scratch", f"ex.prune({OVERDRAWN})")
    book.click("restore", node=1)
    del book.cells["scratch"]
    book.restart_and_run_all()
    book.run("new", f"ex.prune({OVERDRAWN})  # after all")
    assert book.ex.nodes().is_pruned[1]
    book.assert_runs_end_here()


def test_a_cell_that_was_run_many_times_acts_when_it_is_run_again(book):
    for _ in range(4):
        book.click_scissors()
    for _ in range(3):
        book.run("back", "ex.undo()\nseen = ex.edits")
    book.assert_runs_end_here()
    assert book.shell.user_ns["seen"] == book.ex.edits != []
    book.run("back")
    assert book.ex.edits == []


def test_a_cell_still_sees_a_node_that_a_later_cell_prunes_away(book):
    below = int(book.ex.nodes().query("parent == 1").index[0])
    book.run("look", f"found = ex.explain({below})")
    book.run("edit", "ex.prune(1)")
    book.assert_runs_end_here()
    with pytest.raises(ValueError, match="which is pruned"):
        book.ex.explain(below)


def test_a_cell_may_select_a_node_that_a_later_cell_prunes_away(book):
    book.run("select", f"ex.selected = {OVERDRAWN}")
    book.run("prune", "ex.prune(0)")
    book.assert_runs_end_here()
    assert book.ex.selected is None


@pytest.mark.parametrize("is_click", [True, False])
def test_a_loop_stops_where_it_did_though_the_tree_grew_later(book, is_click):
    book.run("loop", "while (n := ex.model.get_n_leaves()) > 30:\n    ex.resize(n // 2)")
    leaf = int(book.ex.nodes().query("is_leaf").eval("weight * entropy").idxmax())
    book.click("grow", node=leaf) if is_click else book.run("grow", f"ex.grow({leaf})")
    assert book.ex.model.get_n_leaves() > 30
    book.assert_runs_end_here()


def test_the_rest_of_a_cell_sees_no_edit_of_a_later_cell(book):
    book.run("large", "ex.resize(30)\nlarge = ex.model.get_n_leaves()")
    book.run("small", "ex.resize(4)")
    first = book.shell.user_ns["large"]
    book.assert_runs_end_here()
    assert book.shell.user_ns["large"] == first > 4


def test_a_version_stays_until_it_is_discarded(book):
    book.click_scissors()
    clicked = book.tree
    book.click("reset")
    book.restart_and_run_all()
    [version] = book.ex.versions().index
    book.click("bring_back", version=int(version))
    assert book.tree == clicked
    book.ex.discard(version)
    book.restart_and_run_all()
    assert book.ex.versions().empty


def test_a_revealed_test_stays_revealed_and_a_drag_is_one_edit(book):
    book.click("reveal_test")
    for leaves in (40, 30, 20, 10, 15):
        book.click("resize", leaves=leaves)
    book.run("edit", "ex.prune(0)")
    for _ in range(2):
        headline = book.ex.headline()
        assert (headline.test, headline.edits_since_reveal) == ("revealed", 2)
        book.restart_and_run_all()


def test_copied_code_names_the_explorer_as_the_user_does(book):
    book.run("other", "mine = case.editor()\nmine.prune(1)\ncode = mine.to_code()")
    lines = book.shell.user_ns["code"].splitlines()[1:]
    assert lines == ["mine.reset()", f"mine.prune({OVERDRAWN})"]


@pytest.mark.parametrize("cell", ["%c45 df", "shown = %c45 df", "last = %c45 df\nlast"])
def test_running_a_cell_again_frees_the_last_explorers_rows(shell, cell):
    shell.user_ns["df"], editors = load_weather(), []
    with capture_output():
        shell.run_cell("%load_ext nbc45")
        known = weakref.WeakSet(cells().listeners)
        for _ in range(3):
            shell.run_cell(cell, store_history=True, cell_id=cell).raise_error()
            editors += [weakref.ref(ex._editor) for ex in cells().listeners if ex not in known]
            known |= cells().listeners
    gc.collect()
    assert [editor() is not None for editor in editors] == [False, False, True]


ACTS = ["scissors", "scissors", "undo", "redo", "slide", "cell", "again", "change", "copy", "all"]
SOURCES = [AUTO_PRUNE, "ex.auto_prune()", "ex.resize(25)", "ex.undo()", "ex.reset()", "ex.prune(0)"]


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_clicks_and_cells_ends_on_the_tree_last_seen(book, seed):
    rng = random.Random(seed)
    book.click_scissors()
    for at in range(10):
        act, n = rng.choice(ACTS), rng.randrange(60)
        print(act, n)
        cell = list(book.cells)[n % len(book.cells)]
        match act:
            case "scissors":
                book.click_scissors(n)
            case "undo" | "redo":
                book.click(act)
            case "slide":
                book.click("resize", leaves=n + 1)
            case "cell":
                book.run(str(at), SOURCES[n % len(SOURCES)])
            case "again":
                book.run(cell)
            case "change":
                book.run(cell, book.cells[cell] + "\n# A remark")
            case "copy":
                book.run(str(at), book.ex.to_code("ex"))
            case "all":
                book.assert_runs_end_here()
    book.assert_runs_end_here()
