"""Cards, ribbons and a legend as SVG.

The figure has its own white ground and uses no style sheet, script or id. So it looks the same on
light and dark pages, on GitHub and in a drawing program, and two can share a page.
"""

import math
from collections.abc import Iterator
from html import escape

import numpy as np

from nbc45.arrays import Floats
from nbc45.language import tr
from nbc45.tree.picture.cards import BAR, BEND, LINE, PADDING, Card, cards_of
from nbc45.tree.picture.folding import unfold
from nbc45.tree.picture.lettering import distinct, leaf_count, visible, width_of
from nbc45.tree.picture.palette import class_colour, tint
from nbc45.tree.tree import Tree

_INK, _MUTED, _OUTLINE = "#1f2328", "#57606a", "#8c959f"
_MARGIN = 14


def picture(tree: Tree, max_nodes: int | None = 40, max_width: float = math.inf) -> str:
    """The tree as SVG, from left to right.

    The lightest subtrees are folded to leave at most `max_nodes` boxes, and the deepest levels to
    stay within `max_width` pixels; the root's branches are shown however wide they are.
    """
    if max_nodes is not None and max_nodes < 1:
        raise ValueError(f"max_nodes must be at least 1, or None for no limit; got {max_nodes}")
    cards = cards_of(tree, unfold(tree, max_nodes or math.inf))
    while too_deep := [card.depth for card in cards if _overflows(card, max_width)]:
        cards = cards_of(tree, unfold(tree, max_nodes or math.inf, min(too_deep) - 1))

    summary = tr("{leaves}, depth {n:,}", leaves=leaf_count(len(tree.leaves)), n=tree.depth.max())
    if any(card.is_folded for card in cards):
        summary += (
            tr("; stacked boxes are folded, and export_svg draws them all")
            if max_width < math.inf
            else tr("; stacked boxes are folded to fit")
        )
    key = tr("H: entropy in bits · IV: intrinsic value · GR: gain ratio")
    width = max(width_of(key), width_of(summary), *(card.x + card.width for card in cards))
    legend, top = _legend(tree, width)
    bottom = max(card.y + card.height / 2 for card in cards) + top
    size = round(width + 2 * _MARGIN), round(bottom + 2 * LINE + 10 + 2 * _MARGIN)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
        f'viewBox="0 0 {size[0]} {size[1]}" role="img" '
        f'aria-label="{tr("Decision tree")}: {summary}" '
        'style="max-width:100%;height:auto" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{_INK}">',
        _rect(0, 0, *size, 'rx="6" fill="#ffffff"'),
        f'<g transform="translate({_MARGIN} {_MARGIN})">',
        *legend,
        f'<g transform="translate(0 {top})">',
        *(ribbon for card in cards for ribbon in _ribbons(card)),
        *("".join(_card(card)) for card in cards),
        "</g>",
        _text(0, bottom + LINE + 8, summary, f'fill="{_MUTED}"'),
        _text(0, bottom + 2 * LINE + 8, key, f'fill="{_MUTED}"'),
        "</g></svg>\n",
    ]
    return "\n".join(parts)


def _overflows(card: Card, max_width: float) -> bool:
    return card.depth > 1 and card.x + card.width + 2 * _MARGIN > max_width


def _legend(tree: Tree, width: float) -> tuple[list[str], int]:
    """A swatch and a name for each class, in lines within `width`, and the height that takes."""
    parts, x, y = [], 0.0, 0
    labels = [str(label) for label in tree.classes.labels]
    names = distinct(labels, 300)
    for k, label in enumerate(labels):
        name = names[label]
        if x and x + 15 + width_of(name) > width:
            x, y = 0.0, y + LINE + 3
        parts += [_rect(x, y, 11, 11, f'rx="2" fill="{class_colour(k)}"')]
        parts += [_text(x + 15, y + 10, name)]
        x += width_of(name) + 29
    return parts, y + LINE + 4


def _ribbons(parent: Card) -> Iterator[str]:
    """From a card to each child, a ribbon as thick as its rows."""
    y = parent.y - parent.thickness / 2
    for child in parent.children:
        yield "".join(_ribbon(parent, y + child.thickness / 2, child))
        y += child.thickness


def _ribbon(parent: Card, y: float, child: Card) -> Iterator[str]:
    """A band for each class, or one line where that would be too thin."""
    x, thickness = parent.x + parent.width, child.thickness
    # The inside of a bend turns first, so that steep ribbons neither pinch nor cross.
    lean = max(-1.0, min(1.0, (y - child.y) / BEND))

    def bend(offset: float) -> list[str]:
        turn = x + BEND / 2 + lean * (y + offset - parent.y)
        points = (x, y), (turn, y), (turn, child.y), (x + BEND, child.y), (child.x, child.y)
        return [f"{across:.1f} {down + offset:.1f}" for across, down in points]

    if thickness < 3:
        colour = tint(class_colour(int(child.counts.argmax())), 0.7) if thickness else _OUTLINE
        dashes = "" if thickness else ' stroke-dasharray="3 3"'
        path = "M{}C{} {} {}L{}".format(*bend(0))
        yield f'<path d="{path}" fill="none" stroke="{colour}" '
        yield f'stroke-width="{max(thickness, 1):.1f}"{dashes}/>'
        return
    for colour, offset, size in _stack(child.counts, thickness):
        upper, lower = bend(offset - thickness / 2), bend(offset - thickness / 2 + size)
        path = "M{}C{} {} {}L{} {} {}C{} {} {}z".format(*upper, *reversed(lower))
        pale = tint(colour, 0.45)
        yield f'<path d="{path}" fill="{pale}" stroke="{pale}" stroke-width="0.6"/>'


def _stack(counts: Floats, length: float) -> Iterator[tuple[str, float, float]]:
    """The colour, offset and size of each class's part of a length."""
    offset, unit = 0.0, length / (float(counts.sum()) or 1.0)
    for k in np.flatnonzero(counts).tolist():
        size = float(counts[k]) * unit
        yield class_colour(k), offset, size
        offset += size


def _card(card: Card) -> Iterator[str]:
    top, left = card.y - card.height / 2, card.x + PADDING
    paint = f'fill="#ffffff" stroke="{_OUTLINE}"'
    if card.label is not None and card.counts.any():
        colour = class_colour(card.label)
        paint = f'fill="{tint(colour, 0.13)}" stroke="{colour}"'
    tooltip = f"{card.condition}: {card.name}" if card.depth else card.name
    yield f"<g><title>{escape(visible(tooltip), quote=False)}</title>"
    for shift in (4, 0) if card.is_folded else (0,):
        yield _rect(card.x + shift, top + shift, card.width, card.height, f'rx="6" {paint}')
    y = top + 2
    for line in card.title:
        y += LINE
        yield _text(left, y, line, 'font-size="13" font-weight="bold"')
    if card.counts.any():
        for colour, offset, size in _stack(card.counts, card.width - 2 * PADDING):
            yield _rect(left + offset, y + 6, size, 5, f'fill="{colour}"')
        y += BAR
    for line in card.notes:
        y += LINE
        yield _text(left, y, line, f'fill="{_MUTED}"')
    for i, line in enumerate(card.edge, 1):
        baseline = card.y - card.edge_height + i * LINE - 2.5
        yield _text(card.x - 7, baseline, line, 'text-anchor="end"')
    yield "</g>"


def _rect(x: float, y: float, width: float, height: float, paint: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" {paint}/>'


def _text(x: float, y: float, words: str, paint: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {paint}>{escape(words, quote=False)}</text>'
