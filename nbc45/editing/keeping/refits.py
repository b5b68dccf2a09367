"""Opening a file of edits on a tree that has been fitted again, perhaps on other rows."""

import contextlib
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec import structs

from nbc45.editing.draft import Draft
from nbc45.editing.edit import Record
from nbc45.editing.keeping.file import Change, Kept
from nbc45.editing.shape import Shape
from nbc45.language import Phrase
from nbc45.tree.identity import fingerprint


def reopened(
    start: Draft, kept: Kept, replay: Callable[[Sequence[Any]], Draft]
) -> tuple[Draft, Kept, list[str]]:
    """The draft to open on, what to keep, and what to tell the user.

    Edits that still fit are made again, and the tree that they once gave becomes a version. If
    they do not fit, that tree is carried over, and they become a version.
    """
    if kept.shape is None or kept.fitted == fingerprint(start.unpruned):
        return replay(kept.edits), kept, []
    carrying = [{"action": "carry_over", "shape": _json_of(kept.shape)}]
    try:
        opening = replay(kept.edits)
    except ValueError:
        with contextlib.suppress(ValueError):
            notice = Phrase(
                "The edits do not fit the tree as it is fitted now, so the whole tree that you "
                "shaped has been carried over to these rows. Undo shows the fitted tree."
            )
            return replay(carrying), _starting_from(carrying, kept), [notice]
        raise
    if Shape.to_keep(opening.tree()) == kept.shape:
        return opening, kept, []
    notice = Phrase(
        "The edits have been made on another tree than before. To have the tree that you shaped, "
        "on these rows, bring back carry_over from the earlier versions."
    )
    return opening, kept.setting_aside(carrying), [notice]


def _starting_from(edits: list[Record], kept: Kept) -> Kept:
    """The calls on the list went into the carried tree, so their cells find it, and leave it."""
    found, same = Change(0, edits), Change(len(edits), [])
    calls = (
        structs.replace(call, since_last=same if at else found, made=same)
        for at, call in enumerate(kept.calls)
    )
    return structs.replace(kept.setting_aside(kept.edits), calls=tuple(calls))


def _json_of(shape: Shape) -> Any:
    return msgspec.json.decode(msgspec.json.encode(shape))
