"""Hard clusters of documents: LDA's, or those that a field of the documents names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mcbi_tui.corpus.document import Document
from mcbi_tui.errors import McbiError
from mcbi_tui.index.index import Index
from mcbi_tui.topics.names import distinct_terms

# As `Documents.entries` gives them: a document, after the row of its text.
Entries = Sequence[tuple[int, Document]]

_NAME_TERMS = 4


@dataclass(frozen=True, eq=False)
class Cluster:
    key: int | str  # the topic's number from 1, or the field's value
    name: str
    documents: list[Document]  # by rank, without their texts
    rows: np.ndarray
    coherence: float | None = None

    def sample(self, places: np.ndarray) -> "Cluster":
        return replace(
            self, documents=[self.documents[at] for at in places], rows=self.rows[places]
        )


def lda_clusters(index: Index, entries: Entries, top: int | None = None) -> list[Cluster]:
    """Each topic's documents by falling p(topic | document). A tie keeps the input's order."""
    rows = np.array([row for row, _ in entries])
    topics = index.parts["topics/topic"][rows]
    order = np.lexsort((-index.parts["topics/probability"][rows], topics))
    members = np.split(order, np.cumsum(np.bincount(topics))[:-1])
    described = zip(
        members, index.parts["topics/terms"], index.parts["topics/coherence"], strict=True
    )
    return [
        Cluster(
            number,
            ", ".join(distinct_terms(index.lexicon, terms, _NAME_TERMS)),
            [entries[at][1] for at in places[:top]],
            rows[places[:top]],
            float(coherence),
        )
        for number, (places, terms, coherence) in enumerate(described, 1)
    ]


def field_clusters(entries: Entries, field: str, top: int | None = None) -> list[Cluster]:
    """The documents that share a value of `field`, in input order. Those with none share ""."""
    fields = list(dict.fromkeys(name for _, document in entries for name in document.fields))
    if field not in fields:
        alike = [name for name in fields if name.casefold() == field.casefold()]
        if not alike:
            remedy = f"Choose from: {', '.join(fields[:30])}." if fields else "They have no fields."
            raise McbiError(f"The documents have no field '{field}' to group by. {remedy}")
        field = alike[0]
    groups: dict[str, list[tuple[int, Document]]] = {}
    for row, document in entries:
        groups.setdefault(document.fields.get(field, "").strip(), []).append((row, document))
    return [
        Cluster(
            value,
            value or f"(no {field})",
            [document for _, document in members[:top]],
            np.array([row for row, _ in members[:top]]),
        )
        for value, members in groups.items()
    ]
