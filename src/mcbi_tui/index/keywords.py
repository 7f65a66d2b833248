"""The few terms that each document is about."""

import numpy as np
from scipy import sparse

from mcbi_tui.index.matrices import batches, document_frequency


def best_words(counts: sparse.csr_array, keywords: int) -> sparse.csr_array:
    """Ones at each document's highest tf-idf weights."""
    rarity = np.log((counts.shape[0] + 1) / document_frequency(counts).clip(1))

    def best(batch: sparse.csr_array) -> sparse.csr_array:
        weights = batch.data * rarity[batch.indices]
        rows = np.repeat(np.arange(batch.shape[0]), np.diff(batch.indptr))
        # One sort puts the documents in order, and the best words first within each.
        order = np.argsort(rows - weights / (weights.max(initial=0) + 1), kind="stable")
        kept = order[np.arange(len(order)) - batch.indptr[rows] < keywords]
        ones = np.ones(len(kept), np.float32)
        return sparse.csr_array((ones, (rows[kept], batch.indices[kept])), batch.shape)

    return sparse.vstack([best(batch) for batch in batches(counts)], "csr")
