"""Baselines: the usual rules for accepts and rejects, over word vectors."""

from collections.abc import Sequence

import numpy as np

from mcbi_tui.errors import McbiError
from mcbi_tui.index.index import Index
from mcbi_tui.index.vectors import top, unit
from mcbi_tui.learning.strategies.base import Answers, Pick
from mcbi_tui.store.parts import RebuiltError

_PART = "word2vec"
# A small corpus takes more passes, up to about this many terms read in all.
_TERMS_READ = 20_000_000


def _vectors(index: Index) -> np.ndarray:
    if "own" in index.view_names:
        return unit(index.view("own"))
    return unit(index.parts[_PART] if _PART in index.parts.names() else _train(index))


def _train(index: Index) -> np.ndarray:
    from mcbi_tui.index.views import centre
    from mcbi_tui.index.word2vec import term_sentences, term_vectors, train_word2vec

    index.progress.note("Training word2vec on the corpus. The project keeps the result.")
    epochs = int(np.clip(_TERMS_READ // index.counts.sum(), 5, 30))
    trained = train_word2vec(term_sentences(index), index.progress, epochs=epochs)
    vectors = centre(term_vectors(trained, index.lexicon))
    try:
        index.parts[_PART] = vectors
    except RebuiltError:
        raise
    except McbiError as error:
        index.progress.note(f"The vectors will be trained again next time. {error}")
    return vectors


class _Centroids:
    """Scores a term from its cosines with the mean accepted and the mean rejected vector."""

    def __init__(self, index: Index) -> None:
        self._index = index

    def score(self, accepted: np.ndarray, rejected: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def rank(self, answers: Answers, count: int) -> list[Pick]:
        if not answers.accepted:
            return []
        vectors, terms = self._index.derived(_vectors), self._index.lexicon.terms

        def cosines(rows: Sequence[int]) -> np.ndarray:
            return vectors @ unit(vectors[list(rows)].sum(axis=0))

        scores = self.score(cosines(answers.accepted), cosines(answers.rejected))
        known = vectors[list(answers.accepted)]

        def explain(row: int) -> str:
            likeness = known @ vectors[row]
            nearest = terms[answers.accepted[likeness.argmax()]]
            return f"nearest to {nearest}" if likeness.any() else "no vector to compare"

        best = top(answers.without_closed(scores), count).tolist()
        return [Pick(row, scores[row], (explain(row),)) for row in best]


class Teach(_Centroids):
    """The formula of Prodigy's terms.teach recipe."""

    def score(self, accepted: np.ndarray, rejected: np.ndarray) -> np.ndarray:
        return accepted.clip(0) / (accepted.clip(0) + rejected.clip(0) + 0.2)


class Rocchio(_Centroids):
    """Relevance feedback: towards the accepted terms, and half as far from the rejected."""

    def score(self, accepted: np.ndarray, rejected: np.ndarray) -> np.ndarray:
        return accepted - 0.5 * rejected
