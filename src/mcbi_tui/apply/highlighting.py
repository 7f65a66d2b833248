"""Finding a vocabulary's terms in any text."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, product
from typing import NamedTuple

from mcbi_tui.corpus.lexicon import find_keys
from mcbi_tui.corpus.tidy import term_key
from mcbi_tui.export.vocabulary import (
    Names,
    Term,
    all_terms,
    load_vocabularies,
    make_term,
    shows_through,
    whole_words,
)
from mcbi_tui.project import Project

# Pieces of text around a term's first word: enough for the term and for a name that holds it.
_BEFORE, _AFTER = 5, 12
_HEAD = re.compile(r"\w*")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")


class Mark(NamedTuple):
    """`text[start:end]` is a form of `terms`, which are several if vocabularies overlap."""

    start: int
    end: int
    terms: tuple[Term, ...]


class Highlighter:
    """Marks the terms of the named vocabularies, or of all, as they stood when it was made.

    `sought` is one more term to mark, whose `vocabulary` is "".
    """

    def __init__(self, project: Project, names: Names = None, sought: str | None = None) -> None:
        self.vocabularies = load_vocabularies(project, names)
        self._lexicon = project.index.lexicon
        self.language = self._lexicon.language
        self._lemma = cache(self._find_lemma)
        self._head = cache(self._find_head)
        terms = all_terms(self.vocabularies)
        if sought:
            terms.append(make_term(self._lexicon, "", sought, []))
        owners: dict[str, dict[str, Term]] = {}
        self._literals = []
        for term in terms:
            for form in term.forms:
                owners.setdefault(term_key(form), {}).setdefault(term.vocabulary, term)
        self._terms = [tuple(found.values()) for found in owners.values()]
        self._keys = {key: number for number, key in enumerate(owners)}
        self._keys_with: dict[str, list[str]] = {}
        for key in self._keys:
            for word in key.split():
                self._keys_with.setdefault(word, []).append(key)
        for name in {name for term in terms for name in term.unindexed}:
            number = self._keys[term_key(name)]
            # Function words and very long terms are beyond `find_keys`.
            if (0, len(name), number) not in find_keys(name, self._keys, self.language):
                self._literals.append((whole_words(name, self.language), number))

    def find(self, text: str) -> list[Mark]:
        """The terms in `text`, in order. Of two that overlap, the first and longest wins."""
        # A term may run over a line's end, but not over a paragraph's.
        text = _PARAGRAPH_BREAK.sub(lambda gap: "¶" * len(gap[0]), text)
        pieces = self.language.pieces(text.replace("’", "'"))
        keys = self._inflected({piece.strip() for piece in set(pieces)}) | self._keys
        found = [(*m.span(), n) for pattern, n in self._literals for m in pattern.finditer(text)]
        for offset, end in self._passages(pieces, keys):
            found += ((offset + a, offset + b, n) for a, b, n in self._in(text[offset:end], keys))
        marks: list[Mark] = []
        for start, end, number in sorted(found, key=lambda span: (span[0], -span[1])):
            if not marks or start >= marks[-1].end:
                marks.append(Mark(start, end, self._terms[number]))
        return marks

    def _inflected(self, words: Iterable[str]) -> dict[str, int]:
        """Keys for the inflections among `words` that the corpus has for no term."""
        variants: dict[str, set[str]] = {}
        for word in words:
            if lemma := self._lemma(word):
                variants.setdefault(lemma, set()).add(term_key(word))
        return {
            inflected: self._keys[key]
            for key in sorted({key for lemma in variants for key in self._keys_with[lemma]})
            for chosen in product(*({word, *variants.get(word, ())} for word in key.split()))
            if (inflected := " ".join(chosen)) not in self._lexicon.rows
        }

    def _find_lemma(self, word: str) -> str | None:
        """The word of some term that `word` is an inflection of."""
        if not word[:1].isalpha() or self.language.is_stop_word(word.lower(), 0):
            return None
        lemma = term_key(self.language.lemma(word))
        return lemma if lemma in self._keys_with and lemma != term_key(word) else None

    def _passages(self, pieces: list[str], keys: Iterable[str]) -> list[tuple[int, int]]:
        """The stretches in which a term may start. Most of a text needs no closer look."""
        heads = set(map(self._head, keys))
        openers = {piece for piece in set(pieces) if self._head(piece) in heads}
        starts = [0, *accumulate(map(len, pieces))]
        passages: list[tuple[int, int]] = []
        for at in (at for at, piece in enumerate(pieces) if piece in openers):
            start, end = starts[max(at - _BEFORE, 0)], starts[min(at + _AFTER, len(pieces))]
            if passages and start <= passages[-1][1]:
                start = passages.pop()[0]
            passages.append((start, end))
        return passages

    def _find_head(self, text: str) -> str:
        """What a term and its first word begin with, however they are spelled."""
        key = term_key(text)
        head = None if self.language.code == "ja" else _HEAD.match(key)
        return head[0] if head and head[0] else key[:1]

    def _in(self, passage: str, keys: dict[str, int]) -> Iterator[tuple[int, int, int]]:
        lexicon = self._lexicon
        if not (found := list(find_keys(passage, keys, self.language))):
            return
        phrases = {
            at: (start, end, row)
            for start, end, row in lexicon.find(passage)
            for at in range(start, end)
        }
        for start, end, number in found:
            first, last, row = phrases.get(start, (start, end, 0))
            is_inside = last >= end and last - first > end - start
            if not is_inside or shows_through(lexicon.terms[row], self._terms[number][0].text):
                yield start, end, number


def segments(text: str, marks: Iterable[Mark]) -> Iterator[tuple[str, Mark | None]]:
    """All of `text` in order, each stretch with its mark if it has one."""
    done = 0
    for mark in marks:
        yield text[done : mark.start], None
        yield text[mark.start : mark.end], mark
        done = mark.end
    yield text[done:], None
