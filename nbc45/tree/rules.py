"""Rules as data: the conditions that a row must all meet."""

from collections.abc import Sequence
from typing import TypeAlias

from nbc45.language import tr
from nbc45.tree.conditions import Condition, conditions
from nbc45.tree.tree import Tree

Rule: TypeAlias = tuple[Condition, ...]  # one for each column; with none, every row meets it


def rule_text(rule: Rule) -> str:
    return rule_texts([rule])[0]


def rule_texts(rules: Sequence[Rule]) -> list[str]:
    """A condition that rules share is worded once. One with an "or" in it gets brackets."""
    shared = {id(condition): condition for rule in rules for condition in rule}
    words = {key: f"({c})" if c.or_missing else str(c) for key, c in shared.items()}
    joint, always = f" {tr('and')} ", tr("always")
    return [
        str(rule[0]) if len(rule) == 1 else joint.join([words[id(c)] for c in rule]) or always
        for rule in rules
    ]


def leaf_rules(tree: Tree, leading_to: dict[int, Condition] | None = None) -> dict[int, Rule]:
    """Each leaf's rule, in preorder. A node extends its parent's, so no path is merged twice."""
    leading_to = conditions(tree) if leading_to is None else leading_to
    lineage: list[dict[str, Condition]] = [{}]
    rules: dict[int, Rule] = {0: ()} if tree.is_leaf[0] else {}
    for node in tree.preorder[1:].tolist():
        del lineage[tree.depth[node] :]
        condition = leading_to[node]
        earlier = lineage[-1].get(name := condition.column.name)
        lineage.append(lineage[-1] | {name: earlier & condition if earlier else condition})
        if tree.is_leaf[node]:
            rules[node] = tuple(lineage[-1].values())
    return rules
