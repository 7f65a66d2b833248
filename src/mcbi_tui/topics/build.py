"""The parts of an index that describe its topics."""

from typing import Any

import numpy as np
from scipy import sparse

from mcbi_tui.index.encoder import Encoder
from mcbi_tui.index.index import Index
from mcbi_tui.index.matrices import batches
from mcbi_tui.index.vectors import top
from mcbi_tui.topics import lda
from mcbi_tui.topics.analysis import Analysis
from mcbi_tui.topics.clusters import Entries, lda_clusters
from mcbi_tui.topics.ensemble import Space, document_parts
from mcbi_tui.topics.suggestions import Table, find_suggestions

MOST_TOPICS = 500
_TOP_TERMS = 10


def fit_lda(
    document_terms: sparse.csr_array, topic_count: int | None, seed: int = 0
) -> dict[str, Any]:
    """Hard clusters, numbered from the largest. A topic that wins no document is dropped."""
    documents = document_terms.shape[0]
    counts = lda.key_terms(document_terms)
    wanted = min(topic_count or lda.default_topic_count(documents), documents, MOST_TOPICS)
    weights = lda.train(counts, wanted, seed)
    shares = (lda.fold_in(batch, weights) for batch in batches(counts))
    best = [(share.argmax(axis=1), share.max(axis=1)) for share in shares]
    topics, probabilities = map(np.concatenate, zip(*best, strict=True))
    # A document with no known term has no topic, and comes last in the largest.
    blank = counts @ weights.sum(axis=1) == 0
    topics[blank], probabilities[blank] = np.bincount(topics[~blank]).argmax(), 0
    sizes = np.bincount(topics, minlength=wanted)
    order = np.argsort(-sizes, kind="stable")
    size = min(_TOP_TERMS, int(weights.any(axis=1).sum()))
    terms = np.array([top(weights[:, topic], size) for topic in order if sizes[topic]])
    return {
        "topics/key_terms": counts,
        "topics/topic": np.argsort(order)[topics].astype(np.int16),
        "topics/probability": probabilities,
        "topics/terms": terms,
        "topics/coherence": lda.coherence(document_terms, terms),
    }


def describe_topics(
    index: Index, encoder: Encoder | None, table: Table | None = None
) -> dict[str, Any]:
    """The parts that need the rest of the index. `table` has suggestions imported earlier."""
    entries = index.documents.entries()
    parts = document_parts(index, entries, encoder)
    return parts | suggestion_parts(index, entries, table or {}, parts)


def suggestion_parts(index: Index, entries: Entries, table: Table, parts: Any) -> dict[str, Any]:
    """The suggestions and what depends on them. `parts` has what `document_parts` gave."""
    suggestions = find_suggestions(index, entries, table)
    clusters = lda_clusters(index, entries)
    analysis = Analysis(index, clusters, suggestions, Space(index, suggestions, parts))
    major = np.zeros(index.document_terms.shape[0], bool)
    for cluster in clusters:
        major[cluster.rows[analysis.major(cluster)]] = True
    return suggestions.parts() | {"topics/major": major}


def summary(index: Index) -> dict[str, Any]:
    return {
        "topics": len(index.parts["topics/terms"]),
        "suggestions": index.parts["topics/suggestions"]["kind"],
    }
