"""Patterns for spaCy's EntityRuler and for Prodigy."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from mcbi_tui.corpus.language import Language
from mcbi_tui.export.vocabulary import Vocabularies, is_acronym
from mcbi_tui.export.writing import identifier, lines, quoted

if TYPE_CHECKING:
    from mcbi_tui.project import Project

_PLAIN_WORDS = re.compile(r"\w+(?:[ -]\w+)*")


def write_spacy(project: "Project", vocabularies: Vocabularies) -> str:
    language = project.index.lexicon.language
    labels = [identifier(name).upper() for name in vocabularies]
    if len(set(labels)) < len(labels):
        labels = list(vocabularies)
    written = (
        quoted({"label": label, "pattern": pattern, "id": term.text})
        for label, terms in zip(labels, vocabularies.values(), strict=True)
        for term in terms
        for form in term.forms
        for pattern in _patterns(form, language)
    )
    return lines(dict.fromkeys(written))


def _patterns(form: str, language: Language) -> Iterator[str | list[dict[str, str]]]:
    """Tokens match in any case, but only a string is sure to be split as the text is."""
    yield form
    lower = form.lower()
    if lower == form.upper() or is_acronym(form, language):
        return
    if _PLAIN_WORDS.fullmatch(form):
        yield [{"LOWER": token} for token in lower.replace("-", " - ").split()]
    if not form.replace(" ", "").isalpha():
        yield from (lower, form.upper(), form.title(), form[0].upper() + form[1:])
