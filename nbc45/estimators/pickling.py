"""What a pickle of a classifier holds: its attributes, and the versioned form of its model."""

from typing import Any

import numpy as np
import pandas as pd

from nbc45.data.source import Source
from nbc45.estimators.batches import Batch, Batches
from nbc45.tree import Tree
from nbc45.tree.stored import VERSION, model_form, model_from


def pickled(model: Any) -> tuple[Any, ...]:
    """What `__reduce__` returns: `unpickled`, and values that name nothing else of this package."""
    state = dict(model.__getstate__())
    tree, batches = state.pop("tree_", None), state.pop("_batches", None)
    form = {"version": VERSION, "attributes": state}
    if tree is not None:
        form["tree"] = model_form(tree)
    if "rule_list_" in state:
        form["rules"] = model_form(state.pop("rule_list_"))
    if batches is not None and batches.tree is tree:
        form["batches"] = _batches_form(batches, tree)
    kind = type(model)
    return unpickled, (kind.__name__ if _own_class(kind.__name__) is kind else kind, form)


def unpickled(kind: Any, form: dict[str, Any]) -> Any:
    """The classifier of a pickle. Pickles name this function, so it must stay where it is."""
    if form["version"] > VERSION:
        raise ValueError("This pickle is from a newer nbc45. Upgrade nbc45.")
    kind = _own_class(kind) if isinstance(kind, str) else kind
    model, state = kind.__new__(kind), dict(form["attributes"])
    if "tree" in form:
        state["tree_"] = model_from(form["tree"])
    if "rules" in form:
        state["rule_list_"] = model_from(form["rules"])
    if kept := form.get("batches"):
        base = kept["base"] and model_from(kept["base"])
        batches = tuple(Batch(*rows) for rows in kept["batches"])
        state["_batches"] = Batches(
            **kept | {"base": base, "batches": batches}, tree=state["tree_"]
        )
    model.__setstate__(state)
    return model


def _own_class(name: str) -> Any:
    from nbc45 import estimators

    return getattr(estimators, name, None)


def _batches_form(batches: Any, tree: Tree) -> dict[str, Any] | None:
    """The rows of `partial_fit`, with gaps in the untested columns. Sparse rows have no room."""
    sources, tested = [Source(batch.X) for batch in batches.batches], set(tree.used_features)
    if any(source.is_sparse for source in sources):
        return None
    rows = []
    for source, (_, y, weights) in zip(sources, batches.batches, strict=True):
        labels = source.labels if source.named else None
        columns = {
            name: source.column(j) if j in tested else np.full(source.n_rows, np.nan)
            for j, name in enumerate(labels or range(source.n_columns))
        }
        frame = pd.DataFrame(columns)
        rows.append((frame.to_numpy() if source.labels is None else frame, y, weights))
    counters = {name: value for name, value in vars(batches).items() if name != "tree"}
    return counters | {"base": batches.base and model_form(batches.base), "batches": rows}
