"""Write the front end's types from Python's: python -m nbc45.widget.typescript"""

import inspect
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import inspect as kinds

from nbc45.widget.announcements import Opening, Reply, Request
from nbc45.widget.explorer import TreeExplorer

TARGET = Path(__file__).parent / "src" / "session" / "messages.ts"

_PLAIN: dict[type, str] = {
    kinds.AnyType: "unknown",
    kinds.NoneType: "null",
    kinds.BoolType: "boolean",
    kinds.IntType: "number",
    kinds.FloatType: "number",
    kinds.StrType: "string",
}


class _Declarations:
    """Spells types, and collects an interface for each record that it meets."""

    def __init__(self) -> None:
        self.interfaces: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def of(self, annotation: Any) -> str:
        return self._spelled(kinds.type_info(annotation))

    def question(self, function: Callable[..., Any]) -> str:
        signature = inspect.signature(function, eval_str=True)
        arguments = (
            f"{each.name}{'' if each.default is each.empty else '?'}: {self.of(each.annotation)}"
            for each in list(signature.parameters.values())[1:]
        )
        listed = "; ".join(arguments)
        taken = f"{{ {listed} }}" if listed else "Record<string, never>"
        return f"{{ args: {taken}; answer: {self.of(signature.return_annotation)} }}"

    def _spelled(self, kind: kinds.Type) -> str:
        match kind:
            case kinds.ListType() | kinds.VarTupleType():
                item = self._spelled(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case kinds.TupleType():
                return f"[{', '.join(map(self._spelled, kind.item_types))}]"
            case kinds.DictType():
                return f"Record<string, {self._spelled(kind.value_type)}>"
            case kinds.UnionType():
                return " | ".join(dict.fromkeys(map(self._spelled, kind.types)))
            case kinds.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case kinds.StructType() | kinds.DataclassType():
                name = kind.cls.__name__
                if self._classes.setdefault(name, kind.cls) is not kind.cls:
                    raise TypeError(f"Two messages are called {name}.")
                if name not in self.interfaces:
                    self.interfaces[name] = ""  # it may hold itself
                    fields = {field.encode_name: self._spelled(field.type) for field in kind.fields}
                    self.interfaces[name] = _interface(name, fields)
                return name
        return _PLAIN[type(kind)]


def source() -> str:
    found = _Declarations()
    for message in (Opening, Request, Reply):
        found.of(message)
    asked = {name: found.question(each) for name, each in sorted(TreeExplorer._questions.items())}
    commands = "".join(f'\n  | "{name}"' for name in sorted(TreeExplorer._commands))
    parts = [
        "// Written by `python -m nbc45.widget.typescript`. Change the Python, and run that again.",
        f"export type Command ={commands};",
        _interface("Questions", asked),
        *(text for _, text in sorted(found.interfaces.items())),
    ]
    return "\n\n".join(parts) + "\n"


def _interface(name: str, fields: dict[str, str]) -> str:
    lines = "".join(f"  {field}: {kind};\n" for field, kind in fields.items())
    return f"export interface {name} {{\n{lines}}}"


if __name__ == "__main__":
    TARGET.write_text(source(), encoding="utf-8")
