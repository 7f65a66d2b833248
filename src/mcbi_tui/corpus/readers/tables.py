"""CSV, spreadsheets and JSON as rows of named cells."""

import csv
import re
import warnings
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, islice
from typing import Any

from mcbi_tui.corpus.readers import json_rows, limits
from mcbi_tui.corpus.readers.decoding import blocks, lines, storable
from mcbi_tui.corpus.readers.files import File
from mcbi_tui.errors import McbiError

JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
SHEET_SUFFIXES = {".xlsx", ".xlsm"}
TABLE_SUFFIXES = {".csv", ".tsv", ".tab", *JSON_SUFFIXES, *SHEET_SUFFIXES}

_SAMPLE = 100  # rows that decide the delimiter and the header
_NO_DELIMITER = "\x1f"

Row = tuple[int, list[str]]  # with the line it starts on


@dataclass(frozen=True)
class Table:
    """`named` tells a header that is certainly one from a first row that may be data."""

    rows: Iterator[dict[str, str]]
    header: list[str]
    named: bool
    sampled: int  # rows seen so far


def column_key(name: str) -> str:
    """Names match whatever their case, spacing and apostrophes."""
    return re.sub(r"[\s_-]+", " ", storable(name).casefold().replace("’", "'"))


def is_comment(line: str) -> bool:
    return line.startswith("# ") or line.rstrip() == "#"


def tables(file: File, names: Collection[str]) -> list[Table]:
    """A file's table, or its sheets. `names` are column keys that mark a row as the header."""
    if file.suffix in JSON_SUFFIXES:
        records = json_rows.records(file)
        first = list(islice(records, _SAMPLE))
        keys = list(dict.fromkeys(chain(*first)))
        return [Table(chain(first, records), keys, True, len(first))] if first else []
    sheet = file.suffix in SHEET_SUFFIXES
    grids = _sheets(file) if sheet else [_delimited(file, names)]
    found = [table for grid in grids if (table := _table(grid, names, sheet))]
    # Sheets of notes or totals stand beside the data.
    largest = max(found, key=lambda table: table.sampled * len(table.header), default=None)
    return [table for table in found if table.named] or [
        table for table in found if largest and table.header == largest.header
    ]


def _table(grid: Iterator[Row], names: Collection[str], sheet: bool) -> Table | None:
    rows = ((line, cells) for line, cells in grid if any(cells))
    head = list(islice(_after_comments(rows), _SAMPLE))
    if not head:
        return None
    start, named = _find_header([cells for _, cells in head], names)
    sample = [head[start][1], *(row for _, row in head[start + 1 :] if not is_comment(row[0]))]
    header = _distinct(sample[0], len(sample[0]) if named and not sheet else max(map(len, sample)))
    used = [name for i, name in enumerate(header) if any(any(row[i : i + 1]) for row in sample)]
    body = _by_name(chain(head[start + named :], rows), header, sheet)
    return Table(body, used, named, len(sample))


def _after_comments(rows: Iterator[Row]) -> Iterator[Row]:
    for row in rows:
        if not is_comment(row[1][0]) or (row[1][0] == "#" and any(row[1][1:])):
            return chain([row], rows)
    return rows


def _find_header(rows: list[list[str]], names: Collection[str]) -> tuple[int, bool]:
    """Where the table starts under any title, and whether that row holds one of `names`."""
    filled = [[i for i, cell in enumerate(row) if cell] for row in rows]
    usual = sorted(map(len, filled))[len(rows) // 2]
    wide = [i for i, cells in enumerate(filled) if len(cells) >= min(usual, max(2, usual - 1))]
    wide = [i for i in wide if not rows[i][0].endswith(":")] or wide

    def merit(i: int) -> int:
        matches = sum(column_key(cell) in names for cell in rows[i])
        # One name alone may be data, such as the label "review", unless a title stands above it.
        under_title = all(
            filled[above][-1] < filled[i][-1] or (usual == 1 and " " in "".join(rows[above]))
            for above in wide[: wide.index(i)]
        )
        return matches * len(filled[i]) if matches > 1 or under_title else 0

    best = max(wide[:10], key=merit)
    return best, merit(best) > 0


def _distinct(header: list[str], widest: int) -> list[str]:
    names: dict[str, None] = {}
    for number, name in enumerate(header + [""] * (widest - len(header)), 1):
        name = storable(name)
        names[f"{name} {number}".strip() if not name or name in names else name] = None
    return list(names)


def _by_name(rows: Iterable[Row], header: list[str], sheet: bool) -> Iterator[dict[str, str]]:
    for line, cells in rows:
        if any(cells[len(header) :]) and not sheet and not is_comment(cells[0]):
            raise McbiError(
                f"line {line} has {len(cells)} cells but the table has {len(header)} columns. "
                "Put quotation marks around a cell that holds the delimiter."
            )
        yield dict(zip(header, cells, strict=False))


def _delimited(file: File, names: Collection[str]) -> Iterator[Row]:
    csv.field_size_limit(limits.MAX_DOCUMENT)
    texts = blocks(file)
    first = next(texts, "")
    delimiter = _find_delimiter(first, names)
    quoted = delimiter in ",;" or _quotes_pair_up(first, delimiter)
    reader = _reader(lines(chain([first], texts)), delimiter, quoted, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        raise McbiError(
            f"line {line} has a stray or unclosed quotation mark, or a cell over the limit of "
            f'{limits.MAX_DOCUMENT // limits.MB} MB. Write a quotation mark inside a cell as "".'
        ) from None


def _reader(text: Iterable[str], delimiter: str, quoted: bool = True, strict: bool = False) -> Any:
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    return csv.reader(
        text, delimiter=delimiter, quoting=quoting, strict=strict, skipinitialspace=True
    )


def _quotes_pair_up(text: str, delimiter: str) -> bool:
    """Spreadsheets quote tab-separated cells; most programs write them as they are."""
    try:
        deque(_reader(lines([text]), delimiter, strict=True), maxlen=0)
    except csv.Error as error:
        return "end of data" in str(error) and len(text) > limits.MB  # A block may end in a cell.
    return True


def _find_delimiter(text: str, names: Collection[str]) -> str:
    """The one that reveals the most column names, then the most rows of one width."""
    head = [line for line in islice(lines([text[: limits.MB]]), 500) if not is_comment(line)]

    def merit(delimiter: str) -> tuple[int, float]:
        rows = [row for row in islice(_reader(head, delimiter), _SAMPLE) if any(row)] or [[]]
        width, count = Counter(map(len, reversed(rows))).most_common(1)[0]
        if delimiter == _NO_DELIMITER:
            return any(column_key(row[0]) in names for row in rows[:10] if row), 0.7
        found = (sum(column_key(cell) in names for cell in row) for row in rows[:10] if row[1:])
        return max(found, default=0), count / len(rows) * (width > 1 and delimiter != "|")

    return max(("\t", ";", ",", _NO_DELIMITER, "|"), key=merit)


def _sheets(file: File) -> Iterator[Iterator[Row]]:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
        book = openpyxl.load_workbook(
            file.package(limits.MAX_WHOLE), read_only=True, data_only=True, keep_links=False
        )
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Programs often state them wrongly.
            yield enumerate(([_cell(value) for value in row] for row in sheet.values), 1)


def _cell(value: Any) -> str:
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value).replace("_x000D_", "\r").strip()
