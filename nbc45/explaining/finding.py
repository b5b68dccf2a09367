"""From a node to its conditions, and from a text to nodes."""

from functools import lru_cache
from typing import Any

import numpy as np

from nbc45.editing import Editor, NodeRef
from nbc45.tree.conditions import conditions

_conditions = lru_cache(maxsize=1)(conditions)  # Find asks again at each key


def path(editor: Editor, node: NodeRef) -> list[str]:
    """Return the conditions from the root down to a node; any method takes them for its id."""
    return editor.draft.paths.worded(editor.draft.paths.locate(node))


def find(editor: Editor, text: str) -> list[int]:
    """Return the nodes that mention some text, in any case.

    They are the tests of such a feature, the branches for such a value or condition, the leaves
    of such a class, and the nodes with such a name.
    """
    tree, wanted = editor.tree, str(text).casefold()

    def mention(names: Any) -> list[int]:
        return [at for at, name in enumerate(names) if wanted in str(name).casefold()]

    found = np.isin(tree.feature, mention(tree.schema.names))
    found |= tree.is_leaf & np.isin(tree.label, mention(tree.classes.labels))
    for node, condition in _conditions(editor.draft.unpruned).items():
        by_feature = wanted in condition.column.name.casefold()
        found[node] |= wanted in (condition.edge if by_feature else str(condition)).casefold()
    for node, caption in tree.captions.items():
        found[node] |= wanted in caption.name.casefold()
    return list(map(int, tree.preorder[found[tree.preorder]]))
