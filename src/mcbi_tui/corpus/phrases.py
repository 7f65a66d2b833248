"""Multi-word terms, found by joining neighbours that belong together, a pass at a time."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from mcbi_tui.corpus.function_words import GENITIVES
from mcbi_tui.corpus.shards import Shard, count_tokens, flags, in_threads
from mcbi_tui.corpus.words import Kind, Words

PASSES = 2
LONGEST_PHRASE = 6
# Phrases are learned on this many evenly spaced shards at most, which bounds memory.
_SAMPLE = 48

# How tightly a pair must hold. A name's share is of its rarer part's occurrences.
_NAME_SHARE = 0.03
_LINKED_NAME_SHARE = 0.25
_CONJOINED_NAME_SHARE = 0.7
_NPMI = 0.5
# In text on one subject, even the parts of "debit card" are too common for a high NPMI.
_COMMON, _COMMON_NPMI, _COMMON_SHARE = 20, 0.25, 0.12
_GENITIVE_NPMI = 0.6
# In a small corpus, chance neighbours reach a high NPMI.
_SMALL_CORPUS, _SMALL_NPMI = 50_000, 0.72
# A word that spends this share of its uses with this many partners is a slot, as in "ripe X".
_SLOT_SHARE, _SLOT_PARTNERS, _SLOT_NPMI = 0.7, 4, 0.75
_NUMBERED_SHARE = 0.08
_MOST_NUMBERS = 12

_ADJACENT, _LINKED, _CONJOINED, _GENITIVE = range(4)
_BITS = 28


@dataclass
class Units:
    """Words, then phrases. Each stream is a shard's tokens with its phrases joined."""

    streams: list[np.ndarray]
    kinds: np.ndarray
    lengths: np.ndarray  # in tokens


def join_phrases(shards: list[Shard], words: Words, min_count: int) -> Units:
    streams = [words.of_piece[shard.tokens] for shard in shards]
    units = Units(streams, words.kinds, np.ones(len(words.kinds), np.int8))
    is_model = np.array([s.isdigit() and len(s) < 4 for s in words.spellings], bool)
    is_genitive = flags(words.spellings, GENITIVES.__contains__)
    is_plain = flags(words.spellings, str.islower)
    sample = np.unique(np.linspace(0, len(shards) - 1, _SAMPLE).astype(int))
    for _ in range(PASSES):
        counts = count_tokens((streams[n] for n in sample), len(units.kinds))
        joinable = (units.kinds == Kind.CONTENT) & (counts >= min_count)
        closing = joinable | np.pad(is_model, (0, len(counts) - len(is_model)))
        find = partial(_pairs, units, joinable, closing, is_genitive)
        tally = partial(_tally, units, find, shards, words.capitalised, is_plain)
        keys, strengths = _choose(
            np.concatenate(list(in_threads(tally, sample))), counts, units, min_count
        )
        if not len(keys):
            break
        left, right, _, gap = _unpack(keys)
        opens, closes = (np.bincount(side, minlength=len(counts)) > 0 for side in (left, right))
        find_chosen = partial(_pairs, units, opens, closes, is_genitive)
        join = partial(_join, units, find_chosen, keys, strengths)
        for number, stream in enumerate(in_threads(join, range(len(streams)))):
            streams[number] = stream
        lengths = units.lengths[left] + units.lengths[right] + gap
        units.lengths = np.r_[units.lengths, lengths].astype(np.int8)
        units.kinds = np.r_[units.kinds, np.full(len(keys), Kind.CONTENT, np.int8)]
    return units


