"""Notes for Anki's text import."""

import csv
import html
import io
from typing import TYPE_CHECKING

from mcbi_tui.export.usage import find_examples
from mcbi_tui.export.vocabulary import Term, Vocabularies, all_terms
from mcbi_tui.export.writing import identifier, lines, tell
from mcbi_tui.index.concordance import Mention

if TYPE_CHECKING:
    from mcbi_tui.project import Project

# Unlike "#deck", a deck column creates the decks that are missing.
_HEADER = (
    "#separator:Tab",
    "#html:true",
    "#notetype:Basic",
    "#columns:Front\tBack\tTags\tDeck",
    "#tags column:3",
    "#deck column:4",
)


def write_anki(project: "Project", vocabularies: Vocabularies) -> str:
    # Anki takes notes with the same front for one note.
    notes: dict[str, list[Term]] = {}
    for term in all_terms(vocabularies):
        notes.setdefault(term.text, []).append(term)
    examples = find_examples(project.index, [terms[0] for terms in notes.values()])
    buffer = io.StringIO()
    # Quotes keep "#metoo" from being a comment.
    writer = csv.writer(buffer, delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n")
    for (front, terms), example in zip(notes.items(), examples, strict=True):
        tags = " ".join(identifier(term.vocabulary) for term in terms)
        writer.writerow([_escaped(front), _back(terms, example), tags, terms[0].vocabulary])
    bare = (front for front, example in zip(notes, examples, strict=True) if example is None)
    tell(project, "Written without an example, as the corpus has none", bare)
    return lines(_HEADER) + buffer.getvalue()


def _back(terms: list[Term], example: Mention | None) -> str:
    parts = []
    if example:
        text, start, end = example.text, example.start, example.end
        before, word, after = map(_escaped, (text[:start], text[start:end], text[end:]))
        parts.append(f"{before}<b>{word}</b>{after}")
    if aliases := dict.fromkeys(alias for term in terms for alias in term.aliases):
        parts.append(f"Also: {_escaped(', '.join(aliases))}")
    return "<br>".join(parts)


def _escaped(text: str) -> str:
    # Anki acts on "[sound:...]" and "[latex]".
    return html.escape(text, quote=False).replace("[", "&#91;")
