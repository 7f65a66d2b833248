"""The facade that the command line, the TUI and library users call."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, Self

from mcbi_tui.corpus.document import Document
from mcbi_tui.errors import McbiError
from mcbi_tui.index.index import Index
from mcbi_tui.learning.session import MemoryLog, Session
from mcbi_tui.progress import SILENT, Progress
from mcbi_tui.saving import check_output, write_whole
from mcbi_tui.store.database import Database, is_project
from mcbi_tui.store.documents import Documents
from mcbi_tui.store.logs import Logs
from mcbi_tui.store.parts import Parts
from mcbi_tui.store.publish import check_target

PathLike = str | os.PathLike[str]


class Project:
    """A corpus, its index and its sessions, in one file. Get one from `build` or `open`."""

    def __init__(self, database: Database, progress: Progress = SILENT) -> None:
        self.database = database
        self.path = database.path
        self.progress = progress
        self.documents = Documents(database)
        self.sessions = Logs(database)
        self._index: Index | None = None

    @classmethod
    def open(cls, path: PathLike, *, progress: Progress = SILENT) -> Self:
        return cls(Database.open(Path(path).expanduser()), progress)

    @classmethod
    def build(
        cls,
        sources: Iterable[PathLike | Document] | PathLike,
        path: PathLike,
        language: str | None = None,
        *,
        pretrained: bool = True,
        encoder: str | None = None,
        vectors: PathLike | None = None,
        topics: int | None = None,
        text_column: str | None = None,
        encoding: str | None = None,
        split: str = "auto",
        add: bool = False,
        force: bool = False,
        progress: Progress = SILENT,
    ) -> Self:
        """Index files, folders or `Document`s. A project at `path` keeps its sessions.

        With `add` it keeps its documents too. Any other file there is replaced only with `force`.
        """
        from mcbi_tui.corpus.readers import read_documents

        path = Path(path).expanduser()
        paths, documents = _split_sources(sources)
        marks = [_mark(source) for source in paths]
        if not is_project(path) and _is_among(path, marks):
            raise McbiError(f"{path} is one of the sources. Choose another name for the project.")
        check_target(path, force)
        if paths:
            documents = read_documents(
                paths, text_column=text_column, encoding=encoding, split=split, progress=progress
            )
        # Only now, so that a mistyped path is refused at once.
        from mcbi_tui.building import Settings, build

        vectors = str(Path(vectors).expanduser().absolute()) if vectors else None
        settings, extends = Settings(language, pretrained, encoder, vectors, topics), None
        with ExitStack() as stack:
            if add:
                old = stack.enter_context(cls.open(path))
                extends = old.index.parts.build
                # What is left at its default stays as it was.
                given = {k: v for k, v in vars(settings).items() if v != getattr(Settings, k)}
                settings = Settings(**old.database.meta("settings") | given)
                marks += old.database.meta("sources")
                documents = _extended(old.documents, documents)
            build(documents, path, settings, progress, marks, extends)
        return cls.open(path, progress=progress)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def index(self) -> Index:
        """The current index, also after another process has rebuilt the project."""
        if self._index is None or not self._index.parts.is_current():
            parts = Parts(self.database)
            if parts.build is None:
                raise McbiError(
                    f"{self.path} has no index yet. Run its mcbi collect command again."
                )
            self._index = Index(parts, self.documents, self.progress)
        return self._index

    def session(
        self,
        name: str | None = None,
        seeds: Iterable[str] = (),
        strategy: str | None = None,
        *,
        options: Mapping[str, Any] | None = None,
        random_seed: int | None = None,
    ) -> Session:
        """Start the session `name` from `seeds`, or resume it. With no name, nothing is stored.

        A new session uses `auto`; a resumed one keeps the settings that are not given.
        """
        seeds = seeds if isinstance(seeds, str) else list(seeds)
        is_new = name is None or (bool(seeds) and name not in self.sessions)
        session = Session(MemoryLog() if is_new else self.sessions[str(name)], lambda: self.index)
        session.configure(strategy, options, random_seed)
        if seeds or is_new:
            session.add_seeds(seeds, self.progress)
        if name is None or not is_new:
            return session
        return Session(self.sessions.create(name, session.log.read()), lambda: self.index)

    def check_output(self, path: PathLike, force: bool = False) -> Path:
        """Refuse a project or a source, and any other existing file unless `force` is set."""
        path = Path(path).expanduser()
        if not is_project(path) and _is_among(path, self.database.meta("sources") or []):
            raise McbiError(f"{path} is among the project's sources. Choose another name.")
        check_output(path, force)
        return path

    def save(self, path: PathLike, content: str | bytes, force: bool = False) -> None:
        """Write a result to a file that `check_output` allows, whole or not at all."""
        write_whole(self.check_output(path, force), content)


def _split_sources(
    sources: Iterable[PathLike | Document] | PathLike,
) -> tuple[list[Path], Iterable[Document]]:
    items: Iterator[Any] = iter([sources] if isinstance(sources, str | os.PathLike) else sources)
    first = next(items, None)
    if first is None:
        return [], []
    if isinstance(first, Document):
        return [], chain([first], items)
    return [Path(item).expanduser() for item in (first, *items)], []


def _mark(source: Path) -> str:
    # A hash, so that a shared project does not tell where its owner keeps things.
    return hashlib.sha256(os.fsencode(source.resolve())).hexdigest()[:16]


def _is_among(path: Path, marks: list[str]) -> bool:
    return path.is_file() and any(_mark(p) in marks for p in (path, *path.resolve().parents))


def _extended(old: Documents, new: Iterable[Document]) -> Iterator[Document]:
    """Old and new documents. One that is added again is kept once; a clashing id is numbered."""
    from mcbi_tui.corpus.tidy import tidy

    yield from old
    rows = {document_id: row for row, document_id in old.ids()}
    for document in new:
        name, number = document.id, 1
        while name in rows and old.text(rows[name]) != tidy(document.text):
            number += 1
            name = f"{document.id}~{number}"
        if name not in rows:
            yield replace(document, id=name)
