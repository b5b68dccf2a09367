"""What `%c45` does with its line: split the rows, choose columns, fit and explore."""

import warnings
from collections.abc import Iterator
from numbers import Integral
from typing import Any

from nbc45.data import Table, read_table, warn
from nbc45.data.ambiguity import TextWarning
from nbc45.data.leaks import label_sources, row_numbers
from nbc45.estimators import best_columns
from nbc45.language import Phrase, tr
from nbc45.magics import dataset, options, ranking
from nbc45.magics.dataset import IS_SOURCE, Dataset, names_of, say_left_out
from nbc45.magics.holding_out import Parts, parts_of
from nbc45.magics.line import Line, flag
from nbc45.scoring.decisions import decided
from nbc45.scoring.metrics import is_accuracy, metric_for
from nbc45.widget import TreeExplorer, explore

FLAGS = (
    *dataset.FLAGS,
    *("keep", "val_size", "test_size", "validate", "seed", "top", "by"),
    *("scoring", "event", "language", "edits", "algorithm", "leaves", "tune", "textbook"),
    *options.ESTIMATOR_FLAGS,
)


def fit_and_explore(line: Line, data: Dataset) -> TreeExplorer:
    model = options.estimator(line, names_of(data.X))
    seed = _count(line, "seed" if "seed" in line.flags else "random_state", least=0)
    if seed is not None and "random_state" in model.get_params():
        model.set_params(random_state=line.value("random_state", seed))

    # The whole table is checked, so that a complaint does not depend on where a row is dealt.
    whole = read_table(data.X, data.y, **_intake(model))
    warnings.simplefilter("ignore", TextWarning)  # said once is enough
    parts = parts_of(line, data, whole, seed or 0)
    features = _features(line, model, data, whole, parts)

    model, scoring = _fitted(line, model, *features.pair(parts.train))
    periods = [whole.schema.names[j] for j in parts.parted_by if whole.schema.named]
    data = data.columns([*names_of(features.X), *periods])  # for the segments over time
    training = data.pair(parts.train)
    return explore(
        model,
        *(data.pair(parts.validation) if len(parts.validation) else training),
        train=training,
        test=data.pair(parts.test) if len(parts.test) else None,
        scoring=scoring,
        language=line.value("language"),
        event=line.text("event") if "event" in line.flags else None,
        edits=line.text("edits") if "edits" in line.flags else None,
    )


def _fitted(line: Line, model: Any, X: Any, y: Any) -> tuple[Any, Any]:
    """The model to open, labelled as its score is best served, and that score."""
    scoring = line.value("scoring", "accuracy" if model.costs is None else model.costs)
    model.fit(X, y)
    if chosen := getattr(model, "best_params_", None):
        flags = " ".join(f"{flag(name)} {value}" for name, value in chosen.items())
        warn(Phrase("Cross-validation chose {flags}", flags=flags))
    is_bare = options.is_plain(line) and model.get_n_leaves() == 1
    if is_bare and (small := ranking.ranking_tree(model, X, y)):
        warn(
            Phrase(
                "C4.5 prunes this tree to one leaf, as no split saves it enough mistakes. But the "
                "columns do rank the rows, so this is a small tree for ranking. --algorithm c4.5 "
                "gives C4.5's."
            )
        )
        model, scoring = small, line.value("scoring", ranking.SCORING)
    if model.costs is None and not is_accuracy(scoring):
        model.tree_ = decided(model.tree_, metric_for(scoring, model.tree_.classes))
    return model, scoring


def _intake(model: Any) -> dict[str, Any]:
    return {"categorical_features": model.categorical_features, "na_values": model.na_values}


def _features(line: Line, model: Any, data: Dataset, whole: Table, parts: Parts) -> Dataset:
    """The table with the columns to learn from. The model is told which are to be categories."""
    names, kept = names_of(data.X), data.kept(line)
    forced = list(model.categorical_features or ())
    forced += [c.name for c in whole.schema.columns if c.name in kept and c.kind == "nominal"]
    for name, reason in dict(_misleading(data, whole, parts)).items():
        if name not in {*kept, *forced} and len(names) > 1:
            names.remove(name)
            say_left_out(name, reason)

    def narrowed(names: list[str]) -> Dataset:
        model.set_params(categorical_features=[name for name in names if name in forced] or None)
        return data.columns(names)

    if (top := _count(line, "top", least=1)) is not None:
        training = narrowed(names).pair(parts.train)
        best = best_columns(*training, top, line.value("by", "gain_ratio"), **_intake(model))
        names = [name for name in names if name in best or name in kept]
    elif "by" in line.flags:
        raise ValueError(tr("--by says how --top ranks the columns; give --top N too."))
    return narrowed(names)


def _misleading(data: Dataset, whole: Table, parts: Parts) -> Iterator[tuple[str, str]]:
    """The columns that would score well here and fail on later rows, each with the reason."""
    names = whole.schema.names
    for j in parts.parted_by:
        yield names[j], Phrase("the held-out rows have only values that no training row has")
    for j in row_numbers(whole):
        yield names[j], Phrase("it seems only to number the rows")
    if data.is_derived:
        for j in label_sources(whole):
            yield names[j], IS_SOURCE


def _count(line: Line, name: str, least: int) -> int | None:
    count = line.value(name)
    if count is not None and (not isinstance(count, Integral) or int(count) < least):
        raise ValueError(
            tr(
                "{flag} must be a whole number, {least} or more, not {value!r}.",
                flag=flag(name),
                least=least,
                value=count,
            )
        )
    return None if count is None else int(count)
