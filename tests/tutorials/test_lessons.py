"""What nbval does not check: the exercises, and how a tutorial reads with no kernel."""

import re

import matplotlib
import nbformat
import pytest

from tests.tutorials.lessons import NOTEBOOKS, ROOT, fresh_shell, python_blocks

CORRECT, NOT_YET = re.compile("Correct|正确"), re.compile("Not yet|还不对")
TRANSLATIONS = [path for path in NOTEBOOKS if path.name.endswith(".zh.ipynb")]
#: A reader who clicks the first scissors that gain, from the root down.
EAGER_CLICKS = """
while len(gaining := mine.nodes().query("not is_leaf and fixed_if_pruned > broken_if_pruned")):
    mine.prune(gaining.index[0])
"""


@pytest.fixture(params=NOTEBOOKS, ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def cells(path):
    return nbformat.read(path, as_version=4).cells


def tagged(cells, tag):
    (cell,) = (cell for cell in cells if tag in cell.metadata.get("tags", []))
    return cell


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
def test_the_self_check_accepts_the_solution_but_not_the_blank(cells, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")
    check = tagged(cells, "self-check")
    (solution,) = python_blocks(tagged(cells, "solution").source)
    with fresh_shell() as run:
        for cell in cells[: cells.index(check)]:
            if cell.cell_type == "code":
                run(cell.source)
        blank = run(check.source)
        run(solution)
        solved = run(check.source)

    assert NOT_YET.search(blank)
    assert not CORRECT.search(blank)
    assert CORRECT.search(solved)
    assert not NOT_YET.search(solved)
    assert not list(tmp_path.iterdir()), "a tutorial leaves no files behind"


def code_of(cells):
    """The code cells, and then the solution."""
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    return code + python_blocks(tagged(cells, "solution").source)


@pytest.mark.parametrize("path", TRANSLATIONS, ids=lambda path: path.stem)
def test_a_translation_has_the_same_code(path, cells):
    english = nbformat.read(path.with_name(path.name.replace(".zh", "")), as_version=4).cells
    assert [cell.cell_type for cell in cells] == [cell.cell_type for cell in english]
    pair = code_of(cells), code_of(english)
    if path.name.startswith("02"):  # its table is translated too, so only the calls are the same
        pair = [[re.findall(r"\w+\(|%\w+", source) for source in code] for code in pair]
    assert pair[0] == pair[1]


def test_the_chinese_readme_has_the_code_of_the_first_screen():
    english, chinese = (
        python_blocks((ROOT / name).read_text("utf-8")) for name in ("README.md", "README.zh.md")
    )
    assert len(chinese) > 1
    assert chinese == english[: len(chinese)]


@pytest.mark.parametrize("path", [ROOT / "notebooks/04-pruning.ipynb"], ids=["04"])
def test_the_pruning_solution_holds_after_clicks_that_lead_nowhere(cells):
    check, exercise = tagged(cells, "self-check"), tagged(cells, "exercise")
    code = [cell for cell in cells if cell.cell_type == "code"]
    with fresh_shell() as run:
        for source in (code[0].source, code[code.index(exercise) - 1].source, EAGER_CLICKS):
            run(source)
        assert NOT_YET.search(run(check.source))
        run(*python_blocks(tagged(cells, "solution").source))
        assert CORRECT.search(run(check.source))


def test_every_cell_was_run_in_order(cells):
    """nbval does not compare the outputs of a cell that has no count."""
    counts = [cell.execution_count for cell in cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))


def test_it_shows_a_tree_and_no_dead_widget_or_warning(cells):
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    kinds = {kind for output in outputs for kind in output.get("data", {})}
    assert "image/svg+xml" in kinds
    assert kinds <= {"text/plain", "text/html", "image/svg+xml", "image/png"}
    assert not [output for output in outputs if output.get("name") == "stderr"]


def test_the_file_is_small_and_names_no_local_folder(path):
    assert path.stat().st_size < 200_000
    assert not re.findall(
        r"[\s\"'](?:/home|/Users|/root|/tmp|/work)/|site-packages", path.read_text("utf-8")
    )
