"""Documents in order of the subtopics that they hold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from mcbi_tui.apply.documents import Reference, References, corpus_row, find_documents
from mcbi_tui.apply.subtopics import Subtopics, subtopics_of
from mcbi_tui.corpus.document import Document
from mcbi_tui.corpus.tidy import tidy
from mcbi_tui.errors import McbiError
from mcbi_tui.index.vectors import top
from mcbi_tui.project import Project

_TERMS_SHOWN = 8
# BM25's k1 and b. With its usual lower values, long documents that list terms in passing win.
_SATURATION, _LENGTH_SHARE = 6, 0.9


@dataclass(frozen=True)
class Match:
    """A corpus document, with the `terms` that add most to its score."""

    row: int
    document: Document
    score: float
    terms: list[str]


def recommend(
    project: Project,
    vocabulary: str | None = None,
    *,
    liked: References = (),
    seen: References = (),
    count: int = 10,
) -> list[Match]:
    """Documents that hold most of a vocabulary, or of the subtopics of `liked` documents.

    Given both, only the vocabulary's terms are subtopics. Nothing `liked` or `seen` is returned.
    """
    liked, seen = find_documents(project, liked), find_documents(project, seen)
    if not liked and vocabulary is None:
        raise McbiError("There is nothing to go by. Name a vocabulary or a liked document.")
    subtopics = subtopics_of(project, vocabulary)
    if liked:
        weights, wanted = subtopics.weights, _interests(project, subtopics, liked)
    else:
        weights, wanted = _saturated(project, subtopics.counts), np.ones(len(subtopics.names))
    scores = weights @ wanted
    outside = []
    for document in (*liked, *seen):
        if (row := corpus_row(project, document)) is None:
            outside.append(tidy(document.text))
        else:
            scores[row] = 0
    matches: list[Match] = []
    for row in top(scores, int(np.count_nonzero(scores))).tolist():
        if len(matches) >= count:
            break
        document = project.documents.at(row)
        # A file given by its path may be in the corpus too, whole or in pieces.
        if not any(document.text in text for text in outside):
            terms = subtopics.strongest(weights[[row]].toarray()[0] * wanted, _TERMS_SHOWN)
            matches.append(Match(row, document, float(scores[row]), terms))
    return matches


def related(
    project: Project, document: Reference, vocabulary: str | None = None, *, count: int = 10
) -> list[Match]:
    """The documents that share most subtopics with one, or most of a vocabulary's terms."""
    return recommend(project, vocabulary, liked=document, count=count)


def _interests(project: Project, subtopics: Subtopics, liked: Sequence[Document]) -> np.ndarray:
    wanted = np.zeros(len(subtopics.names), np.float32)
    empty = []
    for document in liked:
        row = corpus_row(project, document)
        own = subtopics.of(document.text if row is None else row)
        wanted += own
        if not own.any():
            empty.append(f"'{document.id}'")
    if empty:
        named = ", ".join(empty[:5]) + (f" and {len(empty) - 5} more" if len(empty) > 5 else "")
        if not wanted.any():
            raise McbiError(f"There is no term to go by in {named}. Choose another document.")
        project.progress.note(f"There is no term to go by in {named}. Going on with the others.")
    return subtopics.expand(wanted)


def _saturated(project: Project, counts: sparse.csr_array) -> sparse.csr_array:
    """Up to 1 for each term held, so that many terms beat many uses of one."""
    lengths = project.index.document_terms.sum(axis=1)
    half = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * lengths / max(lengths.mean(), 1))
    weights = counts.astype(np.float32)
    weights.data /= weights.data + np.repeat(half, np.diff(weights.indptr))
    return weights
