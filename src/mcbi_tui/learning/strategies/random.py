"""The floor that every other strategy must beat."""

import numpy as np

from mcbi_tui.index.index import Index
from mcbi_tui.index.vectors import top
from mcbi_tui.learning.strategies.base import Answers, Pick


class Random:
    """Any open term, by chance."""

    def __init__(self, index: Index) -> None:
        self._size = len(index.lexicon)

    def rank(self, answers: Answers, count: int) -> list[Pick]:
        rng = np.random.default_rng([answers.random_seed, *answers.closed])
        scores = answers.without_closed(rng.random(self._size))
        return [Pick(row, scores[row], ("drawn at random",)) for row in top(scores, count).tolist()]
