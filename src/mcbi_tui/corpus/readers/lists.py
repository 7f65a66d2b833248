"""Word lists, and tables of which the caller wants certain columns."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mcbi_tui.corpus.readers import files
from mcbi_tui.corpus.readers.decoding import blocks, check_encoding, lines, storable
from mcbi_tui.corpus.readers.prose import PROSE
from mcbi_tui.corpus.readers.tables import TABLE_SUFFIXES, Table, column_key, is_comment, tables
from mcbi_tui.corpus.tidy import tidy_phrase
from mcbi_tui.errors import McbiError

_TERM_NAMES = ("term", "terms")


def read_word_list(path: str | os.PathLike[str], *, encoding: str | None = None) -> list[list[str]]:
    """Each entry as [term, *aliases], from lines such as "soccer | football" or from a table."""
    with _opened(path, encoding) as file:
        if file.suffix in TABLE_SUFFIXES:
            entries = [_unguarded(term) for (term,) in _select(file, [_TERM_NAMES])]
        elif file.suffix in (".docx", ".pdf"):
            entries = PROSE[file.suffix](file)[1].split("\n")
        else:
            entries = list(lines(blocks(file)))
    split = (
        [tidy_phrase(name) for name in storable(entry).split("|")]
        for entry in entries
        if not is_comment(entry.lstrip())
    )
    return [list(filter(None, names)) for names in split if any(names)]


def read_table(
    path: str | os.PathLike[str],
    columns: Sequence[Sequence[str]],
    *,
    encoding: str | None = None,
) -> Iterator[tuple[str, ...]]:
    """Each row's cells in `columns`, which gives the names that each column may have.

    A table without those names is taken by position if it has exactly that many columns.
    Rows that lack one of the cells, such as totals, are left out.
    """
    with _opened(path, encoding) as file:
        yield from _select(file, columns)


@contextmanager
def _opened(path: str | os.PathLike[str], encoding: str | None) -> Iterator[files.File]:
    name = os.fspath(path)
    files.require(name)
    check_encoding(encoding)
    with files.explained(name), files.open_path(name, name, encoding) as file:
        yield file


def _select(file: files.File, columns: Sequence[Sequence[str]]) -> Iterator[tuple[str, ...]]:
    wanted = [[column_key(name) for name in names] for names in columns]
    # An id must stay as the documents have it.
    ids = {i for i, keys in enumerate(wanted) if "id" in keys}
    found = False
    headers: list[list[str]] = []
    for table in _tables(file, {key for keys in wanted for key in keys}):
        chosen = _choose(table, wanted, by_position=not headers)
        headers.append(table.header)
        found = found or bool(chosen)
        for row in table.rows if chosen else ():
            cells = [storable(row.get(column, "")) for column in chosen]
            if all(cells) and not is_comment(next(iter(row.values()), "")):
                yield tuple(c if i in ids else tidy_phrase(c) for i, c in enumerate(cells))
    if headers and not found:
        needed = " and ".join("/".join(names[:4]) for names in columns)
        has = ", ".join(repr(name[:40]) for name in headers[0][:30])
        raise McbiError(f"its columns are {has}. Give it a header with {needed}.")


def _tables(file: files.File, names: set[str]) -> Iterator[Table]:
    if file.suffix not in files.ARCHIVES:
        yield from tables(file, names)
        return
    for _, open_member in files.members(file, ""):
        with open_member() as member:
            yield from _tables(member, names)


def _choose(table: Table, wanted: list[list[str]], by_position: bool) -> list[str]:
    present = {column_key(name): name for name in reversed(table.header)}
    named = [next((present[key] for key in keys if key in present), "") for keys in wanted]
    if all(named):
        return named
    fits = len(table.header) == len(wanted) and (not table.named or len(wanted) == 1)
    return table.header if by_position and fits else []


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell
