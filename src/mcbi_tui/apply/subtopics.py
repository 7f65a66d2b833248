"""Documents as weights over subtopics: the corpus's terms, or those of a vocabulary."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from mcbi_tui.apply.highlighting import Highlighter
from mcbi_tui.export.usage import count_uses
from mcbi_tui.export.vocabulary import all_terms
from mcbi_tui.index.index import Index
from mcbi_tui.index.vectors import top, unit
from mcbi_tui.project import Project

KEY_TERMS = 300
FOUND_TERMS = 300
FOUND_WEIGHT = 0.5


class Subtopics:
    """`weights` is tf-idf with a row of length one, or zero, for each document."""

    def __init__(self, names: Sequence[str], counts: sparse.csr_array) -> None:
        self.names = names
        self.counts = counts
        self.spread = np.bincount(counts.indices, minlength=len(names))
        self._idf = (1 + np.log((1 + counts.shape[0]) / (1 + self.spread))).astype(np.float32)
        self.weights = self.weigh(counts)

    def weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        weights = counts.astype(np.float32)
        weights.data = (1 + np.log(weights.data)) * self._idf[weights.indices]
        weights.data /= np.repeat(np.sqrt(weights.power(2).sum(axis=1)), np.diff(weights.indptr))
        return weights

    def of(self, source: int | str) -> np.ndarray:
        """The weights of a corpus document, by its row, or of a text."""
        if not isinstance(source, str):
            return self.weights[[source]].toarray()[0]
        counts = np.bincount(np.fromiter(self.find(source), int), minlength=len(self.names))
        return self.weigh(sparse.csr_array(counts[None])).toarray()[0]

    def expand(self, weights: np.ndarray) -> np.ndarray:
        """The subtopics to look for, given the weights of what was read."""
        return unit(weights)

    def strongest(self, weights: np.ndarray, count: int) -> list[str]:
        return [self.names[at] for at in top(weights, count) if weights[at] > 0]

    def find(self, text: str) -> Iterable[int]:
        raise NotImplementedError

    def points(self) -> np.ndarray | sparse.csr_array:
        """A unit vector for each document, close to those of documents with like subtopics."""
        return self.weights


class CorpusSubtopics(Subtopics):
    """A document's key terms are its seeds, and the terms that keep their company join them."""

    def __init__(self, index: Index) -> None:
        super().__init__(index.lexicon.terms, index.document_terms)
        self._lexicon = index.lexicon
        self._vectors = unit(index.view("documents"))
        self._reach = np.log(self.spread.clip(1)).astype(np.float32)

    def of(self, source: int | str) -> np.ndarray:
        # A term that no other document has relates this one to nothing.
        return super().of(source) * (self.spread > (0 if isinstance(source, str) else 1))

    def expand(self, weights: np.ndarray) -> np.ndarray:
        seeds = _best(weights, KEY_TERMS)
        rows = np.flatnonzero(seeds)
        likeness = self._vectors @ unit(seeds[rows] @ self._vectors[rows])
        return unit(seeds + FOUND_WEIGHT * _best(likeness.clip(0) * self._reach, FOUND_TERMS))

    def find(self, text: str) -> Iterable[int]:
        return (row for _, _, row in self._lexicon.find(text))

    def points(self) -> np.ndarray:
        return unit(self.weights @ self._vectors)


class VocabularySubtopics(Subtopics):
    """The accepted terms, and no others."""

    def __init__(self, project: Project, name: str) -> None:
        self._highlighter = Highlighter(project, name)
        terms = all_terms(self._highlighter.vocabularies)
        self._columns = {term: column for column, term in enumerate(terms)}
        counts = _matrix(count_uses(project.index, terms), project.index.document_terms.shape[0])
        super().__init__([term.text for term in terms], counts)

    def find(self, text: str) -> Iterable[int]:
        return (self._columns[mark.terms[0]] for mark in self._highlighter.find(text))


def subtopics_of(project: Project, vocabulary: str | None) -> Subtopics:
    if vocabulary is None:
        return project.index.derived(CorpusSubtopics)
    return VocabularySubtopics(project, vocabulary)


def _matrix(uses: list[Counter[int]], documents: int) -> sparse.csr_array:
    cells = [(n, row, column) for column, counts in enumerate(uses) for row, n in counts.items()]
    times, rows, columns = np.array(cells, np.int32).reshape(-1, 3).T
    return sparse.csr_array((times, (rows, columns)), (documents, len(uses)))


def _best(weights: np.ndarray, count: int) -> np.ndarray:
    kept, rows = np.zeros_like(weights), top(weights, count)
    kept[rows] = weights[rows]
    return unit(kept)
