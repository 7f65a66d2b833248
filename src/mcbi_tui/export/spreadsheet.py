"""CSV that a spreadsheet opens as it was written."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain

from mcbi_tui.plain import printable

# Excel spills what passes 32,767 characters into the next row.
LONGEST_CELL = 32_000


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table in which no text runs as a formula. Numbers stay numbers."""
    buffer = io.StringIO()
    buffer.write("\ufeff")  # Without this mark, Excel reads UTF-8 in a local code page.
    csv.writer(buffer).writerows(map(_guarded, row) for row in chain([header], rows))
    return buffer.getvalue()


def _guarded(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
