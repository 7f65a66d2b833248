"""Spellings and inflections, grouped into words."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from mcbi_tui.corpus.language import Language
from mcbi_tui.corpus.shards import Shard, count_tokens, flags
from mcbi_tui.corpus.tidy import term_key

LONGEST_WORD = 40
_COMMAS = {",", ";", "/", "、", "，", "،"}
# An English -ing form that ends a clause or a list item this often is a noun: "boxing", "ring".
_NOUN_SHARE = 0.2
# A lemma rarer than this among its forms is not how people write the word: "trousers".
_LEMMA_SHARE = 0.05
_NAME_LEMMA_SHARE = 0.3
_ENOUGH_TO_JUDGE = 10


class Kind(IntEnum):
    CONTENT = 0
    STOP = 1
    CONJUNCTION = 2
    COMMA = 3
    NUMBER = 4
    MARK = 5


@dataclass
class Words:
    of_piece: np.ndarray
    capitalised: np.ndarray  # by piece
    spellings: list[str]  # the rest is by word
    kinds: np.ndarray


def group_words(pieces: list[str], shards: list[Shard], language: Language, rare: int) -> Words:
    """Fold case, then inflection. Forms seen fewer than `rare` times are not lemmatised."""
    stripped = [piece.strip() or piece for piece in pieces]
    counts = count_tokens((shard.tokens for shard in shards), len(pieces))
    opening = count_tokens((shard.tokens[shard.starts] for shard in shards), len(pieces))
    numbers: dict[str, int] = {}
    form_of_piece = np.array(
        [numbers.setdefault(_fold(word, language), len(numbers)) for word in stripped], np.int32
    )
    # A capital at the start of a sentence says little.
    spellings = _usual_spellings(stripped, form_of_piece, counts - opening, counts)
    form_counts = np.bincount(form_of_piece, counts)
    total = max(form_counts.sum(), 1)
    kinds = np.array(
        [_kind(f, n / total, language) for f, n in zip(numbers, form_counts.tolist(), strict=True)],
        np.int8,
    )
    inflectable = (kinds == Kind.CONTENT) & (form_counts >= rare)
    if language.code == "en":
        closing = _count_closing(shards, form_of_piece, kinds)
        inflectable &= ~(
            flags(spellings, lambda s: s.endswith("ing"))
            & (closing >= np.maximum(_NOUN_SHARE * form_counts, 1))
        )
    word_of_form = np.arange(len(numbers), dtype=np.int32)
    for lemma, forms in _families(
        np.flatnonzero(inflectable), spellings, numbers, language
    ).items():
        head = numbers.get(lemma.lower())
        if head is not None and head not in forms:
            forms.append(head)
        if head is not None and kinds[head] != Kind.CONTENT:
            kinds[[form for form in forms if form != head]] = Kind.STOP
            continue
        commonest = max(forms, key=form_counts.__getitem__)
        word = commonest if head is None else head
        word_of_form[forms] = word
        seen = 0 if head is None else form_counts[head]
        if _prefers_inflection(lemma, seen, form_counts[forms].sum()):
            spellings[word] = spellings[commonest]
        elif head is None:
            spellings[word] = lemma
    capitalised = flags(stripped, lambda word: word != word.lower())
    return Words(word_of_form[form_of_piece], capitalised, spellings, kinds)


def _fold(word: str, language: Language) -> str:
    lower = word.lower()
    # "US" and "WHO" are not "us" and "who".
    if word.isupper() and 2 <= len(word) <= 3 and language.is_stop_word(lower, 0):
        return word
    return lower


def _usual_spellings(
    stripped: list[str], form_of_piece: np.ndarray, inside: np.ndarray, counts: np.ndarray
) -> list[str]:
    """Each form's commonest spelling inside sentences, or anywhere if it is never inside one."""
    order = np.lexsort((counts, inside, form_of_piece))
    last = np.r_[np.diff(form_of_piece[order]) != 0, True]
    return [stripped[piece] for piece in order[last].tolist()]


def _kind(form: str, share: float, language: Language) -> Kind:
    if form in language.conjunctions or form == "&":
        return Kind.CONJUNCTION
    if form in _COMMAS:
        return Kind.COMMA
    if not (form.isalpha() or any(map(str.isalpha, form))):
        return Kind.NUMBER if form[0].isdigit() else Kind.MARK
    if len(form) > LONGEST_WORD or "@" in form or form.startswith(("http:", "https:", "www.")):
        return Kind.MARK
    return Kind.STOP if language.is_stop_word(form, share) else Kind.CONTENT


def _count_closing(shards: list[Shard], form_of_piece: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    closes = np.isin(kinds, (Kind.CONJUNCTION, Kind.COMMA, Kind.MARK))[form_of_piece]
    before = (form_of_piece[s.tokens[:-1][closes[s.tokens[1:]]]] for s in shards)
    return count_tokens(before, len(kinds))


def _families(
    forms: np.ndarray, spellings: list[str], numbers: dict[str, int], language: Language
) -> dict[str, list[int]]:
    """Inflected forms by their lemma."""
    lemmas = {form: language.lemma(spellings[form]) for form in forms.tolist()}
    inflected = {
        form: lemma
        for form, lemma in lemmas.items()
        if term_key(lemma) != term_key(spellings[form]) and not spellings[form].isupper()
    }
    families: dict[str, list[int]] = {}
    for form, lemma in inflected.items():
        head = numbers.get(lemma.lower())
        if head is not None:
            lemma = spellings[head]
        # "Wales" is no plural of "wale", and a chain of lemmas leads to another word.
        if head not in inflected and not (spellings[form][0].isupper() and lemma[0].islower()):
            families.setdefault(lemma, []).append(form)
    return families


def _prefers_inflection(lemma: str, seen: float, total: float) -> bool:
    if lemma[0].isupper():
        return seen < _NAME_LEMMA_SHARE * total
    return total >= _ENOUGH_TO_JUDGE and seen < _LEMMA_SHARE * total
