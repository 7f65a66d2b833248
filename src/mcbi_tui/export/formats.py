"""The formats by name, and by file extension."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mcbi_tui.errors import McbiError
from mcbi_tui.export.cards import write_anki
from mcbi_tui.export.dictionaries import write_liwc, write_quanteda
from mcbi_tui.export.patterns import write_spacy
from mcbi_tui.export.tables import write_csv, write_json, write_txt
from mcbi_tui.export.thesauri import write_skos, write_solr
from mcbi_tui.export.vocabulary import Names, Vocabularies, load_vocabularies
from mcbi_tui.export.writing import tell

if TYPE_CHECKING:
    from mcbi_tui.project import Project


class Format(NamedTuple):
    write: Callable[["Project", Vocabularies], str]
    extensions: tuple[str, ...]  # the usual one first
    summary: str


FORMATS = {
    "txt": Format(write_txt, (".txt",), "one term a line"),
    "csv": Format(write_csv, (".csv",), "for a spreadsheet"),
    "json": Format(write_json, (".json",), "with documents"),
    "spacy": Format(write_spacy, (".jsonl",), "entity patterns"),
    "anki": Format(write_anki, (".anki.txt", ".anki.tsv"), "flash cards"),
    "liwc": Format(write_liwc, (".dic",), "LIWC dictionary"),
    "quanteda": Format(write_quanteda, (".yml", ".yaml"), "YAML dictionary"),
    "solr": Format(write_solr, (".synonyms.txt",), "search synonyms"),
    "skos": Format(write_skos, (".ttl",), "RDF thesaurus"),
}


def export(project: "Project", names: Names = None, format: str = "txt") -> str:
    """The named vocabularies, or all. What the format cannot hold goes to `project.progress`."""
    if format not in FORMATS:
        raise McbiError(f"Unknown format '{format}'. Choose from {', '.join(FORMATS)}.")
    vocabularies = load_vocabularies(project, names)
    tell(project, "No accepted terms in", (name for name, ts in vocabularies.items() if not ts))
    return FORMATS[format].write(project, vocabularies)


def format_for(path: str | os.PathLike[str]) -> str:
    """The format that a file's name asks for. A name with no extension is txt."""
    file = Path(path)
    by_extension = {ending: name for name, kind in FORMATS.items() for ending in kind.extensions}
    for ending in ("".join(file.suffixes[-2:]), file.suffix or ".txt"):
        if ending.lower() in by_extension:
            return by_extension[ending.lower()]
    raise McbiError(
        f"No format is written as {file.suffix}. "
        f"Give --format, or end the name in one of: {' '.join(by_extension)}"
    )
