"""What an export needs in order to predict without the model."""

import warnings
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import pandas as pd

from nbc45.data.cells import date_text
from nbc45.estimators.fitted import FittedModel
from nbc45.tree.outcomes import Outcomes


def standalone(model: Any, function: str) -> Outcomes:
    """The model's tree or rules, unless a Pipeline changes the rows on their way there."""
    fitted = FittedModel.of(model)
    if fitted.transformers:
        steps = ", ".join(type(step).__name__ for step in fitted.transformers)
        raise ValueError(
            f"{function} cannot include the pipeline's steps ({steps}), and without them the model "
            f"would misread raw rows. Use {function}(pipeline[-1]) for rows that are already "
            "transformed, or pickle the pipeline."
        )
    return fitted.outcomes


def can_export(model: Any, write: Callable[[Any], Any]) -> bool:
    """Whether an export, such as `export_python` or `to_json`, takes this model."""
    try:
        with warnings.catch_warnings(action="ignore"):
            write(model)
    except ValueError:
        return False
    return True


def plain_labels(model: Outcomes) -> list[str | int | float]:
    """The classes as text, numbers or truth values. Any other, such as an interval, is printed."""
    labels = model.classes.labels
    values = labels if labels.dtype.kind in "Mm" else labels.tolist()
    return [value if type(value) in (str, bool, int, float) else str(value) for value in values]


def utc_text(moment: pd.Timestamp) -> str:
    """ISO 8601 text with no zone; in UTC if the moment has one."""
    return date_text(moment.tz_convert(None) if moment.tz else moment)


def seconds_text(duration: pd.Timedelta) -> str:
    """The exact number of seconds."""
    nanoseconds = duration.microseconds * 1000 + duration.nanoseconds
    return f"{duration.days * 86400 + duration.seconds + Decimal(nanoseconds) / 10**9:f}"
