"""Spellings and inflections, grouped into words."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from mcbi_tui.corpus import function_words
from mcbi_tui.corpus.language import Language
from mcbi_tui.corpus.shards import Shard, count_tokens, flags

_LONGEST_WORD = 40
_COMMAS = {",", ";", "/", "、", "，", "،"}
# Titles capitalise ordinary words, so a use in lower case outvotes this many with a capital.
_LOWER_CASE_VOTES = 2.5
# A stop word with a capital inside sentences this often is a name too: "May", "São".
_NAME_SHARE = 0.05
# An English -ing form that is plainly a verb less often than this is a noun, like "boxing".
_VERB_SHARE = 0.35
# A word is written in an inflected form when that has this share of its uses: "trousers".
_FIXED_SHARE = 0.9
_FIXED_NAME_SHARE = 0.7
_ENOUGH_TO_JUDGE = 10
# Two forms whose usual case differs are one word if their shares of capitals are this close.
_LIKE_CAPITALS = 0.35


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


@dataclass
class _Forms:
    """Pieces with their case folded. A word takes the number of one of its forms."""

    of_piece: np.ndarray
    numbers: dict[str, int]
    spellings: list[str]
    counts: np.ndarray
    capitals: np.ndarray  # the share of uses inside sentences
    only_opens: np.ndarray  # seen at the start of sentences alone


def group_words(pieces: list[str], shards: list[Shard], language: Language, rare: int) -> Words:
    """Fold case, then inflection. Forms seen fewer than `rare` times are not lemmatised."""
    stripped = [piece.strip() or piece for piece in pieces]
    capitalised = flags(stripped, lambda word: word != word.lower())
    forms = _fold_case(stripped, capitalised, shards, language)
    total = max(forms.counts.sum(), 1)
    shares = (forms.counts / total).tolist()
    kinds = np.array([_kind(f, shares[n], language) for f, n in forms.numbers.items()], np.int8)
    inflectable = (kinds == Kind.CONTENT) & (forms.counts >= rare)
    for form in np.flatnonzero(inflectable & forms.only_opens).tolist():
        # With no other use to go by, the dictionary says whether it is a name.
        if (spelling := forms.spellings[form]).istitle() and language.lemma(spelling).islower():
            forms.spellings[form] = spelling.lower()
    if language.code == "en":
        inflectable &= ~_are_gerunds(forms, shards)

    word_of_form = np.arange(len(kinds), dtype=np.int32)
    for lemma, family in _families(np.flatnonzero(inflectable).tolist(), forms, language).items():
        head = forms.numbers.get(lemma.lower())
        uses = sum(forms.counts[form] for form in {*family, head} if form is not None)
        if _kind(lemma.lower(), uses / total, language) != Kind.CONTENT:
            kinds[family] = Kind.STOP
            continue
        commonest = max(family, key=forms.counts.__getitem__)
        word = commonest if head is None else head
        word_of_form[family] = word
        fixed = _is_fixed(lemma, forms.counts[commonest], uses)
        # The dictionary guesses at verbs that nobody writes: "cancell", "security-relate".
        fixed |= head is None and language.code == "en" and forms.spellings[commonest][-2:] == "ed"
        forms.spellings[word] = forms.spellings[commonest] if fixed else lemma
    return Words(word_of_form[forms.of_piece], capitalised, forms.spellings, kinds)


def _fold_case(
    stripped: list[str], capitalised: np.ndarray, shards: list[Shard], language: Language
) -> _Forms:
    counts = count_tokens((shard.tokens for shard in shards), len(stripped))
    # A capital says little at the start of a sentence or in a title, and much after a plain word.
    plain = ~capitalised & flags(stripped, lambda word: word.isalpha() or word == ",")

    def after_plain(tokens: np.ndarray) -> np.ndarray:
        # As one nested expression, this takes mypy minutes.
        follows: np.ndarray = plain[tokens[:-1]]
        return tokens[1:][follows]

    inside = count_tokens((after_plain(shard.tokens) for shard in shards), len(stripped))
    numbers: dict[str, int] = {}
    of_piece = np.array([numbers.setdefault(w.lower(), len(numbers)) for w in stripped], np.int32)

    folded = np.bincount(of_piece, counts)[of_piece]
    shares = folded / max(counts.sum(), 1)
    for piece in np.flatnonzero(capitalised & (inside > 0)).tolist():
        word = stripped[piece]
        is_acronym = word.isupper() and inside[piece] >= _NAME_SHARE / 5 * folded[piece]
        is_name = inside[piece] >= max(_NAME_SHARE * folded[piece], 2)
        # "US" and "WHO" are not "us" and "who".
        stands_out = (is_acronym or is_name) and len(word) > 1 and word.isalpha()
        if stands_out and language.is_stop_word(word.lower(), shares[piece]):
            of_piece[piece] = numbers.setdefault(word, len(numbers))

    spellings = list(numbers)
    order = np.lexsort((counts, inside * np.where(capitalised, 1, _LOWER_CASE_VOTES), of_piece))
    for piece in order[np.diff(of_piece[order], append=-1) != 0].tolist():
        spellings[of_piece[piece]] = stripped[piece]
    uses = np.bincount(of_piece, counts, len(numbers))
    opening = count_tokens((of_piece[s.tokens[s.starts]] for s in shards), len(numbers))
    upper, either = (np.bincount(of_piece, n, len(numbers)) for n in (inside * capitalised, inside))
    capitals = np.divide(upper, either, out=np.full(len(numbers), np.nan), where=either > 0)
    return _Forms(of_piece, numbers, spellings, uses, capitals, opening == uses)


def _kind(form: str, share: float, language: Language) -> Kind:
    if form in language.conjunctions or form == "&":
        return Kind.CONJUNCTION
    if form in _COMMAS:
        return Kind.COMMA
    if not (form.isalpha() or any(map(str.isalpha, form))) or ":" in form[1:]:
        return Kind.NUMBER if form[0].isdigit() else Kind.MARK
    if len(form) > _LONGEST_WORD or "@" in form or form.startswith("www."):
        return Kind.MARK
    is_stop_word = form == form.lower() and language.is_stop_word(form, share)
    return Kind.STOP if is_stop_word else Kind.CONTENT


def _are_gerunds(forms: _Forms, shards: list[Shard]) -> np.ndarray:
    before, after = (
        flags(list(forms.numbers), words.__contains__)[forms.of_piece]
        for words in (function_words.BEFORE_VERBS, function_words.AFTER_VERBS)
    )
    verbs = (s.tokens[1:-1][before[s.tokens[:-2]] | after[s.tokens[2:]]] for s in shards)
    uses = count_tokens((forms.of_piece[tokens] for tokens in verbs), len(forms.counts))
    return (uses < _VERB_SHARE * forms.counts) & flags(forms.spellings, lambda s: s.endswith("ing"))


def _families(inflectable: list[int], forms: _Forms, language: Language) -> dict[str, list[int]]:
    """Inflected forms by their lemma."""
    lemmas = {form: lemma for form in inflectable if (lemma := _lemma(form, forms, language))}
    heads = {form: forms.numbers.get(lemma.lower()) for form, lemma in lemmas.items()}
    # A chain of lemmas leads astray. It ends where the corpus does: "reeds", "reed", but no "ree".
    ends = {head for head in heads.values() if head in heads and heads[head] is None}
    families: dict[str, list[int]] = {}
    for form, lemma in lemmas.items():
        if form not in ends and (heads[form] not in lemmas or heads[form] in ends):
            families.setdefault(lemma, []).append(form)
    return families


def _lemma(form: int, forms: _Forms, language: Language) -> str | None:
    """The lemma of an inflected form, as the corpus writes it."""
    spelling = forms.spellings[form]
    lemma = language.lemma(spelling)
    stem = forms.numbers.get(spelling[:-1].lower()) if spelling[-1] == "s" else None
    if lemma == spelling and stem is not None and language.may_add_s(spelling):
        lemma = forms.spellings[stem]
    if lemma.lower() == spelling.lower() or spelling.isupper():
        return None
    head = forms.numbers.get(lemma.lower())
    if head is None:
        if spelling.islower():
            return lemma.lower()
        return None if lemma.islower() else lemma
    lemma = forms.spellings[head]
    # "Jutes" is no plural of "jute", nor "vans" of "Van", but "emus" may be one of "Emu".
    is_alike = abs(forms.capitals[form] - forms.capitals[head]) <= _LIKE_CAPITALS
    is_alike &= len(spelling) > 3 and not lemma.isupper()
    return lemma if is_alike or spelling.islower() == lemma.islower() else None


def _is_fixed(lemma: str, commonest: float, uses: float) -> bool:
    if lemma[0].isupper():
        return commonest >= _FIXED_NAME_SHARE * uses
    return uses >= _ENOUGH_TO_JUDGE and commonest >= _FIXED_SHARE * uses
