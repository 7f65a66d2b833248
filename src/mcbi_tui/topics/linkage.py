"""Single linkage at every bound at once, in memory that grows only with the cluster's size."""

import numpy as np
from scipy import sparse

# The score of a document that no bound makes major.
NEVER = -2.0
# Cosines are rounded, so that equal vectors still link at a bound of 1.
DECIMALS = 4


class SingleLinkage:
    """The maximum spanning tree of unit vectors. A zero vector joins nothing."""

    def __init__(self, vectors: np.ndarray, min_size: int) -> None:
        self._ends, self._cosines = _spanning_tree(vectors)
        self.scores = np.where(vectors.any(axis=1) & (min_size == 1), 1, NEVER)
        self._score(min_size)

    def _score(self, min_size: int) -> None:
        """A document scores the highest bound at which its subtopic has `min_size` members."""
        from scipy.cluster.hierarchy import DisjointSet

        sets = DisjointSet(range(len(self.scores)))
        for edge in np.argsort(-self._cosines, kind="stable"):
            ends = self._ends[edge].tolist()
            small = [
                at for end in ends if sets.subset_size(end) < min_size for at in sets.subset(end)
            ]
            sets.merge(*ends)
            if sets.subset_size(ends[0]) >= min_size:
                self.scores[small] = self._cosines[edge]

    def labels(self, bound: float) -> np.ndarray:
        """A number for each document, which those of one subtopic share."""
        from scipy.sparse.csgraph import connected_components

        ends, size = self._ends[self._cosines >= bound], len(self.scores)
        graph = sparse.csr_array((np.ones(len(ends)), tuple(ends.T)), shape=(size, size))
        return connected_components(graph, directed=False)[1]


def _spanning_tree(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Prim's algorithm: the edges' ends, and their cosines."""
    known = np.flatnonzero(vectors.any(axis=1))
    vectors = vectors[known]
    best, parents = np.full(len(known), -np.inf), np.zeros(len(known), int)
    outside, newest = np.ones(len(known), bool), 0
    for _ in range(len(known) - 1):
        outside[newest] = False
        cosines = vectors @ vectors[newest]
        closer = outside & (cosines > best)
        best[closer], parents[closer] = cosines[closer], newest
        newest = int(np.where(outside, best, -np.inf).argmax())
    return np.c_[known, known[parents]][1:], best[1:].round(DECIMALS)
