"""The corpus's terms, and the way from any form of one to its row."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from mcbi_tui.corpus.language import Language
from mcbi_tui.corpus.tidy import term_key

_LONGEST_MATCH = 8


@dataclass(eq=False)
class Lexicon:
    """Terms from commonest to rarest. A term's position is its row in every array."""

    language: Language
    terms: list[str]
    forms: list[list[str]]  # as seen in the corpus, commonest first
    rows: dict[str, int]  # by the `term_key` of each term and form

    def __len__(self) -> int:
        return len(self.terms)

    def row(self, text: str) -> int | None:
        """The term that `text` is, in any case or inflection that the corpus has."""
        return self.rows.get(term_key(text))

    def resolve(self, text: str) -> int | None:
        """Like `row`, for what a person types: "the Netherlands", or an unseen inflection."""
        return next((row for row in map(self.row, self._readings(text)) if row is not None), None)

    def spelling(self, text: str, row: int) -> str:
        """The term at `row` that `text` resolves to, unless `text` may mean more: "rowing"."""
        is_activity = self.language.code == "en" and text.lower().endswith("ing")
        return (
            text if is_activity and term_key(text) != term_key(self.terms[row]) else self.terms[row]
        )

    def _readings(self, text: str) -> Iterator[str]:
        yield text
        for spelling in (text, text.lower(), text.title()):
            words = spelling.split()
            if len(words) > 1 and self.language.may_be_article(words[0].lower()):
                words = words[1:]
                yield " ".join(words)
            lemmas = [self.language.lemma(word) for word in words]
            yield " ".join(words[:-1] + lemmas[-1:])
            yield " ".join(lemmas)

    def stand_in(self, text: str) -> int | None:
        """For text that is no term, its rarest known part or the commonest phrase that has it."""
        parts = [row for _, _, row in self.find(text)]
        if parts:
            return max(parts)
        part = f" {term_key(text)} "
        return min((row for key, row in self.rows.items() if part in f" {key} "), default=None)

    def near(self, text: str, count: int = 3) -> list[str]:
        """Terms spelled much like `text`."""
        from rapidfuzz import fuzz, process

        matches = process.extract(
            term_key(text), list(self.rows), scorer=fuzz.ratio, score_cutoff=70, limit=4 * count
        )
        return list(dict.fromkeys(self.terms[self.rows[key]] for key, _, _ in matches))[:count]

    def complete(self, prefix: str, count: int = 10) -> list[str]:
        """The commonest terms that start with `prefix`."""
        start = term_key(prefix)
        pairs = zip(self.terms, self._keys, strict=True)
        return [term for term, key in pairs if key.startswith(start)][:count]

    @cached_property
    def _keys(self) -> list[str]:
        return [term_key(term) for term in self.terms]

    def find(self, text: str) -> Iterator[tuple[int, int, int]]:
        """Start, end and row of each term in `text`. The longest match wins."""
        return find_keys(text, self.rows, self.language)


def find_keys(
    text: str, keys: dict[str, int], language: Language
) -> Iterator[tuple[int, int, int]]:
    """Start, end and value of each run of words in `text` whose `term_key` is in `keys`."""
    pieces = language.pieces(text.replace("’", "'"))
    ends = list(accumulate(map(len, pieces)))
    solid = [number for number, piece in enumerate(pieces) if not piece.isspace()]
    taken = 0
    for place, first in enumerate(solid):
        start = ends[first] - len(pieces[first].lstrip())
        if start < taken:
            continue
        for last in reversed(solid[place : place + _LONGEST_MATCH]):
            form = text[start : ends[last]]
            value = keys.get(term_key(form))
            if value is not None and _can_be_term(pieces[first], pieces[last], form, language):
                taken = ends[last]
                yield start, taken, value
                break


def _can_be_term(first: str, last: str, form: str, language: Language) -> bool:
    # Keys forget hyphens, full stops and case, which would let in "- tennis." and "us" for "US".
    if {first.strip(), last.strip()} & {"-", "."}:
        return False
    return not (len(form) <= 3 and form[1:].islower() and language.is_stop_word(form.lower(), 0))
