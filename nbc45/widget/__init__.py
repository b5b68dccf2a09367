"""The explorer: an `Editor` with a face. Its front end is in `src/`, bundled into `static/`."""

from typing import Any

from nbc45.data.files import FilePath
from nbc45.editing.opening import open_editor
from nbc45.language import checked_language, speaking
from nbc45.widget.explorer import TreeExplorer

__all__ = ["TreeExplorer", "explore"]


def explore(
    model: Any,
    X_val: Any,
    y_val: Any,
    *,
    train: tuple[Any, ...] | None = None,
    test: tuple[Any, Any] | None = None,
    scoring: Any = "accuracy",
    edits: list[dict[str, Any]] | FilePath | None = None,
    tree: int | None = None,
    event: Any = None,
    language: str | None = None,
) -> TreeExplorer:
    """Open a fitted tree in the explorer, to see why it splits, prune it and reshape it.

    Parameters
    ----------
    model : classifier or Pipeline
        A fitted tree of nbc45's or scikit-learn's, a forest, or a Pipeline that ends in one. It is
        never changed.
    X_val, y_val : table and labels
        The validation rows, on which every edit is previewed and scored.
    train : (X, y) or (X, y, sample_weight), optional
        The rows that the model was fitted on. Explaining, splitting and growing need them.
    test : (X, y), optional
        Rows whose score stays sealed until `TreeExplorer.reveal_test`.
    scoring : str or cost matrix, default "accuracy"
        Also "balanced_accuracy"; F-beta of one class, such as "f2:bad"; or costs, such as
        ``{("bad", "good"): 5, ("good", "bad"): 1}`` by actual and predicted class.
    edits : list or path, optional
        Another explorer's `edits`, or a JSON file, which is read if it exists and is saved after
        every change. Cells whose edits it holds can be run again.
    tree : int, optional
        Which member of a forest to open.
    event : class, optional
        The class whose rate is shown. By default the one that `scoring` names, or the rarer of two.
    language : {"en", "zh"}, optional
        English or Chinese. By default it follows JupyterLab or the browser.

    Returns
    -------
    TreeExplorer
        Make it a cell's last value to show it. Its `model` is the edited classifier.

    Examples
    --------
    >>> ex = explore(model, X_val, y_val, train=(X, y))  # doctest: +SKIP
    >>> ex.auto_prune("reduced_error")  # doctest: +SKIP
    >>> ex.model.predict(X_new)  # doctest: +SKIP
    """
    language = None if language is None else checked_language(language)
    with speaking(language or TreeExplorer.preferred_language):
        editor = open_editor(
            model,
            X_val,
            y_val,
            train=train,
            test=test,
            scoring=scoring,
            edits=edits,
            tree=tree,
            event=event,
        )
    return TreeExplorer(editor, language)
