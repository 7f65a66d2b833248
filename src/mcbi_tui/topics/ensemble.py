"""The default feature: several views of a document at once, judged by its nearest neighbours."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from mcbi_tui.corpus.shards import in_threads
from mcbi_tui.index.encoder import Encoder
from mcbi_tui.index.index import Index
from mcbi_tui.index.vectors import unit
from mcbi_tui.index.views import centre
from mcbi_tui.topics.clusters import Cluster, Entries
from mcbi_tui.topics.lda import damped, inverse_frequency
from mcbi_tui.topics.linkage import DECIMALS, NEVER
from mcbi_tui.topics.suggestions import Suggestions, marks

# The unit vectors of a cluster's documents.
Vectors = Callable[[Cluster], np.ndarray]

HEAD = 30

_VIEW_WEIGHTS = {"bag": 1, "documents": 1.5, "pretrained": 0.5}
_ENCODED_WEIGHT = 3
_IDF_POWER = 0.75
_HEAD_WEIGHT = 2 / 3
# What a build can afford to encode, and to look terms up in.
_ENCODED_CHARACTERS, _SHORT_TEXT = 300_000, 600
_TITLE_CHARACTERS = 400_000
_REFERENCES = 2000
_BATCH, _ENCODER_BATCH = 1000, 200


def document_parts(index: Index, entries: Entries, encoder: Encoder | None) -> dict[str, Any]:
    """The titles' terms, and for a small corpus of short texts the encoder's vectors."""
    titles = {row: document.title for row, document in reversed(entries)}
    affordable = sum(map(len, titles.values())) <= _TITLE_CHARACTERS
    terms = {
        (row, term)
        for row, title in titles.items()
        if title and affordable
        for _, _, term in index.lexicon.find(title)
    }
    encoded = np.zeros((len(titles), 0), np.int8)
    if encoder and (texts := _short_texts(index, titles)):
        batches = [texts[at] for at in _slices(len(texts), _ENCODER_BATCH)]
        encoded = centre(np.concatenate(list(in_threads(encoder, batches))))
    return {
        "topics/title_terms": marks(list(terms), index.document_terms.shape),
        "topics/encoded": encoded,
    }


def _short_texts(index: Index, titles: dict[int, str]) -> list[str]:
    texts, budget = [], min(_ENCODED_CHARACTERS, _SHORT_TEXT * len(titles))
    for row, text in enumerate(index.documents.texts()):
        texts.append(f"{titles[row]}. {text}" if titles[row] else text)
        budget -= len(texts[-1])
        if budget < 0:
            return []
    return texts


class Space:
    """Documents as vectors, made when asked for from their terms, titles and real suggestions."""

    def __init__(self, index: Index, suggestions: Suggestions, parts: Any) -> None:
        """`parts` has what `document_parts` gave."""
        self._index = index
        self._encoded = parts["topics/encoded"]
        self._extras = parts["topics/title_terms"].astype(np.float32)
        if suggestions.kind == "imported":
            self._extras += (suggestions.of_documents.astype(np.float32) @ suggestions.terms).sign()
        self._idf = sparse.diags_array(inverse_frequency(index.document_terms) ** _IDF_POWER)

    def weights(self, rows: np.ndarray) -> sparse.csr_array:
        """Documents by terms."""
        counts = self._index.document_terms[rows]
        # A title or a suggestion should be heard beside a long text too.
        volume = sparse.diags_array((np.diff(counts.indptr) / 50).clip(1), dtype=np.float32)
        return sparse.csr_array((damped(counts) + volume @ self._extras[rows]) @ self._idf)

    @cached_property
    def _views(self) -> list[tuple[np.ndarray, np.ndarray, float]]:
        """Each view's term vectors, its mean document and its weight."""
        sample = self.weights(_spread(len(self._encoded), _BATCH))
        # The mean of a few documents is mostly what they are about, so less of it is removed.
        return [
            (view, unit(sample @ view).sum(axis=0) / (sample.shape[0] + 20), weight)
            for name, weight in _VIEW_WEIGHTS.items()
            if name in self._index.view_names
            for view in [unit(self._index.view(name))]
        ]

    def __call__(self, cluster: Cluster) -> np.ndarray:
        return np.concatenate(
            [self._vectors(cluster.rows[at]) for at in _slices(len(cluster.rows))]
        )

    def _vectors(self, rows: np.ndarray) -> np.ndarray:
        weights = self.weights(rows)
        blocks = [unit(self._encoded[rows]) * _ENCODED_WEIGHT**0.5]
        for view, mean, weight in self._views:
            block = unit(weights @ view)
            blocks.append(unit(block - mean * block.any(axis=1, keepdims=True)) * weight**0.5)
        return unit(np.hstack(blocks))


