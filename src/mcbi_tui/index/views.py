"""Dense views of a term, from sparse counts of its contexts."""

import numpy as np
from scipy import sparse

from mcbi_tui.index.vectors import principal_axes, quantise, unit

DIMENSIONS = 128
_MOST_CONTEXTS = 40_000


def ppmi(counts: sparse.csr_array) -> sparse.csr_array:
    """Positive pointwise mutual information, with the contexts' frequencies smoothed."""
    matrix = sparse.csr_array(counts, dtype=np.float32, copy=True)
    rows, columns = matrix.sum(axis=1), matrix.sum(axis=0) ** 0.75
    expected = (
        np.repeat(rows / max(columns.sum(), 1), np.diff(matrix.indptr)) * columns[matrix.indices]
    )
    matrix.data = np.log(matrix.data / expected).clip(0)
    matrix.eliminate_zeros()
    return matrix


def embed(counts: sparse.csr_array) -> np.ndarray:
    """One byte-valued vector a term. A term that shares no context gets zeros."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    sharers = np.bincount(counts.indices, minlength=counts.shape[1])
    shared = np.argsort(-sharers, kind="stable")[: min(_MOST_CONTEXTS, (sharers > 1).sum())]
    matrix = ppmi(counts)[:, shared]
    if not matrix.nnz:
        return np.zeros((counts.shape[0], 1), np.int8)
    matrix = normalize(matrix)
    size = min(DIMENSIONS, *matrix.shape)
    _, strengths, axes = randomized_svd(matrix, size, n_iter=2, random_state=0)
    return centre(matrix @ (axes.T / np.sqrt(strengths + 1e-3)))


def compress(vectors: np.ndarray) -> np.ndarray:
    """A view from ready-made vectors, on their principal axes."""
    centred = unit(centre(vectors))
    variances, axes = principal_axes(centred, DIMENSIONS)
    # The first few axes hold what all words share, such as frequency; this tempers them.
    return quantise(centred @ (axes / (variances + 1e-6) ** 0.12))


def centre(vectors: np.ndarray) -> np.ndarray:
    """Directions from the mean of the rows that are not zero, as bytes."""
    vectors = unit(vectors)
    known = vectors.any(axis=1)
    if known.any():
        vectors[known] -= vectors[known].mean(axis=0)
    return quantise(vectors)
