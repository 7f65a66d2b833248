"""Thesauri: Solr's synonym rules and SKOS."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING
from urllib.parse import quote

from mcbi_tui.export.usage import find_examples
from mcbi_tui.export.vocabulary import Vocabularies, all_terms
from mcbi_tui.export.writing import lines, quoted, tell

if TYPE_CHECKING:
    from mcbi_tui.project import Project

_SOLR_SYNTAX = re.compile(r"[\\,=#]")


def write_solr(project: "Project", vocabularies: Vocabularies) -> str:
    """A search for the topic finds its terms, and one for a term finds only that term's forms."""
    names = [*vocabularies, *(form for term in all_terms(vocabularies) for form in term.forms)]
    marks = (name for name in names if not _is_searchable(name))
    tell(project, "Left out, as Solr refuses a synonym with no letter or digit", marks)
    rules = []
    for name, terms in vocabularies.items():
        if _is_searchable(name):
            forms = (form for term in terms for form in term.forms)
            rules.append(f"{_listed([name])} => {_listed([name, *forms])}")
        rules += (_listed(t.forms) for t in terms if sum(map(_is_searchable, t.forms)) > 1)
    return lines(dict.fromkeys(rules))


def _is_searchable(name: str) -> bool:
    return any(map(str.isalnum, name))


def _listed(names: Iterable[str]) -> str:
    kept = filter(_is_searchable, dict.fromkeys(names))
    return ", ".join(_SOLR_SYNTAX.sub(r"\\\g<0>", name) for name in kept)


def write_skos(project: "Project", vocabularies: Vocabularies) -> str:
    """A concept scheme for each vocabulary, in Turtle."""
    language = project.index.lexicon.language.code

    def said(predicate: str, texts: Iterable[str]) -> list[str]:
        return [f"skos:{predicate} {quoted(text)}@{language}" for text in texts]

    blocks = ["@prefix skos: <http://www.w3.org/2004/02/skos/core#>"]
    for name, terms in vocabularies.items():
        facts = [f"{_iri(name)} a skos:ConceptScheme", *said("prefLabel", [name])]
        facts += (f"skos:hasTopConcept {_iri(name, term.text)}" for term in terms)
        blocks.append(" ;\n    ".join(facts))
    terms = all_terms(vocabularies)
    for term, example in zip(terms, find_examples(project.index, terms), strict=True):
        facts = [
            f"{_iri(term.vocabulary, term.text)} a skos:Concept",
            *said("prefLabel", [term.text]),
            *said("altLabel", term.aliases),
            *said("hiddenLabel", (form for form in term.forms[1:] if form not in term.aliases)),
            *said("example", [example.text] if example else []),
            f"skos:inScheme {_iri(term.vocabulary)}",
            f"skos:topConceptOf {_iri(term.vocabulary)}",
        ]
        blocks.append(" ;\n    ".join(facts))
    return "\n".join(f"{block} .\n" for block in blocks)


def _iri(*names: str) -> str:
    return "<urn:mcbi:" + ":".join(quote(name, safe="") for name in names) + ">"
