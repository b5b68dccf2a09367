"""The parameters of the estimators and of `gain_table`, as flags."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from nbc45.data import nearest
from nbc45.estimators import (
    C45Classifier,
    C45ClassifierCV,
    CARTClassifier,
    ID3Classifier,
    SmallTreeClassifier,
)
from nbc45.language import tr
from nbc45.learning.search import checked_leaves
from nbc45.magics.line import Line, flag

_ALGORITHMS = {"c4.5": C45Classifier, "id3": ID3Classifier, "cart": CARTClassifier}
_SWITCHES = {"tune": C45ClassifierCV, "textbook": C45Classifier}
_NEEDS = {"cv": "--tune", "monotonic": "--leaves"}
_TEXTBOOK = {"variant": "textbook", "criterion": "gain", "pruning": None, "min_cases": 1}


def defaults(function: Callable[..., Any]) -> dict[str, Any]:
    """The keyword-only parameters, with their defaults."""
    parameters = inspect.signature(function).parameters.values()
    return {p.name: p.default for p in parameters if p.kind == p.KEYWORD_ONLY}


def described(kind: type) -> str:
    """The Parameters section of a class's docstring, with each name as a flag."""
    section = (inspect.getdoc(kind) or "").partition("----------\n")[2].partition("\n\n")[0]
    return re.sub(r"(?m)^(\w+) :", lambda name: flag(name[1]) + " ", section)


# The options of ID3 and CART are among these.
ESTIMATOR_FLAGS = tuple(
    defaults(C45Classifier) | defaults(C45ClassifierCV) | defaults(SmallTreeClassifier)
)
_NOT_OF_THE_SHAPE = {"categorical_features", "na_values", "n_jobs", "random_state", "scoring"}


def estimator(line: Line, columns: list[str]) -> Any:
    """The estimator that the line asks for, if it has all the options that the line sets."""
    name = str(line.value("algorithm", "c4.5")).replace("c45", "c4.5")
    if name not in _ALGORITHMS:
        raise ValueError(
            tr("There is no algorithm {name!r}", name=name) + nearest(name, _ALGORITHMS)
        )
    kinds = {f"--algorithm {name}": _ALGORITHMS[name]} if name != "c4.5" else {}
    kinds |= {flag(switch): kind for switch, kind in _SWITCHES.items() if line.switch(switch)}
    kinds |= {"--leaves": SmallTreeClassifier} if "leaves" in line.flags else {}
    if len(kinds) > 1:
        one, other, *_ = kinds
        raise ValueError(tr("{flag} does not go with {other}.", flag=other, other=one))
    kind = next(iter(kinds.values()), C45Classifier)
    own = {"random_state", "scoring", *defaults(kind)}  # the split and the explorer use the two
    if strays := [option for option in line.flags if option in set(ESTIMATOR_FLAGS) - own]:
        problem = tr("{flag} is not an option of {kind}.", flag=flag(strays[0]), kind=kind.__name__)
        needed = _NEEDS.get(strays[0])
        raise ValueError(f"{problem} {tr('It needs {flag}.', flag=needed)}" if needed else problem)
    preset: dict[str, Any] = _TEXTBOOK if line.switch("textbook") else {}
    if "leaves" in line.flags:
        preset = {"max_leaves": checked_leaves(line.value("leaves"), "--leaves")}
    return kind(**preset | given(line, kind, columns))


def is_plain(line: Line) -> bool:
    """Whether the line leaves the kind of tree, and its shape, to the magic."""
    shaping = {*ESTIMATOR_FLAGS, *_SWITCHES, "algorithm", "leaves"} - _NOT_OF_THE_SHAPE
    return shaping.isdisjoint(line.flags)


def given(line: Line, function: Callable[..., Any], columns: list[str]) -> dict[str, Any]:
    """The arguments that the line gives a function, for a table with these columns."""
    arguments: dict[str, Any] = {}
    for name, default in defaults(function).items():
        if name not in line.flags:
            continue
        if name == "categorical_features":
            arguments[name] = line.columns(name, columns)
        elif name == "na_values":
            arguments[name] = line.items(name)
        elif isinstance(default, bool):
            arguments[name] = line.switch(name)
        else:
            arguments[name] = line.value(name)
    return arguments
