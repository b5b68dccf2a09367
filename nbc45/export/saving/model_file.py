"""Save and load. Loading builds one of this package's classifiers from data, and runs nothing."""

import json
from pathlib import Path
from typing import Annotated, Any

import msgspec

from nbc45 import estimators
from nbc45.data import Schema, warn
from nbc45.data.files import FilePath
from nbc45.data.limits import check_limit
from nbc45.estimators import C45RulesClassifier, TreeClassifier
from nbc45.estimators.contract import TableClassifier
from nbc45.estimators.fitted import FittedModel
from nbc45.export.saving.checks import (
    check_rules,
    check_schema,
    check_structure,
    check_weights,
    require,
)
from nbc45.export.saving.stored_classes import StoredClasses
from nbc45.export.saving.values import value_from_json, value_to_json
from nbc45.export.standalone import standalone
from nbc45.export.writing import write_export
from nbc45.tree.stored import VERSION, StoredRules, StoredTree, model_form

FORMAT = "nbc45 model"
MAX_MODEL_BYTES = 2**28

_ESTIMATORS: dict[str, type[TableClassifier]] = {
    name: kind
    for name, kind in vars(estimators).items()
    if isinstance(kind, type) and issubclass(kind, TableClassifier) and kind is not TreeClassifier
}


class _Head(msgspec.Struct):
    """The parts of a file besides those of its `StoredTree` or `StoredRules`."""

    format: str
    version: Annotated[int, msgspec.Meta(gt=0)]
    estimator: str
    parameters: dict[str, Any]
    attributes: dict[str, Any]
    schema: Schema
    classes: StoredClasses


def save(model: Any, path: FilePath) -> None:
    """Write a fitted model to a JSON file, which `load` reads back.

    The file holds the parameters, the columns' types, the categories of those that the tree tests,
    and the tree. If writing fails, an earlier file at `path` stays as it was.

    Parameters
    ----------
    model : fitted classifier
        A Pipeline is refused if it transforms the columns; pickle it instead.
    path : str or path
        An explorer's file of edits is refused.
    """
    write_export(path, to_json(model))


def load(path: FilePath) -> Any:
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
    except (ValueError, msgspec.ValidationError, OverflowError, RecursionError) as error:
        raise ValueError(f"{path} is damaged: {error}") from None


def to_json(model: Any) -> str:
    """Return the text that `save` writes."""
    fitted, estimator = standalone(model, "save"), FittedModel.of(model).estimator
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
        **model_form(fitted),
        "classes": msgspec.to_builtins(StoredClasses.of(fitted.classes)),
    }
    parts = (f'"{key}": {json.dumps(part, ensure_ascii=False)}' for key, part in form.items())
    text = "{\n" + ",\n".join(parts) + "\n}\n"
    check_limit(len(text.encode()), MAX_MODEL_BYTES, "The model", "bytes as JSON", "Use pickle.")
    return text


def _from_json(form: dict[str, Any]) -> TableClassifier:
    head = msgspec.convert(form, _Head)
    require(head.estimator in _ESTIMATORS, "estimator", head.estimator)
    estimator = _ESTIMATORS[head.estimator]()
    parameters = estimator.get_params(deep=False)
    for name in head.parameters:
        require(name in parameters, "parameters", name)
    for name in head.attributes:
        require(_is_attribute(name) and not hasattr(type(estimator), name), "attributes", name)
    for name, value in (head.parameters | head.attributes).items():
        setattr(estimator, name, value_from_json(value))

    own = {key: part for key, part in form.items() if key not in _Head.__struct_fields__}
    classes = head.classes.classes()
    check_schema(head.schema)
    if isinstance(estimator, TreeClassifier):
        tree = msgspec.convert(own, StoredTree)
        check_structure(tree, head.schema, len(classes.labels))
        estimator.tree_ = tree.built(head.schema, classes)
        check_weights(estimator.tree_)
    elif isinstance(estimator, C45RulesClassifier):
        rules = msgspec.convert(own, StoredRules)
        check_rules(rules, head.schema, len(classes.labels))
        estimator.rule_list_ = rules.built(head.schema, classes)
    return estimator


def _is_attribute(name: str) -> bool:
    """Whether this names a public result of fitting, besides the tree or the rules."""
    return name.endswith("_") and not name.startswith("_") and name not in ("tree_", "rule_list_")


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
