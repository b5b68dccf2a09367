"""C4.5's relatives, as presets of the same learner."""

from typing import Any, ClassVar

from nbc45.estimators.base import TreeClassifier


class ID3Classifier(TreeClassifier):
    """ID3: information gain, a branch for each category or bin, and no pruning.

    Parameters
    ----------
    max_bins : int, default=4
        Numeric columns are cut into at most this many quantile bins, which act as categories.
    min_cases : float, default=1
        The least weight in at least two branches of a split.
    max_depth, min_samples_split, class_weight, costs, categorical_features, na_values, n_jobs
        As in `C45Classifier`.
    """

    _preset: ClassVar[dict[str, Any]] = {
        "criterion": "gain",
        "variant": "textbook",
        "pruning": None,
        "branch_per_bin": True,
    }

    def __init__(
        self,
        *,
        max_bins: int = 4,
        min_cases: float = 1,
        max_depth: int | None = None,
        min_samples_split: float | None = None,
        class_weight: Any = None,
        costs: Any = None,
        categorical_features: Any = None,
        na_values: Any = ("?", ""),
        n_jobs: int | None = None,
    ) -> None:
        self.max_bins = max_bins
        self.min_cases = min_cases
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.class_weight = class_weight
        self.costs = costs
        self.categorical_features = categorical_features
        self.na_values = na_values
        self.n_jobs = n_jobs


class CARTClassifier(TreeClassifier):
    """CART: Gini impurity, two-way splits at midpoints, and cost-complexity pruning.

    On numeric data it builds scikit-learn's tree wherever no two splits tie.

    Parameters
    ----------
    ccp_alpha : float, default=0.0
        The price of a leaf, as in scikit-learn. At 0 nothing is pruned.
    min_cases : float, default=1
        The least weight on each side of a split: scikit-learn's ``min_samples_leaf``.
    nominal_splits : {"grouped", "binary"}, default="grouped"
        Two subsets of the categories, or one category against the rest.
    max_depth, min_samples_split, class_weight, costs, categorical_features, na_values, n_jobs
        As in `C45Classifier`.
    """

    _preset: ClassVar[dict[str, Any]] = {
        "criterion": "gini",
        "variant": "textbook",
        "pruning": "cost_complexity",
    }

    def __init__(
        self,
        *,
        ccp_alpha: float = 0.0,
        min_cases: float = 1,
        nominal_splits: str = "grouped",
        max_depth: int | None = None,
        min_samples_split: float | None = None,
        class_weight: Any = None,
        costs: Any = None,
        categorical_features: Any = None,
        na_values: Any = ("?", ""),
        n_jobs: int | None = None,
    ) -> None:
        self.ccp_alpha = ccp_alpha
        self.min_cases = min_cases
        self.nominal_splits = nominal_splits
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.class_weight = class_weight
        self.costs = costs
        self.categorical_features = categorical_features
        self.na_values = na_values
        self.n_jobs = n_jobs
