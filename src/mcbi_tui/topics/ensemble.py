"""The default feature: several views of a document at once, judged by its nearest neighbours."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from mcbi_tui.corpus.shards import in_threads
from mcbi_tui.index.encoder import Encoder
from mcbi_tui.index.index import Index
from mcbi_tui.index.matrices import damped, inverse_frequency, marks, slices
from mcbi_tui.index.vectors import quantise, unit
from mcbi_tui.index.views import centre
from mcbi_tui.topics.clusters import Cluster, Entries
from mcbi_tui.topics.linkage import DECIMALS, NEVER
from mcbi_tui.topics.suggestions import Suggestions

# The unit vectors of a cluster's documents.
Vectors = Callable[[Cluster], np.ndarray]

HEAD = 30

_VIEW_WEIGHTS = {"bag": 2, "documents": 3, "pretrained": 0.5}
_ENCODED_WEIGHT = 9
_LATENT_WEIGHT, _LATENT_DIMENSIONS, _LATENT_SAMPLE = 12, 64, 5000
_LONG_DOCUMENT, _LATENT_DOCUMENTS = 100, 256  # distinct terms, and how many such documents
_BLENDED, _OWN_WEIGHT = 10, 0.4
_SHARED_DISCOUNT = 0.4
_IDF_POWER = 0.5
# Names tell which one a document is about, and other words what kind of thing.
_NAME_DISCOUNT = 0.5
_HEAD_WEIGHT = 0.85
# What a build can afford to encode, and to look terms up in.
_ENCODED_CHARACTERS, _SHORT_TEXT = 300_000, 600
_TITLE_CHARACTERS = 400_000
_LEAST_BOUND = 0.15
_REFERENCES = 2000
_MEAN_SAMPLE = 1000
_ENCODER_BATCH = 200


def document_parts(index: Index, entries: Entries, encoder: Encoder | None) -> dict[str, Any]:
    """The titles' terms, and the encoder's vectors of whole documents if they are short."""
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
        batches = [texts[at] for at in slices(len(texts), _ENCODER_BATCH)]
        encoded = centre(np.concatenate(list(in_threads(encoder, batches))))
    return {
        "topics/title_terms": marks(list(terms), index.document_terms.shape),
        "topics/encoded": encoded,
    }


def _term_weights(index: Index) -> sparse.dia_array:
    idf = inverse_frequency(index.document_terms) ** _IDF_POWER
    return sparse.diags_array(idf * (1 - _NAME_DISCOUNT * index.capitalised))


def latent_vectors(index: Index) -> np.ndarray:
    """Latent semantic analysis, which needs long documents, and many."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    counts, weights = index.document_terms, _term_weights(index)
    documents = counts.shape[0]
    if counts.nnz < _LONG_DOCUMENT * documents or documents < _LATENT_DOCUMENTS:
        return np.zeros((documents, 0), np.int8)
    chosen = _spread(documents, _LATENT_SAMPLE)
    sample = normalize(damped(counts[chosen]) @ weights)
    _, _, axes = randomized_svd(sample, _LATENT_DIMENSIONS, n_iter=1, random_state=0)
    projection = weights @ axes.T
    vectors = unit(centre(np.vstack([damped(counts[at]) @ projection for at in slices(documents)])))
    references = vectors[chosen]
    return np.vstack([_blend(vectors[at], references) for at in slices(documents)])


