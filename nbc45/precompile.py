"""Fill Numba's cache with every kernel but the grower, by using them.

This runs in a second process while the first compiles the grower, which takes as long as the rest.
"""

from nbc45.datasets import load_iris
from nbc45.editing import Editor
from nbc45.estimators import C45Classifier
from nbc45.learning.growing import driver


def use_the_kernels() -> None:
    X = load_iris()
    y = X.pop("species")
    X = X.mask(X == 5.0)  # gaps have kernels of their own
    model = C45Classifier().fit(X, y)
    model.predict(X)
    editor = Editor(model, X, y, train=(X, y))
    editor.previews()
    editor.explain(0)
    editor.auto_prune("reduced_error")


if __name__ == "__main__":
    vars(driver)["grow"] = vars(driver)["grow"].py_func  # as plain Python
    use_the_kernels()
