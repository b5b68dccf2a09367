"""A tree in Graphviz's DOT language."""

from typing import Any

from nbc45.estimators.fitted import Fitted
from nbc45.tree import Tree
from nbc45.tree.conditions import conditions
from nbc45.tree.picture.lettering import row_count, visible
from nbc45.tree.picture.palette import class_colour, tint

_HEAD = """\
digraph tree {
  graph [rankdir=LR, ordering=out, nodesep=0.15]
  node [shape=box, style="filled,rounded", color="#8c959f", fontname=Helvetica, fontsize=11]
  edge [color="#8c959f", arrowsize=0.6, fontname=Helvetica, fontsize=11]"""

# In a quoted label, Graphviz still reads backslash codes and HTML entities.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_LINE = 80  # longer text is broken


def export_graphviz(model: Any) -> Any:
    """Return a fitted tree as a Graphviz graph, with every node under its id.

    Each node is filled with its class's colour, stronger where it is purer, and carries its
    entropy, IV and gain ratio.

    Parameters
    ----------
    model : fitted tree, or a Pipeline that ends in one

    Returns
    -------
    graphviz.Source
        Its ``source`` is the DOT text. Showing or rendering it needs Graphviz's ``dot``
        program; `export_svg` does not.
    """
    import graphviz

    tree = Fitted.of(model).tree
    lines = [_HEAD]
    lines += [_node(tree, node) for node in tree.preorder.tolist()]
    lines += [
        f"  {tree.parent[child]} -> {child} [label={_label(condition.edge)}]"
        for child, condition in conditions(tree).items()
    ]
    return graphviz.Source("\n".join([*lines, "}\n"]))


def _node(tree: Tree, node: int) -> str:
    k = int(tree.label[node])
    label = str(tree.classes.labels[k])
    lines = [row_count(tree.weight[node]), f"entropy = {tree.entropy[node]:.3f}"]
    if tree.is_leaf[node]:
        lines = [label, *lines, *["relabelled"] * bool(tree.relabel[node] >= 0)]
    else:
        name = tree.schema.columns[tree.feature[node]].name
        figures = [f"IV = {tree.iv[node]:.3f}", f"gain ratio = {tree.gain_ratio[node]:.3f}"]
        lines = [name, *lines, *figures, f"majority = {label}"]
    purity = 0.0 if tree.is_empty[node] else float(tree.proba[node, k])
    fill = tint(class_colour(k), 0.5 * purity**2)
    return f'  {node} [label={_label(*lines)}, fillcolor="{fill}"]'


def _label(*lines: str) -> str:
    pieces = (
        line[at : at + _LINE] for line in map(visible, lines) for at in range(0, len(line), _LINE)
    )
    # A backslash before a real line break continues the string; dot limits the length of a line.
    joint = "\\n\\\n" if sum(map(len, lines)) > 10 * _LINE else "\\n"
    return f'"{joint.join(piece.translate(_ESCAPES) for piece in pieces)}"'
