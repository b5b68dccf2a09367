"""C4.5 decision trees that you can see into and shape by hand, inside Jupyter."""

from nbc45.estimators import C45Classifier, CARTClassifier, ID3Classifier

__all__ = ["C45Classifier", "CARTClassifier", "ID3Classifier"]
