"""Save and load. Loading builds one of this package's classifiers from data, and runs nothing."""

import json
from pathlib import Path
from typing import Any

from nbc45 import estimators
from nbc45.data import warn, write_atomically
from nbc45.data.files import FilePath
from nbc45.data.limits import check_limit
from nbc45.estimators import TreeClassifier
from nbc45.estimators.fitted import Fitted
from nbc45.export.saving.checks import require
from nbc45.export.saving.schema_form import (
    classes_from_json,
    classes_to_json,
    schema_from_json,
    schema_to_json,
)
from nbc45.export.saving.tree_form import tree_from_json, tree_to_json
from nbc45.export.saving.values import value_from_json, value_to_json
from nbc45.export.standalone import standalone_tree

FORMAT, VERSION = "nbc45 model", 1
MAX_MODEL_BYTES = 2**28

_PARTS = {"format", "version", "estimator", "parameters", "attributes", "schema", "classes"}
_PARTS |= {"tests", "relabelled", "counts"}
_ESTIMATORS: dict[str, type[TreeClassifier]] = {
    name: kind
    for name, kind in vars(estimators).items()
    if isinstance(kind, type) and TreeClassifier in kind.__mro__[1:]
}


def save(model: Any, path: FilePath) -> None:
    """Write a fitted model to a JSON file, which `load` reads back.

    The file holds the parameters, the columns' types and categories, and the tree, but no
    training rows. If writing fails, an earlier file at `path` stays as it was.

    Parameters
    ----------
    model : fitted tree
        A Pipeline is refused if it transforms the columns; pickle it instead.
    path : str or path
    """
    write_atomically(path, to_json(model))


def load(path: FilePath) -> TreeClassifier:
    """Read a model that `save` wrote. It predicts exactly as it did, and its nodes keep their ids.

    Unlike unpickling, this runs no code from the file.

    Parameters
    ----------
    path : str or path

    Raises
    ------
    ValueError
        If the file is cut short, inconsistent, too large, or from a newer version of nbc45.
    """
    file = Path(path).expanduser()
    check_limit(file.stat().st_size, MAX_MODEL_BYTES, str(path), "bytes")
    try:
        form = json.loads(file.read_bytes(), parse_constant=lambda word: require(0, "number", word))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is cut short, or is not a JSON file: {error}") from None
    if not isinstance(form, dict) or form.get("format") != FORMAT:
        raise ValueError(f"{path} is not a model that nbc45.save wrote.")
    if type(version := form.get("version")) is int and version > VERSION:
        raise ValueError(
            f"{path} has format version {version}, which is newer than the {VERSION} that this "
            "nbc45 reads. Upgrade nbc45."
        )
    try:
        return _from_json(form)
    except (ValueError, OverflowError, RecursionError) as error:
        raise ValueError(f"{path} is damaged: {error}") from None


def to_json(model: Any) -> str:
    """Return the text that `save` writes."""
    tree, estimator = standalone_tree(model, "save"), Fitted.of(model).estimator
    if len(getattr(model, "steps", ())) > 1:
        warn("Only the pipeline's last step is saved. The others do not affect its predictions.")
    attributes = {name: value for name, value in vars(estimator).items() if _is_attribute(name)}
    if _ESTIMATORS.get(type(estimator).__name__) is not type(estimator):
        raise ValueError(f"load cannot rebuild a {type(estimator).__name__}. Use pickle.")
    form = {
        "format": FORMAT,
        "version": VERSION,
        "estimator": type(estimator).__name__,
        "parameters": _values_to_json(estimator.get_params(deep=False)),
        "attributes": _values_to_json(attributes),
        "schema": schema_to_json(tree.schema),
        "classes": classes_to_json(tree.classes),
        **tree_to_json(tree),
    }
    parts = (f'"{key}": {json.dumps(part, ensure_ascii=False)}' for key, part in form.items())
    text = "{\n" + ",\n".join(parts) + "\n}\n"
    check_limit(len(text.encode()), MAX_MODEL_BYTES, "The model", "bytes as JSON", "Use pickle.")
    return text


def _from_json(form: dict[str, Any]) -> TreeClassifier:
    require(form.keys() == _PARTS, "or missing parts", sorted(form.keys() ^ _PARTS))
    require(type(form["version"]) is int and form["version"] > 0, "version", form["version"])
    require(str(form["estimator"]) in _ESTIMATORS, "estimator", form["estimator"])
    estimator = _ESTIMATORS[form["estimator"]]()
    parameters = estimator.get_params(deep=False)
    for part in ("parameters", "attributes"):
        require(isinstance(form[part], dict), part, form[part])
        for name, value in form[part].items():
            is_free = _is_attribute(name) and not hasattr(type(estimator), name)
            require(name in parameters if part == "parameters" else is_free, part, name)
            setattr(estimator, name, value_from_json(value))
    schema, classes = schema_from_json(form["schema"]), classes_from_json(form["classes"])
    estimator.tree_ = tree_from_json(form, schema, classes)
    return estimator


def _is_attribute(name: str) -> bool:
    """Whether this names a public result of fitting, besides the tree."""
    return name.endswith("_") and not name.startswith("_") and name != "tree_"


def _values_to_json(values: dict[str, Any]) -> dict[str, Any]:
    forms = {}
    for name, value in values.items():
        try:
            forms[name] = value_to_json(value)
        except TypeError as error:
            raise ValueError(
                f"Cannot save {name}: {error}. Give it a plainer value with set_params, which "
                "keeps the tree, or use pickle."
            ) from None
    return forms
