"""The documents that a person means, inside the corpus or outside it."""

import os
import textwrap
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from pathlib import PurePosixPath
from urllib.parse import unquote

from mcbi_tui.corpus.document import Document
from mcbi_tui.corpus.tidy import term_key
from mcbi_tui.errors import McbiError
from mcbi_tui.project import Project

Reference = str | os.PathLike[str] | Document
References = Reference | Iterable[Reference]

_OPENING = 60
_NAMED = 5


def find_documents(
    project: Project,
    references: References,
    *,
    text_column: str | None = None,
    encoding: str | None = None,
) -> list[Document]:
    """Each reference is a file, a folder or "-", or else a corpus document's id, title or name."""
    if isinstance(references, str | os.PathLike | Document):
        references = [references]
    found: list[Document] = []
    # Files are read together, so that two of one name get different ids.
    for are_paths, run in groupby(references, lambda each: _is_path(project, each)):
        if are_paths:
            paths = [os.path.expanduser(path) for path in run if not isinstance(path, Document)]
            found += _read(project, paths, text_column=text_column, encoding=encoding)
        else:
            found += (r if isinstance(r, Document) else _named(project, str(r)) for r in run)
    return found


def corpus_row(project: Project, document: Document) -> int | None:
    """The document's row, unless it comes from outside and only shares an id."""
    row = project.documents.row(document.id)
    return row if row is not None and project.documents.text(row) == document.text else None


def heading(document: Document) -> str:
    """The title, or the first words."""
    if document.title:
        return document.title
    opening = " ".join(document.text[: 10 * _OPENING].split())
    return textwrap.wrap(opening, _OPENING)[0] + "…" if len(opening) > _OPENING else opening


def _is_path(project: Project, reference: Reference) -> bool:
    if not isinstance(reference, str):
        return not isinstance(reference, Document)
    path = os.path.expanduser(reference)
    is_folder = os.path.isdir(path) and project.documents.row(reference) is None
    return reference == "-" or is_folder or (os.path.exists(path) and not os.path.isdir(path))


def _read(project: Project, paths: list[str], **options: str | None) -> list[Document]:
    from mcbi_tui.corpus.readers import read_documents

    if found := list(read_documents(paths, split="file", progress=project.progress, **options)):
        return found
    raise McbiError(f"There is no text in {', '.join(paths)}. Give another document.")


def _named(project: Project, name: str) -> Document:
    entries = project.documents.entries()
    key = _key(name)
    found = [(row, entry) for row, entry in entries if entry.id == name] or [
        (row, entry) for row, entry in entries if key and key in _keys(entry)
    ]
    if len({row for row, _ in found}) == 1:
        row, entry = found[0]
        return replace(entry, text=project.documents.text(row))
    if found:
        ids = ", ".join(entry.id for _, entry in found[:_NAMED])
        raise McbiError(f"{len(found)} documents are called '{name}'. Give an id, such as: {ids}")
    from rapidfuzz import fuzz, process

    ids_by_key = {key: entry.id for _, entry in entries for key in _keys(entry) if key}
    near = process.extract(key, list(ids_by_key), scorer=fuzz.ratio, score_cutoff=70, limit=3)
    hints = ", ".join(dict.fromkeys(ids_by_key[key] for key, _, _ in near))
    raise McbiError(
        f"'{name}' is neither a file nor a document of {project.path}. "
        + (f"Near matches: {hints}" if hints else "Give a path, an id or a title.")
    )


def _keys(document: Document) -> list[str]:
    file = PurePosixPath(document.id)
    return [_key(name) for name in (document.title, file.name, file.stem)]


def _key(name: str) -> str:
    return term_key(unquote(name).replace("_", " "))
