"""What `%c45` does with its line: split the rows, choose columns, fit and explore."""

from numbers import Integral, Real
from typing import Any

from nbc45.arrays import Ints
from nbc45.data import read_table, warn
from nbc45.data.dealing import stratified_split
from nbc45.estimators import best_columns
from nbc45.magics import dataset, options
from nbc45.magics.dataset import Dataset, names_of
from nbc45.magics.line import Line, flag
from nbc45.widget import TreeExplorer, explore

FLAGS = (
    *dataset.FLAGS,
    *("val_size", "test_size", "seed", "top", "by", "scoring", "edits", "algorithm", "tune"),
    *options.ESTIMATOR_FLAGS,
)
_FEWEST_TO_SPLIT = 50
_HELD_OUT = 0.2


def fit_and_explore(line: Line) -> TreeExplorer:
    kind, data = options.estimator_class(line), Dataset.read(line)
    model = kind(**options.given(line, kind, names_of(data.X)))
    seed = _count(line, "seed" if "seed" in line.flags else "random_state", least=0)
    if seed is not None and "random_state" in model.get_params():
        model.set_params(random_state=line.value("random_state", seed))

    # The whole table is checked, so that a complaint does not depend on where a row is dealt.
    intake = {"categorical_features": model.categorical_features, "na_values": model.na_values}
    whole = read_table(data.X, data.y, **intake)
    train, validation, test = _split(line, whole.y, seed or 0)
    if (top := _count(line, "top", least=1)) is not None:
        kept = best_columns(*data.pair(train), top, line.value("by", "gain_ratio"), **intake)
        data, forced = data.columns(kept), model.categorical_features or ()
        model.set_params(categorical_features=[name for name in forced if name in kept] or None)
    elif "by" in line.flags:
        raise ValueError("--by says how --top ranks the columns; give --top N too.")

    training = data.pair(train)
    _remark_on(model.fit(*training), data)
    return explore(
        model,
        *(data.pair(validation) if len(validation) else training),
        train=training,
        test=data.pair(test) if len(test) else None,
        scoring=line.value("scoring", "accuracy"),
        edits=line.text("edits") if "edits" in line.flags else None,
    )


def _remark_on(model: Any, data: Dataset) -> None:
    if chosen := getattr(model, "best_params_", None):
        flags = " ".join(f"{flag(name)} {value}" for name, value in chosen.items())
        warn(f"Cross-validation chose {flags}")
    names = names_of(data.X)
    tested = data.columns([names[at] for at in model.tree_.used_features])
    for name in tested.row_counters():
        warn(
            f"The tree tests {name!r}, which seems only to number the rows. If so, leave it out "
            "with --drop."
        )


def _split(line: Line, classes: Ints, seed: int) -> tuple[Ints, Ints, Ints]:
    too_few = len(classes) < _FEWEST_TO_SPLIT
    val_size = _share(line, "val_size", 0.0 if too_few else _HELD_OUT)
    test_size = _share(line, "test_size", 0.0 if too_few or not val_size else _HELD_OUT)
    if val_size + test_size >= 1:
        raise ValueError(f"--val-size {val_size} and --test-size {test_size} leave none to train.")
    train, validation, test = stratified_split(classes, val_size, test_size, seed)
    if not len(validation) and (val_size or "val_size" not in line.flags):
        warn(f"With too few rows to split ({len(classes):,}), the score is on the training rows.")
    return train, validation, test


def _share(line: Line, name: str, default: float) -> float:
    share = line.value(name, default)
    if not isinstance(share, Real) or not 0 <= float(share) < 1:
        raise ValueError(f"{flag(name)} must be a share of the rows, such as 0.2, not {share!r}.")
    return float(share)


def _count(line: Line, name: str, least: int) -> int | None:
    count = line.value(name)
    if count is not None and (not isinstance(count, Integral) or int(count) < least):
        raise ValueError(f"{flag(name)} must be a whole number, {least} or more, not {count!r}.")
    return None if count is None else int(count)
