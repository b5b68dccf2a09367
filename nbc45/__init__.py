"""C4.5 decision trees that you can see into and shape by hand, inside Jupyter."""

from typing import TYPE_CHECKING, Any

from nbc45.data import read_arff, read_c45
from nbc45.estimators import (
    C45Classifier,
    C45ClassifierCV,
    C45RulesClassifier,
    CARTClassifier,
    ID3Classifier,
    SmallTreeClassifier,
    compare,
    entropy,
    from_sklearn,
    gain_ratio_scores,
    gain_table,
    recount,
)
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

if TYPE_CHECKING:
    from nbc45.widget import TreeExplorer, explore

__all__ = [
    "C45Classifier",
    "C45ClassifierCV",
    "C45RulesClassifier",
    "CARTClassifier",
    "ID3Classifier",
    "SmallTreeClassifier",
    "TreeExplorer",
    "compare",
    "entropy",
    "explore",
    "export_graphviz",
    "export_python",
    "export_rules",
    "export_sql",
    "export_svg",
    "export_text",
    "from_sklearn",
    "gain_ratio_scores",
    "gain_table",
    "load",
    "read_arff",
    "read_c45",
    "recount",
    "save",
]


def load_ipython_extension(ipython: Any) -> None:
    """Register ``%c45`` and ``%c45_gain``; ``%load_ext nbc45`` calls this."""
    from nbc45.magics import TreeMagics

    ipython.register_magics(TreeMagics)


def __getattr__(name: str) -> Any:
    """Import the explorer when it is first used, so that a script never loads ipywidgets."""
    if name not in ("TreeExplorer", "explore"):
        raise AttributeError(f"module 'nbc45' has no attribute {name!r}")
    from nbc45 import widget

    return getattr(widget, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
