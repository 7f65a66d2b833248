"""Equations 1-7 of "Active Subtopic Detection in Multitopic Data" (2016).

Each accepted term is a subtopic. L is the documents that hold one, and U the rest. `bags` is
documents by terms and `holders` terms by documents; both hold ones. See docs/mcbi.md.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil

import numpy as np
from scipy import sparse

from mcbi_tui.index.vectors import top

# Documents scored at a time, which bounds the table of documents by subtopics.
_BLOCK = 20_000


def labelled(members: sparse.csr_array) -> np.ndarray:
    """L, as a flag for each document. `members` is subtopics by documents: a row is an L_s."""
    return np.bincount(members.indices, minlength=members.shape[1]) > 0


def prior(members: sparse.csr_array) -> np.ndarray:
    """(2) Pr(s) = |L_s| / |L|."""
    return np.diff(members.indptr) / labelled(members).sum()


def likelihood(
    bags: sparse.csr_array, members: sparse.csr_array
) -> tuple[sparse.csr_array, np.ndarray]:
    """(3) Pr(w|s) = (counts[s, w] + 1) / denominators[s], in two parts so that it stays sparse."""
    counts = members @ bags
    words_of_l = np.count_nonzero(np.bincount(counts.indices))
    return counts, counts.sum(axis=1) + words_of_l


def log_posterior(
    bags: sparse.csr_array, priors: np.ndarray, counts: sparse.csr_array, denominators: np.ndarray
) -> np.ndarray:
    """(1) log Pr(s) + the sum of log Pr(w|s) over a document's words; documents by subtopics."""
    numerators = (bags @ counts.log1p().T).toarray()
    return np.log(priors) + numerators - np.outer(np.diff(bags.indptr), np.log(denominators))


def best_two(posteriors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each document's highest and second highest score. With one subtopic they are the same."""
    rows, first = np.arange(len(posteriors)), posteriors.argmax(axis=1)
    best, rest = posteriors[rows, first], posteriors.copy()
    if posteriors.shape[1] > 1:
        rest[rows, first] = -np.inf
    return best, rest.max(axis=1)


def uncertainty(posteriors: np.ndarray) -> np.ndarray:
    """(4) The best score less the second best. CBI takes the documents where it is least."""
    return np.subtract(*best_two(posteriors))


def similarity(posteriors: np.ndarray) -> np.ndarray:
    """(5) The best score plus the second best. MCBI takes the documents where it is most."""
    return np.add(*best_two(posteriors))


class Company:
    """Which terms share documents. A term's documents are read once, however often it is asked."""

    def __init__(self, holders: sparse.csr_array, bags: sparse.csr_array) -> None:
        self._holders, self._bags = holders, bags
        self._known: dict[int, tuple[np.ndarray, np.ndarray]] = {}

    def rejscore(self, rejected: Sequence[int]) -> np.ndarray:
        """(6) For each term w, the most that |docs(w, n)|² / |docs(n)| reaches for a rejected n."""
        if new := [n for n in rejected if n not in self._known]:
            negatives = self._holders[new]
            together = negatives @ self._bags
            sizes = np.repeat(np.diff(negatives.indptr), np.diff(together.indptr))
            ratios = together.data.astype(float) ** 2 / sizes
            for n, (start, end) in zip(new, pairwise(together.indptr), strict=True):
                self._known[n] = together.indices[start:end], ratios[start:end]
        scores = np.zeros(self._holders.shape[0])
        for n in rejected:
            np.maximum.at(scores, *self._known[n])
        return scores


def document_frequency(bags: sparse.csr_array, documents: np.ndarray) -> np.ndarray:
    """How many of `documents`, given as rows or flags, hold each term."""
    return np.bincount(bags[documents].indices, minlength=bags.shape[1])


def discscore(bags: sparse.csr_array, chosen: np.ndarray, in_l: np.ndarray) -> np.ndarray:
    """(7) For each term, the `chosen` documents that hold it less those of L that do."""
    return document_frequency(bags, chosen) - document_frequency(bags, in_l)


def common_words(frequency_in_l: np.ndarray, size_of_l: int, share: float) -> np.ndarray:
    """The rows of the words missing from less than `share` of L: none at 0, all of L's at 1."""
    return np.flatnonzero((size_of_l - frequency_in_l) / size_of_l < share)


def residual_set(bags: sparse.csr_array, members: sparse.csr_array, share: float) -> np.ndarray:
    """The rows of the `share` of U that is hardest to assign to one subtopic."""
    return _best_of_u(-_measure(uncertainty, bags, members), bags, members, share)


def similarity_set(
    bags: sparse.csr_array,
    members: sparse.csr_array,
    share: float,
    within: np.ndarray | None = None,
    per_word: bool = True,
) -> np.ndarray:
    """The rows of the `share` of U that is most like two subtopics, best first.

    Only documents flagged in `within` are taken. Without `per_word`, short documents win.
    """
    scores = _measure(similarity, bags, members)
    if per_word:
        scores /= np.diff(bags.indptr).clip(1)
    if within is not None:
        scores[~within] = -np.inf
    return _best_of_u(scores, bags, members, share)


def _measure(
    equation: Callable[[np.ndarray], np.ndarray], bags: sparse.csr_array, members: sparse.csr_array
) -> np.ndarray:
    model = prior(members), *likelihood(bags, members)
    blocks = (bags[start : start + _BLOCK] for start in range(0, bags.shape[0], _BLOCK))
    return np.concatenate([equation(log_posterior(block, *model)) for block in blocks])


def _best_of_u(
    scores: np.ndarray, bags: sparse.csr_array, members: sparse.csr_array, share: float
) -> np.ndarray:
    in_u = ~labelled(members) & (np.diff(bags.indptr) > 0)
    return top(np.where(in_u, scores, -np.inf), ceil(share * in_u.sum()))
