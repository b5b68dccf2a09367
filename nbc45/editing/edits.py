"""The record of an edit: plain JSON that names nodes by their paths, and reads back as Python."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from nbc45.data import nearest

#: An "action", which is the name of a method of the explorer, and that method's arguments.
Edit: TypeAlias = dict[str, Any]

_LINE = 88
# The fields that each action must have, and those it may have.
_FIELDS = {
    "prune": (["paths"], ["by"]),
    "restore": (["path"], []),
    "split": (["path", "feature"], ["threshold", "groups"]),
    "grow": (["path"], ["levels"]),
    "relabel": (["path", "label"], []),
    "auto_prune": (["method"], ["confidence", "raising"]),
    "resize": (["leaves"], []),
}


def _is_a(*types: type) -> Callable[[Any], bool]:
    return lambda value: type(value) in types


def _list_of(is_item: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and all(map(is_item, value))


_is_text, _is_value = _is_a(str), _is_a(str, int, float, bool)
_is_path = _list_of(_is_text)
_COUNT = ("a whole number, 1 or more", lambda value: type(value) is int and value >= 1)
_KINDS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "path": ("a list of conditions", _is_path),
    "paths": ("a list of paths", _list_of(_is_path)),
    "by": ("a name", lambda value: _is_text(value) and value.isidentifier()),
    "feature": ("text", _is_text),
    "threshold": ("a number or text", _is_value),
    "groups": ("a list of lists of categories", _list_of(_list_of(_is_value))),
    "levels": _COUNT,
    "label": ("a class", _is_value),
    "method": ("'error_based' or 'pessimistic'", lambda v: v in ("error_based", "pessimistic")),
    "confidence": ("above 0 and at most 0.5", lambda v: type(v) is float and 0 < v <= 0.5),
    "raising": ("True or False", _is_a(bool)),
    "leaves": _COUNT,
}


def check_edit(edit: Any) -> None:
    """Refuse anything that is not the record of an edit."""
    if not isinstance(edit, dict) or not isinstance(edit.get("action"), str):
        raise ValueError("An edit must be a dict with an 'action'.")
    if (action := edit["action"]) not in _FIELDS:
        raise ValueError(f"There is no action {action!r}{nearest(action, _FIELDS)}")
    required, optional = _FIELDS[action]
    for field in dict.fromkeys([*edit, *required]):
        if field == "action":
            continue
        if field not in required + optional:
            raise ValueError(f"{action} takes no {field!r}{nearest(field, required + optional)}")
        kind, fits = _KINDS[field]
        if field not in edit:
            raise ValueError(f"{action} needs {field!r}, which is {kind}.")
        if not fits(edit[field]):
            raise ValueError(f"{field} must be {kind}, not {edit[field]!r:.60}.")


def record(action: str, **arguments: Any) -> Edit:
    """An edit, without the arguments that were not given."""
    return {"action": action} | {
        key: value for key, value in arguments.items() if value is not None
    }


def recordable(value: Any) -> Any:
    """A value as an edit holds it: itself if JSON can, and otherwise its text."""
    if hasattr(value, "dtype") and value.shape == () and value.dtype.kind in "biufU":
        value = value.item()
    is_finite = not isinstance(value, float) or math.isfinite(value)
    return value if _is_value(value) and is_finite else str(value)


def _arguments(edit: Edit) -> list[str]:
    required, optional = _FIELDS[edit["action"]]
    positional = edit["paths"] if "paths" in edit else [edit[field] for field in required]
    keywords = [field for field in optional if field in edit and field != "by"]
    return [*map(repr, positional), *(f"{field}={edit[field]!r}" for field in keywords)]


def as_call(edit: Edit) -> str:
    """An edit as a method call on one line."""
    return f"{edit['action']}({', '.join(_arguments(edit))})"


def as_code(edits: Sequence[Edit], name: str) -> str:
    """Python that makes these edits, and no others, in the explorer called `name`."""
    lines = [
        f"# Run this on an explorer of the same fitted model; {name}.model is then the edited one.",
        f"{name}.reset()",
    ]
    for edit in edits:
        if "by" in edit:
            lines.append(f"# Chosen by {edit['by'].replace('_', '-')} pruning:")
        if len(call := f"{name}.{as_call(edit)}") <= _LINE:
            lines.append(call)
        else:
            lines += [f"{name}.{edit['action']}(", *(f"    {a}," for a in _arguments(edit)), ")"]
    return "\n".join(lines) + "\n"
