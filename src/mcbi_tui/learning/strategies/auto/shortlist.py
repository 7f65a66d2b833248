"""A quick score for every term, which decides the few that the model looks at."""

import numpy as np

from mcbi_tui.index.index import Index
from mcbi_tui.learning.strategies.auto.evidence import Evidence

_NEIGHBOURS = 200
_MOST_VOTERS = 400
_BATCH = 64


class Shortlist:
    """Votes from each accepted term's nearest neighbours, and closeness to their centre."""

    def __init__(self, index: Index) -> None:
        self._vectors, self._scales = index.sketch
        self._prior = 0.02 * np.log(index.counts)
        self._mate_weights = 0.5 / np.sqrt(np.diff(index.coordination.indptr) + 5)
        self._votes: dict[int, tuple[np.ndarray, np.ndarray]] = {}

    def scores(self, evidence: Evidence) -> np.ndarray:
        accepted, targets = evidence.accepted[-_MOST_VOTERS:], evidence.targets[-_MOST_VOTERS:]
        self._find_neighbours([row for row in accepted.tolist() if row not in self._votes])
        rows, votes = map(np.array, zip(*map(self._votes.get, accepted.tolist()), strict=True))
        spread = np.sqrt(len(accepted))
        tally = np.bincount(rows.ravel(), (votes * targets[:, None]).ravel(), len(self._scales))
        centre = (targets / targets.sum() * self._scales[accepted]) @ self._vectors[accepted]
        scores = 0.5 * np.sqrt(tally / spread) + (self._vectors @ centre) * self._scales
        scores += evidence.mates * self._mate_weights / spread
        scores += 0.5 * evidence.suffix_votes
        return scores + self._prior

    def _find_neighbours(self, rows: list[int]) -> None:
        count = min(_NEIGHBOURS, len(self._scales))
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            # Whole numbers until they are scaled, so the batch's size changes nothing.
            products = self._vectors[batch] @ self._vectors.T
            products *= self._scales
            for row, scores in zip(batch, products, strict=True):
                nearest = np.argpartition(scores, -count)[-count:].copy()
                self._votes[row] = nearest, (scores[nearest] * self._scales[row]).clip(0) ** 3
