"""What the kernel tells the front end unasked. `typescript.py` derives the other side from this."""

from typing import Any

import msgspec
from msgspec import Struct

from nbc45.editing.keeping.file import Change, Version
from nbc45.explaining.headline import Headline


class About(Struct):
    """What no edit changes, but for the event, which each update gives again."""

    fingerprint: str
    classes: list[str]
    colors: list[str]
    features: list[str]
    weighted: bool  # `counts` are weighted by class, and differ from `rows`
    event: int | None  # the class whose rate is of interest


class Place(Struct):
    """Which explorer this is, for the browser to keep its edits apart from those of others."""

    notebook: str
    cell: str
    run: str  # new each time that the cell is run
    has_file: bool
    test_rows: str | None  # a digest of them


class PruneMethod(Struct):
    """An entry of the Auto-prune menu."""

    title: str
    method: str
    ties: str = "prune"


class Tools(Struct):
    """What needs a kernel."""

    place: Place
    notices: list[str]
    has_train: bool
    auto_prune: list[PruneMethod]
    exports: list[tuple[str, str]]  # file name and title


class NodeShapes(Struct):
    """What pruning leaves alone, a column for each field. Children have adjacent ids."""

    id: list[int]
    first: list[int]  # child
    edges: list[list[str]]  # the wording of each branch
    feature: list[int]
    counts: list[list[float]]  # training weight by class; -n stands for n zeros
    rows: list[list[float]]  # training rows by class, likewise
    entropy: list[float]
    gain: list[float]
    iv: list[float]
    ratio: list[float]


class NodeStates(Struct):
    """What any edit may change. `fixed`, `broken` and `change` preview a prune or a restore."""

    id: list[int]
    label: list[int]
    pruned: list[int]
    relabelled: list[int]
    leaves: list[int]
    fixed: list[int]
    broken: list[int]
    change: list[float]
    val_rows: list[float]  # a row with a gap counts by its share
    val_wrong: list[float]  # those of them that the tree misclassifies


class NodeCaption(Struct):
    id: int
    name: str
    note: str


class Update(Struct):
    """The difference between two revisions; everything, if `since` is None."""

    since: int | None
    revision: int
    headline: Headline
    shapes: NodeShapes
    states: NodeStates
    captions: list[NodeCaption]  # all of them
    event: int | None
    edits: Change
    earlier: tuple[Version, ...] | None  # None if they are as they were
    by_hand: bool  # some edit of this explorer came from the front end


class Speech(Struct):
    """The language of all text in the messages, and the front end's sentences in it."""

    language: str
    settled: bool  # by Python, so that the browser's is not followed
    languages: dict[str, str]  # each in its own words
    catalogue: dict[str, str]


class Opening(Struct):
    about: About
    tools: Tools | None  # a saved page has none
    update: Update
    speech: Speech


class Request(Struct):
    """A question or a command, by name."""

    id: int
    name: str
    args: dict[str, Any]


class Reply(Struct):
    id: int
    result: str | None = None  # as JSON text
    error: str | None = None


def as_text(message: Any) -> str:
    """JSON, with null for NaN. ipywidgets would search a list for binary data, which is slow."""
    return msgspec.json.encode(message).decode()
