"""The default strategy."""

import numpy as np

from mcbi_tui.index.index import Index
from mcbi_tui.index.vectors import top, unit
from mcbi_tui.learning.strategies.base import Answers, Pick


def _joined(index: Index) -> np.ndarray:
    return unit(np.hstack([unit(index.view(name)) for name in index.view_names]))


class Auto:
    """Kernel ridge regression over every view of a term."""

    def __init__(self, index: Index, *, frequency: bool = True) -> None:
        self._index = index
        self._vectors = index.derived(_joined)
        self._prior = 0.01 * frequency * np.log(index.counts).clip(max=5)

    def rank(self, answers: Answers, count: int) -> list[Pick]:
        if not answers.accepted:
            return []
        accepted = list(answers.accepted)
        known = self._vectors[accepted + list(answers.rejected)]
        targets = np.where(np.arange(len(known)) < len(accepted), 1, -0.1)
        pool = top(answers.without_closed(self._vectors @ known[: len(accepted)].sum(axis=0)), 3000)
        kernel = np.exp(3 * (self._vectors[pool] @ known.T - 1))
        gram = np.exp(3 * (known @ known.T - 1)) + 0.3 * np.eye(len(known))
        scores = kernel @ np.linalg.solve(gram, targets) + self._prior[pool]
        terms = self._index.lexicon.terms
        return [
            Pick(
                int(pool[at]),
                scores[at],
                (f"used like {terms[accepted[kernel[at, : len(accepted)].argmax()]]}",),
            )
            for at in top(scores, count)
        ]
