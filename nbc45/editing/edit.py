"""What all edits share: they are made on a draft, stored as JSON, and read back as Python."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from numbers import Integral
from typing import Any, ClassVar, Self, TypeAlias

import msgspec
from msgspec import Struct, structs

from nbc45.data import nearest
from nbc45.editing.draft import Draft
from nbc45.editing.learner import Learner
from nbc45.editing.paths import Path
from nbc45.language import speaking, tr

#: An edit as plain JSON values.
Record: TypeAlias = dict[str, Any]

_LINE = 88


class Edit(Struct, frozen=True, tag_field="action", omit_defaults=True, forbid_unknown_fields=True):
    """One change to a draft. Deriving from this, with a `tag`, is all it takes to be stored.

    The tag is the explorer's method that makes the edit, and the fields are its arguments. A field
    called `node` is a `Path`, and one called `nodes` a tuple of them.
    """

    #: In a run of such edits, each takes the place of the one before.
    slides: ClassVar[bool] = False

    def apply(self, draft: Draft, learner: Learner) -> Draft:
        """The changed draft; the same one if the edit is already in effect."""
        raise NotImplementedError

    def made_on(self, draft: Draft, learner: Learner) -> Draft:
        """Like `apply`, and the edit is on the draft's list. Replays take this same way."""
        base = self.start_on(draft)
        if (result := self.apply(base, learner)) is base:
            return base
        edits = (*base.edits, self._with_paths(lambda path: base.paths.of(base.paths.follow(path))))
        if base is not draft and result.pruned == draft.pruned:
            return draft
        return replace(result, edits=edits, before=base)

    @classmethod
    def start_on(cls, draft: Draft) -> Draft:
        """The draft that an edit of this kind would start from."""
        slides_on = cls.slides and draft.edits and isinstance(draft.edits[-1], cls)
        return draft.before if slides_on and draft.before else draft

    def code(self, draft: Draft, explorer: str) -> list[str]:
        """Lines of Python that make this edit on the draft that it was made on."""
        with speaking("en"):
            worded = self._with_paths(lambda path: draft.paths.worded(draft.paths.follow(path)))
        method, arguments = f"{explorer}.{self.__struct_config__.tag}", worded.arguments()
        if len(call := f"{method}({', '.join(arguments)})") <= _LINE:
            return [call]
        return [f"{method}(", *(f"    {argument}," for argument in arguments), ")"]

    def arguments(self) -> list[str]:
        given = record_of(self)
        return [
            repr(given[field.name]) if field.required else f"{field.name}={given[field.name]!r}"
            for field in structs.fields(self)
            if field.name in given
        ]

    def _with_paths(self, convert: Any) -> Self:
        paths: tuple[Path, ...] | None = getattr(self, "nodes", None)
        if paths is not None:
            return structs.replace(self, nodes=tuple(map(convert, paths)))
        path: Path | None = getattr(self, "node", None)
        return self if path is None else structs.replace(self, node=convert(path))


def record_of(edit: Edit) -> Record:
    return dict(msgspec.json.decode(msgspec.json.encode(edit)))


def edit_of(record: Any) -> Edit:
    """The edit that a record stands for. Anything else is refused."""
    if not isinstance(record, dict) or not isinstance(action := record.get("action"), str):
        raise ValueError("An edit must be a dict with an 'action'.")
    kinds = {kind.__struct_config__.tag: kind for kind in Edit.__subclasses__()}
    if action not in kinds:
        raise ValueError(f"There is no action {action!r}{nearest(action, kinds)}")
    try:
        return msgspec.convert(record, kinds[action])
    except msgspec.ValidationError as error:
        raise ValueError(f"{error}.") from None


def n_common(first: Sequence[Any], second: Sequence[Any]) -> int:
    """How many edits two lists start with alike."""
    pairs = zip(first, second, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def as_count(name: str, value: Any) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < 1:
        raise ValueError(
            tr("{name} must be a whole number, 1 or more, not {value!r}.", name=name, value=value)
        )
    return int(value)
