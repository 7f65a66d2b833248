"""A table's rows as documents."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice

from mcbi_tui.corpus.document import Document
from mcbi_tui.corpus.readers.decoding import tidy
from mcbi_tui.corpus.readers.files import File
from mcbi_tui.corpus.readers.markup import without_stray_markup
from mcbi_tui.corpus.readers.tables import Table, column_key, tables
from mcbi_tui.errors import McbiError

_TEXT_NAMES = {
    *("text", "body", "content", "contents", "full text", "message", "comment", "comments"),
    *("review", "description", "abstract", "sentence", "document", "article", "feedback"),
    *("response", "tweet", "transcript", "texte", "texto", "testo", "本文", "テキスト"),
}
_ATTRIBUTES = {"id", "title", "url", "suggestions"}


def guess_suffix(head: bytes, text_column: str | None) -> str:
    """The format of a file whose name does not say, such as standard input."""
    text = head.decode(errors="ignore").replace("\0", "").lstrip("\ufeff \t\r\n")
    if re.match(r'\{\s*".*\}\s*\n\s*\{', text):
        return ".jsonl"
    if re.match(r'\{\s*"|\[\s*[{"]', text):
        return ".json"
    if re.match(r"(?i)<!doctype html|<html", text):
        return ".html"
    cells = re.split(r"[,;\t]", re.split(r"[\r\n]", text)[0][:1000])
    keys = {column_key(cell.strip('" ')) for cell in cells}
    if text_column:
        return ".csv" if column_key(text_column) in keys else ".txt"
    terse = len(cells) > 1 and all(len(cell.split()) < 4 for cell in cells)
    return ".csv" if terse and keys & {"id", "text", "body"} else ".txt"


def row_documents(file: File, text_column: str | None) -> Iterator[Document]:
    """A row without an id gets its number, as "#3"; the caller adds the file's name."""
    names = _TEXT_NAMES | _ATTRIBUTES | {column_key(text_column or "text")}
    number, refusals = 0, []
    for table in tables(file, names):
        sample = list(islice(table.rows, 200))
        header = _header(table, sample)
        try:
            text_key = _text_key(header, sample, text_column) if sample else ""
        except McbiError as refusal:  # A workbook's other sheets may be notes or totals.
            refusals.append(refusal)
            continue
        keys: dict[str, str] = {}
        for row in chain(sample, table.rows):
            number += 1
            values, fields = {}, {}
            for column, cell in row.items():
                key = keys.get(column) or keys.setdefault(
                    column, column_key(header.get(column, column))
                )
                if key == text_key or key in _ATTRIBUTES:
                    values.setdefault(key, cell)
                elif cell:
                    fields[header.get(column, column)] = tidy(cell)
            yield _document(values, text_key, fields, f"{file.id}#{number}")
    if refusals and not number:
        raise refusals[0]


def _document(values: dict[str, str], text_key: str, fields: dict[str, str], id: str) -> Document:
    return Document(
        id=values.get("id") or id,
        text=without_stray_markup(
            "\n\n".join(_json_list(text))
            if (text := values.get(text_key, "")).startswith('["') and _json_list(text)
            else text
        ),
        title=without_stray_markup(values.get("title", "")),
        url=tidy(values.get("url", "")),
        suggestions=_suggestions(values.get("suggestions", "")),
        fields=fields,
    )


def _header(table: Table, sample: list[dict[str, str]]) -> dict[str, str]:
    """What to call each column. Takes the header off `sample` if the table left it there."""
    if not table.named:
        first = list(sample[0].values())
        sentence = len(first) == 1 and len(first[0].split()) > 3
        if sentence or any(
            re.fullmatch(r"[\d.:/ -]+", cell) or cell.endswith(".") for cell in first
        ):
            return {name: str(number) for number, name in enumerate(table.header, 1)}
        del sample[0]
    return {name: name for name in table.header}


def _text_key(header: dict[str, str], sample: list[dict[str, str]], wanted: str | None) -> str:
    columns = {column_key(name): column for column, name in header.items()}
    listed = ", ".join(repr(name) for name in islice(header.values(), 30))
    if (key := column_key(wanted or "text")) in columns:
        return key
    if wanted:
        raise McbiError(f"it has no column {wanted!r}. Give --text-column one of {listed}.")
    sizes = {
        key: sum(_words(row.get(column, "")) for row in sample) for key, column in columns.items()
    }
    plain = [key for key in sizes if key not in _ATTRIBUTES]
    if (
        not any(sizes[key] > 2 * len(sample) or key in _TEXT_NAMES for key in plain)
        and "title" in sizes
    ):
        plain.append("title")
    most = max((sizes[key] for key in plain), default=0)
    rivals = [key for key in plain if sizes[key] * 3 > most > 0]
    if len(rivals) > 1:
        rivals = [key for key in rivals if key in _TEXT_NAMES]
    if len(rivals) != 1:
        raise McbiError(f"which column holds the text? Give --text-column one of {listed}.")
    return rivals[0]


def _words(cell: str) -> int:
    """Roughly how many words a cell has, also in scripts that are written without spaces."""
    return len(re.findall(r"[\u3040-\u9fff]{1,2}|(?<!\S)[^\W\d_]{2,}(?![\w:/@])", cell[:2000]))


def _json_list(cell: str) -> list[str]:
    try:
        items = json.loads(cell)
    except ValueError:
        return []
    return [str(item) for item in items if item is not None] if isinstance(items, list) else []


def _suggestions(cell: str) -> tuple[str, ...]:
    if cell in ("", "[]"):
        return ()
    delimiter = next((mark for mark in "\n|;" if mark in cell), ",")
    items = _json_list(cell) or [item.strip(" []'\"") for item in cell.split(delimiter)]
    return tuple(filter(None, map(tidy, items)))
