"""Reading a magic's line: a Python expression, then flags.

A flag's value is all the text up to the next flag, so names with spaces and Python literals need
no shell quoting.
"""

import ast
import re
from collections.abc import Collection
from typing import Any

from nbc45.data import nearest

_TOKEN = re.compile(
    r"""(?<!\w)(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""  # quoted text, which is passed over
    r"|(?<!\S)(?P<comment>#(?=\s|$))"
    r"|(?<!\S)(?P<dashes>--|[-–—])(?P<name>[^\W\d][\w-]*)(?:=|(?=\s)|$)"
)
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}
_WORDS = {"none": None, "true": True, "false": False}
_SHORT = {"t": "target"}


class Line:
    """One line, whose flags are among `names`. Its expressions are evaluated in `namespace`."""

    def __init__(self, text: str, names: Collection[str], namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        text = text.strip().removesuffix(";")
        marks = [m for m in _TOKEN.finditer(text) if m["comment"] or _is_flag(m, names)]
        first = next((i for i, m in enumerate(marks) if _compiles(text[: m.start()])), None)
        marks = marks if first is None else marks[first:]
        if comment := next((m for m in marks if m["comment"]), None):
            text, marks = text[: comment.start()], marks[: marks.index(comment)]
        ends = [m.start() for m in marks] + [len(text)]
        self.expression = text[: ends[0]].strip()
        self.flags: dict[str, str] = {}
        for mark, end in zip(marks, ends[1:], strict=True):
            name, value = _name(mark), text[mark.end() : end].strip()
            if name.removeprefix("no_") in names and name not in names and not value:
                name, value = name.removeprefix("no_"), "False"
            if name not in names:
                options = [flag(known) for known in names]
                raise ValueError(f"Unknown flag {flag(name)}{nearest(flag(name), options)}")
            if name in self.flags:
                raise ValueError(f"{flag(name)} is given twice.")
            self.flags[name] = value

    def evaluate(self, expression: str) -> Any:
        """The value of the user's Python."""
        try:
            return eval(expression, self._namespace)
        except NameError as error:
            hint = nearest(error.name, (name for name in self._namespace if name[:1] != "_"))
            raise ValueError(f"{error}{hint if hint.endswith('?') else '.'}") from None
        except Exception as error:
            cause = error.msg if isinstance(error, SyntaxError) else error
            raise ValueError(f"{expression} raised {type(error).__name__}: {cause}") from None

    def text(self, name: str) -> Any:
        """A flag's value as typed, without its quotes; `$name` and `{name}` are variables."""
        if not (typed := self.flags[name]):
            raise ValueError(f"{flag(name)} needs a value.")
        if len(typed) > 1 and _QUOTES.get(typed[0]) == typed[-1]:
            return typed[1:-1]
        if variable := re.fullmatch(r"\$([^\W\d][\w.]*)|\{([^\W\d][\w.]*)\}", typed):
            return self.evaluate(variable[1] or variable[2])
        return typed

    def value(self, name: str, default: Any = None) -> Any:
        """A flag's value as a Python literal, if it is one, and otherwise as text.

        A single word is a choice, which may be typed as flags are: `Reduced-Error`.
        """
        if name not in self.flags:
            return default
        text = self.text(name)
        if not isinstance(text, str):
            return text
        if re.fullmatch(r"[A-Za-z][\w.-]*", text):
            return _WORDS.get(text.lower(), text.lower().replace("-", "_"))
        try:
            return ast.literal_eval(text)
        except (ValueError, SyntaxError):
            return text

    def switch(self, name: str) -> bool:
        """A flag that is true by being there, unless it is given False."""
        value = self.flags.get(name) == "" or self.value(name, False)
        if not isinstance(value, bool):
            raise ValueError(f"{flag(name)} takes True, False or no value, not {value!r}.")
        return value

    def items(self, name: str, whole: Collection[str] = ()) -> list[Any]:
        """A flag's list: a Python one, or items apart by commas or spaces.

        Text that is in `whole` is one item, even if it has spaces.
        """
        typed = self.flags[name]
        if re.fullmatch(r"[\[({$].+", typed) and not isinstance(value := self.value(name), str):
            return list(value)
        if (text := self.text(name)) in whole:
            return [text]
        bare = r"[^,，\s][^,，]*" if re.search("[,，]", typed) else r"\S+"
        found = re.findall(rf"""\"([^"]*)"|'([^']*)'|({bare})""", typed)
        return [double or single or word.strip() for double, single, word in found]


def flag(name: str) -> str:
    """A parameter's name as a flag."""
    return "--" + name.replace("_", "-")


def _name(mark: re.Match[str]) -> str:
    return _SHORT.get(mark["name"], mark["name"].replace("-", "_"))


def _is_flag(mark: re.Match[str], names: Collection[str]) -> bool:
    """One dash may be a minus sign, so it starts a flag only before a flag's name."""
    return mark["dashes"] == "--" or (mark["dashes"] is not None and _name(mark) in names)


def _compiles(expression: str) -> bool:
    try:
        ast.parse(expression.strip() or "None", mode="eval")
    except SyntaxError:
        return False
    return True
