"""The scikit-learn face of the learner."""

from nbc45.estimators.base import TreeClassifier
from nbc45.estimators.c45 import C45Classifier
from nbc45.estimators.family import CARTClassifier, ID3Classifier

__all__ = ["C45Classifier", "CARTClassifier", "ID3Classifier", "TreeClassifier"]
