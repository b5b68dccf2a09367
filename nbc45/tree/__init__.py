"""The tree as flat arrays, the wording of its conditions, and the routing of rows through it."""

from nbc45.kernels.nodes import EPSILON, Kind
from nbc45.tree.split import Split
from nbc45.tree.tree import Caption, Maker, Tree

__all__ = ["EPSILON", "Caption", "Kind", "Maker", "Split", "Tree"]
