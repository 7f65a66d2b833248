"""From sparse counts of a term's contexts to a dense view."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from mcbi_tui.index.views import centre

# PMI overrates what was seen once; a pair seen this often keeps half of its weight.
_DOUBT = 2
# The axes are found from evenly spaced terms with about this many entries in all.
_FITTED_ENTRIES = 3_000_000


def ppmi(counts: sparse.csr_array) -> sparse.csr_array:
    """Positive pointwise mutual information, with the contexts' frequencies smoothed."""
    seen = counts.data.astype(np.float32)
    matrix = sparse.csr_array((seen, counts.indices.copy(), counts.indptr.copy()), counts.shape)
    rows, columns = matrix.sum(axis=1), matrix.sum(axis=0) ** 0.75
    ratios = np.repeat(columns.sum() / rows.clip(1), np.diff(matrix.indptr))
    ratios *= seen
    ratios /= columns[matrix.indices]
    # In place, since these are the largest arrays of a build.
    np.log(np.maximum(ratios, 1, out=ratios), out=ratios)
    seen /= seen + _DOUBT
    seen *= ratios
    matrix.eliminate_zeros()
    return matrix


def embed(counts: sparse.csr_array, dimensions: int) -> np.ndarray:
    """One byte-valued vector a term. A term that shares no context gets zeros."""
    matrix = ppmi(counts)
    if not matrix.nnz:
        return np.zeros((counts.shape[0], 1), np.int8)
    matrix = normalize(matrix, copy=False)
    sample = matrix[:: matrix.nnz // _FITTED_ENTRIES + 1]
    # Transposed, the costly orthogonalisation is of the short side.
    axes, strengths, _ = randomized_svd(
        sample.T, min(dimensions, *sample.shape), n_iter=1, transpose=False, random_state=0
    )
    return centre(matrix @ (axes / np.sqrt(strengths + 1e-3)))
