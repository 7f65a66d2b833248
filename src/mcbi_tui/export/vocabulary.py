"""A session's accepted terms, with what the corpus knows of each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mcbi_tui.corpus.language import Language
from mcbi_tui.corpus.lexicon import Lexicon
from mcbi_tui.errors import McbiError
from mcbi_tui.plain import printable

if TYPE_CHECKING:
    from mcbi_tui.project import Project

Names = str | Iterable[str] | None


@dataclass(frozen=True)
class Term:
    """An accepted term. `forms` has the term, then its aliases and the inflections seen."""

    vocabulary: str
    text: str
    aliases: tuple[str, ...]
    forms: tuple[str, ...]
    rows: tuple[int, ...]  # in the lexicon, of the term and its aliases
    unindexed: tuple[str, ...]  # those of them that have no row


Vocabularies = dict[str, list[Term]]


def load_vocabularies(project: "Project", names: Names = None) -> Vocabularies:
    """The named vocabularies, or all of them in alphabetical order."""
    names = [names] if isinstance(names, str) else list(names or sorted(project.sessions.names()))
    if not names:
        raise McbiError(f"{project.path} has no vocabulary yet. Start one with: mcbi teach")
    vocabularies = {}
    for name in names:
        session, label = project.session(name), printable(name)
        lexicon, aliases = project.index.lexicon, session.aliases
        vocabularies[label] = [
            make_term(lexicon, label, text, aliases.get(text, [])) for text in session.accepted
        ]
    return vocabularies


def all_terms(vocabularies: Vocabularies) -> list[Term]:
    return [term for terms in vocabularies.values() for term in terms]


def make_term(lexicon: Lexicon, vocabulary: str, text: str, aliases: list[str]) -> Term:
    found = {name: lexicon.row(name) for name in (text, *aliases)}
    rows = tuple(dict.fromkeys(row for row in found.values() if row is not None))
    forms: dict[str, str] = {}
    for form in (*found, *(form for row in rows for form in lexicon.forms[row])):
        forms.setdefault(form.lower(), form)
    unindexed = tuple(name for name, row in found.items() if row is None)
    return Term(vocabulary, text, tuple(aliases), tuple(forms.values()), rows, unindexed)


def is_acronym(form: str, language: Language) -> bool:
    """Whether only its capitals tell `form` from a function word, as with "US" and "WHO"."""
    return len(form) > 1 and form.isupper() and language.is_stop_word(form.lower(), 0)


def whole_words(name: str, language: Language, flags: int = re.IGNORECASE) -> re.Pattern[str]:
    """Finds `name` uninflected. With no `flags` it is quick, and finds lower case or an acronym."""
    name, flags = (name, 0) if is_acronym(name, language) else (name.lower(), flags)
    first, *others = map(re.escape, name.split())
    rest = "".join(rf"(?:(?!\n\n)[\s-])+{word}" for word in others)
    if language.code == "ja":
        return re.compile(first + rest, flags)
    # A pattern that starts with plain letters is searched for many times faster.
    return re.compile(rf"{first}(?<!\w{first}){rest}(?!\w)", flags)


def shows_through(phrase: str, term: str) -> bool:
    """Whether `term` is still itself inside a longer term of the corpus.

    It is in "tennis player" and "French government", but not in the name "Papua New Guinea";
    nor is the name Guinea in "guinea pig".
    """
    is_name = phrase[0].isupper() and not phrase.split()[-1].islower()
    return not is_name and (term.islower() or not phrase.islower())
