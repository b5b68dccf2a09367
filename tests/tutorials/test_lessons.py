"""What nbval does not check: the exercises, and how a tutorial reads with no kernel."""

import re

import matplotlib
import nbformat
import pytest

from tests.tutorials.lessons import NOTEBOOKS, fresh_shell, python_blocks

CORRECT, NOT_YET = re.compile("Correct|正确"), re.compile("Not yet|还不对")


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
