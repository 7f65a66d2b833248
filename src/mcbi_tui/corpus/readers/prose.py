"""Formats that hold one text. Each reader gives its title and that text."""

import posixpath
import re
import threading
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any
from urllib.parse import unquote

from mcbi_tui.corpus.readers import limits, markup
from mcbi_tui.corpus.readers.decoding import blocks, joined
from mcbi_tui.corpus.readers.files import File
from mcbi_tui.errors import McbiError

_PDFIUM = threading.Lock()  # PDFium is not thread-safe.


def _markdown(file: File) -> tuple[str, str]:
    return markup.markdown_text(joined(blocks(file)))


def _html(file: File) -> tuple[str, str]:
    page = joined(blocks(file)) if file.encoding else file.whole(limits.MAX_MARKUP).read()
    return markup.html_text(page)


def _pdf(file: File) -> tuple[str, str]:
    import pypdfium2

    with _PDFIUM, closing(pypdfium2.PdfDocument(file.whole())) as pdf:
        text = joined(page.get_textpage().get_text_range() + "\n\n" for page in pdf)
        title = pdf.get_metadata_value("Title")
    if not text.strip():
        raise McbiError("this PDF has no text; it is probably a scan. Run it through OCR first.")
    # PDFium marks the hyphen of a word that was broken across lines.
    return title, re.sub("[\x02\ufffe](?:\r\n)?", "", text).replace("\r\n", "\n")


def _docx(file: File) -> tuple[str, str]:
    import docx

    document = docx.Document(file.package(limits.MAX_MARKUP))
    # Unlike `paragraphs`, this reaches tables, text boxes and tracked insertions.
    paragraphs = document.element.body.xpath(".//w:p[not(ancestor::*[local-name()='Fallback'])]")
    runs = "./w:r | ./*[not(self::w:r or self::w:del or self::w:moveFrom)]//w:r"
    texts = ("".join(run.text for run in paragraph.xpath(runs)) for paragraph in paragraphs)
    return document.core_properties.title, "\n\n".join(filter(str.strip, texts))


def _epub(file: File) -> tuple[str, str]:
    from lxml import etree

    book = zipfile.ZipFile(file.package(limits.MAX_MARKUP))

    def part(name: str) -> Any:
        return etree.fromstring(book.read(name), etree.XMLParser(resolve_entities=False))

    root = part("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    package = part(root)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    locked = set()
    if "META-INF/encryption.xml" in book.namelist():
        locked = {unquote(uri) for uri in part("META-INF/encryption.xml").xpath("//@URI")}

    def chapters() -> Iterator[str]:
        for reference in package.iterfind(".//{*}itemref"):
            item = items[reference.get("idref")]
            href = unquote(item.get("href"))
            path = posixpath.normpath(posixpath.join(posixpath.dirname(root), href))
            if path in locked:
                raise McbiError("this book is locked with DRM. Use a copy without it.")
            if "nav" not in item.get("properties", "").split():
                # To an HTML parser, XHTML's <title/> and <script/> would never end.
                page = re.sub(rb"<(?:title|script|style)\b[^<>]*/>", b"", book.read(path))
                yield markup.flatten(markup.parse_html(page)) + "\n\n"

    return package.findtext(".//{*}title") or "", joined(chapters())


def _subtitles(file: File) -> tuple[str, str]:
    import pysubs2

    source = joined(blocks(file))
    if file.suffix == ".vtt":
        # pysubs2 would take comments and cue names for speech.
        cues = (re.search(r"(?ms)^[^\n]*-->.*", block) for block in re.split(r"\n\s*\n", source))
        source = re.sub(r"<[\d:.]+>", "", "\n\n".join(cue[0] for cue in cues if cue))
    text, previous = [], ""
    for cue in pysubs2.SSAFile.from_string(source, format_=file.suffix[1:]):
        for line in markup.without_stray_markup(cue.plaintext).split("\n"):
            line = line.strip().removeprefix("- ")
            if line and line != previous:  # Rolling captions show each line twice.
                text.append(line + ("\n\n" if line[-1] in ".!?。！？" else " "))
                previous = line
    return "", "".join(text)


PROSE: dict[str, Callable[[File], tuple[str, str]]] = {
    ".md": _markdown,
    ".markdown": _markdown,
    ".html": _html,
    ".htm": _html,
    ".xhtml": _html,
    ".pdf": _pdf,
    ".docx": _docx,
    ".epub": _epub,
    ".srt": _subtitles,
    ".vtt": _subtitles,
}
