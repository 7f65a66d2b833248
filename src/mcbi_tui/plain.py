"""Text for a terminal, which both front ends use."""

import re

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` on one line and of the same length, with nothing that a terminal would obey."""
    return _CONTROLS.sub(lambda match: " " if match[0].isspace() else "�", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
