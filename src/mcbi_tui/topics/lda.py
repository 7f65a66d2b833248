"""LDA by Gibbs sampling on a bounded sample, with every document folded in afterwards."""

import numpy as np
from scipy import sparse

from mcbi_tui.index.matrices import batches, damped, document_frequency, inverse_frequency

_TRAINING_TOKENS = 460_000
_TERMS_A_DOCUMENT = (100, 400)
_SWEEPS = 60
_ALPHA, _ETA = 0.1, 0.1
_FOLD_STEPS = 8


def default_topic_count(documents: int) -> int:
    """Clusters of about 40 documents, fewer in a small corpus, up to the paper's 50 topics."""
    return int(np.clip(max(documents / 40, np.sqrt(documents / 2)), 1, 50))


def key_terms(counts: sparse.csr_array) -> sparse.csr_array:
    """The counts of each document's best terms by tf-idf, among those that some others have."""
    most = int(np.clip(_TRAINING_TOKENS // counts.shape[0], *_TERMS_A_DOCUMENT))
    spread = document_frequency(counts)
    # Terms in most documents, such as those of a footer, would make a topic of their own.
    useful = (spread >= 2) & (spread <= max(counts.shape[0] / 2, 50))
    idf = inverse_frequency(counts) * (useful if useful.any() else 1)
    kept = []
    for batch in batches(counts):
        weights = np.log2(1.0 + batch.data) * idf[batch.indices]
        for row in np.flatnonzero(np.diff(batch.indptr) > most):
            own = weights[batch.indptr[row] : batch.indptr[row + 1]]
            own[np.argsort(-own, kind="stable")[most:]] = 0
        kept.append(batch.copy())
        kept[-1].data[weights == 0] = 0
        kept[-1].eliminate_zeros()
    return sparse.vstack(kept, format="csr")


def train(counts: sparse.csr_array, topic_count: int, seed: int = 0) -> np.ndarray:
    """p(term | topic), terms by topics. A term counts once in a document."""
    import tomotopy

    lengths = np.diff(counts.indptr)
    # tomotopy drops an empty document.
    rows = np.random.default_rng(seed).permutation(np.flatnonzero(lengths))
    model = tomotopy.LDAModel(k=topic_count, alpha=_ALPHA, eta=_ETA, seed=seed)
    model.optim_interval = 0
    for row in rows[np.cumsum(lengths[rows]) <= _TRAINING_TOKENS]:
        terms = counts.indices[counts.indptr[row] : counts.indptr[row + 1]]
        model.add_doc(list(map(str, terms.tolist())))
    # It holds the interpreter's lock throughout a call, so other threads get a turn between sweeps.
    for _ in range(_SWEEPS):
        model.train(1, workers=1)
    weights = np.zeros((counts.shape[1], topic_count), np.float32)
    used = np.array(list(model.used_vocabs), int)
    for topic in range(topic_count):
        weights[used, topic] = model.get_topic_word_dist(topic)
    return weights


def fold_in(counts: sparse.csr_array, weights: np.ndarray) -> np.ndarray:
    """p(topic | document), by expectation maximisation with the topics held still."""
    counts = damped(counts)
    shares = np.ones((counts.shape[0], weights.shape[1]), np.float32)
    lengths, by_entry, ratios = np.diff(counts.indptr), weights[counts.indices], counts.copy()
    for _ in range(_FOLD_STEPS):
        expected = np.einsum("ij,ij->i", shares.repeat(lengths, axis=0), by_entry)
        ratios.data = counts.data / np.maximum(expected, 1e-20)
        shares = shares * (ratios @ weights) + _ALPHA
    return shares / shares.sum(axis=1, keepdims=True)


def coherence(counts: sparse.csr_array, topic_terms: np.ndarray) -> np.ndarray:
    """Each topic's mean NPMI over the pairs of its terms, by the documents that hold both."""
    present = (counts[:, topic_terms.ravel()] > 0).astype(np.float32).tocsc()
    size = topic_terms.shape[1]
    scores = np.zeros(len(topic_terms))
    for topic in range(len(scores) if size > 1 else 0):
        own = present[:, topic * size : (topic + 1) * size]
        joint = ((own.T @ own).toarray().astype(float) / counts.shape[0]).clip(1e-12, 1 - 1e-12)
        npmi = np.log(joint / np.outer(joint.diagonal(), joint.diagonal())) / -np.log(joint)
        scores[topic] = npmi[np.triu_indices(size, 1)].mean()
    return scores.clip(-1, 1)
