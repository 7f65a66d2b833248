"""Unit vectors, and their one-byte form."""

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length one. Zero rows stay zero."""
    vectors = np.asarray(vectors, np.float32)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def quantise(vectors: np.ndarray) -> np.ndarray:
    """Each row's direction as bytes.

    Dot products of these are whole numbers that float32 holds exactly, so they do not depend on
    how BLAS orders its sums.
    """
    peaks = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
    return np.rint(vectors * (127 / peaks)).astype(np.int8)


def principal_axes(vectors: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The `count` directions, as columns, along which the rows reach furthest, and how far."""
    variances, axes = np.linalg.eigh(vectors.T @ vectors)
    return variances[-count:].clip(0), axes[:, -count:]


def top(scores: np.ndarray, count: int) -> np.ndarray:
    """Positions of the `count` highest finite scores, best first; the earlier wins a tie."""
    # The infinite scores go first: so many ties would slow the partition down.
    best = np.flatnonzero(np.isfinite(scores))
    if 0 < count < len(best):
        finite = scores[best]
        best = best[finite >= np.partition(finite, -count)[-count]]
    return best[np.argsort(-scores[best], kind="stable")[:count]]
