"""Tables of real suggestions, which a project remembers through every rebuild."""

import os
from collections.abc import Sequence

from mcbi_tui.corpus.readers import read_table
from mcbi_tui.errors import McbiError
from mcbi_tui.index.index import Index
from mcbi_tui.store.collected import Collected
from mcbi_tui.store.database import Database
from mcbi_tui.topics.build import suggestion_parts, summary
from mcbi_tui.topics.suggestions import Table, address, look_up

PathLike = str | os.PathLike[str]

DOCUMENT_COLUMNS = (
    "id", "url", "page", "document", "file", "address", "link", "landing page", "top pages",
)  # fmt: skip
_SUGGESTION_COLUMNS = (
    "suggestion", "suggestions", "query", "queries", "top queries", "search query", "keyword",
    "search term",
)  # fmt: skip
_PLACE = ("topics", "suggestion table")


def remembered_table(database: Database) -> Table:
    return Collected(database).get(*_PLACE) or {}


def read_by_document(
    index: Index, path: PathLike, columns: Sequence[str], encoding: str | None = None
) -> Table:
    """A table's cells of one column, by the document that each row names."""
    pairs = list(read_table(path, [DOCUMENT_COLUMNS, columns], encoding=encoding))
    documents = [document for _, document in index.documents.entries()]
    # With no header, the documents may be in either column.
    for oriented in (pairs, [pair[::-1] for pair in pairs]):
        keys = {address(name): [address(name)] for name, _ in oriented}
        if found := {key for document in documents for key in look_up(keys, document)}:
            if missing := sum(address(name) not in found for name, _ in oriented):
                index.progress.note(f"Rows that name no document of the project: {missing:,}.")
            table: dict[str, list[str]] = {}
            for name, text in oriented:
                table.setdefault(address(name), []).append(text)
            return table
    raise McbiError(
        f"No row of {path} names a document of the project. "
        f"Use their ids or URLs, such as '{documents[0].url or documents[0].id}'."
    )


def import_suggestions(
    index: Index, database: Database, path: PathLike, encoding: str | None = None
) -> None:
    """Add a table of suggestions and the URLs or ids that they lead to."""
    new = read_by_document(index, path, _SUGGESTION_COLUMNS, encoding)
    with database.transaction():
        old = remembered_table(database)
        table = {key: sorted({*old.get(key, ()), *new.get(key, ())}) for key in {**old, **new}}
        _remember(index, database, table)


def forget_suggestions(index: Index, database: Database) -> None:
    """Drop every imported table. The documents' own suggestions stay."""
    with database.transaction():
        _remember(index, database, {})


def _remember(index: Index, database: Database, table: Table) -> None:
    Collected(database).put(*_PLACE, table)
    for name, part in suggestion_parts(
        index, index.documents.entries(), table, index.parts
    ).items():
        index.parts[name] = part
    database.set_meta(**summary(index))
