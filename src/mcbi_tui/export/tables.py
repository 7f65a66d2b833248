"""The general formats: txt, csv and json."""

from typing import TYPE_CHECKING, Any

from mcbi_tui.export.spreadsheet import LONGEST_CELL, csv_text
from mcbi_tui.export.usage import count_uses, ids_by_row
from mcbi_tui.export.vocabulary import Vocabularies, all_terms
from mcbi_tui.export.writing import lines, quoted, tell

if TYPE_CHECKING:
    from mcbi_tui.project import Project

_COLUMNS = ("vocabulary", "term", "aliases", "forms", "count", "document_count", "documents")
_SEPARATOR = " | "


def write_txt(project: "Project", vocabularies: Vocabularies) -> str:
    terms = all_terms(vocabularies)
    aliases = (alias for term in terms for alias in term.aliases)
    tell(project, "Left out, as txt has no place for aliases (csv has)", aliases)
    if len(vocabularies) > 1:
        tell(project, "Made into one list, as txt has no headings (csv has)", vocabularies)
    return lines(dict.fromkeys(term.text for term in terms))


def write_csv(project: "Project", vocabularies: Vocabularies) -> str:
    rows, cut = [], []
    for record in _records(project, vocabularies):
        *row, ids = (_SEPARATOR.join(v) if isinstance(v, list) else v for v in record.values())
        if len(ids) > LONGEST_CELL:
            ids = ids[:LONGEST_CELL].rpartition(_SEPARATOR)[0] + f"{_SEPARATOR}…"
            cut.append(record["term"])
        rows.append([*row, ids])
    tell(project, "In more documents than a cell can list (json lists them all)", cut)
    return csv_text(_COLUMNS, rows)


def write_json(project: "Project", vocabularies: Vocabularies) -> str:
    # A term a line is easier to read and to compare than a document a line.
    records = ",".join(f"\n  {quoted(record)}" for record in _records(project, vocabularies))
    return f"[{records}\n]\n"


def _records(project: "Project", vocabularies: Vocabularies) -> list[dict[str, Any]]:
    terms = all_terms(vocabularies)
    ids = ids_by_row(project.index)
    records = []
    for term, uses in zip(terms, count_uses(project.index, terms), strict=True):
        documents = [name for row, _ in uses.most_common() for name in ids[row]]
        count = sum(times * len(ids[row]) for row, times in uses.items())
        names = term.vocabulary, term.text, list(term.aliases), list(term.forms)
        records.append(dict(zip(_COLUMNS, (*names, count, len(documents), documents), strict=True)))
    return records
