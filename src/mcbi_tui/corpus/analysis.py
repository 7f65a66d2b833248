"""From texts to streams of terms: the whole of `corpus`, in order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from mcbi_tui.corpus.boilerplate import drop_boilerplate
from mcbi_tui.corpus.language import Language
from mcbi_tui.corpus.lexicon import Lexicon
from mcbi_tui.corpus.phrases import join_phrases
from mcbi_tui.corpus.shards import Shard, tokenise
from mcbi_tui.corpus.terms import choose_terms
from mcbi_tui.corpus.words import Kind, group_words
from mcbi_tui.errors import McbiError
from mcbi_tui.progress import SILENT, Progress

# From this many tokens on, a term must occur once more.
_MIN_COUNT_STEPS = [20_000, 300_000, 2_000_000, 5_000_000]


@dataclass
class Corpus:
    """Tokens below `len(lexicon)` are terms; the others are function words, marks and rarities."""

    lexicon: Lexicon
    shards: list[Shard]
    kinds: np.ndarray  # by token
    document_count: int
    capitalised: np.ndarray  # by term, the share of its uses
    standalone: np.ndarray  # by term, the share of its uses that are in no longer term


def analyse(
    texts: Iterable[str],
    language: Language,
    on_tidied: Callable[[list[str]], None] = lambda texts: None,
    progress: Progress = SILENT,
) -> Corpus:
    """`on_tidied` receives the texts, in order, as the shards' spans count them."""
    pieces, shards = tokenise(texts, language, on_tidied)
    document_count = int(shards[-1].documents[-1]) + 1
    progress.step("Finding terms", 0, 3)
    drop_boilerplate(shards, pieces)
    shards[:] = [shard for shard in shards if len(shard.tokens)] or shards[:1]
    size = sum(len(shard.tokens) for shard in shards)
    min_count = 1 + int(np.searchsorted(_MIN_COUNT_STEPS, size))
    words = group_words(pieces, shards, language, rare=(min_count + 1) // 2)
    progress.step("Finding terms", 1, 3)
    units = join_phrases(shards, words, min_count)
    progress.step("Finding terms", 2, 3)
    lexicon, rows, standalone = choose_terms(pieces, shards, words, units, language, min_count)
    if not len(lexicon):
        raise McbiError("The corpus is empty: its text has no terms. Give mcbi some running text.")

    # Function words and marks keep a token each; other words and numbers share one a kind.
    terms = len(lexicon)
    own = np.flatnonzero(~np.isin(units.kinds, (Kind.CONTENT, Kind.NUMBER)))
    token_of_unit = np.where(rows >= 0, rows, terms + (units.kinds == Kind.NUMBER)).astype(np.int32)
    token_of_unit[own] = terms + 2 + np.arange(len(own))
    kinds = np.r_[np.full(terms + 1, Kind.CONTENT), Kind.NUMBER, units.kinds[own]].astype(np.int8)

    capitals, inside = np.zeros((2, len(kinds)))
    for shard in shards:
        stream = units.streams.pop(0)
        lengths = units.lengths[stream]
        origins = np.cumsum(lengths) - lengths
        capital = words.capitalised[shard.tokens[origins]]
        starts = np.searchsorted(origins, shard.starts)
        shard.tokens = token_of_unit[stream]
        shard.lengths = np.diff(starts, append=len(stream)).astype(np.int32)
        weight = np.ones(len(stream))
        weight[starts] = 0.01
        capitals += np.bincount(shard.tokens, weight * capital, len(kinds))
        inside += np.bincount(shard.tokens, weight, len(kinds))
    progress.step("Finding terms", 3, 3)
    capitalised = (capitals[:terms] / inside[:terms]).astype(np.float32)
    return Corpus(lexicon, shards, kinds, document_count, capitalised, standalone)
