"""What every strategy takes and gives."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np


@dataclass(frozen=True)
class Answers:
    """Lexicon rows. Each tuple but `order` is sorted."""

    accepted: tuple[int, ...] = ()
    rejected: tuple[int, ...] = ()
    ignored: tuple[int, ...] = ()  # on topic, but no members
    closed: tuple[int, ...] = ()  # never to be proposed: skipped, or answered in any way
    random_seed: int = 0
    order: tuple[int, ...] = ()  # the accepts and rejects as given, without the seeds

    def history(self) -> list[int]:
        """The accepted and rejected rows, oldest first. The order of the seeds plays no part."""
        return [*sorted({*self.accepted, *self.rejected}.difference(self.order)), *self.order]

    def without_closed(self, scores: np.ndarray) -> np.ndarray:
        """A copy of the terms' scores in which closed terms cannot rank."""
        scores = scores.astype(float)
        scores[list(self.closed)] = -np.inf
        return scores


class Pick(NamedTuple):
    row: int
    score: float
    reasons: tuple[str, ...]


class Strategy(Protocol):
    """Made as `Class(index, **options)`; its options are keyword-only and have defaults."""

    def rank(self, answers: Answers, count: int) -> list[Pick]:
        """The best `count` open terms, with scores that never rise.

        The result depends on the arguments alone, and is the start of that for a larger `count`.
        """
