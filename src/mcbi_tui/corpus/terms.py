"""Which words and phrases are terms, and how each is written."""

from collections import Counter, defaultdict
from functools import partial

import numpy as np

from mcbi_tui.corpus.language import Language
from mcbi_tui.corpus.lexicon import Lexicon
from mcbi_tui.corpus.phrases import LONGEST_PHRASE, Units
from mcbi_tui.corpus.shards import Shard, count_tokens, in_threads
from mcbi_tui.corpus.tidy import term_key
from mcbi_tui.corpus.words import Kind, Words

# Ranking time and the project's size grow with the number of terms.
MOST_TERMS = 60_000


def choose_terms(
    pieces: list[str],
    shards: list[Shard],
    words: Words,
    units: Units,
    language: Language,
    min_count: int,
) -> tuple[Lexicon, np.ndarray, np.ndarray]:
    """The lexicon, each unit's row in it or -1, and each term's share of uses outside phrases."""
    counts = count_tokens(units.streams, len(units.kinds))
    piece_counts = count_tokens((shard.tokens for shard in shards), len(pieces))
    uses = np.maximum(counts, np.bincount(words.of_piece, piece_counts, len(counts)))
    eligible = np.flatnonzero((units.kinds == Kind.CONTENT) & (uses >= min_count) & (counts > 0))
    chosen = eligible[np.argsort(-counts[eligible], kind="stable")[:MOST_TERMS]]

    seen = _phrase_forms(pieces, shards, units)
    for piece in np.flatnonzero(np.isin(words.of_piece, chosen) & (piece_counts > 0)).tolist():
        seen[words.of_piece[piece]][pieces[piece].strip()] += piece_counts[piece]

    lexicon = Lexicon(language, [], [], {})
    row_of_unit = np.full(len(counts), -1, np.int32)
    for unit in chosen.tolist():
        forms = [form for form, _ in seen[unit].most_common()]
        is_word = unit < len(words.spellings)
        term = words.spellings[unit] if is_word else _phrase_spelling(seen[unit], language)
        if len(term) == 1 and term.isascii() and term.islower():
            continue
        row = row_of_unit[unit] = lexicon.rows.setdefault(term_key(term), len(lexicon))
        if row == len(lexicon):
            lexicon.terms.append(term)
            lexicon.forms.append([])
        lexicon.forms[row] += forms
    for row, forms in enumerate(lexicon.forms):
        by_case = {form.lower(): form for form in reversed(forms)}
        by_case.update({t.lower(): t for t in [lexicon.terms[row]] if t.lower() in by_case})
        forms[:] = dict.fromkeys(by_case[form.lower()] for form in forms)
        for form in forms:
            lexicon.rows.setdefault(term_key(form), row)

    kept = row_of_unit >= 0
    alone, everywhere = (np.bincount(row_of_unit[kept], a[kept]) for a in (counts, uses))
    return lexicon, row_of_unit, (alone / everywhere).astype(np.float32)


def _phrase_forms(pieces: list[str], shards: list[Shard], units: Units) -> dict[int, Counter[str]]:
    forms: dict[int, Counter[str]] = defaultdict(Counter)
    found = list(in_threads(partial(_written_phrases, shards, units), range(len(shards))))
    written, counts = _tally_rows(*map(np.concatenate, zip(*found, strict=True)))
    for (unit, *tokens), count in zip(written.tolist(), counts.tolist(), strict=True):
        forms[unit]["".join(pieces[token] for token in tokens if token >= 0).strip()] += count
    return forms


def _written_phrases(shards: list[Shard], units: Units, number: int) -> tuple[np.ndarray, ...]:
    """A shard's distinct rows of a phrase and its pieces, padded with -1, and their counts."""
    stream = units.streams[number]
    lengths = units.lengths[stream]
    at = np.flatnonzero(lengths > 1)
    steps = np.arange(LONGEST_PHRASE)
    tokens = shards[number].tokens.take(
        (np.cumsum(lengths) - lengths)[at, None] + steps, mode="clip"
    )
    tokens[steps >= lengths[at, None]] = -1
    return _tally_rows(np.c_[stream[at], tokens], np.ones(len(at)))


def _tally_rows(rows: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # Hashing the rows is many times quicker than np.unique(axis=0).
    hashes = rows @ np.random.default_rng(0).integers(2**62, size=rows.shape[1])
    _, first, inverse = np.unique(hashes, return_index=True, return_inverse=True)
    return rows[first], np.bincount(inverse, counts).astype(int)


def _phrase_spelling(forms: Counter[str], language: Language) -> str:
    """The commonest form, or its singular where people write that too."""
    (commonest, most), *others = forms.most_common()
    if others and commonest.split()[-1].islower():
        singular = language.lemma(commonest.split()[-1])
        return next(
            (
                f
                for f, n in others
                if f.endswith(f" {singular}")
                and 5 * n >= most
                and not commonest.endswith(f" {singular}")
            ),
            commonest,
        )
    return commonest
