"""The views of a term, and how they are joined."""

from typing import NamedTuple

import numpy as np

from mcbi_tui.index.vectors import principal_axes, quantise, unit


class View(NamedTuple):
    dimensions: int
    weight: float  # its part in the similarity of two terms


VIEWS = {
    "neighbours": View(128, 1.0),
    "bag": View(96, 0.6),
    "documents": View(64, 0.2),
    "lists": View(64, 0.4),
    "pretrained": View(128, 1.2),
    "own": View(128, 1.2),
}
_SKETCH_DIMENSIONS = 128
_BATCH = 16_000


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
    terms = len(next(iter(views.values())))
    step = terms // _BATCH + 1
    _, axes = principal_axes(join(views, slice(None, None, step)), _SKETCH_DIMENSIONS)
    batches = (join(views, slice(start, start + _BATCH)) for start in range(0, terms, _BATCH))
    return np.vstack([quantise(batch @ axes) for batch in batches])
