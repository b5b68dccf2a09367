"""The scikit-learn face of the learner: classifiers, and functions of X and y."""

from nbc45.estimators.adapter import from_sklearn
from nbc45.estimators.base import TreeClassifier
from nbc45.estimators.c45 import C45Classifier
from nbc45.estimators.comparison import compare
from nbc45.estimators.family import CARTClassifier, ID3Classifier
from nbc45.estimators.gains import entropy, gain_table
from nbc45.estimators.recount import recount
from nbc45.estimators.rule_sets import C45RulesClassifier
from nbc45.estimators.selection import RANKINGS, best_columns, gain_ratio_scores
from nbc45.estimators.small import SmallTreeClassifier
from nbc45.estimators.tuned import C45ClassifierCV

__all__ = [
    "RANKINGS",
    "C45Classifier",
    "C45ClassifierCV",
    "C45RulesClassifier",
    "CARTClassifier",
    "ID3Classifier",
    "SmallTreeClassifier",
    "TreeClassifier",
    "best_columns",
    "compare",
    "entropy",
    "from_sklearn",
    "gain_ratio_scores",
    "gain_table",
    "recount",
]
