"""What `%c45` does with its line: split the rows, choose columns, fit and explore."""

from numbers import Integral, Real
from typing import Any

from nbc45.arrays import Ints
from nbc45.data import read_table, warn
from nbc45.estimators import best_columns
from nbc45.magics import dataset, options
from nbc45.magics.dataset import Dataset, names_of
from nbc45.magics.line import Line, flag
from nbc45.magics.splitting import stratified_split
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
        rows = data.rows(train)
        kept = best_columns(rows.X, rows.y, top, line.value("by", "gain_ratio"), **intake)
        data = data.columns(kept)
        forced = (
            whole.schema.names[whole.schema.index(c)] for c in model.categorical_features or ()
        )
        model.set_params(categorical_features=[name for name in forced if name in kept] or None)
    elif "by" in line.flags:
        raise ValueError("--by says how --top ranks the columns; give --top N too.")

    def pair(positions: Ints) -> tuple[Any, Any]:
        rows = data.rows(positions)
        return rows.X, rows.y

    training = pair(train)
    return explore(
        model.fit(*training),
        *(pair(validation) if len(validation) else training),
        train=training,
        test=pair(test) if len(test) else None,
        scoring=line.value("scoring", "accuracy"),
        edits=line.text("edits") if "edits" in line.flags else None,
    )


def _split(line: Line, classes: Ints, seed: int) -> tuple[Ints, Ints, Ints]:
    too_few = len(classes) < _FEWEST_TO_SPLIT
    validation = _share(line, "val_size", 0.0 if too_few else _HELD_OUT)
    test = _share(line, "test_size", 0.0 if too_few or not validation else _HELD_OUT)
    if validation + test >= 1:
        raise ValueError(f"--val-size {validation} and --test-size {test} leave no training rows.")
    if too_few and "val_size" not in line.flags:
        warn(f"{len(classes)} rows are too few to split, so the score is on the training rows.")
    return stratified_split(classes, validation, test, seed)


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
