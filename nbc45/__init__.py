"""C4.5 decision trees that you can see into and shape by hand, inside Jupyter."""

from nbc45.data import read_arff, read_c45
from nbc45.estimators import C45Classifier, CARTClassifier, ID3Classifier
from nbc45.export import (
    export_graphviz,
    export_python,
    export_rules,
    export_sql,
    export_svg,
    export_text,
    load,
    save,
)

__all__ = [
    "C45Classifier",
    "CARTClassifier",
    "ID3Classifier",
    "export_graphviz",
    "export_python",
    "export_rules",
    "export_sql",
    "export_svg",
    "export_text",
    "load",
    "read_arff",
    "read_c45",
    "save",
]
