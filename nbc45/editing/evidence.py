"""The rows that a tree is judged by."""

from functools import cached_property
from typing import Any

from nbc45.data import warn
from nbc45.editing import notices
from nbc45.editing.rows import Rows
from nbc45.estimators.fitted import Fitted
from nbc45.learning import Training
from nbc45.scoring.metrics import metric_for

NEEDS_TRAIN = "Pass the training rows, as in explore(model, X_val, y_val, train=(X, y))"


class Evidence:
    """Validation rows, any training and test rows, and what a user should know about them."""

    def __init__(
        self, fitted: Fitted, X_val: Any, y_val: Any, train: Any, test: Any, scoring: Any
    ) -> None:
        self._fitted, self.metric = fitted, metric_for(scoring, fitted.tree.classes)
        self._sample_weight = None
        if isinstance(train, tuple | list) and len(train) == 3:
            *train, self._sample_weight = train
        self.validation = Rows.read("validation", X_val, y_val, fitted, self.metric)
        self.train = None if train is None else self._read("training", train)
        self.test = None if test is None else self._read("test", test)

        self.notices: list[str] = []
        for rows in filter(None, (self.validation, self.test)):
            if notice := notices.unseen_labels(rows, fitted.tree):
                warn(notice)
                self.notices.append(notice)
        self.scores_training = self._note_overlaps()

    @cached_property
    def training(self) -> Training | None:
        """The training rows as the learner saw them."""
        if self.train is None:
            return None
        return self._fitted.training(self.train.X, self.train.y, self._sample_weight)

    def _read(self, name: str, pair: Any) -> Rows:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise TypeError(f"Give the {name} rows as a pair, (X, y).")
        return Rows.read(name, pair[0], pair[1], self._fitted, self.metric)

    def _note_overlaps(self) -> bool:
        """Note rows that are used twice, and tell whether all validation rows were trained on."""
        validation, train, test = self.validation, self.train, self.test
        if train:
            n_trained_on = notices.n_shared(validation, train)
        else:
            n_trained_on = len(validation) * notices.were_trained_on(validation, self._fitted)
        overlaps = [(n_trained_on, validation, "training")]
        if test:
            others = filter(None, (train, validation))
            overlaps += [(notices.n_shared(test, other), test, other.name) for other in others]
        self.notices += [notices.overlap(*overlap) for overlap in overlaps if overlap[0]]
        return n_trained_on == len(validation)