def _pairs(
    units: Units, joinable: np.ndarray, closing: np.ndarray, is_genitive: np.ndarray, number: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Positions and keys of content words that at most two function words part."""
    stream = units.streams[number]
    kinds = units.kinds[stream]
    solid = np.flatnonzero((kinds != Kind.STOP) & (kinds != Kind.CONJUNCTION))
    left, right = solid[:-1], solid[1:]
    near = joinable[stream[left]] & closing[stream[right]] & (right - left <= 3)
    left, right = left[near], right[near]
    gap = right - left - 1
    conjoined = (kinds[left + 1] == Kind.CONJUNCTION) | (kinds[right - 1] == Kind.CONJUNCTION)
    link = np.where(conjoined, _CONJOINED, np.minimum(gap, _LINKED))
    link[(gap == 1) & is_genitive.take(stream[left + 1], mode="clip")] = _GENITIVE
    keys = (stream[left].astype(np.int64) << _BITS | stream[right]) << 4 | link << 2 | gap
    return left, right, keys


def _unpack(keys: np.ndarray) -> tuple[np.ndarray, ...]:
    return keys >> (_BITS + 4), keys >> 4 & (1 << _BITS) - 1, keys >> 2 & 3, keys & 3


def _tally(
    units: Units,
    find: partial,
    shards: list[Shard],
    capitalised: np.ndarray,
    is_plain: np.ndarray,
    number: int,
) -> np.ndarray:
    """A shard's keys, with a last bit that says whether the pair is written as a name."""
    left, right, keys = find(number)
    stream, tokens = units.streams[number], shards[number].tokens
    lengths = units.lengths[stream]
    capital = capitalised[tokens[np.cumsum(lengths) - lengths]]
    named = capital[left] & (capital[right] | (units.kinds[stream[right]] == Kind.NUMBER))
    # "Trade with France" has its first capital only because it opens a sentence.
    opens = units.kinds[stream[left - 1]] == Kind.MARK
    plain = (lengths[left] == 1) & is_plain.take(stream[left], mode="clip")
    named &= ~(opens & plain & (right - left > 1))
    return keys << 1 | named


def _choose(
    tallied: np.ndarray, counts: np.ndarray, units: Units, min_count: int
) -> tuple[np.ndarray, np.ndarray]:
    """The sorted keys of the pairs to join, and how strongly each holds."""
    if not len(tallied):
        return tallied, tallied
    tallied.sort()
    first = np.flatnonzero(np.diff(tallied >> 1, prepend=-1))
    keys, together = tallied[first] >> 1, np.diff(first, append=len(tallied))
    named = np.add.reduceat(tallied & 1, first) >= 0.7 * together
    left, right, _, gap = _unpack(keys)
    numbered = units.kinds[right] == Kind.NUMBER
    numbers_taken = np.bincount(left[numbered & (gap == 0)], minlength=len(counts))

    possible = (together >= max(min_count, 2)) & (left != right)
    possible &= units.lengths[left] + units.lengths[right] + gap <= LONGEST_PHRASE
    keys, together, named, numbered = (a[possible] for a in (keys, together, named, numbered))
    left, right, link, gap = _unpack(keys)
    total = counts.sum() + 1
    share = together / np.minimum(counts[left], counts[right])
    npmi = np.log(together * total / (counts[left] * counts[right])) / -np.log(together / total)
    attested, adjacent = together >= min_count + 2, link == _ADJACENT

    # "iPhone 15", but not "May 15", whose numbers are many.
    is_model = adjacent & (numbers_taken[left] <= _MOST_NUMBERS)
    is_model &= together >= _NUMBERED_SHARE * counts[left]
    is_couple = attested & (gap == 1) & (share >= _CONJOINED_NAME_SHARE)
    is_couple &= 4 * together >= np.maximum(counts[left], counts[right])
    is_name = named & np.select(
        [numbered, link == _CONJOINED, adjacent],
        [is_model, is_couple, share >= _NAME_SHARE],
        attested & (share >= _LINKED_NAME_SHARE),
    )
    is_common = (together >= _COMMON) & (npmi >= _COMMON_NPMI) & (share >= _COMMON_SHARE)
    is_compound = np.where(
        adjacent, is_common | (npmi >= _NPMI), (link == _GENITIVE) & (npmi >= _GENITIVE_NPMI)
    )
    is_compound &= attested & ~named & ~numbered
    if total < _SMALL_CORPUS:
        is_compound &= is_common | (npmi >= _SMALL_NPMI)
    for part in (left, right):
        partners = np.bincount(part, adjacent & (npmi >= _COMMON_NPMI))[part]
        spent = np.bincount(part, together * (adjacent & (npmi >= _COMMON_NPMI)))[part]
        is_slot = (partners >= _SLOT_PARTNERS) & (spent >= _SLOT_SHARE * counts[part])
        is_compound &= ~is_slot | (npmi >= _SLOT_NPMI)
    holds = is_name | is_compound
    return keys[holds], (npmi + adjacent)[holds]


def _join(
    units: Units, find: partial, keys: np.ndarray, strengths: np.ndarray, number: int
) -> np.ndarray:
    left, right, found = find(number)
    phrase = np.searchsorted(keys, found).clip(max=len(keys) - 1)
    chosen = keys[phrase] == found
    left, right, phrase = left[chosen], right[chosen], phrase[chosen]
    # Of two pairs that share a word, the stronger takes it.
    clash, rising = right[:-1] == left[1:], np.diff(strengths[phrase]) > 0
    wins = np.ones(len(phrase), bool)
    wins[:-1] &= ~(clash & rising)
    wins[1:] &= ~(clash & ~rising)
    left, right = left[wins], right[wins]
    stream = units.streams[number].copy()
    stream[left] = len(units.kinds) + phrase[wins]
    return np.delete(stream, np.r_[left + 1, np.minimum(left + 2, right), right])
