"""A titled table with remarks, and its forms in text and in HTML."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape

from wcwidth import wcswidth

_LEFT = 'style="text-align:left"'


@dataclass(frozen=True)
class Section:
    """All plain text. Any part may be empty."""

    title: str = ""
    head: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def text(self) -> str:
        lines = _aligned([self.head, *self.rows] if self.head else self.rows)
        return "\n".join(filter(None, [self.title, *lines, *self.remarks]))

    def html(self) -> str:
        title = f"<p><b>{escape(self.title)}</b></p>" if self.title else ""
        rows = table(self.head, [list(map(escape, row)) for row in self.rows]) if self.rows else ""
        return title + rows + "".join(f"<p>{escape(remark)}</p>" for remark in self.remarks)


def page(parts: Iterable[str]) -> str:
    """The classes keep MathJax from reading a name with dollar signs as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of plain headings and of cells that are already HTML."""
    top = "".join(f"<th {_LEFT}>{escape(name)}</th>" for name in head)
    body = "".join(f"<tr>{''.join(f'<td {_LEFT}>{c}</td>' for c in row)}</tr>" for row in rows)
    heading = f"<thead><tr>{top}</tr></thead>" if head else ""
    return f'<table style="margin-left:0;table-layout:auto">{heading}<tbody>{body}</tbody></table>'


def _aligned(rows: list[list[str]]) -> Iterable[str]:
    """Lines whose columns line up in a terminal, where a Chinese character is two cells wide."""
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = (text + " " * (to - wcswidth(text)) for text, to in zip(row, widths, strict=True))
        yield "  ".join(padded).rstrip()
