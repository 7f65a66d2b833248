"""CSV, spreadsheets and JSON as rows of named cells."""

import csv
import json
import re
import warnings
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, islice
from typing import Any

from mcbi_tui.corpus.readers import limits
from mcbi_tui.corpus.readers.decoding import blocks, joined, lines, tidy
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


def column_key(name: str) -> str:
    """Names match whatever their case, spacing and apostrophes."""
    return re.sub(r"[\s_-]+", " ", tidy(name).casefold().replace("’", "'"))


def is_comment(line: str) -> bool:
    return line.startswith("# ") or line.rstrip() == "#"


def tables(file: File, names: Collection[str]) -> Iterator[Table]:
    """A file's table, or each sheet's. `names` are column keys that mark a row as the header."""
    if file.suffix in JSON_SUFFIXES:
        records = _json_records(file)
        if first := list(islice(records, _SAMPLE)):
            yield Table(chain(first, records), list(dict.fromkeys(chain(*first))), named=True)
        return
    for grid in _sheets(file) if file.suffix in SHEET_SUFFIXES else [_delimited(file, names)]:
        rows = ((line, cells) for line, cells in grid if any(cells))
        if head := list(islice(_after_comments(rows), _SAMPLE)):
            start, named = _find_header(head, names)
            ragged = not named or file.suffix in SHEET_SUFFIXES
            sample = [cells for _, cells in head[start:]]
            header = _distinct(sample[0], max(map(len, sample)) if ragged else len(sample[0]))
            used = [name for i, name in enumerate(header) if any(any(c[i : i + 1]) for c in sample)]
            body = chain(head[start + named :], rows)
            yield Table(_by_name(body, header, file.suffix in SHEET_SUFFIXES), used, named)


def _after_comments(rows: Iterator[Row]) -> Iterator[Row]:
    for row in rows:
        if not is_comment(row[1][0]) or (row[1][0] == "#" and any(row[1][1:])):
            return chain([row], rows)
    return rows


def _find_header(rows: list[Row], names: Collection[str]) -> tuple[int, bool]:
    """Where the table starts under any title, and whether that row holds one of `names`."""
    filled = [sum(map(bool, cells)) for _, cells in rows]
    usual = sorted(filled)[len(filled) // 2]
    wide = [i for i, count in enumerate(filled) if count >= min(usual, max(2, usual - 1))]

    def merit(i: int) -> int:
        matches = sum(column_key(cell) in names for cell in rows[i][1])
        # One name alone may be data, such as the label "review", unless a title stands above it.
        under_title = (
            filled[i] > max(filled[:i], default=0)
            or rows[i][0] > rows[i - 1][0] + 1
            or (usual == 1 and all(" " in "".join(cells) for _, cells in rows[:i]))
        )
        return matches if matches > 1 or under_title else 0

    best = max(wide[:10], key=lambda i: (merit(i), filled[i] if merit(i) else 0))
    return best, merit(best) > 0


def _distinct(header: list[str], widest: int) -> list[str]:
    names: dict[str, None] = {}
    for number, name in enumerate(header + [""] * (widest - len(header)), 1):
        name = tidy(name)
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


def _json_records(file: File) -> Iterator[dict[str, str]]:
    for value in _json_values(file):
        for record in value if isinstance(value, list) else [value]:
            if isinstance(record, dict):
                yield dict(_flattened(record))
            elif isinstance(record, str):
                yield {"text": record}
            elif record is not None:
                raise McbiError("its rows must be JSON objects or strings. Give each row its keys.")


def _json_values(file: File) -> Iterator[Any]:
    decoder = json.JSONDecoder(strict=False)
    number = 1
    try:
        if file.suffix != ".json":
            for number, line in enumerate(lines(blocks(file)), 1):  # noqa: B007
                if line.strip():
                    yield decoder.decode(line.rstrip())
            return
        # A .json file may hold one value, or many as JSON Lines does.
        text, end, next_value = joined(blocks(file), limits.MAX_WHOLE), 0, re.compile(r"\S")
        while found := next_value.search(text, end):
            alone = not end
            value, end = decoder.raw_decode(text, found.start())
            yield _unwrapped(value) if alone and not next_value.search(text, end) else value
    except json.JSONDecodeError as error:
        line_number = number + error.lineno - 1
        raise McbiError(f"line {line_number} is not JSON ({error.msg}). Correct it.") from None


def _unwrapped(value: Any) -> Any:
    """The rows of an envelope such as {"count": 2, "results": [{...}, {...}]}."""
    if not isinstance(value, dict) or any(column_key(key) in ("text", "body") for key in value):
        return value
    lists = [v for v in value.values() if v and isinstance(v, list) and isinstance(v[0], dict)]
    return lists[0] if len(lists) == 1 else value


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif isinstance(value, str) or value is None:
            yield tidy(prefix + key), (value or "").strip()
        else:
            yield tidy(prefix + key), json.dumps(value, ensure_ascii=False)
