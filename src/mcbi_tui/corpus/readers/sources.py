"""Sources to documents: walks folders and archives, and gives each file to its reader."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from mcbi_tui.corpus import SPLITS
from mcbi_tui.corpus.document import Document
from mcbi_tui.corpus.readers import files, limits
from mcbi_tui.corpus.readers.decoding import blocks, check_encoding, joined, storable
from mcbi_tui.corpus.readers.mediawiki import articles
from mcbi_tui.corpus.readers.prose import PROSE
from mcbi_tui.corpus.readers.rows import guess_suffix, row_documents
from mcbi_tui.corpus.readers.splitting import split_text
from mcbi_tui.corpus.readers.tables import TABLE_SUFFIXES
from mcbi_tui.errors import McbiError
from mcbi_tui.progress import SILENT, Progress

_FEW_FILES = 5
_LONG_FILE = 10_000  # characters, from which one of a few files is split
_HUGE_FILE = 300_000  # characters, from which any file is split
_KNOWN = {".xml", *TABLE_SUFFIXES, *PROSE}
# Some of these would pass for plain text and fill the vocabulary with their syntax.
_NOT_READ = {
    *(".doc", ".xls", ".rtf", ".odt", ".ods", ".ppt", ".pptx", ".parquet", ".7z", ".zst"),
    *(".css", ".js", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".mp3", ".mp4", ".mcbi"),
}

_Found = Iterator[tuple[files.File, Document, str]]


class _Read(NamedTuple):
    """A document as its reader gave it. `split` is how auto would split it; "" for a row."""

    document: Document
    source: str
    split: str = ""


def read_documents(
    sources: Iterable[str | os.PathLike[str]],
    *,
    text_column: str | None = None,
    encoding: str | None = None,
    split: str = "auto",
    progress: Progress = SILENT,
) -> Iterator[Document]:
    """The documents of files, folders, archives and "-" (standard input), one at a time."""
    if split not in SPLITS:
        raise McbiError(f"Unknown way to split {split!r}. Choose from {', '.join(SPLITS)}.")
    reader = _Reader(sources, text_column, encoding, split, progress)
    return _identified(_split(reader.read(), split))


def read_text(path: str | os.PathLike[str], *, encoding: str | None = None) -> str:
    """The whole text of one file. Rows are parted by blank lines."""
    reads = _Reader([path], None, encoding, "file", SILENT).read()
    return "\n\n".join(read.document.text for read in reads)


class _Reader:
    def __init__(
        self,
        sources: Iterable[str | os.PathLike[str]],
        text_column: str | None,
        encoding: str | None,
        split: str,
        progress: Progress,
    ) -> None:
        self.sources = list(dict.fromkeys(os.fspath(source) for source in sources))
        for source in self.sources:
            files.require(source)
        check_encoding(encoding)
        self.text_column = text_column
        self.encoding = encoding
        self.split = split
        self.progress = progress
        self.found = self.skipped = 0

    def read(self) -> Iterator[_Read]:
        listing = [entry for source in self.sources for entry in _listing(source)]
        total, done = sum(size for *_, size in listing), 0
        for source, path, id, size in listing:
            self.progress.step("Reading", done, total or None)
            name = "standard input" if path == files.STDIN else path
            opener = partial(files.open_path, path, id, self.encoding)
            found = self._file(name, opener, True) if path == source else self._try(name, opener)
            for file, document, how in found:
                self.found += 1
                if self.found % 100 == 0:
                    position = min(file.meter.position(), size)
                    self.progress.step("Reading", done + position, total or None)
                yield _Read(document, source, how)
            done += size
        self.progress.step("Reading", total, total or None)
        if self.skipped:
            plural = "s" * (self.skipped > 1)
            self.progress.note(f"Skipped {self.skipped} unreadable file{plural}.")

    def _try(self, name: str, opener: files.Opener, packed: bool = False) -> _Found:
        """A file that the person did not name is skipped if it cannot be read."""
        before = self.found
        try:
            yield from self._file(name, opener, named=False)
        except McbiError as error:
            if packed and isinstance(error.__cause__, limits.UnpackLimitError):
                raise error.__cause__ from None
            self.skipped += 1
            what = "the rest of " * (self.found > before)
            self.progress.note(storable(f"Skipped {what}{error}"))

    def _file(self, name: str, opener: files.Opener, named: bool) -> _Found:
        with files.explained(name), opener() as file:
            if file.suffix in files.ARCHIVES:
                for member, open_member in files.members(file, "" if named else file.id + "/"):
                    yield from self._try(f"{name}/{member}", open_member, packed=True)
                return
            for document, how in self._contents(file):
                if text := storable(document.text):
                    if not how or self.split == "file":
                        limits.check_size(len(text), limits.MAX_DOCUMENT, "a document")
                    yield file, replace(document, text=text, title=storable(document.title)), how

    def _contents(self, file: files.File) -> Iterator[tuple[Document, str]]:
        if file.suffix in _NOT_READ:
            raise McbiError(f"{file.suffix} files are not read. Use text, CSV, docx, xlsx or PDF.")
        if file.suffix not in _KNOWN:
            file = replace(file, suffix=guess_suffix(file, self.text_column))
        if file.suffix in TABLE_SUFFIXES:
            yield from ((row, "") for row in row_documents(file, self.text_column))
        elif file.suffix == ".xml":
            yield from ((article, "") for article in articles(file))
        elif file.suffix in PROSE:
            title, text = PROSE[file.suffix](file)
            yield Document(file.id, text, title), "passage"
        elif self.split == "file":
            yield Document(file.id, joined(blocks(file), limits.MAX_DOCUMENT)), "auto"
        else:
            yield from ((Document(file.id, text), "auto") for text in blocks(file))


def _listing(source: str) -> Iterator[tuple[str, str, str, int]]:
    """Each file's source, path, id and size."""
    if os.path.isdir(source):
        with files.explained(source):
            found = [(os.path.join(source, id), id) for id in files.folder_files(source)]
    else:
        found = [(source, "stdin" if source == files.STDIN else os.path.basename(source))]
    for path, id in found:
        size = 0
        with suppress(OSError):  # Opening the file reports it.
            size = os.path.getsize(path)
        yield source, path, id, size


