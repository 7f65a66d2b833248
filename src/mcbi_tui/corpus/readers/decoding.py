"""Bytes to text."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

from mcbi_tui.corpus.readers import limits
from mcbi_tui.corpus.readers.files import File
from mcbi_tui.errors import McbiError

# Every further candidate makes short files come out wrong; --encoding reaches the rest.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252", "cp932"]
# More than may be unpacked freely, so that a bomb is refused before it yields any text.
_FIRST_BLOCK = limits.FREE_UNPACKED + limits.MB
_NAME_IT = "Name its encoding with --encoding, or save it as UTF-8."


def check_encoding(encoding: str | None) -> None:
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise McbiError(f"Unknown encoding {encoding!r}. Try utf-8, cp1252 or shift_jis.") from None


def detect(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise McbiError(f"it is not text in a known format or encoding. {_NAME_IT}")
    return match.encoding


def blocks(file: File) -> Iterator[str]:
    """The text with "\\n" line ends, in blocks that end with a line. Most files are one block."""
    data = file.stream.read(_FIRST_BLOCK)
    encoding = file.encoding or detect(_whole_characters(data))
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), True)
    line, rest = 1, ""
    while data:
        following = file.stream.read(4 * limits.MB)
        try:
            text = (rest + decoder.decode(data, not following)).removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            line += error.object[: error.start].count(b"\n")
            raise McbiError(f"line {line} is not {encoding}. {_NAME_IT}") from None
        if "\0\0\0" in text[:4096]:
            raise McbiError(f"it is not text in a known format or encoding. {_NAME_IT}")
        if following:
            end = text.rfind("\n") + 1 or text.rfind(" ") + 1 or len(text)
            text, rest = text[:end], text[end:]
            line += text.count("\n")
        data = following
        yield text


def _whole_characters(data: bytes) -> bytes:
    """A sample that does not stop inside a character, whichever the encoding."""
    if len(data) < _FIRST_BLOCK:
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


def tidy(text: str) -> str:
    """Composed, with "\\n" line ends, and fit to be stored as UTF-8."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\0", "")
    if not text.isascii():
        text = text.encode(errors="ignore").decode().replace("\ufeff", "")
        text = unicodedata.normalize("NFC", text)
    return text.strip()