class Neighbourhoods:
    """A cluster's documents, each scored by how close its nearest companions are."""

    def __init__(self, vectors: Callable[[], np.ndarray], min_size: int) -> None:
        # Every cluster's vectors at once could fill the memory, so they are made again when needed.
        self._vectors, self._min_size = vectors, min_size
        own = vectors()
        self.scores = np.full(len(own), NEVER)
        known = np.flatnonzero(own.any(axis=1))
        if len(known) < min_size:
            return
        scores = _company(own[known], min_size)
        # The head speaks for the topic, and as in the paper needs company within itself.
        if len(known) > HEAD > min_size:
            scores[:HEAD] += _HEAD_WEIGHT * (_company(own[known[:HEAD]], min_size) - scores[:HEAD])
        # No bound may leave fewer major documents than make a subtopic.
        self.scores[known] = scores.clip(-1, np.sort(scores)[-min_size]).round(DECIMALS)

    def labels(self, bound: float) -> np.ndarray:
        """Subtopics of the major documents by average linkage, which does not form chains."""
        labels = np.full(len(self.scores), -1)
        major = np.flatnonzero(self.scores >= bound)
        if len(major):
            labels[major] = _subtopics(self._vectors()[major], bound, self._min_size)
        return labels


def _company(vectors: np.ndarray, min_size: int) -> np.ndarray:
    """The mean cosine to the last neighbour that a subtopic needs, and to the next one."""
    if min_size == 1:
        return np.ones(len(vectors))
    chosen = _spread(len(vectors), max(_REFERENCES, min_size + 1))
    references, count = vectors[chosen], min(min_size, len(chosen) - 1)
    scores = np.zeros(len(vectors))
    for at in _slices(len(vectors)):
        cosines = vectors[at] @ references.T
        cosines[np.arange(len(vectors))[at, None] == chosen] = -np.inf
        nearest = -np.sort(np.partition(-cosines, count - 1)[:, :count])
        scores[at] = nearest[:, min_size - 2 :].mean(axis=1)
    return scores


def _subtopics(vectors: np.ndarray, bound: float, min_size: int) -> np.ndarray:
    from scipy.cluster.hierarchy import linkage

    chosen = _spread(len(vectors), max(_REFERENCES, min_size))
    labels = np.zeros(len(vectors), int)
    if len(chosen) < 2:
        return labels
    distances = (1 - vectors[chosen] @ vectors[chosen].T)[np.triu_indices(len(chosen), 1)].clip(0)
    # A subtopic is tighter than its cluster, unless the whole cluster is very tight.
    reach = min(1 - bound, max(0.8 * distances.mean(), 0.2))
    members = {node: [at] for node, at in enumerate(chosen)}
    for node, (left, right, distance, size) in enumerate(
        linkage(distances, "average"), len(chosen)
    ):
        joined = members[node] = members.pop(int(left)) + members.pop(int(right))
        if size >= min_size and (distance <= reach or not labels[joined].any()):
            labels[joined] = node
    found = np.unique(labels[labels > 0])
    centres = unit(np.array([vectors[labels == label].sum(axis=0) for label in found]))
    labels[labels == 0] = found[(vectors[labels == 0] @ centres.T).argmax(axis=1)]
    return labels


def choose_bound(clusters: Sequence[Cluster], vectors: Vectors, scores: np.ndarray) -> float:
    """Well above how alike strangers get, but no higher than leaves two thirds of `scores` major.

    Strangers are documents of different clusters.
    """
    samples = []
    for at in _spread(len(clusters), 50):
        own = vectors(clusters[at].sample(_spread(len(clusters[at].rows), 20)))
        samples.append(own[own.any(axis=1)])
    sample = np.concatenate(samples)
    owners = np.repeat(np.arange(len(samples)), list(map(len, samples)))
    strangers = (sample @ sample.T)[owners[:, None] < owners]
    chance = max(float(np.quantile(strangers, 0.95)), 0) if len(strangers) else 0
    possible = scores[scores > NEVER]
    ceiling = np.quantile(possible, 1 / 3, method="lower") if len(possible) else 1
    return float(np.floor(100 * min(chance + 0.35 * (1 - chance), ceiling)) / 100)


def _spread(size: int, most: int) -> np.ndarray:
    return np.arange(min(size, most)) * size // min(size, most)


def _slices(size: int, step: int = _BATCH) -> list[slice]:
    return [slice(start, start + step) for start in range(0, size, step)]
