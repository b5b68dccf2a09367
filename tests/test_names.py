"""A name in the package stands for one thing."""

import ast
from collections import Counter
from pathlib import Path

import nbc45

MODULES = sorted(Path(nbc45.__file__).parent.rglob("*.py"))


def repeated(names):
    return [name for name, n in Counter(names).items() if n > 1]


def test_no_two_modules_share_a_name():
    assert repeated(module.stem for module in MODULES) == ["__init__"]


def test_no_two_classes_share_a_name():
    statements = (each for path in MODULES for each in ast.parse(path.read_text("utf-8")).body)
    assert repeated(each.name for each in statements if isinstance(each, ast.ClassDef)) == []
