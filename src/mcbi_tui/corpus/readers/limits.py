"""How much a file may hold. docs/sources.md states the same figures."""

import io
from typing import IO, Any

from mcbi_tui.errors import McbiError

MB = 1_000_000
MAX_NESTING = 5  # layers of archive or compression
MAX_RATIO = 200  # unpacked bytes per packed byte, once past FREE_UNPACKED
FREE_UNPACKED = 64 * MB
MAX_DOCUMENT = 20 * MB  # characters in one document or row
MAX_MARKUP = 100 * MB  # a page or an XML part that is parsed as a whole
MAX_WHOLE = 500 * MB  # any other file that is held in memory


class UnpackLimitError(McbiError):
    """Refuses the whole file on disk, however deep inside it the limit was passed."""


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise McbiError(f"{what} is over the limit of {limit // MB} MB. Split it up.")


def check_ratio(unpacked: int, packed: int) -> None:
    if unpacked > max(FREE_UNPACKED, MAX_RATIO * packed):
        raise UnpackLimitError(
            f"it unpacks to over {MAX_RATIO} times its size, which is the limit. "
            "If you trust it, unpack it first."
        )


class Meter:
    """Compares all that is unpacked from one file on disk with what has been read of it."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._unpacked = self._furthest = 0

    def position(self) -> int:
        self._furthest = max(self._furthest, self._stream.tell())
        return self._furthest

    def add(self, size: int) -> None:
        self._unpacked += size
        check_ratio(self._unpacked, self.position())


class Metered(io.RawIOBase):
    """An unpacking stream that stops at the limit."""

    def __init__(self, stream: Any, meter: Meter) -> None:
        self._stream = stream
        self._meter = meter

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(min(len(buffer), MB))
        self._meter.add(len(data))
        buffer[: len(data)] = data
        return len(data)
