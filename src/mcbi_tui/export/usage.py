"""Where the corpus uses a vocabulary's terms."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from mcbi_tui.corpus.lexicon import Lexicon
from mcbi_tui.export.vocabulary import Term, is_acronym, shows_through, whole_words
from mcbi_tui.index.concordance import Mention, examples

if TYPE_CHECKING:
    from mcbi_tui.index.index import Index

_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|(?<=[。！？\n])")
_LONGEST_EXAMPLE = 300


def count_uses(index: "Index", terms: Sequence[Term]) -> list[Counter[int]]:
    """Each term's uses by document row, in any form and under any alias."""
    import numpy as np

    uses = _count_unindexed(index, terms)
    owners = _owners(index.lexicon, terms)
    _, counts, rows, starts = index.parts.sparse_arrays("document_terms")
    wanted = np.zeros(len(index.lexicon), bool)
    wanted[list(owners)] = True
    at = np.flatnonzero(wanted[rows])
    documents = np.searchsorted(starts, at, side="right") - 1
    found = (array.tolist() for array in (documents, rows[at], counts[at]))
    for document, row, count in zip(*found, strict=True):
        for number in owners[row]:
            uses[number][document] += count
    return uses


def ids_by_row(index: "Index") -> dict[int, list[str]]:
    """Documents with the same text share a row."""
    ids: dict[int, list[str]] = {}
    for row, document_id in index.documents.ids():
        ids.setdefault(row, []).append(document_id)
    return ids


def find_examples(index: "Index", terms: Sequence[Term]) -> list[Mention | None]:
    """A sentence for each term that the corpus has."""
    found = [next((m for row in t.rows for m in examples(index, row)), None) for t in terms]
    missing = [number for number, mention in enumerate(found) if mention is None]
    uses = _count_unindexed(index, [terms[number] for number in missing])
    for number, documents in zip(missing, uses, strict=True):
        found[number] = next(_sentences(index, terms[number], documents), None)
    return found


def _owners(lexicon: Lexicon, terms: Sequence[Term]) -> dict[int, list[int]]:
    """For each lexicon row that counts towards some terms, their positions."""
    owners: dict[int, list[int]] = {}
    by_form: dict[str, list[int]] = {}
    for number, term in enumerate(terms):
        for row in term.rows:
            owners.setdefault(row, []).append(number)
            for form in lexicon.forms[row]:
                by_form.setdefault(form.lower(), []).append(number)
    openers = {form.split()[0] for form in by_form}
    for row, phrase in enumerate(lexicon.terms):
        if " " in phrase and row not in owners:
            words = phrase.lower().split()
            if not openers.isdisjoint(words):
                inside = _longest_parts(words, by_form)
                owners[row] = [n for n in inside if shows_through(phrase, terms[n].text)]
    return owners


def _longest_parts(words: list[str], by_form: dict[str, list[int]]) -> Iterator[int]:
    while words:
        size = next((n for n in range(len(words), 1, -1) if " ".join(words[:n]) in by_form), 1)
        yield from by_form.get(" ".join(words[:size]), [])
        words = words[size:]


def _count_unindexed(index: "Index", terms: Sequence[Term]) -> list[Counter[int]]:
    """Reads the whole corpus if some term is not in the index."""
    uses: list[Counter[int]] = [Counter() for _ in terms]
    language = index.lexicon.language
    patterns = [
        (counts, whole_words(name, language, flags=0), is_acronym(name, language))
        for term, counts in zip(terms, uses, strict=True)
        for name in term.unindexed
    ]
    for document, text in enumerate(index.documents.texts() if patterns else ()):
        lower = text.lower()
        for counts, pattern, exact in patterns:
            if found := pattern.findall(text if exact else lower):
                counts[document] += len(found)
    return uses


def _sentences(index: "Index", term: Term, documents: Counter[int]) -> Iterator[Mention]:
    patterns = [whole_words(name, index.lexicon.language) for name in term.unindexed]
    for document in documents:
        for sentence in map(str.strip, _SENTENCE_BREAK.split(index.documents.text(document))):
            for pattern in patterns:
                if len(sentence) <= _LONGEST_EXAMPLE and (match := pattern.search(sentence)):
                    yield Mention(document, sentence, *match.span())
