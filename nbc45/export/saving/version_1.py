"""The two kinds of parameter that only files of version 1 hold."""

from typing import Any

import numpy as np

from nbc45.export.saving.checks import require


def random_state(state: list[Any]) -> np.random.RandomState:
    require(0 <= state[2] <= len(state[1]) == 624, "position", state[2])  # NumPy does not check
    generator = np.random.RandomState()
    generator.set_state(tuple(state))
    return generator


def splitter(content: list[Any]) -> Any:
    from sklearn import model_selection

    name, options = content
    kind: Any = getattr(model_selection, name, None)
    require(hasattr(kind, "get_n_splits"), "splitter", name)
    return kind(**options)
