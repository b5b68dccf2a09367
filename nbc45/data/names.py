"""Finding columns by name, and refusing names that do not fit."""

from collections import Counter
from collections.abc import Sequence
from numbers import Integral
from typing import Any

from nbc45.data.messages import listing, nearest, suggestion
from nbc45.language import tr

_LISTED = 5


def position_of(key: Any, names: Sequence[str]) -> int:
    """Return the position of a column that is given by name or by position."""
    if isinstance(key, Integral) and not isinstance(key, bool):
        if -len(names) <= int(key) < len(names):
            return int(key) % len(names)
        if str(key) not in names:
            raise ValueError(f"There is no column {key}: positions go up to {len(names) - 1}.")
    if str(key) not in names:
        raise ValueError(tr("There is no column {name!r}", name=str(key)) + nearest(key, names))
    return names.index(str(key))


def check_unique(labels: Sequence[str]) -> None:
    """Refuse repeated column names."""
    if len(set(labels)) < len(labels):
        repeated = (label for label, count in Counter(labels).items() if count > 1)
        raise ValueError(f"X has duplicate column names: {listing(repeated)}. Rename or drop them.")


def find_all(names: Sequence[str], labels: Sequence[str]) -> list[int]:
    """Return where each of `names` stands among a frame's `labels`."""
    wanted = set(names)
    check_unique([label for label in labels if label in wanted])
    positions = {label: position for position, label in enumerate(labels)}
    if absent := [name for name in names if name not in positions]:
        others = [label for label in labels if label not in wanted]
        raise ValueError(
            f"X lacks columns that the model was fitted on: {listing(absent)}"
            + suggestion(absent[0], others)
        )
    return [positions[name] for name in names]


def check_same(names: Sequence[str], labels: Sequence[str]) -> None:
    """Refuse labels that are not `names` in order, in the words that scikit-learn's tools know."""
    if list(names) == list(labels):
        return
    check_unique(labels)
    unseen, absent = sorted(set(labels) - set(names)), sorted(set(names) - set(labels))
    message = "The feature names should match those that were passed during fit.\n"
    if unseen:
        message += "Feature names unseen at fit time:\n" + _bullets(unseen)
    if absent:
        message += "Feature names seen at fit time, yet now missing:\n" + _bullets(absent)
    if not unseen and not absent:
        moved = (label for name, label in zip(names, labels, strict=True) if name != label)
        message += "Feature names must be in the same order as they were in fit.\n"
        message += f"Out of place: {listing(moved)}.\n"
    remedy = "Add or rename the missing ones, then select" if absent else "Select"
    raise ValueError(f"{message}{remedy} the columns with X[model.feature_names_in_].")


def check_width(given: int, fitted: int, reader: str) -> None:
    """Refuse a table that is matched by position and has another number of columns."""
    if given != fitted:
        raise ValueError(
            f"X has {given} features, but {reader} is expecting {fitted} features as input."
        )


def _bullets(names: list[str]) -> str:
    return "".join(f"- {name}\n" for name in names[:_LISTED] + ["..."] * (len(names) > _LISTED))
