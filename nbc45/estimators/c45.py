"""The C4.5 classifier."""

from typing import Any

from nbc45.estimators.base import TreeClassifier


class C45Classifier(TreeClassifier):
    """A C4.5 decision tree. With the defaults it is the tree of Weka's J48.

    Parameters
    ----------
    criterion : {"gain_ratio", "gain", "gini"}, default="gain_ratio"
        What ranks the splits.
    variant : {"c4.5", "textbook"}, default="c4.5"
        The rules of Quinlan's program, or the plainer ones that courses teach.
    min_cases : float, default=2
        The least weight in at least two branches of a split (J48's -M).
    nominal_splits : {"multiway", "binary", "grouped"}, default="multiway"
        A branch for each category, one category against the rest (J48's -B), or subsets.
    missing : {"fractional", "informative"}, default="fractional"
        Share a row with a gap among the branches, or give gaps a branch where that pays.
    pruning : {"error_based", "pessimistic", "reduced_error", "pre_pruning", "cost_complexity", \
None}
        How to prune; by default "error_based". None leaves the tree unpruned (J48's -U).
    confidence : float, default=0.25
        Of error-based pruning (J48's -C), at most 0.5. Lower values prune more.
    subtree_raising : bool, default=True
        Let error-based pruning put a node's largest branch in its place.
    max_depth : int, optional
        The most tests on the way to a leaf.
    min_samples_split : int or float, optional
        The least weight that a node needs to split; a float up to 1 is a share of all rows.
    min_gain_ratio : float, optional
        A node whose best split has a lower gain ratio stays a leaf.
    max_bins : int, optional
        Cut ordered columns only at the edges of this many quantile bins.
    class_weight : dict or "balanced", optional
        A factor for the weight of each class's rows.
    costs : dict, DataFrame or square array, optional
        The cost of each mistake, by actual and predicted class: ``{("bad", "good"): 15}``, where
        other mistakes cost 1. A row gets the class of the least expected cost, and probabilities
        stay true rates. Where a score of "accuracy" would choose the tree, these costs do.
    ccp_alpha : float, default=0.0
        The price of a leaf in cost-complexity pruning, which follows any other pruning.
    pruning_scoring : str or cost matrix, default="accuracy"
        What reduced-error pruning and pre-pruning improve: "accuracy", "balanced_accuracy", F-beta
        for a class as in "f2:bad", "roc_auc", "roc_auc:bad", "log_loss", or a cost matrix.
    categorical_features : list of names or positions, optional
        Columns to use as categories, whatever they hold.
    na_values : tuple, default=("?", "")
        Marks for a gap, besides None, NaN, NA and NaT.
    n_jobs : int, optional
        Threads to fit with; -1 for all cores. The tree is the same for any number.
    random_state : int or RandomState, optional
        Picks the rows that those two set aside; by default the seed is 0.

    Examples
    --------
    >>> from nbc45.datasets import load_weather
    >>> df = load_weather()
    >>> model = C45Classifier().fit(df.drop(columns="play"), df["play"])
    >>> model.get_n_leaves()
    5
    """

    def __init__(
        self,
        *,
        criterion: str = "gain_ratio",
        variant: str = "c4.5",
        min_cases: float = 2,
        nominal_splits: str = "multiway",
        missing: str = "fractional",
        pruning: str | None = "error_based",
        confidence: float = 0.25,
        subtree_raising: bool = True,
        max_depth: int | None = None,
        min_samples_split: float | None = None,
        min_gain_ratio: float | None = None,
        max_bins: int | None = None,
        class_weight: Any = None,
        costs: Any = None,
        ccp_alpha: float = 0.0,
        pruning_scoring: Any = "accuracy",
        categorical_features: Any = None,
        na_values: Any = ("?", ""),
        n_jobs: int | None = None,
        random_state: Any = None,
    ) -> None:
        self.criterion = criterion
        self.variant = variant
        self.min_cases = min_cases
        self.nominal_splits = nominal_splits
        self.missing = missing
        self.pruning = pruning
        self.confidence = confidence
        self.subtree_raising = subtree_raising
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_gain_ratio = min_gain_ratio
        self.max_bins = max_bins
        self.class_weight = class_weight
        self.costs = costs
        self.ccp_alpha = ccp_alpha
        self.pruning_scoring = pruning_scoring
        self.categorical_features = categorical_features
        self.na_values = na_values
        self.n_jobs = n_jobs
        self.random_state = random_state