def _blend(vectors: np.ndarray, references: np.ndarray) -> np.ndarray:
    """Each vector moved towards its nearest in the corpus, which know what kind of text it is."""
    nearest = np.argpartition(vectors @ references.T, -_BLENDED)[:, -_BLENDED:]
    company = unit(references[nearest].sum(axis=1)) * vectors.any(axis=1, keepdims=True)
    return quantise(company + _OWN_WEIGHT * vectors)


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
        self._encoded, self._latent = parts["topics/encoded"], index.parts["topics/latent"]
        self._extras = parts["topics/title_terms"].astype(np.float32)
        if suggestions.kind == "imported":
            self._extras += (suggestions.of_documents.astype(np.float32) @ suggestions.terms).sign()
        self._idf = _term_weights(index)

    def weights(self, rows: np.ndarray) -> sparse.csr_array:
        """Documents by terms."""
        counts = self._index.document_terms[rows]
        # A title or a suggestion should be heard beside a long text too.
        volume = sparse.diags_array((np.diff(counts.indptr) / 50).clip(1), dtype=np.float32)
        return sparse.csr_array((damped(counts) + volume @ self._extras[rows]) @ self._idf)

    @cached_property
    def _views(self) -> list[tuple[np.ndarray, np.ndarray, float]]:
        """Each view's term vectors, its mean document and its weight."""
        sample = self.weights(_spread(len(self._encoded), _MEAN_SAMPLE))
        # The mean of a few documents is mostly what they are about, so less of it is removed.
        return [
            (view, unit(sample @ view).sum(axis=0) / (sample.shape[0] + 20), weight)
            for name, weight in _VIEW_WEIGHTS.items()
            if name in self._index.view_names
            for view in [unit(self._index.view(name))]
        ]

    def __call__(self, cluster: Cluster) -> np.ndarray:
        rows, encoded = cluster.rows, unit(self._encoded[cluster.rows])
        # What a whole cluster shares, such as its query, says little about its subtopics.
        encoded = unit(encoded - _SHARED_DISCOUNT * encoded.mean(axis=0))
        return np.concatenate([self._vectors(rows[at], encoded[at]) for at in slices(len(rows))])

    def _vectors(self, rows: np.ndarray, encoded: np.ndarray) -> np.ndarray:
        weights = self.weights(rows)
        blocks = [encoded * _ENCODED_WEIGHT**0.5, unit(self._latent[rows]) * _LATENT_WEIGHT**0.5]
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
        if 1 < min_size <= HEAD:
            head = own[known[:HEAD]]
            within = (2 * _company(head, min_size) + _joining_cosines(head, min_size)) / 3
            scores[:HEAD] += _HEAD_WEIGHT * (within - scores[:HEAD])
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
    """Half the cosine to the last neighbour that a subtopic needs, half the mean of more."""
    if min_size == 1:
        return np.ones(len(vectors))
    chosen = _spread(len(vectors), max(_REFERENCES, min_size + 1))
    references, count = vectors[chosen], min(2 * min_size, len(chosen) - 1)
    scores = np.zeros(len(vectors))
    for at in slices(len(vectors)):
        cosines = vectors[at] @ references.T
        selves = np.flatnonzero((at.start <= chosen) & (chosen < at.stop))
        cosines[chosen[selves] - at.start, selves] = -np.inf
        cosines.partition(-count)
        nearest = -np.sort(-cosines[:, -count:])
        scores[at] = (nearest[:, min_size - 2] + nearest.mean(axis=1)) / 2
    return scores


def _merges(cosines: np.ndarray, min_size: int) -> Iterator[tuple[list[int], float]]:
    """Average linkage, closest first: each large enough group, and the cosine that joined it."""
    from scipy.cluster.hierarchy import linkage

    members = {at: [at] for at in range(len(cosines))}
    tree = linkage((1 - cosines[np.triu_indices(len(cosines), 1)]).clip(0), "average")
    for node, (left, right, distance, size) in enumerate(tree, len(cosines)):
        members[node] = members.pop(int(left)) + members.pop(int(right))
        if size >= min_size:
            yield members[node], 1 - distance


def _joining_cosines(vectors: np.ndarray, min_size: int) -> np.ndarray:
    """The mean cosine at which each document first comes into a large enough group."""
    scores = np.full(len(vectors), -1.0)
    for group, cosine in _merges(vectors @ vectors.T, min_size):
        scores[group] = scores[group].clip(cosine)
    return scores


def _subtopics(vectors: np.ndarray, bound: float, min_size: int) -> np.ndarray:
    chosen = _spread(len(vectors), max(_REFERENCES, min_size))
    labels = np.zeros(len(vectors), int)
    if len(chosen) < 2:
        return labels
    cosines = vectors[chosen] @ vectors[chosen].T
    # A subtopic is tighter than its cluster, unless the whole cluster is very tight.
    least = max(bound, min(0.2 + 0.8 * cosines[~np.eye(len(chosen), dtype=bool)].mean(), 0.8))
    for label, (group, cosine) in enumerate(_merges(cosines, min_size), 1):
        if cosine >= least or not labels[chosen[group]].any():
            labels[chosen[group]] = label
    found = np.unique(labels[labels > 0])
    centres = unit(np.array([vectors[labels == label].sum(axis=0) for label in found]))
    labels[labels == 0] = found[(vectors[labels == 0] @ centres.T).argmax(axis=1)]
    return labels


def choose_bound(clusters: Sequence[Cluster], vectors: Vectors, scores: np.ndarray) -> float:
    """Halfway from how alike documents of different clusters get to how high `scores` get."""
    samples = []
    for at in _spread(len(clusters), 50):
        own = vectors(clusters[at].sample(_spread(len(clusters[at].rows), 20)))
        samples.append(own[own.any(axis=1)])
    sample = np.concatenate(samples)
    owners = np.repeat(np.arange(len(samples)), list(map(len, samples)))
    strangers = (sample @ sample.T)[owners[:, None] < owners]
    low, high = (_quantile(scores[scores > NEVER], share) for share in (1 / 3, 0.9))
    halfway = (_quantile(strangers, 0.95) + high) / 2
    # That is too high where clusters overlap, or where texts are too short to look alike.
    return round(max(min(halfway, 0.7 * high, low), _LEAST_BOUND), 2)


def _quantile(values: np.ndarray, share: float) -> float:
    return max(float(np.quantile(values, share)), 0) if len(values) else 0


def _spread(size: int, most: int) -> np.ndarray:
    return np.arange(min(size, most)) * size // min(size, most)
