"""JSON and JSON Lines as rows of named cells."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from mcbi_tui.corpus.readers import limits
from mcbi_tui.corpus.readers.decoding import blocks, joined, lines, storable
from mcbi_tui.corpus.readers.files import File
from mcbi_tui.errors import McbiError


def records(file: File) -> Iterator[dict[str, str]]:
    for value in _values(file):
        for record in value if isinstance(value, list) else [value]:
            if isinstance(record, dict):
                yield dict(_flattened(record))
            elif isinstance(record, str):
                yield {"text": record}
            elif record is not None:
                raise McbiError("its rows must be JSON objects or strings. Give each row its keys.")


def _values(file: File) -> Iterator[Any]:
    decoder = json.JSONDecoder(strict=False)
    number = 1
    try:
        texts = blocks(file)
        first = next(texts, "")
        texts = chain([first], texts)
        if file.suffix != ".json" and not re.match(r"\s*(?:\[|\{ *\n)", first):
            for number, line in enumerate(lines(texts), 1):  # noqa: B007
                if line.strip():
                    yield decoder.decode(line.rstrip())
            return
        # The file may hold one value, or many as JSON Lines does.
        text, end, next_value = joined(texts, limits.MAX_WHOLE), 0, re.compile(r"\S")
        while found := next_value.search(text, end):
            alone = not end
            value, end = decoder.raw_decode(text, found.start())
            yield _unwrapped(value) if alone and not next_value.search(text, end) else value
    except json.JSONDecodeError as error:
        line_number = number + error.lineno - 1
        raise McbiError(f"line {line_number} is not JSON ({error.msg}). Correct it.") from None


def _unwrapped(value: Any) -> Any:
    """The rows of an envelope such as {"count": 2, "results": [{...}, {...}]}."""
    if not isinstance(value, dict) or any(key.lower() in ("text", "body") for key in value):
        return value
    lists = [v for v in value.values() if v and isinstance(v, list) and isinstance(v[0], dict)]
    return lists[0] if len(lists) == 1 else value


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif isinstance(value, str) or value is None:
            yield storable(prefix + key), (value or "").strip()
        else:
            yield storable(prefix + key), json.dumps(value, ensure_ascii=False)
