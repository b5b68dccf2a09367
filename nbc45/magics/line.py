"""Reading a magic's line: a Python expression, then flags.

A flag's value is all the text up to the next flag, so names with spaces and Python literals need
no shell quoting. Punctuation may be the full-width kind that Chinese keyboards give.
"""

import ast
import re
import unicodedata
from collections.abc import Collection
from typing import Any

from nbc45.data import closest, suggestion
from nbc45.data.names import position_of
from nbc45.language import tr

_TOKEN = re.compile(
    r"""(?<!\w)(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|“[^”]*”)"""  # quoted text is passed over
    r"|(?<!\S)(?P<comment>#)"
    r"|(?P<dashes>[-－–—]{1,2})(?P<name>[A-Za-z][A-Za-z0-9_-]*|[^\W\d]+)[=＝:：]?"
)
_QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’", "「": "」"}
_QUOTED = "|".join(rf"(?<!\w){left}[^{right}]*{right}" for left, right in _QUOTES.items())
_COMMAS = ",，、"
_PUNCTUATION = str.maketrans("“”‘’。、【】", "\"\"''.,[]")
_OPERATORS = str.maketrans("，（）＝＜＞！", ",()=<>!")
_VARIABLE = re.compile(r"\$([^\W\d]\w*)|\{([^\W\d]\w*)\}")
_AWAITS_VALUE = re.compile(rf"(-(target|t|drop|keep|values|features)|[{_COMMAS}])\s*$")
_STRAY_FLAG = re.compile(r"^(?:[^\"'`“‘「]*\s)?-(?!inf)[a-z]")
_WORD = r"[A-Za-z][\w.-]*"
_CONSTANTS = {"none": None, "true": True, "false": False}
_SHORT = {"t": "target", "h": "help"}


class Line:
    """One line of the magic `command`, which has the flags `names`."""

    def __init__(
        self, command: str, text: str, names: Collection[str], namespace: dict[str, Any]
    ) -> None:
        self.namespace = namespace
        text = text.strip().removesuffix(";")
        marks = [m for m in _TOKEN.finditer(text) if _is_comment(m) or _is_flag(m, names)]
        # What looks like a flag inside the expression's brackets is not one.
        first = next((i for i, m in enumerate(marks) if _compiles(text[: m.start()])), 0)
        marks = marks[first:]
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
                raise _unknown(command, name, names)
            if name in self.flags:
                raise ValueError(tr("{flag} is given twice.", flag=flag(name)))
            self.flags[name] = value

    def table(self) -> Any:
        """The value of the expression before the flags."""
        usage = tr("Name a table, then any flags, as in: df --target COLUMN")
        if not self.expression:
            raise ValueError(usage)
        if not _compiles(self.expression):
            problem = tr("{text} is not a Python expression.", text=self.expression)
            raise ValueError(f"{problem} {usage}")
        return self._evaluate(self.expression)

    def text(self, name: str) -> Any:
        """A flag's value as typed, without its quotes.

        As elsewhere in IPython, `$name` and `{expression}` are Python, except in single quotes.
        """
        if not (typed := self.flags[name]):
            raise ValueError(tr("{flag} needs a value.", flag=flag(name)))
        if typed.startswith("'"):
            return _unquoted(typed)
        if python := re.fullmatch(r"\$([^\W\d][\w.]*)|\{(.+)\}", typed):
            expression = python[1] or python[2]
            if _compiles(expression):
                return self._evaluate(expression)
        return _VARIABLE.sub(
            lambda found: str(self.namespace.get(found[1] or found[2], found[0])), _unquoted(typed)
        )

    def value(self, name: str, default: Any = None) -> Any:
        """A flag's value as a Python literal, if it is one, and otherwise as text.

        Plain words are choices, which may be typed as flags are: `Reduced-Error`, or `gain,gini`.
        """
        if name not in self.flags:
            return default
        if not isinstance(text := self.text(name), str):
            return text
        plain = _narrowed(text).translate(_PUNCTUATION)
        if re.fullmatch(rf"{_WORD}(\s*,\s*{_WORD})*", plain):
            words = re.findall(_WORD, plain.lower().replace("-", "_"))
            return words if len(words) > 1 else _CONSTANTS.get(words[0], words[0])
        literal = next(filter(_is_literal, (text, plain)), None)
        return text if literal is None else ast.literal_eval(literal)

    def expression_of(self, name: str) -> str:
        """A flag's value as code for pandas, with the punctuation of any keyboard."""
        return str(self.text(name)).translate(_PUNCTUATION).translate(_OPERATORS)

    def switch(self, name: str) -> bool:
        """A flag that is true by being there, unless it is given False."""
        value = self.flags.get(name) == "" or self.value(name, False)
        if not isinstance(value, bool):
            raise ValueError(
                tr(
                    "{flag} takes True, False or no value, not {value!r}.",
                    flag=flag(name),
                    value=value,
                )
            )
        return value

    def items(self, name: str) -> list[Any]:
        """A flag's list: a Python one, or items apart by commas, or else by spaces."""
        if not isinstance(text := self.text(name), str):
            return list(text) if isinstance(text, Collection) else [text]
        typed = self.flags[name] if re.search(_QUOTED, self.flags[name]) else text
        if typed[0] + typed[-1] in ("[]", "【】", "()"):
            typed = typed[1:-1]
        has_commas = re.search(f"[{_COMMAS}]", re.sub(_QUOTED, "", typed))
        bare = rf"[^{_COMMAS}\s][^{_COMMAS}]*" if has_commas else r"\S+"
        items = [item.strip() for item in re.findall(f"{_QUOTED}|{bare}", typed)]
        if stray := next((item for item in items if _STRAY_FLAG.search(item)), None):
            problem = tr(
                "{text} looks like a mistyped flag. If it is a value, quote it.", text=stray
            )
            raise ValueError(problem)
        return list(map(_unquoted, items))

    def columns(self, name: str, among: list[str]) -> list[str]:
        """The columns that a flag lists."""
        if isinstance(text := self.text(name), str) and (whole := _alike(text, among)):
            return [whole]
        return [self.column(item, among) for item in self.items(name)]

    def column(self, typed: Any, among: list[str]) -> str:
        """The column that a name stands for."""
        if isinstance(typed, str) and (found := _alike(typed, among)):
            return found
        try:
            return among[position_of(typed, among)]
        except ValueError:
            if str(typed).partition(".")[0] not in self.namespace:
                raise
            problem = tr("There is no column {name!r}", name=typed) + suggestion(typed, among)
            hint = tr("For a variable, write ${name}.", name=typed)
            raise ValueError(f"{problem} {hint}") from None

    def _evaluate(self, expression: str) -> Any:
        try:
            return eval(expression, self.namespace)
        except NameError as error:
            hint = suggestion(error.name, (name for name in self.namespace if name[:1] != "_"))
            raise ValueError(f"{error}{hint}") from None
        except Exception as error:
            raise ValueError(f"{expression} raised {type(error).__name__}: {error}") from None


