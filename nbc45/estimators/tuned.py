"""C4.5 with its main choices made by cross-validation."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from nbc45.data import Table
from nbc45.data.messages import refusal
from nbc45.estimators.base import TreeClassifier
from nbc45.learning.folds import weighted_folds
from nbc45.learning.induction import learn
from nbc45.learning.settings import Settings
from nbc45.learning.tuning import TUNED, tune
from nbc45.tree import Tree


class C45ClassifierCV(TreeClassifier):
    """A C4.5 tree whose kind of splits, handling of gaps and pruning are tuned.

    Each fold grows one tree for each way to split, and prunes it at every confidence. The favourite
    settings stay unless others lead by more than a standard error. The winner takes the lowest
    confidence that scores no less, and is fitted on all rows. Fewer than 50 rows cannot tell the
    choices apart, and keep the defaults of `C45Classifier`.

    Parameters
    ----------
    nominal_splits, missing, confidence : a value or a sequence of values
        The values of these parameters of `C45Classifier` to choose among, the favourite first.
    cv : int, splitter or list of (train, test) positions, default=10
        A number makes that many seeded, stratified folds, and deals a row of a whole weight as that
        many copies. None means the default.
    scoring : str or cost matrix, default="accuracy"
        What `pruning_scoring` of `C45Classifier` takes.
    n_jobs : int, optional
        Folds to run at once, through joblib. Inside ``joblib.parallel_config(backend="dask")``
        they run on the cluster.
    random_state : int or RandomState, optional
        Picks the folds; by default the seed is 0.
    criterion, min_cases, subtree_raising, max_depth, min_samples_split, min_gain_ratio, max_bins, \
class_weight, costs, categorical_features, na_values
        As in `C45Classifier`.

    Attributes
    ----------
    best_params_ : dict
        The chosen values. ``C45Classifier(**best_params_)`` builds the same tree.
    best_score_ : float
        Their score on the held-out rows of all folds.
    cv_results_ : dict of lists
        The score, standard error and mean leaves of every choice; pass it to ``pd.DataFrame``.
    """

    def __init__(
        self,
        *,
        nominal_splits: str | Sequence[str] = ("binary", "grouped", "multiway"),
        missing: str | Sequence[str] = ("informative", "fractional"),
        confidence: float | Sequence[float] = (0.1, 0.003, 0.01, 0.03, 0.25),
        cv: Any = 10,
        scoring: Any = "accuracy",
        criterion: str = "gain_ratio",
        min_cases: float = 2,
        subtree_raising: bool = True,
        max_depth: int | None = None,
        min_samples_split: float | None = None,
        min_gain_ratio: float | None = None,
        max_bins: int | None = None,
        class_weight: Any = None,
        costs: Any = None,
        categorical_features: Any = None,
        na_values: Any = ("?", ""),
        n_jobs: int | None = None,
        random_state: Any = None,
    ) -> None:
        self.nominal_splits = nominal_splits
        self.missing = missing
        self.confidence = confidence
        self.cv = cv
        self.scoring = scoring
        self.criterion = criterion
        self.min_cases = min_cases
        self.subtree_raising = subtree_raising
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_gain_ratio = min_gain_ratio
        self.max_bins = max_bins
        self.class_weight = class_weight
        self.costs = costs
        self.categorical_features = categorical_features
        self.na_values = na_values
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        *,
        groups: Any = None,
        X_val: Any = None,
        y_val: Any = None,
    ) -> Self:
        """Choose the settings, and grow and prune a tree with them.

        Parameters
        ----------
        X, y, sample_weight, X_val, y_val
            As for `C45Classifier.fit`.
        groups : array-like, optional
            A label for each row, for a splitter such as ``GroupKFold``. A number of folds keeps
            each group in one fold too.
        """
        return self._fit(X, y, sample_weight, X_val, y_val, groups=groups)

    def _options(self) -> dict[str, Any]:
        fixed = {name: value for name, value in super()._options().items() if name not in TUNED}
        return fixed | dict(getattr(self, "best_params_", {}))

    def _learn(
        self,
        table: Table,
        settings: Settings,
        weights: Any,
        held_out: Table | None,
        groups: Any = None,
    ) -> Tree:
        grid = {name: np.ravel(getattr(self, name)).tolist() for name in TUNED}
        if empty := [name for name, values in grid.items() if not values]:
            raise refusal(empty[0], "has no values to choose among.")
        parts = weighted_folds(self.cv, table, weights, self.random_state, groups)
        best, results = tune(table, settings, grid, parts, self.scoring)
        tree = learn(table, best)
        self.best_params_ = {name: getattr(best, name) for name in TUNED}
        self.best_score_ = float(results["score"][results["chosen"]].item())
        self.cv_results_ = results.to_dict("list")
        return tree
