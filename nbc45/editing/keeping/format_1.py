"""Edits of format 1, which named a node by `path`, in English."""

from collections.abc import Iterator
from typing import Any

from nbc45.editing.draft import Draft
from nbc45.editing.edit import Edit, edit_of
from nbc45.editing.learner import Learner
from nbc45.tree import Kind

_RENAMED = {"path": "node", "paths": "nodes"}


def upgraded(record: Any, draft: Draft, learner: Learner) -> Iterator[Edit]:
    """The edits that do to a draft what a record of either format did."""
    if not isinstance(record, dict) or not _RENAMED.keys() & record:
        yield edit_of(record)
        return
    edit: Any = edit_of({_RENAMED.get(name, name): value for name, value in record.items()})
    tree = draft.unpruned
    if record["action"] == "split" and not tree.is_leaf[node := draft.paths.follow(edit.node)]:
        # The subtree stayed, even if pruned, for the same test or a moved threshold, and only then.
        old, new = tree.split(node), edit.test(draft.with_pruned([node]), learner)
        is_move = old.kind == new.kind == Kind.THRESHOLD and old.feature == new.feature
        if new == old or is_move:
            yield edit_of({"action": "restore", "node": record["path"]})
        elif old.feature == new.feature:
            yield edit_of({"action": "prune", "nodes": [record["path"]]})
    yield edit
