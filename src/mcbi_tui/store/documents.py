"""Documents. Each distinct text has one row, which its duplicates share."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mcbi_tui.corpus.document import Document
from mcbi_tui.errors import McbiError
from mcbi_tui.store.database import Database

_COLUMNS = "row, id, title, url, suggestions, fields"
_PAGE = 500


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def __len__(self) -> int:
        return self._database.value("SELECT count(*) FROM documents")

    def __iter__(self) -> Iterator[Document]:
        """Every document with its text, in input order."""
        return (replace(entry, text=self.text(row)) for row, entry in self.entries())

    def entries(self) -> list[tuple[int, Document]]:
        """Every document's row, and the document without its text, in input order."""
        found = self._database.rows(f"SELECT {_COLUMNS} FROM documents ORDER BY position")
        return [(row, self._document("", *columns)) for row, *columns in found]

    def ids(self) -> list[tuple]:
        """Every document's row and id, in input order."""
        return self._database.rows("SELECT row, id FROM documents ORDER BY position")

    def at(self, row: int) -> Document:
        """The first document that has this row's text."""
        sql = f"SELECT {_COLUMNS} FROM documents WHERE row = ? ORDER BY position LIMIT 1"
        return self._document(self.text(row), *self._database.rows(sql, int(row))[0][1:])

    def row(self, document_id: str) -> int | None:
        return self._database.value("SELECT row FROM documents WHERE id = ?", document_id)

    def text(self, row: int) -> str:
        text = self._database.value("SELECT text FROM texts WHERE row = ?", int(row))
        if text is None:
            raise McbiError(f"{self._database.path} has changed or is damaged. Open it again.")
        return text

    def texts(self) -> Iterator[str]:
        """The distinct texts, by row."""
        sql, row = "SELECT text FROM texts WHERE row >= ? ORDER BY row LIMIT ?", 0
        while page := self._database.rows(sql, row, _PAGE):
            yield from (text for (text,) in page)
            row += _PAGE

    def containing(self, text: str) -> Iterator[str]:
        """A few texts that hold `text`, whatever the case of its ASCII letters."""
        sql = "SELECT text FROM texts WHERE instr(lower(text), lower(?)) LIMIT 50"
        return (found for (found,) in self._database.rows(sql, text))

    def add_texts(self, texts: Sequence[str]) -> None:
        first = self._database.value("SELECT coalesce(max(row) + 1, 0) FROM texts")
        self._database.insert("texts", list(enumerate(texts, first)))

    def add_entries(self, entries: Sequence[tuple[int, Document]]) -> None:
        rows = [
            (None, row, d.id, d.title, d.url, json.dumps(d.suggestions), json.dumps(d.fields))
            for row, d in entries
        ]
        self._database.insert("documents", rows)

    def _document(
        self, text: str, document_id: str, title: str, url: str, suggestions: str, fields: str
    ) -> Document:
        parse = self._database.parse
        return Document(document_id, text, title, url, tuple(parse(suggestions)), parse(fields))
