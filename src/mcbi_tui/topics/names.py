"""Names for topics and subtopics, and seeds from them."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from mcbi_tui.corpus.lexicon import Lexicon
from mcbi_tui.corpus.tidy import term_key
from mcbi_tui.index.index import Index
from mcbi_tui.index.vectors import top, unit

_TELLING_TERMS = 12
_STEM = 5


def distinct_terms(lexicon: Lexicon, rows: Iterable[int], count: int) -> list[str]:
    """The first `count` terms that repeat no earlier one, as "African" repeats "Africa"."""
    terms = [lexicon.terms[row] for row in rows]
    chosen: list[str] = []
    seen: set[str] = set()
    for term in sorted(terms, key=lambda term: len(term) < 2 and term.isascii()):
        stems = {word[:_STEM] for word in term_key(term).split()}
        if not stems & seen and len(chosen) < count:
            chosen.append(term)
            seen |= stems
    return chosen


def telling_terms(weights: sparse.csr_array, groups: list[np.ndarray]) -> list[np.ndarray]:
    """For each group of a cluster's documents, the terms that set it apart, best first."""
    columns, compact = np.unique(weights.indices, return_inverse=True)
    weights = sparse.csr_array(
        (weights.data, compact, weights.indptr), shape=(weights.shape[0], len(columns))
    )
    everywhere = np.bincount(weights.indices, minlength=len(columns))
    found = []
    for group in groups:
        own = weights[group]
        inside = np.bincount(own.indices, minlength=len(columns))
        share = inside / len(group)
        elsewhere = (everywhere - inside) / max(weights.shape[0] - len(group), 1)
        scores = own.power(2).sum(axis=0) * share**1.5 * (1.05 - elsewhere) ** 2
        found.append(columns[top(np.where(inside > 0, scores, -np.inf), _TELLING_TERMS)])
    return found


def seed_terms(index: Index, terms: np.ndarray) -> list[str]:
    """The two of a subtopic's telling terms that are most of a kind, the earlier preferred."""
    names = distinct_terms(index.lexicon, terms, len(terms))
    if len(names) <= 2:
        return names
    vectors = unit(index.view("neighbours")[[index.lexicon.rows[term_key(n)] for n in names]])
    first, second = np.triu_indices(len(names), 1)
    best = np.argmax((vectors @ vectors.T)[first, second] - 0.03 * (first + second))
    return [names[first[best]], names[second[best]]]
