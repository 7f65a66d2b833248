"""Bytes to text."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

from mcbi_tui.corpus.readers import limits
from mcbi_tui.corpus.readers.files import File
from mcbi_tui.errors import McbiError

# Likeliest first. Each further candidate makes short files come out wrong.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp932"]
# More than may be unpacked freely, so that a bomb is refused before it yields any text.
_SAMPLE = limits.FREE_UNPACKED + limits.MB
_BLOCK = 4 * limits.MB
_NAME_IT = "Name its encoding with --encoding, or save it as UTF-8."
_NOT_TEXT = f"it is not text in a known format or encoding. {_NAME_IT}"


def check_encoding(encoding: str | None) -> None:
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise McbiError(f"Unknown encoding {encoding!r}. Try utf-8, cp1252 or shift_jis.") from None


def detect(data: bytes, declared: str | None = None) -> str:
    from charset_normalizer import from_bytes

    order = ["utf_8", declared, *_ENCODINGS] if declared else _ENCODINGS
    data += b" " * (-len(data) % 4)  # A remainder would be sampled alone and judged a mess.
    matches = from_bytes(
        data, steps=4, chunk_size=128, threshold=99, cp_isolation=order, preemptive_behaviour=False
    )
    # best() gives every near tie to the multi-byte encoding, and so reads "it’s" as Japanese.
    ranks = [
        (m.encoding != "utf_8", m.chaos // 0.1, m.multi_byte_usage < 0.2, order.index(m.encoding))
        for m in matches
        if m.encoding.startswith("utf") or m.chaos < 0.8
    ]
    if not ranks:
        raise McbiError(_NOT_TEXT)
    return order[min(ranks)[-1]]


def blocks(file: File) -> Iterator[str]:
    """The text with "\\n" line ends, in blocks that end with a line. Most files are one block."""
    sample = file.stream.read(_SAMPLE)
    encoding = file.encoding or detect(_whole_characters(sample))
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), True)
    held = io.BytesIO(sample)
    line, rest, data = 1, "", held.read(_BLOCK)
    while data:
        following = held.read(_BLOCK) or file.stream.read(_BLOCK)
        try:
            text = (rest + decoder.decode(data, not following)).removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            line += rest.count("\n") + error.object[: error.start].count(b"\n")
            raise McbiError(f"line {line} is not {encoding}. {_NAME_IT}") from None
        if text.count("\0", 0, 4096) > max(2, min(len(text), 4096) // 20):
            raise McbiError(_NOT_TEXT)
        if following:
            ends = (text.rfind(mark, len(text) // 2) + 1 for mark in ("\n\n", "\n", " "))
            end = next(filter(None, ends), len(text))
            text, rest = text[:end], text[end:]
            line += text.count("\n")
        data = following
        yield text


def _whole_characters(data: bytes) -> bytes:
    """A sample that does not stop inside a character, whichever the encoding."""
    if len(data) < _SAMPLE:
        return data
    return data[: next((end for end in range(len(data), 0, -4) if data[end - 1] < 0x30), None)]


def lines(texts: Iterable[str]) -> Iterator[str]:
    """The lines of successive blocks, each with its line end."""
    rest = ""
    for text in texts:
        for match in re.finditer(r".+\n?|\n", text):
            line, rest = rest + match[0], ""
            limits.check_size(len(line), limits.MAX_DOCUMENT, "a line")
            if line[-1] == "\n":
                yield line
            else:
                rest = line
    if rest:
        yield rest


def joined(texts: Iterable[str], limit: int = limits.MAX_MARKUP) -> str:
    held, size = [], 0
    for text in texts:
        size += len(text)
        limits.check_size(size, limit, "its text")
        held.append(text)
    return "".join(held)


def storable(text: str) -> str:
    """Composed, with "\\n" line ends, and fit to be stored as UTF-8."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\0", "")
    if "\x1b" in text:  # A log's colour codes would glue "31m" to its words.
        text = re.sub(r"\x1b\[[\d;]*m", "", text)
    if not text.isascii():
        text = text.encode(errors="ignore").decode().replace("\ufeff", "")
        text = unicodedata.normalize("NFC", text)
    return text.strip()
