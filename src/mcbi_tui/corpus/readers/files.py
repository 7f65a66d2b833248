"""Files on disk, in archives and on standard input, opened without extracting anything."""

import bz2
import gzip
import io
import lzma
import os
import shutil
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any

from mcbi_tui.corpus.readers import limits
from mcbi_tui.errors import McbiError

STDIN = "-"
ARCHIVES = {".tar", ".zip"}
_COMPRESSIONS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_LONG_SUFFIXES = {".tgz": ".tar.gz", ".tbz2": ".tar.bz2", ".txz": ".tar.xz"}
_SIGNATURES = {
    b"\x1f\x8b": ".gz",
    b"BZh9": ".bz2",
    b"\xfd7zXZ": ".xz",
    b"PK\x03\x04": ".zip",
    b"%PDF-": ".pdf",
    b"<mediawiki": ".xml",
}
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class File:
    """An open file. `suffix` is its format, once any compression is taken off."""

    id: str
    stream: io.BufferedReader
    meter: limits.Meter
    encoding: str | None
    suffix: str = ""
    depth: int = 0

    def whole(self, limit: int = limits.MAX_WHOLE) -> IO[bytes]:
        """The contents for a library that seeks in them."""
        if not self.depth:
            limits.check_size(os.fstat(self.stream.fileno()).st_size, limit, "the file")
            return self.stream
        held = io.BytesIO()
        while block := self.stream.read(limits.MB):
            held.write(block)
            limits.check_size(held.tell(), limit, "the file")
        held.seek(0)
        return held

    def package(self, limit: int) -> IO[bytes]:
        """A zip-based document, after a check that its XML parts total under `limit`."""
        stream = self.whole()
        parts = _parts(zipfile.ZipFile(stream))
        markup = sum(p.file_size for p in parts if p.filename.lower().endswith(("ml", ".rels")))
        limits.check_size(markup, limit, "its unpacked text")
        return stream


Opener = Callable[[], AbstractContextManager[File]]


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turns whatever goes wrong with a file into one line that starts with its name."""
    try:
        yield
    except McbiError as error:
        raise McbiError(f"{name}: {error}") from error
    except MemoryError as error:
        raise McbiError(f"{name}: it does not fit in memory. Split it up.") from error
    except Exception as error:  # Each format library has its own family of errors.
        raise McbiError(f"{name}: {_damage(error)}") from error


def _damage(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}. Check the path and its permissions."
    detail = " ".join(str(error).split())[:120].rstrip(".") or type(error).__name__
    return f"it is damaged, locked or not what its name says ({detail}). Save it again."


def require(path: str) -> None:
    if path != STDIN and not os.path.exists(path):
        raise McbiError(f"{path}: no such file or folder. Check the path.")


def is_clutter(path: str) -> bool:
    """Whether a path inside a folder or archive is something nobody means as text."""
    return any(
        part in _CLUTTER
        or (part.startswith((".", "~$")) and part not in (".", ".."))
        or part.endswith((".mcbi", ".mcbi-wal", ".mcbi-shm", ".mcbi-journal"))
        for part in path.lower().split("/")
    )


def folder_files(folder: str, above: frozenset[str] = frozenset()) -> Iterator[str]:
    """Paths inside `folder`, sorted. Links are followed unless they lead in a circle."""
    above |= {os.path.realpath(folder)}
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if is_clutter(entry.name):
            continue
        if os.path.isdir(entry) and os.access(entry, os.R_OK | os.X_OK):
            if os.path.realpath(entry) not in above:
                yield from (f"{entry.name}/{name}" for name in folder_files(entry.path, above))
        elif os.path.isfile(entry) or os.path.isdir(entry) or not os.path.exists(entry):
            yield entry.name  # Opening it reports what is wrong; a pipe would only hang.


@contextmanager
def open_path(path: str, id: str, encoding: str | None) -> Iterator[File]:
    with _seekable(path) as stream:
        yield _decompressed(File(id, stream, limits.Meter(stream), encoding), id)


@contextmanager
def _seekable(path: str) -> Iterator[Any]:
    if path != STDIN and not Path(path).is_fifo():
        with open(path, "rb") as stream:
            yield stream
        return
    with tempfile.TemporaryFile() as copy:
        if path == STDIN:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        else:
            with open(path, "rb") as pipe:
                shutil.copyfileobj(pipe, copy)
        copy.seek(0)
        yield copy


def members(archive: File, prefix: str) -> Iterator[tuple[str, Opener]]:
    """Each file's path in the archive, and how to open it before moving to the next."""
    for name, open_stream in _zip(archive) if archive.suffix == ".zip" else _tar(archive):
        name = name.replace("\\", "/").removeprefix("./")
        if not is_clutter(name):
            yield name, partial(_open_member, archive, prefix + name, open_stream)


def _zip(archive: File) -> Iterator[tuple[str, Callable[[], Any]]]:
    with zipfile.ZipFile(archive.whole() if archive.depth else archive.stream) as zipped:
        for part in _parts(zipped):
            if not part.is_dir():
                yield part.filename, partial(zipped.open, part)


def _parts(zipped: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    parts = sorted(zipped.infolist(), key=lambda part: part.filename)
    limits.check_ratio(sum(p.file_size for p in parts), sum(p.compress_size for p in parts))
    return parts


def _tar(archive: File) -> Iterator[tuple[str, Callable[[], Any]]]:
    with tarfile.open(fileobj=archive.stream, mode="r|") as tar:
        for part in tar:
            if part.isfile():
                yield part.name, partial(tar.extractfile, part)


@contextmanager
def _open_member(archive: File, id: str, open_stream: Callable[[], Any]) -> Iterator[File]:
    with open_stream() as stream:
        yield _decompressed(replace(_inside(archive, stream), id=id), id)


def _inside(file: File, stream: Any) -> File:
    if file.depth >= limits.MAX_NESTING:
        raise limits.UnpackLimitError(
            f"its archives are nested over the limit of {limits.MAX_NESTING} deep. Unpack it first."
        )
    metered: Any = io.BufferedReader(limits.Metered(stream, file.meter))
    return replace(file, stream=metered, depth=file.depth + 1)


def _decompressed(file: File, name: str) -> File:
    stem, suffix = os.path.splitext(name.lower())
    if suffix in _LONG_SUFFIXES:
        return _decompressed(file, stem + _LONG_SUFFIXES[suffix])
    head = file.stream.peek(512)
    signed = next((kind for start, kind in _SIGNATURES.items() if head.startswith(start)), "")
    if head[257:263] in (b"ustar\0", b"ustar "):
        signed = ".tar"
    if suffix in _COMPRESSIONS:
        return _decompressed(_inside(file, _COMPRESSIONS[suffix](file.stream)), stem)
    if signed in _COMPRESSIONS:
        return _decompressed(file, name + signed)
    # Office files are zips too, so a zip's signature counts only where the name says nothing.
    return replace(file, suffix=suffix if signed == ".zip" and suffix else signed or suffix)
