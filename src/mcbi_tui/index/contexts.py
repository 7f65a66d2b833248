"""Counting what each term occurs with: neighbours, nearby terms, list mates and documents."""

import math
from collections.abc import Callable

import numpy as np
from joblib import cpu_count
from scipy import sparse

from mcbi_tui.corpus.analysis import Corpus
from mcbi_tui.corpus.shards import Shard, in_threads
from mcbi_tui.corpus.words import Kind
from mcbi_tui.index.matrices import document_frequency, slices

# More occurrences than this tell little more about a term, so the rest are sampled away.
_ENOUGH = 600
_MOST_CONTEXTS = 16_000
_POSITIONS = (-2, -1, 1, 2)
_BAG_REACH = 4
_LIST_REACH = 3
_SHARDS_AT_ONCE = 18  # on all cores together, which bounds memory

Pairs = tuple[np.ndarray, np.ndarray]


def count_documents(corpus: Corpus) -> sparse.csr_array:
    """Documents by terms."""
    terms = len(corpus.lexicon)

    def pairs(shard: Shard) -> Pairs:
        is_term = shard.tokens < terms
        return np.repeat(shard.documents, shard.lengths)[is_term], shard.tokens[is_term]

    return _count(corpus, pairs, (corpus.document_count, terms))


def sample_documents(documents: sparse.csr_array) -> sparse.csr_array:
    """Terms by documents, for the longest documents, which tell most."""
    longest = np.argsort(-np.diff(documents.indptr), kind="stable")[:_MOST_CONTEXTS]
    return documents[np.sort(longest)].T.tocsr()


def count_neighbours(corpus: Corpus, counts: np.ndarray) -> sparse.csr_array:
    """Terms by the tokens at each position from two before to two after."""
    width = len(corpus.kinds)

    def pairs(shard: Shard) -> Pairs:
        at = _sample(shard.tokens, counts)
        columns = [
            shard.tokens.take(at + offset, mode="wrap") + slot * width
            for slot, offset in enumerate(_POSITIONS)
        ]
        return np.tile(shard.tokens[at], len(columns)), np.concatenate(columns)

    return _count(corpus, pairs, (len(counts), len(_POSITIONS) * width))


def count_bag(corpus: Corpus, counts: np.ndarray) -> sparse.csr_array:
    """Terms by the common terms close to them in a document."""

    def pairs(shard: Shard) -> Pairs:
        is_term = shard.tokens < len(counts)
        terms, documents = shard.tokens[is_term], np.repeat(shard.documents, shard.lengths)[is_term]
        at = _sample(terms, counts)[:, None]
        near = at + np.r_[-_BAG_REACH:0, 1 : _BAG_REACH + 1]
        inside = documents.take(near, mode="wrap") == documents[at]
        others = terms.take(near, mode="wrap")
        inside &= others < _MOST_CONTEXTS
        return np.broadcast_to(terms[at], near.shape)[inside], others[inside]

    return _count(corpus, pairs, (len(counts), min(len(counts), _MOST_CONTEXTS)))


def count_coordination(corpus: Corpus) -> sparse.csr_array:
    """Terms by the terms that they are listed with, as in "X, Y and Z". Symmetric."""
    size = len(corpus.lexicon)

    def pairs(shard: Shard) -> Pairs:
        items, lists = _list_items(shard.tokens, corpus.kinds)
        steps = range(1, _LIST_REACH + 1)
        together = [np.flatnonzero(lists[:-step] == lists[step:]) for step in steps]
        left = items[np.concatenate(together)]
        right = items[np.concatenate([at + step for at, step in zip(together, steps, strict=True)])]
        valid = (left < size) & (right < size) & (left != right)
        return left[valid], right[valid]

    matrix = _count(corpus, pairs, (size, size))
    return matrix + matrix.T


def most_shared(counts: sparse.csr_array) -> sparse.csr_array:
    """The columns for the contexts that most terms share."""
    sharers = document_frequency(counts)
    kept = np.argsort(-sharers, kind="stable")[: min(_MOST_CONTEXTS, (sharers > 1).sum())]
    return small(counts)[:, np.sort(kept)]


def small(counts: sparse.csr_array) -> sparse.csr_array:
    """The same counts, in the narrowest type that holds them."""
    data = counts.data.astype(np.min_scalar_type(counts.data.max(initial=0)))
    return sparse.csr_array((data, counts.indices, counts.indptr), counts.shape)


def _list_items(tokens: np.ndarray, kinds: np.ndarray) -> Pairs:
    """The items of lists, and the number of the list that each is in."""
    kind = kinds[tokens]
    at = np.flatnonzero(kind == Kind.CONTENT)

    def between(*wanted: Kind) -> np.ndarray:
        return np.diff(np.cumsum(np.isin(kind, wanted), dtype=np.int32)[at])

    conjoined = between(Kind.CONJUNCTION) == 1
    separators = between(Kind.COMMA, Kind.CONJUNCTION)
    after = kind.take(at[:-1] + 1)
    linked = (after == Kind.COMMA) | (after == Kind.CONJUNCTION)
    # One function word may come before an item: "France and the Netherlands".
    linked &= (np.diff(at) - 1 - separators <= 1) & (between(Kind.MARK, Kind.NUMBER) == 0)
    lists = np.cumsum(np.r_[False, ~linked])[: len(at)]
    # A lone comma more often parts two clauses than two items.
    is_list = np.bincount(lists[:-1], linked * (1 + conjoined), len(at))[lists] >= 2
    return tokens[at][is_list], lists[is_list]


def _sample(tokens: np.ndarray, counts: np.ndarray) -> np.ndarray:
    at = np.flatnonzero(tokens < len(counts))
    chance = np.random.default_rng(len(tokens)).random(len(at), np.float32)
    return at[chance * counts[tokens[at]] < _ENOUGH]


def _count(
    corpus: Corpus, pairs: Callable[[Shard], Pairs], shape: tuple[int, int]
) -> sparse.csr_array:
    cell = np.int32 if shape[0] * shape[1] < 2**31 else np.int64
    edges = np.arange(shape[0] + 1, dtype=cell) * shape[1]

    def count(group: slice) -> sparse.csr_array:
        # NumPy sorts cell numbers several times as fast as SciPy sorts pairs.
        found = map(pairs, corpus.shards[group])
        cells = np.concatenate([rows.astype(cell) * shape[1] + columns for rows, columns in found])
        cells, times = np.unique(cells, return_counts=True)
        arrays = times, cells % shape[1], np.searchsorted(cells, edges)
        return sparse.csr_array(tuple(array.astype(np.int32) for array in arrays), shape)

    # Merging like with like, as a binary counter carries, adds each entry only log(n) times.
    sums: list[sparse.csr_array] = []
    shards = len(corpus.shards)
    groups = slices(shards, math.ceil(min(shards, _SHARDS_AT_ONCE) / cpu_count()))
    for number, matrix in enumerate(in_threads(count, groups), 1):
        while number % 2 == 0:
            matrix, number = matrix + sums.pop(), number // 2
        sums.append(matrix)
    return sum(reversed(sums[:-1]), sums[-1])
