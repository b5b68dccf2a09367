"""The parameters of the estimators and of `gain_table`, as flags."""

import inspect
from collections.abc import Callable
from typing import Any

from nbc45.data import nearest
from nbc45.estimators import C45Classifier, C45ClassifierCV, CARTClassifier, ID3Classifier
from nbc45.magics.line import Line, flag

_ALGORITHMS = {"c4.5": C45Classifier, "id3": ID3Classifier, "cart": CARTClassifier}


def defaults(function: Callable[..., Any]) -> dict[str, Any]:
    """The keyword-only parameters, with their defaults."""
    parameters = inspect.signature(function).parameters.values()
    return {p.name: p.default for p in parameters if p.kind == p.KEYWORD_ONLY}


# The options of ID3 and CART are among these.
ESTIMATOR_FLAGS = tuple(defaults(C45Classifier) | defaults(C45ClassifierCV))


def estimator_class(line: Line) -> Any:
    """The estimator that the line asks for, if it has all the options that the line sets."""
    name = str(line.value("algorithm", "c4.5")).replace("c45", "c4.5")
    if name not in _ALGORITHMS:
        raise ValueError(f"There is no algorithm {name!r}{nearest(name, _ALGORITHMS)}")
    if line.switch("tune") and name != "c4.5":
        raise ValueError(f"--tune tunes C4.5, so it does not go with --algorithm {name}.")
    kind = C45ClassifierCV if line.switch("tune") else _ALGORITHMS[name]
    own = {"random_state", "scoring", *defaults(kind)}  # the split and the explorer use the two
    if strays := [option for option in line.flags if option in set(ESTIMATOR_FLAGS) - own]:
        remedy = " It needs --tune." if strays[0] == "cv" else ""
        raise ValueError(f"{flag(strays[0])} is not an option of {kind.__name__}.{remedy}")
    return kind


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
