"""The manual's code runs, its links lead somewhere, and Shift+Tab has something to say."""

import inspect
import re
from functools import cached_property
from urllib.parse import unquote, urlsplit

import nbformat
import pytest

import nbc45
from nbc45 import datasets
from nbc45.magics import TreeMagics
from tests.tutorials.lessons import NOTEBOOKS, ROOT, fresh_shell, python_blocks

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"""\]\(([^)\s]+)|(?:href|src)="([^"]+)"|^\[[^]]+\]: +(\S+)""", re.MULTILINE)


def markdown_of(path):
    if path.suffix == ".md":
        return path.read_text("utf-8")
    cells = nbformat.read(path, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", FENCED.sub("", markdown_of(page)))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", markdown_of(page)))
    for link in map("".join, LINK.findall(prose)):
        url = urlsplit(link)
        if url.scheme:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        has_headings = url.fragment and target.suffix == ".md"
        if not target.exists() or (has_headings and unquote(url.fragment) not in anchors(target)):
            yield link


def public_objects():
    """The package's public names, and the methods and properties that it gives its classes."""
    found = {name: getattr(m, name) for m in (nbc45, datasets) for name in m.__all__}
    for kind in [value for value in found.values() if inspect.isclass(value)]:
        for base in (base for base in kind.__mro__[::-1] if base.__module__.startswith("nbc45")):
            for name, member in vars(base).items():
                is_api = inspect.isroutine(member) or isinstance(member, property | cached_property)
                if is_api and not name.startswith("_") and not name.endswith("_request"):
                    found[f"{base.__name__}.{name}"] = getattr(base, name)
    return found | {f"%{name}": getattr(TreeMagics, name) for name in TreeMagics.magics["line"]}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_code_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with fresh_shell() as run:
        for block in python_blocks(markdown_of(page)):
            run(block)


@pytest.mark.parametrize(
    "block",
    [
        "1 / 0",
        "def (",
        "%no_such_magic",
        "%load_ext nbc45\nex = %c45 no_such_table",
        "class Shy:\n    def _repr_html_(self): 1 / 0\nShy()",
    ],
)
def test_any_error_fails_a_page(block):
    with fresh_shell() as run, pytest.raises(AssertionError):
        run(block)


def test_indented_blocks_are_found_and_other_languages_are_not():
    page = "```python\na = 1\n```\n```sh\nls\n```\n1. Then\n   ```python\n   b = 2\n   ```\n"
    assert python_blocks(page) == ["a = 1\n", "b = 2\n"]


@pytest.mark.parametrize("page", [*PAGES, *NOTEBOOKS], ids=lambda page: page.name)
def test_relative_links_resolve(page):
    assert list(broken_links(page)) == []


def test_broken_links_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `%c45` magic\n[a](#the-c45-magic) [b](page.md#gone) ![c](gone.png) "
        '[d](https://example.org) `x[0](1)` <img src="lost.png">'
    )
    assert list(broken_links(page)) == ["page.md#gone", "gone.png", "lost.png"]


def test_every_public_name_has_a_docstring():
    objects = public_objects()
    assert {"explore", "load_iris", "TreeExplorer.prune", "%c45"} <= set(objects)
    assert [name for name, value in objects.items() if not (value.__doc__ or "").strip()] == []
