"""Word vectors from unlabelled text: the SVD of pointwise mutual information with neighbours at each position."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_matrix, diags, hstack
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

_CONTEXT_WORDS = 5000


def word_vectors(texts: Sequence[NDArray[np.integer]], vocabulary: int, width: int, seed: int) -> NDArray[np.float32]:
    """Word ids must rise as words get rarer. Positions are kept apart, so that like words are of like kind."""
    ids = np.concatenate(texts)
    blocks = []
    for offset in (-2, -1, 1, 2):
        neighbours = np.roll(ids, offset)
        common = neighbours < _CONTEXT_WORDS
        pairs = (np.ones(common.sum(), dtype=np.float32), (ids[common], neighbours[common]))
        counts = coo_matrix(pairs, shape=(vocabulary, _CONTEXT_WORDS)).tocsr()
        contexts = np.asarray(counts.sum(axis=0)).ravel() ** 0.75  # smoothed, as in Levy et al. (2015)
        words = np.asarray(counts.sum(axis=1)).ravel()
        information = (diags(1 / words.clip(min=1)) @ counts @ diags(contexts.sum() / contexts.clip(min=1))).tocsr()
        information.data = np.log(information.data).clip(min=0)
        blocks.append(information)
    left, sizes, _ = randomized_svd(normalize(hstack(blocks)), min(width, vocabulary), random_state=seed)
    vectors = normalize(left * sizes**0.5)
    vectors = (vectors - vectors.mean(axis=0)) * 0.4 * np.sqrt(vectors.shape[1])
    return np.asarray(vectors, dtype=np.float32)
