"""S(d): the search suggestions that lead to each document, real or derived from the corpus."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import numpy as np
from scipy import sparse

from mcbi_tui.corpus.document import Document
from mcbi_tui.corpus.tidy import tidy_phrase
from mcbi_tui.index.index import Index
from mcbi_tui.index.matrices import batches, damped, inverse_frequency, marks
from mcbi_tui.index.vectors import top
from mcbi_tui.topics.clusters import Cluster, Entries

# Suggestions or labels, by the `address` of their document.
Table = Mapping[str, Sequence[str]]

_DERIVED = 1000
_RESULTS = 20
_K1, _B = 1.2, 0.75


@dataclass(frozen=True)
class Suggestions:
    kind: str  # "imported" or "derived"
    texts: list[str]
    of_documents: sparse.csr_array  # document rows by suggestions
    terms: sparse.csr_array  # suggestions by the terms in them

    @classmethod
    def stored(cls, index: Index) -> "Suggestions":
        return cls(
            **index.parts["topics/suggestions"],
            of_documents=index.parts["topics/document_suggestions"],
            terms=index.parts["topics/suggestion_terms"],
        )

    @property
    def origin(self) -> str:
        how = "imported" if self.kind == "imported" else "derived from the corpus"
        return f"Suggestions: {len(self.texts):,}, {how}."

    def parts(self) -> dict[str, Any]:
        return {
            "topics/suggestions": {"kind": self.kind, "texts": self.texts},
            "topics/document_suggestions": self.of_documents,
            "topics/suggestion_terms": self.terms,
        }

    def ranked(self, cluster: Cluster) -> list[np.ndarray]:
        """S(d) for each document of a cluster z, by falling f(s, z), so that s_max(d) is first.

        A tie goes to the suggestion that is earlier in `texts`.
        """
        own = self.of_documents[cluster.rows]
        frequency = np.bincount(own.indices, minlength=len(self.texts))
        owners = np.repeat(np.arange(own.shape[0]), np.diff(own.indptr))
        order = np.lexsort((own.indices, -frequency[own.indices], owners))
        return np.split(own.indices[order], own.indptr[1:-1])


def address(text: str) -> str:
    """An id or URL, without what differs between spellings of one number or page."""
    scheme, found, rest = text.partition("://")
    if not found or scheme.lower() not in ("http", "https"):
        return re.sub(r"^(\d+)\.0$", r"\1", text)
    host, _, path = rest.partition("#")[0].partition("/")
    return f"//{host.lower().removeprefix('www.')}/{unquote(path)}".rstrip("/")


def look_up(table: Table, document: Document) -> list[str]:
    """What `table` lists under a document's id or URL, or else under its file's bare name."""
    if not table:
        return []
    name = document.id.rpartition("/")[2] if "://" not in document.id else ""
    stem = name.rpartition(".")[0] if name.rpartition(".")[2].isalpha() else ""
    for keys in ((document.id, document.url), (name, stem)):
        if found := [text for key in keys if key for text in table.get(address(key), ())]:
            return found
    return []


def find_suggestions(index: Index, entries: Entries, table: Table) -> Suggestions:
    """The documents' own suggestions and the table's, or derived ones if there are none."""
    pairs = {
        (row, tidy_phrase(text))
        for row, document in entries
        for text in (*document.suggestions, *look_up(table, document))
    }
    pairs = {(row, text) for row, text in pairs if text}
    if not pairs:
        return _derive(index)
    texts = sorted({text for _, text in pairs})
    columns = {text: column for column, text in enumerate(texts)}
    terms = {(columns[text], row) for text in texts for _, _, row in index.lexicon.find(text)}
    documents, term_count = index.document_terms.shape
    return Suggestions(
        "imported",
        texts,
        marks([(row, columns[text]) for row, text in pairs], (documents, len(texts))),
        marks(list(terms), (len(texts), term_count)),
    )


def _derive(index: Index) -> Suggestions:
    """The corpus's key terms as queries, each leading to its best documents by BM25."""
    counts = index.document_terms
    queries = _queries(index)
    lengths = np.concatenate([batch.sum(axis=1, dtype=float) for batch in batches(counts)])
    saturation = _K1 * (1 - _B + _B * lengths / lengths.mean())
    postings, pairs = counts[:, queries].tocsc(), []
    for column in range(len(queries)):
        span = slice(*postings.indptr[column : column + 2])
        rows, found = postings.indices[span], postings.data[span].astype(float)
        # A one-term query's idf is the same for all of its documents.
        pairs += [(row, column) for row in rows[top(found / (found + saturation[rows]), _RESULTS)]]
    return Suggestions(
        "derived",
        [index.lexicon.terms[row] for row in queries],
        marks(pairs, (counts.shape[0], len(queries))),
        marks(list(enumerate(queries)), (len(queries), counts.shape[1])),
    )


def _queries(index: Index) -> np.ndarray:
    """The terms that most often carry much of a document's weight."""
    spread = index.spread
    idf = inverse_frequency(index.document_terms)
    weights = (damped(index.parts["topics/key_terms"]) @ sparse.diags_array(idf)).power(2)
    shares = weights.T @ (1 / weights.sum(axis=1).clip(1e-9))
    scores = shares * index.standalone * np.minimum(spread / _RESULTS, 1)
    return top(np.where(scores > 0, scores, -np.inf), _DERIVED)
