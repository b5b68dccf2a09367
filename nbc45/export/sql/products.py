"""Sharing a row out as a nested sum of products, for engines whose subqueries cannot recurse."""

from nbc45.export.outline import gap_shares
from nbc45.export.outputs import Output
from nbc45.export.sql.dialects import Layer, Portable, Value
from nbc45.export.sql.inputs import Input
from nbc45.export.standalone import plain_labels
from nbc45.tree import Tree
from nbc45.tree.conditions import Condition

MAX_DEPTH = 40  # Spark's parser recurses
_SKIPPING_DEPTH = 6  # below it a branch is multiplied by 0, since Spark chokes on deeply nested IFs


def summed(
    tree: Tree,
    output: Output,
    leading_to: dict[int, Condition],
    inputs: dict[str, Input],
    engine: Portable,
) -> tuple[str, list[Layer]]:
    """The output for the row in `x`, and the layer of scores that it needs, if any."""
    shares = gap_shares(tree)
    below = {
        leaf: {k: _float(score) for k, score in scores.items()}
        for leaf, scores in output.scores.items()
    }
    for node in tree.inner[::-1].tolist():
        terms: dict[int, list[str]] = {}
        for child in tree.children(node):
            tested = inputs[leading_to[child].column.name]
            takes, is_gap = tested.test(leading_to[child]), f"x.{tested.name} IS NULL"
            part = ""
            if tree.shares_gaps[node] and shares[child]:
                takes, part = f"{takes} OR {is_gap}", f"IF({is_gap}, {_float(shares[child])}, 1) * "
            for k, score in below.pop(child).items():
                skips = tree.depth[node] < _SKIPPING_DEPTH
                term = (
                    f"IF({takes}, {part}{score}, 0)"
                    if skips
                    else f"IF({takes}, {part}1, 0) * {score}"
                )
                terms.setdefault(k, []).append(term)
        below[node] = {k: _sum(each) for k, each in terms.items()}
    if output.kind == "probability":
        return below[0][0], []

    classes, labels = sorted(below[0]), plain_labels(tree)
    best = f"GREATEST({', '.join(f'scores.s{k}' for k in classes)}, 0) - 1e-6"
    arms = (f"WHEN scores.s{k} >= {best} THEN {engine.literal(labels[k])}" for k in classes)
    scores = [Value(f"s{k}", below[0][k], "float") for k in classes]
    return f"CASE {' '.join(arms)} END", [Layer("scores", "The score of each class.", scores)]


def _sum(terms: list[str]) -> str:
    """In runs, since an engine nests a long sum as deeply as it is long."""
    while len(terms) > 1:
        terms = [
            "(" + "\n      + ".join(terms[at : at + 8]) + ")" for at in range(0, len(terms), 8)
        ]
    return terms[0]


def _float(number: float) -> str:
    return f"{number!r}" if "e" in f"{number!r}" else f"{number!r}e0"
