"""Dense views of a term, from sparse counts of its contexts or from ready-made vectors."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from mcbi_tui.index.vectors import principal_axes, quantise, unit


class View(NamedTuple):
    dimensions: int
    weight: float  # its part in the similarity of two terms


VIEWS = {
    "neighbours": View(128, 1.0),
    "bag": View(96, 0.5),
    "documents": View(64, 0.2),
    "lists": View(64, 0.5),
    "pretrained": View(128, 1.2),
    "own": View(128, 1.2),
}
_SKETCH_DIMENSIONS = 128
_MOST_CONTEXTS = 16_000
# PMI overrates what was seen once; a pair seen this often keeps half of its weight.
_DOUBT = 2


def ppmi(counts: sparse.csr_array) -> sparse.csr_array:
    """Positive pointwise mutual information, with the contexts' frequencies smoothed."""
    matrix = counts.astype(np.float32)
    rows, columns = matrix.sum(axis=1), matrix.sum(axis=0) ** 0.75
    expected = np.repeat(rows / max(columns.sum(), 1), np.diff(matrix.indptr))
    expected *= columns[matrix.indices]
    matrix.data = np.log(matrix.data / expected).clip(0) * (matrix.data / (matrix.data + _DOUBT))
    matrix.eliminate_zeros()
    return matrix


def embed(counts: sparse.csr_array, dimensions: int) -> np.ndarray:
    """One byte-valued vector a term. A term that shares no context gets zeros."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    sharers = np.bincount(counts.indices, minlength=counts.shape[1])
    shared = np.argsort(-sharers, kind="stable")[: min(_MOST_CONTEXTS, (sharers > 1).sum())]
    matrix = ppmi(counts)[:, shared]
    if not matrix.nnz:
        return np.zeros((counts.shape[0], 1), np.int8)
    matrix = normalize(matrix, copy=False)
    # Transposed, the costly orthogonalisation is of the short side.
    axes, strengths, _ = randomized_svd(
        matrix.T, min(dimensions, *matrix.shape), n_iter=1, transpose=False, random_state=0
    )
    return centre(matrix @ (axes / np.sqrt(strengths + 1e-3)))


def compress(vectors: np.ndarray, dimensions: int) -> np.ndarray:
    """A view from ready-made vectors, on their principal axes."""
    centred = unit(centre(vectors))
    variances, axes = principal_axes(centred, dimensions)
    # The first few axes hold what all words share, such as frequency; this tempers them.
    return quantise(centred @ (axes / (variances + 1e-6) ** 0.12))


def centre(vectors: np.ndarray) -> np.ndarray:
    """Directions from the mean of the rows that are not zero, as bytes."""
    vectors = unit(vectors)
    known = vectors.any(axis=1)
    if known.any():
        vectors[known] -= vectors[known].mean(axis=0)
    return quantise(vectors)


def join(views: dict[str, np.ndarray], rows: np.ndarray | slice) -> np.ndarray:
    """Unit vectors whose dot product is the weighted mean of the views' cosines."""
    return unit(np.hstack([unit(v[rows]) * VIEWS[name].weight ** 0.5 for name, v in views.items()]))


def sketch(views: dict[str, np.ndarray]) -> np.ndarray:
    """The joined views in few dimensions, for searching the whole lexicon quickly."""
    joined = join(views, slice(None))
    return quantise(joined @ principal_axes(joined, _SKETCH_DIMENSIONS)[1])
