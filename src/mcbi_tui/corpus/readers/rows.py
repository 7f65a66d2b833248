"""A table's rows as documents."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice

from mcbi_tui.corpus.document import Document
from mcbi_tui.corpus.readers.decoding import storable
from mcbi_tui.corpus.readers.files import File
from mcbi_tui.corpus.readers.markup import without_stray_markup
from mcbi_tui.corpus.readers.tables import Table, column_key, tables
from mcbi_tui.corpus.tidy import tidy_phrase
from mcbi_tui.errors import McbiError

_TEXT_NAMES = {
    *("text", "body", "content", "contents", "full text", "message", "comment", "comments"),
    *("review", "description", "abstract", "sentence", "document", "article", "feedback"),
    *("response", "tweet", "transcript", "texte", "texto", "testo", "本文", "テキスト"),
}
_ATTRIBUTES = {"id", "title", "url", "suggestions"}
_cached_key = lru_cache(1024)(column_key)


def guess_suffix(file: File, text_column: str | None) -> str:
    """The format of a file whose name does not say, such as standard input."""
    head = file.stream.peek(512)[:1024].decode(errors="ignore")
    head = head.replace("\0", "").lstrip("\ufeff \t\r\n")
    said_text = file.suffix == ".txt"  # as spreadsheets also name tab-separated files
    if not said_text and re.match(r'\{\s*"|\[\s*[{"]', head):
        return ".jsonl" if re.match(r"\{.*(\}\s*\n\s*\{|\Z)", head) and not file.suffix else ".json"
    if not said_text and re.match(r"(?i)<!doctype html|<html", head):
        return ".html"
    first = "".join(head.splitlines()[:1])
    cells = re.split("\t" if said_text and not text_column else "[,;\t]", first)
    keys = {column_key(cell.strip('" ')) for cell in cells}
    if text_column:
        return ".csv" if column_key(text_column) in keys else ".txt"
    terse = len(cells) > 1 and all(len(cell.split()) < 4 for cell in cells)
    return ".csv" if terse and keys & {"id", "text", "body"} else ".txt"


def row_documents(file: File, text_column: str | None) -> Iterator[Document]:
    names = _TEXT_NAMES | _ATTRIBUTES | {column_key(text_column or "text")}
    number = 0
    refusals: list[McbiError] = []
    for table in tables(file, names):
        sample = list(islice(table.rows, 200))
        header = _header(table, sample)
        try:
            text_key = _text_key(header, sample, text_column) if sample else ""
        except McbiError as refusal:  # A workbook's other sheets may be notes or totals.
            refusals.append(refusal)
            continue
        float_ids = _column_of_float_ids(header, sample)
        for row in chain(sample, table.rows):
            number += 1
            if float_ids and float_ids in row:
                row[float_ids] = row[float_ids].removesuffix(".0")
            named = {header.get(column, column): cell for column, cell in row.items() if cell}
            yield _document(named, text_key, f"{file.id}#{number}")
    if refusals and not number:
        raise refusals[0]


def _document(row: dict[str, str], text_key: str, id: str) -> Document:
    values, fields = {}, {}
    for column, cell in row.items():
        key = _cached_key(column)
        if (key == text_key or key in _ATTRIBUTES) and key not in values:
            values[key] = cell
        else:
            fields[column] = storable(cell)
    title = values.get("title", "")
    text = values.get(text_key, title)  # A search result may have a title and no snippet.
    return Document(
        id=values.get("id", id),
        text=without_stray_markup("\n\n".join(_json_strings(text)) or text),
        title=without_stray_markup(title),
        url=storable(values.get("url", "")),
        suggestions=_suggestions(values.get("suggestions", "")),
        fields=fields,
    )


def _header(table: Table, sample: list[dict[str, str]]) -> dict[str, str]:
    """What to call each column. Takes the header off `sample` if the table left it there."""
    if not table.named:
        first = {column: cell for column, cell in sample[0].items() if cell}
        if any(
            re.fullmatch(r"[\d.:/ -]+|.{20,}[.!。]", cell)
            or (len(first) == 1 and _words(cell) > 3)
            or sum(row.get(column) == cell for row in sample) > 1
            for column, cell in first.items()
        ):
            return {name: str(number) for number, name in enumerate(table.header, 1)}
        del sample[0]
    return {name: name for name in table.header}


def _column_of_float_ids(header: dict[str, str], sample: list[dict[str, str]]) -> str:
    """The id column, if it has 1.0 for 1, as pandas writes whole numbers beside an empty cell."""
    ids = next((column for column, name in header.items() if column_key(name) == "id"), "")
    return ids if all(re.fullmatch(r"(\d+\.0)?", row.get(ids, "")) for row in sample) else ""


def _text_key(header: dict[str, str], sample: list[dict[str, str]], wanted: str | None) -> str:
    columns = {column_key(name): column for column, name in header.items()}
    listed = ", ".join(repr(name) for name in islice(header.values(), 30))
    if (key := column_key(wanted or "text")) in columns:
        return key
    if wanted:
        raise McbiError(f"it has no column {wanted!r}. Give --text-column one of {listed}.")
    words = {
        key: sum(_words(row.get(column, "")) for row in sample) / len(sample)
        for key, column in columns.items()
    }
    plain = [key for key in words if key not in _ATTRIBUTES]
    if "title" in words and not any(words[key] > 2 or key in _TEXT_NAMES for key in plain):
        plain.append("title")
    most = max((words[key] for key in plain), default=0)
    rivals = [key for key in plain if words[key] * 3 > most > 0]
    if len(rivals) > 1:
        rivals = [key for key in rivals if key in _TEXT_NAMES]
    if len(rivals) != 1:
        raise McbiError(f"which column holds the text? Give --text-column one of {listed}.")
    return rivals[0]


def _words(cell: str) -> int:
    """Roughly how many words a cell has, also in scripts that are written without spaces."""
    return len(re.findall(r"[\u3040-\u9fff]{1,2}|(?<!\S)[^\W\d_]{2,}(?![\w:/@]|\.\w)", cell[:2000]))


def _json_strings(cell: str) -> list[str]:
    """The strings of a cell that is a JSON list; none for any other cell."""
    with suppress(ValueError):
        if cell.startswith("["):
            return [item for item in json.loads(cell) if isinstance(item, str)]
    return []


def _suggestions(cell: str) -> tuple[str, ...]:
    if cell in ("", "[]"):
        return ()
    delimiter = next((mark for mark in "\n|;" if mark in cell), ",")
    items = _json_strings(cell) or [item.strip(" []'\"") for item in cell.split(delimiter)]
    return tuple(filter(None, map(tidy_phrase, items)))
