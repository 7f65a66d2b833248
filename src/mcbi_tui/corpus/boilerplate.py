"""Signatures, footers and other sentences that a corpus repeats."""

import numpy as np

from mcbi_tui.corpus.shards import Shard, in_threads

# A sentence in this many documents, and this share of them, is furniture.
_FURNITURE_DOCUMENTS = 5
_FURNITURE_SHARE = 0.1
# So is a long one in this many; short ones, such as "Card declined", repeat because they are meant.
_TEMPLATE_DOCUMENTS = 10
_TEMPLATE_WORDS = 6
# Boilerplate is a few sentences. Where many repeat, that is how the corpus is written.
_FEW_SENTENCES, _FEW_SHARE = 20, 0.1


def drop_boilerplate(shards: list[Shard], pieces: list[str]) -> None:
    """Remove from `shards` the sentences that many documents share."""
    salts = _salts(pieces)
    prints, words = map(
        np.concatenate, zip(*in_threads(lambda s: _prints(s, salts), shards), strict=True)
    )
    documents = np.concatenate([shard.documents for shard in shards])
    drop = _are_boilerplate(prints, words, documents)
    cuts = np.cumsum([len(shard.lengths) for shard in shards])[:-1]
    for number, dropped in enumerate(np.split(drop, cuts)):
        shards[number] = shards[number].keep(~dropped)


def _are_boilerplate(prints: np.ndarray, words: np.ndarray, documents: np.ndarray) -> np.ndarray:
    order = np.argsort(prints, kind="stable")
    words, documents, total = words[order], documents[order], documents[-1] + 1
    first = np.r_[True, np.diff(prints[order]) != 0]
    group = np.cumsum(first) - 1
    spread = np.bincount(group, first | np.r_[True, np.diff(documents) != 0])
    repeated = spread >= max(_FURNITURE_DOCUMENTS, _FURNITURE_SHARE * total)
    repeated |= (spread >= _TEMPLATE_DOCUMENTS) & (words[first] >= _TEMPLATE_WORDS)
    if repeated.sum() > max(_FEW_SENTENCES, _FEW_SHARE * len(repeated)):
        repeated[:] = False
    # A sentence that is mostly all that its documents say, like a line of a log, is content.
    says_more = np.bincount(documents, words * ~repeated[group]) > 0
    repeated &= np.bincount(group, says_more[documents]) > np.bincount(group) / 2
    drop = np.empty(len(order), bool)
    drop[order] = repeated[group]
    return drop


def _salts(pieces: list[str]) -> np.ndarray:
    """A random number for each word; zero for the rest, so that dates and addresses may vary."""
    numbers: dict[str, int] = {}
    words = [
        numbers.setdefault(word, len(numbers) + 1) if word.isalpha() else 0
        for word in map(str.strip, pieces)
    ]
    salts = np.random.default_rng(0).integers(1, 2**63, len(numbers) + 1)
    salts[0] = 0
    return salts[words]


def _prints(shard: Shard, salts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's fingerprint and number of words."""
    salted = salts[shard.tokens]
    return shard.fingerprints(salted), np.add.reduceat(salted > 0, shard.starts, dtype=np.int32)
