"""The best tree within a number of leaves."""

from typing import Any, ClassVar

from sklearn.utils.metaestimators import available_if

from nbc45.data import Table
from nbc45.estimators.base import TreeClassifier
from nbc45.estimators.batches import Batch, ready_for
from nbc45.learning.extending import with_rows
from nbc45.learning.search import Goal, checked_leaves, searched
from nbc45.learning.settings import Settings
from nbc45.scoring.metrics import Metric
from nbc45.tree import Tree


class SmallTreeClassifier(TreeClassifier):
    """A search for the tree that scores best within a number of leaves.

    Each test has two branches, and gaps join one of them, so a row reaches exactly one leaf.
    Thresholds are as round as the training rows allow. The same rows always give the same tree.
    It has fewer leaves than allowed where more would only fit noise.

    Parameters
    ----------
    max_leaves : int, default=8
        At most 256.
    scoring : str or cost matrix, default="accuracy"
        What `pruning_scoring` of `C45Classifier` takes. For F-beta, balanced accuracy or costs,
        the leaves are also labelled as serves that score best.
    min_cases : float, optional
        The least weight in a leaf. By default 2, and for "roc_auc" and "log_loss" 30, or a
        twentieth of the rows if that is less.
    monotonic : dict, optional
        By column, 1 if the event's predicted rate may only rise with it, other columns being
        equal, or -1 if it may only fall. The event is the class that `scoring` names, or else the
        rarer of two. Batches could break this, so such a model has no `partial_fit`.
    costs, class_weight, categorical_features, na_values
        As in `C45Classifier`.

    Examples
    --------
    >>> from nbc45.datasets import load_iris
    >>> df = load_iris()
    >>> model = SmallTreeClassifier(max_leaves=3).fit(df.drop(columns="species"), df["species"])
    >>> model.get_n_leaves()
    3
    """

    # How the explorer works out a node's figures, and grows on request.
    _preset: ClassVar[dict[str, Any]] = {
        "criterion": "gain",
        "variant": "textbook",
        "nominal_splits": "grouped",
        "pruning": None,
    }

    def __init__(
        self,
        max_leaves: int = 8,
        *,
        scoring: Any = "accuracy",
        min_cases: float | None = None,
        monotonic: Any = None,
        costs: Any = None,
        class_weight: Any = None,
        categorical_features: Any = None,
        na_values: Any = ("?", ""),
    ) -> None:
        self.max_leaves = max_leaves
        self.scoring = scoring
        self.min_cases = min_cases
        self.monotonic = monotonic
        self.costs = costs
        self.class_weight = class_weight
        self.categorical_features = categorical_features
        self.na_values = na_values

    partial_fit = available_if(lambda self: not self.monotonic)(TreeClassifier.partial_fit)

    def goal(self, metric: Metric) -> Goal:
        """Return what a search should look for, within this model's own limits."""
        return Goal(metric, self.min_cases, self.monotonic)

    def _options(self) -> dict[str, Any]:
        options = super()._options()
        return options | {"min_cases": Settings.min_cases} if self.min_cases is None else options

    def _learn(
        self, table: Table, settings: Settings, weights: Any, held_out: Table | None
    ) -> Tree:
        leaves = checked_leaves(self.max_leaves, "max_leaves")
        goal = self.goal(settings.metric(self.scoring, table.classes))
        tree = searched(settings.training(table), leaves, goal, settings.class_factors(table))
        return settings.decided(tree)

    def _extend(self, base: Tree, rows: Batch, settings: Settings) -> tuple[Tree, Table]:
        """The rows only add to the counts, so that the tree keeps its size."""
        tree, table, training = ready_for(base, base.schema, rows, settings)
        return with_rows(tree, training.table), table
