"""Go on growing from inside a tree, within the learner's own limits."""

from typing import Literal, TypeAlias

from nbc45.kernels.figures import GrowthRules
from nbc45.kernels.growing.grower import may_split
from nbc45.learning.growing import grow_tree
from nbc45.learning.samples import Arrival, sample_at
from nbc45.learning.training import Sample, Training
from nbc45.tree import EPSILON, Tree

Obstacle: TypeAlias = Literal["empty", "pure", "too_deep", "too_few"]


def obstacle(tree: Tree, node: int, rules: GrowthRules) -> Obstacle | None:
    """What keeps the grower from even trying the features at a node."""
    if may_split(tree.counts[node], int(tree.depth[node]), rules):
        return None
    if tree.errors[node] < EPSILON:
        return "empty" if tree.is_empty[node] else "pure"
    return "too_deep" if may_split(tree.counts[node], -1, rules) else "too_few"


def grown_at(training: Training, sample: Sample, depth: int) -> Tree:
    """The subtree that the grower makes of these rows at this depth."""
    rules = training.rules._replace(max_depth=max(training.rules.max_depth - depth, 0))
    return grow_tree(training, sample, rules)


def regrown_below(tree: Tree, training: Training, node: int) -> Tree:
    """The tree with the grower's subtree at each branch of a test."""
    division = Arrival(tree, training, node, sample_at(tree, training, node)).division
    regrown = tree.pruned(tree.children(node))
    for branch, child in enumerate(tree.children(node)):
        if obstacle(tree, child, training.rules) is None:
            subtree = grown_at(training, division.child(branch), int(tree.depth[child]))
            regrown = regrown.grafted(child, subtree)
    return regrown
