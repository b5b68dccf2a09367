"""A tree or a list of rules as plain text."""

from collections.abc import Iterator
from typing import Any, Literal, cast

from wcwidth import wcwidth

from nbc45.data import nearest
from nbc45.estimators.fitted import FittedModel
from nbc45.tree import Tree
from nbc45.tree.conditions import conditions
from nbc45.tree.outcomes import Outcomes
from nbc45.tree.picture.lettering import visible
from nbc45.tree.rule_list import RuleList
from nbc45.tree.rule_table import how_to_read, rule_table

_WIDE_SPACE = "\u3000"


def export_text(model: Any, style: Literal["indented", "if_else", "box"] = "indented") -> str:
    r"""Return a fitted model as text, one line to a branch or to a rule.

    Parameters
    ----------
    model : fitted classifier, or a Pipeline that ends in one
    style : {"indented", "if_else", "box"}, default="indented"
        ``"indented"`` is J48's layout, ``"if_else"`` is pseudocode, and ``"box"`` is a table with
        each node's entropy, IV and gain ratio, which lines up with Chinese names too.

    Returns
    -------
    str
        ``yes (14.0/5.0)`` is a leaf with a training weight of 14, of which it gets 5 wrong.
        A line break in a name is shown as ``\n``.
    """
    if style not in _STYLES:
        raise ValueError(f"There is no style {style!r}{nearest(style, _STYLES)}")
    fitted = FittedModel.of(model).outcomes
    lines = _STYLES[style](fitted) if isinstance(fitted, Tree) else _listed(fitted, style)
    return "\n".join(map(visible, lines)) + "\n"


def _indented(tree: Tree) -> Iterator[str]:
    if tree.is_leaf[0]:
        yield f": {_verdict(tree, 0)}"
    for node, depth, condition, _ in _branches(tree):
        verdict = f": {_verdict(tree, node)}" if tree.is_leaf[node] else ""
        yield f"{'|   ' * depth}{condition}{verdict}"
    yield ""
    yield f"Number of leaves: {len(tree.leaves)}"
    yield f"Size of the tree: {len(tree.preorder)}"


def _if_else(tree: Tree) -> Iterator[str]:
    if tree.is_leaf[0]:
        yield f"predict {_verdict(tree, 0)}"
    previous = -1
    for node, depth, condition, is_last in _branches(tree):
        if depth > previous:
            yield f"{'    ' * depth}if {condition}:"
        else:
            yield "    " * depth + (f"else:  # {condition}" if is_last else f"elif {condition}:")
        if tree.is_leaf[node]:
            yield f"{'    ' * (depth + 1)}predict {_verdict(tree, node)}"
        previous = depth


def _box(tree: Tree) -> Iterator[str]:
    rows = [["", "class", "rows", "errors", "entropy", "IV", "gain ratio"]]
    rows.append(["all rows", *_figures(tree, 0)])
    stem = ""
    for node, depth, condition, is_last in _branches(tree):
        stem = stem[: 3 * depth]
        rows.append([f"{stem}{'└─' if is_last else '├─'} {condition}", *_figures(tree, node)])
        stem += "   " if is_last else "│  "

    return _boxed(rows)


def _boxed(rows: list[list[str]]) -> Iterator[str]:
    """A table with a heading, two columns of words and then figures."""
    texts = list(zip(*rows, strict=True))
    columns = [*map(_flush_left, texts[:2]), *map(_flush_right, texts[2:])]
    # A heading has only narrow letters, so its wide places are all padding.
    rules = ["".join("－" if c == _WIDE_SPACE else "─" for c in f" {top} ") for top, *_ in columns]
    head, *body = (f"│ {' │ '.join(cells)} │" for cells in zip(*columns, strict=True))
    yield from (f"┌{'┬'.join(rules)}┐", head, f"├{'┼'.join(rules)}┤", *body, f"└{'┴'.join(rules)}┘")


_STYLES = {"indented": _indented, "if_else": _if_else, "box": _box}


def _listed(model: Outcomes, style: str) -> Iterator[str]:
    rules = cast(RuleList, model)
    texts, last = rule_table(rules)["rule"].map(visible), len(rules.rules)
    yield how_to_read()
    yield ""
    if style == "box":
        rows = [[f"{at}. {text}", *_tally_cells(rules, at)] for at, text in enumerate(texts, 1)]
        yield from _boxed([["", "class", "rows", "errors"], *rows])
        return
    for at, text in enumerate(texts, 1):
        if style == "indented":
            yield f"{at:>{len(str(last))}}. {text}: {_verdict(rules, at)}"
        elif last == 1:
            yield f"predict {_verdict(rules, at)}"
        else:
            yield "else:" if at == last else f"{'if' if at == 1 else 'elif'} {text}:"
            yield f"    predict {_verdict(rules, at)}"


def _branches(tree: Tree) -> Iterator[tuple[int, int, str, bool]]:
    """Each node under the root, its parent's depth, its condition, and whether it comes last."""
    wording, nodes = conditions(tree), tree.preorder[1:]
    is_last = nodes == (tree.first_child + tree.n_children - 1)[tree.parent[nodes]]
    texts = (visible(str(wording[node])) for node in nodes.tolist())
    depths = tree.depth[nodes] - 1
    return zip(nodes.tolist(), depths.tolist(), texts, is_last.tolist(), strict=True)


def _tally(tree: Outcomes, node: int) -> tuple[str, float, float]:
    """A node's class, its training weight, and how much of that has another class."""
    label, weight = tree.label[node], float(tree.weight[node])
    errors = max(weight - float(tree.counts[node, label]), 0.0)
    return str(tree.classes.labels[label]), round(weight, 2), round(errors, 2)


def _verdict(tree: Outcomes, leaf: int) -> str:
    label, weight, errors = _tally(tree, leaf)
    mark = " [relabelled]" if tree.relabel[leaf] >= 0 else ""
    return f"{label} ({weight}/{errors}){mark}" if errors else f"{label} ({weight}){mark}"


def _tally_cells(tree: Outcomes, node: int) -> list[str]:
    label, *weights = _tally(tree, node)
    mark = " [relabelled]" if tree.relabel[node] >= 0 else ""
    return [visible(label) + mark, *(str(weight).removesuffix(".0") for weight in weights)]


def _figures(tree: Tree, node: int) -> list[str]:
    label, *shown = *_tally_cells(tree, node), f"{tree.entropy[node]:.3f}"
    if tree.is_leaf[node]:
        return [label, *shown, "", ""]
    return ["", *shown, f"{tree.iv[node]:.3f}", f"{tree.gain_ratio[node]:.3f}"]


def _flush_right(figures: tuple[str, ...]) -> list[str]:
    widest = max(map(len, figures))
    return [figure.rjust(widest) for figure in figures]


def _flush_left(cells: tuple[str, ...]) -> list[str]:
    """Pad to as many narrow and as many wide characters each, which lines up in any font.

    A Chinese character is twice as wide as a letter in a terminal, but not in a browser.
    """
    widths = [list(map(wcwidth, cell)) for cell in cells]
    narrow, wide = ([each.count(width) for each in widths] for width in (1, 2))
    most_narrow, most_wide = max(narrow), max(wide)
    return [
        cell + " " * (most_narrow - n) + _WIDE_SPACE * (most_wide - w)
        for cell, n, w in zip(cells, narrow, wide, strict=True)
    ]