def _split(reads: Iterator[_Read], split: str) -> Iterator[_Read]:
    numbers: Counter[tuple[str, str]] = Counter()  # A huge file arrives in several blocks.
    for read, longest_whole in _with_longest_whole(reads):
        whole = read.document
        file = (read.source, whole.id)
        short = split == "auto" and len(whole.text) <= longest_whole and not numbers[file]
        if not read.split or split == "file" or short:
            yield read
            continue
        how = read.split if split == "auto" else split
        parts = [part for part in map(str.strip, split_text(whole.text, how)) if part]
        if len(parts) == 1 and not numbers[file] and len(whole.text) <= _HUGE_FILE:
            yield read
            continue
        for part in parts:
            limits.check_size(len(part), limits.MAX_DOCUMENT, f"{whole.id}: a document")
            numbers[file] += 1
            yield _Read(Document(f"{whole.id}#{numbers[file]}", part, whole.title), read.source)


def _with_longest_whole(reads: Iterator[_Read]) -> Iterator[tuple[_Read, int]]:
    """How long a file may be and stay whole: look ahead from the first to see if there are many."""
    for first in reads:
        if not first.split:
            yield first, 0
            continue
        ahead = [first]
        for read in islice(reads, 100):
            ahead.append(read)
            if sum(bool(read.split) for read in ahead) > _FEW_FILES:
                longest = _HUGE_FILE
                break
        else:
            longest = _LONG_FILE if ahead[1:] else 0
        yield from ((read, longest) for read in chain(ahead, reads))


def _identified(reads: Iterable[_Read]) -> Iterator[Document]:
    """An id that is taken gains its source's name, and then a number."""
    taken: set[str] = set()
    repeats: Counter[str] = Counter()
    for read in reads:
        id = storable(read.document.id)
        if id in taken:
            id = base = storable(f"{os.path.basename(os.path.abspath(read.source))}/{id}")
            while id in taken:
                repeats[base] += 1
                id = f"{base}#{repeats[base] + 1}"
        taken.add(id)
        yield read.document if id == read.document.id else replace(read.document, id=id)
