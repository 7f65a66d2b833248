"""Choosing, at build time, the sentences that will show each term."""

from functools import partial

import numpy as np

from mcbi_tui.corpus.analysis import Corpus
from mcbi_tui.corpus.shards import Shard, in_threads
from mcbi_tui.corpus.words import Kind

EXAMPLES = 3
_IDEAL_CHARACTERS = 100
_LEVELS = 256


def choose_examples(corpus: Corpus, counts: np.ndarray) -> np.ndarray:
    """Terms by examples by (document, start, end); -1 where a term has too few sentences."""
    found = np.concatenate(list(in_threads(partial(_candidates, corpus, counts), corpus.shards)))
    found, places = _best(found)
    spans = np.full((len(counts), EXAMPLES, 3), -1, np.int32)
    spans[found[:, 0], places] = found[:, 3:]
    return spans


def _candidates(corpus: Corpus, counts: np.ndarray, shard: Shard) -> np.ndarray:
    """The shard's best rows of (term, flaw, fingerprint, document, start, end)."""
    sentences, terms = shard.sentence_of_token(), shard.tokens
    kinds = corpus.kinds[terms]
    grammar, clutter = (
        np.bincount(sentences, np.isin(kinds, wanted)) / shard.lengths
        for wanted in ([Kind.STOP], [Kind.MARK, Kind.NUMBER])
    )
    # Prose of a line or so reads best; headings and table rows lack function words.
    flaws = np.abs(np.log(np.diff(shard.spans)[:, 0] / _IDEAL_CHARACTERS))
    flaws += 6 * (0.3 - grammar).clip(0) + 3 * clutter

    rng = np.random.default_rng(0)
    at = np.flatnonzero(terms < len(counts))
    at = at[rng.random(len(at)) * counts[terms[at]] < 60]
    pairs = np.unique(terms[at].astype(np.int64) << 32 | sentences[at])
    terms, sentences = pairs >> 32, pairs & 0xFFFFFFFF
    documents = shard.documents[sentences]
    # Other documents show other sides of a term.
    repeats = (np.diff(terms, prepend=-1) == 0) & (np.diff(documents, prepend=-1) == 0)
    levels = (40 * (flaws[sentences] + 0.3 * repeats)).clip(max=_LEVELS - 1)
    prints = shard.fingerprints(shard.tokens.astype(np.int64) ** 2)[sentences] % 2**31
    rows = np.c_[terms, levels.astype(int), prints, documents, shard.spans[sentences]]
    return _best(rows.astype(np.int32))[0]


def _best(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each term's least flawed rows, and their places from 0. A sentence counts once."""
    rows = rows[np.unique(rows[:, 0].astype(np.int64) << 32 | rows[:, 2], return_index=True)[1]]
    rows = rows[np.argsort(rows[:, 0].astype(np.int64) * _LEVELS + rows[:, 1], kind="stable")]
    places = np.arange(len(rows)) - np.searchsorted(rows[:, 0], rows[:, 0])
    return rows[places < EXAMPLES], places[places < EXAMPLES]
