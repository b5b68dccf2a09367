"""Trees that are one long chain of tests."""

import numpy as np
import pytest
from scipy import sparse

from nbc45 import C45Classifier
from nbc45.kernels.pruning.pruner import TALLEST_RAISED


def rare_words(n_words):
    """Each word marks four rows of class 1; the rows with no word are of class 0."""
    words = sparse.kron(sparse.eye(n_words), np.ones((4, 1)))
    X = sparse.vstack([words, sparse.csr_array((40 * n_words, n_words))], format="csr")
    return X, np.arange(X.shape[0]) < 4 * n_words


@pytest.mark.parametrize("n_words", [TALLEST_RAISED // 2, 1200])
def test_a_chain_grows_prunes_and_predicts_at_any_depth(n_words):
    X, y = rare_words(n_words)
    model = C45Classifier(variant="textbook").fit(X, y)
    assert (model.get_depth(), model.score(X, y)) == (n_words, 1.0)


@pytest.mark.parametrize(("n_words", "n_left"), [(TALLEST_RAISED, 0), (TALLEST_RAISED + 1, 1)])
def test_only_a_subtree_within_the_limit_is_raised(n_words, n_left):
    """A first column splits off half of class 0: the best split, and of no use in the end."""
    X, y = rare_words(n_words)
    useless = np.arange(len(y))[:, None] >= 24 * n_words
    model = C45Classifier(variant="textbook", criterion="gain")
    model.fit(sparse.hstack([sparse.csr_array(useless), X]), y)
    assert model.get_depth() == n_words + n_left
