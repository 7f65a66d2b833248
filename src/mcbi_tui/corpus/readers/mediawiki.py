"""The articles of a MediaWiki XML dump, as prose."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from mcbi_tui.corpus.document import Document
from mcbi_tui.corpus.readers.files import File
from mcbi_tui.corpus.readers.markup import without_stray_markup
from mcbi_tui.errors import McbiError

# What holds no prose is cut before parsing, which makes the parser several times faster.
_NOT_PROSE = re.compile(
    r"<!--.*?(?:-->|\Z)|<ref\b[^<>]*/>|__[A-Z]+__|'{2,}"
    r"|<(ref|gallery|math|timeline|source|syntaxhighlight|imagemap|score)\b.*?(?:</\1\s*>|\Z)",
    re.DOTALL,
)
_TEMPLATE = re.compile(r"\{\{((?:[^{}]++|\{(?!\{)|\}(?!\}))*+)\}\}")
_TABLE = re.compile(r"\{\|(?:[^{|]++|\{(?!\|)|\|(?!\}))*+\|\}")
# Files, categories and other languages, whatever the wiki calls them.
_NAMESPACED = re.compile(
    r"\[\[(?:File:|Image:|Category:|[\w-]+:(?! ))(?:[^\[\]]++|\[\[[^\[\]]*\]\]|\[[^\[\]]*\])*+\]\]"
)
_HEADING_OR_CITATION = re.compile(r"(?m)^(?:=.*=[ \t]*|\*.*(?:\[https?:|\bISBN\b).*)$")
_LIST_ITEM = re.compile(r"(?m)^[*#:;]+ *(.*)")
_EMPTIED = re.compile(r" \([\s,;]*\)|(?<=\()[\s,;]+|(?<=\n\n)\s+")


def articles(file: File) -> Iterator[Document]:
    """The last revision of each page, leaving out redirects, talk pages and the like."""
    from lxml import etree

    if b"<mediawiki" not in file.stream.peek(512):
        raise McbiError("this XML is not a MediaWiki dump. Convert it to CSV, JSONL or text.")
    base = wikitext = ""
    tags = ("{*}base", "{*}revision", "{*}page")
    for _, element in etree.iterparse(file.stream, tag=tags, resolve_entities=False):
        if element.tag.endswith("base"):
            base = (element.text or "").rpartition("/")[0]
        elif element.tag.endswith("revision"):
            wikitext = element.findtext("{*}text") or ""
        elif element.findtext("{*}ns", "0") == "0" and element.find("{*}redirect") is None:
            title = element.findtext("{*}title", "")
            url = base and f"{base}/{quote(title.replace(' ', '_'))}"
            yield Document(title, _prose(wikitext), title, url)
        element.clear()
        if element.tag.endswith("page") and element.getprevious() is not None:
            del element.getparent()[0]


def _prose(wikitext: str) -> str:
    import mwparserfromhell

    text = _NOT_PROSE.sub("", wikitext)
    for _ in range(8):  # Innermost first.
        text = _TEMPLATE.sub(_shown, text)
    for _ in range(3):
        text = _TABLE.sub("", text)
    text = _HEADING_OR_CITATION.sub("", _NAMESPACED.sub("", text))
    text = mwparserfromhell.parse(_LIST_ITEM.sub(r"\n\1\n", text)).strip_code()
    return _EMPTIED.sub("", without_stray_markup(text))


def _shown(template: re.Match[str]) -> str:
    """The words of the few templates that stand in the middle of sentences."""
    name, _, arguments = template[1].partition("|")
    match name.strip().lower():
        case "convert" | "cvt":
            amount = re.match(r"[^|]*(?:\|[^|]*\|[\d.,]+(?=\|[^\d]))?\|?[^|]*", arguments)
            return amount[0].replace("|", " ") if amount else ""
        case "nowrap" | "small":
            return arguments
        case "lang" | "transl":
            return arguments.partition("|")[2]
    return ""
