"""Dictionaries for counting words: LIWC's and quanteda's."""

import re
from typing import TYPE_CHECKING

from mcbi_tui.export.vocabulary import Vocabularies, all_terms, is_acronym
from mcbi_tui.export.writing import identifier, lines, quoted, tell

if TYPE_CHECKING:
    from mcbi_tui.project import Project

# "*" is a wildcard, "%" parts the file, and "$" ends a word inside liwc-python.
_LIWC_SYNTAX = re.compile(r"[*$]|^%")
_MISREAD_IN_LIWC = re.compile(r"\s\d|[()]")
_GLOB = re.compile(r"[*?]")


def write_liwc(project: "Project", vocabularies: Vocabularies) -> str:
    categories = _entries(project, vocabularies, _LIWC_SYNTAX)
    numbers: dict[str, list[str]] = {}
    for number, forms in enumerate(categories.values(), 1):
        for form in forms:
            numbers.setdefault(form, []).append(str(number))
    misread = filter(_MISREAD_IN_LIWC.search, numbers)
    tell(project, "Written, but quanteda misreads these in a .dic (use its own format)", misread)
    head = (f"{number}\t{identifier(name)}" for number, name in enumerate(categories, 1))
    return lines(["%", *head, "%", *("\t".join([f, *numbers[f]]) for f in sorted(numbers))])


def write_quanteda(project: "Project", vocabularies: Vocabularies) -> str:
    written = []
    for name, forms in _entries(project, vocabularies, _GLOB).items():
        written.append(f"{quoted(name)}:" + ("" if forms else " []"))
        written += (f"  - {quoted(form)}" for form in forms)
    return lines(written)


def _entries(
    project: "Project", vocabularies: Vocabularies, syntax: re.Pattern[str]
) -> dict[str, list[str]]:
    """Each vocabulary's forms in lower case, without those that would be read as `syntax`."""
    forms = [form for term in all_terms(vocabularies) for form in term.forms]
    tell(project, "Left out, as the format would read a pattern", filter(syntax.search, forms))
    language = project.index.lexicon.language
    acronyms = (form for form in forms if is_acronym(form, language))
    tell(project, "Written, but the format ignores case, so common words will match", acronyms)
    return {
        name: list(dict.fromkeys(f.lower() for t in terms for f in t.forms if not syntax.search(f)))
        for name, terms in vocabularies.items()
    }
