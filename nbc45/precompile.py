"""Fill Numba's cache: `python -m nbc45.precompile`. The first use of nbc45 starts this by itself.

It compiles what other processes have asked for, and what a first fit and explorer will ask for.
"""

import gc

from nbc45.datasets import load_iris
from nbc45.estimators import C45Classifier
from nbc45.kernels import backlog
from nbc45.widget import explore


def use_the_kernels() -> None:
    X = load_iris()
    y = X.pop("species")
    X = X.mask(X == 5.0).assign(whole=X.index % 3)  # gaps and counts have kernels of their own
    model = C45Classifier().fit(X, y)
    model.predict(X)
    explorer = explore(model, X, y, train=(X, y))
    explorer.explain(0)
    explorer.auto_prune("reduced_error")


if __name__ == "__main__":
    gc.disable()  # it would take a tenth of the time
    backlog.work_off(use_the_kernels)
