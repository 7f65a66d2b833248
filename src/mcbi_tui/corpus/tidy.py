"""One spelling for white space and punctuation, however a file was saved."""

import re
import unicodedata
from string import ascii_letters, digits

_FULL_WIDTH = {chr(ord(plain) + 0xFEE0): plain for plain in ascii_letters + digits + "-"}
_SUBSTITUTES = {"’": "'", "ʼ": "'", "‘": "'", "\u2010": "-", "\u2011": "-", **_FULL_WIDTH}
_INVISIBLE = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069"
_INVISIBLE += "\ud800-\udfff\ufeff"
_UNWANTED = re.compile(f"[{_INVISIBLE}{''.join(_SUBSTITUTES)}]")
# A line of this length was probably broken by an editor and not by its author.
_WRAPPED = range(45, 101)


def plain_characters(text: str) -> str:
    """`text` with composed accents, straight apostrophes and no control characters."""
    return unicodedata.normalize("NFC", _UNWANTED.sub(lambda m: _SUBSTITUTES.get(m[0], ""), text))


def tidy(text: str) -> str:
    """`text` with single spaces, each paragraph on one line, and an empty line between them."""
    parts: list[str] = []
    previous = ""
    for raw in plain_characters(text).splitlines():
        line = raw.strip()
        if "  " in line or not line.isprintable():  # Splitting every line would be slow.
            line = " ".join(line.split())
        if line:
            runs_on = len(previous) in _WRAPPED or (previous and line[0].islower())
            parts += " " if runs_on else "\n\n", line
        previous = line
    return "".join(parts[1:])


def tidy_phrase(text: str) -> str:
    """A term, query or label, the same however its spaces and apostrophes were typed."""
    return " ".join(plain_characters(text).split())


def term_key(text: str) -> str:
    """What the spellings of one form share: "Top-up" and "top up", "U.S." and "us"."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", plain_characters(text))
    if text.endswith("."):
        text = text.replace(".", "")
    return " ".join(text.casefold().replace("-", " ").split())
