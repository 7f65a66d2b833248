"""Sparse matrices whose rows are documents: making them, weighing them, taking them in batches."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse


def slices(size: int, step: int = 500) -> list[slice]:
    return [slice(start, start + step) for start in range(0, size, step)]


def batches(matrix: sparse.csr_array) -> Iterator[sparse.csr_array]:
    return (matrix[at] for at in slices(matrix.shape[0]))


def document_frequency(counts: sparse.csr_array) -> np.ndarray:
    spread = np.zeros(counts.shape[1], int)
    np.add.at(spread, counts.indices, 1)  # Unlike bincount, it makes no wider copy of the indices.
    return spread


def inverse_frequency(counts: sparse.csr_array) -> np.ndarray:
    return np.log1p(counts.shape[0] / document_frequency(counts).clip(1)).astype(np.float32)


def damped(counts: sparse.csr_array) -> sparse.csr_array:
    matrix = counts.astype(np.float32)
    matrix.data = np.log2(1 + matrix.data)
    return matrix


def marks(pairs: Sequence[tuple[int, int]], shape: tuple[int, int]) -> sparse.csr_array:
    rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(rows), np.uint8), (rows, columns)), shape=shape)
