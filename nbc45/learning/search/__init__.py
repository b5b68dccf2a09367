"""The best tree within a number of leaves: plan it, refit its tests, and round their thresholds."""

from nbc45.learning.search.goal import MAX_LEAVES, Goal, checked_leaves
from nbc45.learning.search.searching import best_subtree, best_trees, searched

__all__ = ["MAX_LEAVES", "Goal", "best_subtree", "best_trees", "checked_leaves", "searched"]