def flag(name: str) -> str:
    """A parameter's name as a flag."""
    return "--" + name.replace("_", "-")


def _name(mark: re.Match[str]) -> str:
    return _SHORT.get(mark["name"], mark["name"].replace("-", "_"))


def _is_flag(mark: re.Match[str], names: Collection[str]) -> bool:
    """After a space, two dashes start a flag, and so does one before what resembles one."""
    if not mark["dashes"]:
        return False
    before, is_double = mark.string[: mark.start()], len(mark["dashes"]) == 2
    is_known = _name(mark) in (*names, "help")
    if before[-1:].strip():  # as where no space is typed between Chinese words
        return is_double and is_known
    if is_double or is_known:
        return True
    return bool(closest(_name(mark), names)) and not _AWAITS_VALUE.search(before)


def _unknown(command: str, name: str, names: Collection[str]) -> ValueError:
    flags = [] if name == "help" else list(map(flag, names))
    problem = tr("Unknown flag {flag}", flag=flag(name)) + suggestion(flag(name), flags)
    hint = "" if closest(flag(name), flags) else tr("%{command}? lists the flags.", command=command)
    return ValueError(f"{problem} {hint}")


def _is_comment(mark: re.Match[str]) -> bool:
    """Straight after a flag, as in `--drop #id`, the sign starts a name."""
    before = mark.string[: mark.start()]
    return bool(mark["comment"]) and not _AWAITS_VALUE.search(before)


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text


def _narrowed(text: str) -> str:
    """Full-width letters, digits and signs as their ASCII forms."""
    return unicodedata.normalize("NFKC", text)


def _alike(typed: str, names: list[str]) -> str | None:
    """The name as typed, or else the only one that differs just in width or outer spaces."""
    if typed in names:
        return typed
    found = [name for name in names if _narrowed(name).strip() == _narrowed(typed).strip()]
    return found[0] if len(found) == 1 else None


def _compiles(expression: str) -> bool:
    try:
        ast.parse(expression.strip() or "None", mode="eval")
    except SyntaxError:
        return False
    return True


def _is_literal(text: str) -> bool:
    try:
        ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError):
        return False
    return True
