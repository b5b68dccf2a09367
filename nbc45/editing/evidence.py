"""The rows that a tree is judged by."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from nbc45.editing.rows import Rows
from nbc45.scoring.metrics import Metric


@dataclass(frozen=True, eq=False)
class Evidence:
    """Validation rows, any training and test rows, and what a user should know about them."""

    scoring: Any  # as the user gave it
    validation: Rows
    train: Rows | None = None
    test: Rows | None = None
    notices: list[Callable[[], str]] = field(default_factory=list)
    scores_training: bool = False  # all validation rows were trained on

    @property
    def metric(self) -> Metric:
        return self.validation.held.metric
