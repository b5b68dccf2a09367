"""Every choice that the learner offers, checked once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any

import numpy as np
from joblib import effective_n_jobs

from nbc45.arrays import Floats
from nbc45.data import Classes, Table, nearest
from nbc45.data.messages import Phrasing, refusal
from nbc45.kernels.figures import GrowthRules
from nbc45.kernels.nodes import EQUALS, GROUPS, MULTIWAY
from nbc45.learning.training import Training, as_counts, rows_of
from nbc45.scoring.decisions import decided
from nbc45.scoring.held_out import HeldOut
from nbc45.scoring.metrics import Metric, cost_metric, is_accuracy, metric_for
from nbc45.tree import Tree

_NOMINAL_KINDS = {"multiway": MULTIWAY, "binary": EQUALS, "grouped": GROUPS}
_BY_HELD_OUT_ROWS = ("reduced_error", "pre_pruning")
CHOICES: dict[str, tuple[Any, ...]] = {
    "criterion": ("gain_ratio", "gain", "gini"),
    "variant": ("c4.5", "textbook"),
    "nominal_splits": tuple(_NOMINAL_KINDS),
    "missing": ("fractional", "informative"),
    "pruning": ("error_based", "pessimistic", *_BY_HELD_OUT_ROWS, "cost_complexity", None),
    "subtree_raising": (True, False),
}
# For each number: its type, its least value, and whether None is allowed.
_RANGES = {
    "min_cases": (Real, 0, False),
    "max_depth": (Integral, 0, True),
    "min_samples_split": (Real, 0, True),
    "min_gain_ratio": (Real, 0, True),
    "max_bins": (Integral, 2, True),
    "ccp_alpha": (Real, 0, False),
}


@dataclass(frozen=True)
class Settings:
    """The parameters of `C45Classifier` that shape the tree, which documents them."""

    criterion: str = "gain_ratio"
    variant: str = "c4.5"
    min_cases: float = 2
    nominal_splits: str = "multiway"
    missing: str = "fractional"
    pruning: str | None = "error_based"
    confidence: float = 0.25
    subtree_raising: bool = True
    max_depth: int | None = None
    min_samples_split: float | None = None
    min_gain_ratio: float | None = None
    max_bins: int | None = None
    class_weight: Any = None
    costs: Any = None
    ccp_alpha: float = 0.0
    pruning_scoring: Any = "accuracy"
    n_jobs: int | None = None
    random_state: Any = None
    branch_per_bin: bool = False  # as ID3 does

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if not (value is None or np.isscalar(value)) or value not in choices:
                raise refusal(name, f"cannot be {value!r}{nearest(value, choices)}")
        for name, (kind, least, optional) in _RANGES.items():
            value = getattr(self, name)
            is_valid = isinstance(value, kind) and float(value) >= least
            if not (is_valid or (optional and value is None)):
                noun = "whole number" if kind is Integral else "number"
                raise refusal(name, f"must be a {noun} of at least {least}, not {value!r}.")
        if not (isinstance(self.confidence, float | np.floating) and 0 < self.confidence <= 0.5):
            raise refusal(
                "confidence", f"must be above 0 and at most 0.5, not {self.confidence!r}."
            )
        if self.n_jobs is not None and not (isinstance(self.n_jobs, Integral) and self.n_jobs):
            raise refusal("n_jobs", f"must be a whole number other than 0, not {self.n_jobs!r}.")
        if not is_accuracy(self.pruning_scoring) and not self.holds_out:
            needed = Phrasing.current().setting("pruning", "reduced_error")
            raise refusal(
                "pruning_scoring", f"is only used with {needed} or 'pre_pruning'; set that too."
            )

    @property
    def holds_out(self) -> bool:
        """Whether pruning needs rows of its own."""
        return self.pruning in _BY_HELD_OUT_ROWS

    def training(self, table: Table) -> Training:
        """The rows with their final weights, and these settings as the grower's rules."""
        weights = table.weights
        if self.class_weight is not None:
            weights = weights * self.class_weights(table)[table.y]
            if not weights.any():
                raise refusal("class_weight", "leaves every row with a weight of zero.")
            table = rows_of(replace(table, weights=weights), np.flatnonzero(weights))
        table = replace(table, weights=as_counts(table.weights))
        min_split = self.min_samples_split or 0
        is_fraction = not isinstance(min_split, Integral) and min_split <= 1
        rules = GrowthRules(
            gini=self.criterion == "gini",
            by_ratio=self.criterion == "gain_ratio",
            textbook=self.variant == "textbook",
            nominal_kind=_NOMINAL_KINDS[self.nominal_splits],
            informative_gaps=self.missing == "informative",
            min_cases=float(self.min_cases),
            min_split=float(min_split * table.weights.sum() if is_fraction else min_split),
            min_gain_ratio=float(self.min_gain_ratio or 0),
            max_depth=GrowthRules().max_depth if self.max_depth is None else int(self.max_depth),
            n_declared_classes=int(table.classes.n_declared),
        )
        n_threads = 1 if self.n_jobs is None else effective_n_jobs(self.n_jobs)
        return Training(table, rules, self.max_bins, self.branch_per_bin, n_threads)

    def metric(self, scoring: Any, classes: Classes) -> Metric:
        """What to choose a tree by. Given `costs`, mistakes count by those instead of alike."""
        if self.costs is not None and is_accuracy(scoring):
            return cost_metric(self.costs, classes)
        return metric_for(scoring, classes)

    def to_score(self, rows: Table, table: Table, scoring: Any) -> HeldOut:
        """Rows to choose a tree by. They weigh as `table`'s do, unless `costs` weigh them."""
        factors = self.class_weights(table)[rows.y] if self.costs is None else 1.0
        return HeldOut(rows.X, rows.y, self.metric(scoring, table.classes), rows.weights * factors)

    def decided(self, tree: Tree) -> Tree:
        """The tree with the decision rule for `costs`, if there are any."""
        return tree if self.costs is None else decided(tree, cost_metric(self.costs, tree.classes))

    def class_factors(self, table: Table) -> Floats | None:
        """What `class_weight` makes `training` multiply each class by, scaling included."""
        if self.class_weight is None:
            return None
        factors = self.class_weights(table)
        weighted = table.weights * factors[table.y]
        plain_mean, mean = float(table.weights.mean()), float(weighted[weighted > 0].mean())
        return factors * min(plain_mean, 1.0) / min(mean, 1.0)

    def class_weights(self, table: Table) -> Floats:
        """The factor for each class's rows."""
        labels, given = table.classes.labels.tolist(), self.class_weight
        if given is None:
            return np.ones(len(labels))
        if isinstance(given, str) and given == "balanced":
            sizes = np.bincount(table.y, table.weights, len(labels))
            even = sizes.sum() / np.count_nonzero(sizes)
            return np.asarray(np.divide(even, sizes, out=np.ones(len(labels)), where=sizes > 0))
        if not isinstance(given, Mapping):
            raise refusal("class_weight", f"must be 'balanced' or a dict by class, not {given!r}.")
        places = table.classes.positions(given)
        by_class = dict(zip(places, given.values(), strict=True))
        strays = [label for label, k in zip(given, places, strict=True) if k is None]
        if strays and any(k not in by_class for k in range(len(labels))):
            raise refusal(
                "class_weight",
                f"is for classes, and no class is {strays[0]!r}{nearest(strays[0], labels)}",
            )
        if not all(isinstance(w, Real) and 0 <= float(w) < np.inf for w in given.values()):
            raise refusal("class_weight", f"must hold finite numbers, none negative: {given!r}.")
        return np.array([by_class.get(k, 1.0) for k in range(len(labels))], np.float64)
