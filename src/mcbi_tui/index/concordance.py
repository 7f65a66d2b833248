"""Terms in the sentences that they come from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mcbi_tui.index.index import Index

_REACH = 110


@dataclass(frozen=True)
class Mention:
    """`text[start:end]` is the term; `document` is the row of the document that has `text`."""

    document: int
    text: str
    start: int
    end: int


def examples(index: "Index", row: int) -> list[Mention]:
    """Up to three sentences that show the term well."""
    pattern = _pattern(index, row)
    found = []
    for document, start, end in index.example_spans[row].tolist():
        if document >= 0:
            sentence = index.documents.text(document)[start:end].strip()
            if match := pattern.search(sentence):
                found.append(_around(document, sentence, *match.span()))
    return found


def mentions(index: "Index", row: int, count: int) -> list[Mention]:
    """Up to `count` uses of the term, from the documents that use it most."""
    pattern = _pattern(index, row)
    postings = index.term_documents[[row]]
    documents = postings.indices[(-postings.data.astype(int)).argsort(kind="stable")].tolist()

    def within(document: int) -> Iterator[Mention]:
        for line in index.documents.text(document).splitlines():
            yield from (_around(document, line, *m.span()) for m in pattern.finditer(line))

    each = -(-count // max(len(documents), 1))
    return list(islice((m for d in documents for m in islice(within(d), each)), count))


def _pattern(index: "Index", row: int) -> re.Pattern[str]:
    forms = "|".join(map(re.escape, sorted(index.lexicon.forms[row], key=len, reverse=True)))
    if index.lexicon.language.code == "ja":
        return re.compile(forms, re.IGNORECASE)
    return re.compile(rf"(?<!\w)(?:{forms})(?!\w)", re.IGNORECASE)


def _around(document: int, text: str, start: int, end: int) -> Mention:
    """The match with what fits either side of it, cut between words."""
    before, after = text[:start], text[end:]
    if len(before) > _REACH:
        before = "…" + before[-_REACH:].split(" ", 1)[-1]
    if len(after) > _REACH:
        after = after[:_REACH].rsplit(" ", 1)[0] + "…"
    term = text[start:end]
    return Mention(document, before + term + after, len(before), len(before) + len(term))
