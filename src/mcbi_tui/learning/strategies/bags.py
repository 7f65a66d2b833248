"""Documents as the papers' strategies see them: each is the set of its best tf-idf words."""

from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np
from scipy import sparse

from mcbi_tui.errors import McbiError
from mcbi_tui.index.index import Index
from mcbi_tui.index.keywords import best_words
from mcbi_tui.index.vectors import top
from mcbi_tui.learning.strategies.base import Answers, Pick

KEYWORDS = 10


class Bags:
    """`words` is documents by terms and `holders` terms by documents. Both hold ones."""

    def __init__(self, index: Index, keywords: int) -> None:
        self._index = index
        self.words = best_words(index.document_terms, keywords)
        self.holders = self.words.T.tocsr()

    def members(self, accepted: Sequence[int]) -> sparse.csr_array:
        """Subtopics by documents. A term that is in no bag takes every document that has it."""
        members = self.holders[list(accepted)]
        unheld = np.diff(members.indptr) == 0
        if unheld.any():
            everywhere = self._index.document_terms[:, np.array(accepted)[unheld]].T > 0
            members = sparse.vstack([members[~unheld], everywhere], "csr", members.dtype)
        return members

    def picks(
        self,
        answers: Answers,
        count: int,
        scores: np.ndarray,
        candidates: np.ndarray,
        explain: Callable[[int], tuple[str, ...]],
    ) -> list[Pick]:
        """The flagged `candidates` by score, then the other terms, so that questions never run out.

        A tie goes to the commoner term.
        """
        scores = np.where(candidates, scores, scores - np.ptp(scores) - 1)
        return [
            Pick(row, scores[row], explain(row) if candidates[row] else ("no candidate is left",))
            for row in top(answers.without_closed(scores), count).tolist()
        ]


def get_bags(index: Index, keywords: int = KEYWORDS) -> Bags:
    """Made once for each index and size."""
    if keywords < 1:
        raise McbiError(f"keywords is {keywords}. Give 1 or more.")
    return index.derived(_maker(keywords))


@cache
def _maker(keywords: int) -> Callable[[Index], Bags]:
    return partial(Bags, keywords=keywords)


def check_share(name: str, value: float) -> float:
    if not 0 <= value <= 1:
        raise McbiError(f"{name} is {value}. Give a share from 0 to 1.")
    return value
