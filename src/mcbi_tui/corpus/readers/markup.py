"""HTML and Markdown to plain text, with a blank line between paragraphs."""

import html as entities
import re
import warnings
from functools import cache
from typing import Any

from mcbi_tui.corpus.readers.decoding import detect, storable

_BLOCKS = (
    "address|article|aside|blockquote|body|br|caption|center|dd|details|div|dl|dt|figcaption|"
    "figure|footer|h1|h2|h3|h4|h5|h6|header|hr|html|li|main|ol|p|pre|section|summary|table|tbody|"
    "td|tfoot|th|thead|tr|ul"
)
_INLINE = (
    "a|abbr|b|big|cite|code|del|em|font|i|iframe|img|includeonly|ins|link|mark|meta|noinclude|"
    "nowiki|o:p|q|ref|s|small|span|strike|strong|sub|sup|time|tt|u|wbr"
)
_UNREAD = ("head", "script", "style", "noscript", "template", "svg", "nav", "rt", "rp")

# Only HTML's own tags, so that "x<y" and "List<String>" stay as they were written.
_TAG = re.compile(rf"</?(?:({_BLOCKS})|{_INLINE})(?:\s[^<>=]*=[^<>]*|\s*/?)>", re.IGNORECASE)
_HIDDEN = re.compile(
    r"<!--[^<]*?-->|<!doctype[^<>]*>|<(script|style)\b(?:[^<]|<(?!/?\1))*+</\1>", re.IGNORECASE
)
_ENTITY = re.compile(r"&(?:amp;)?(#?\w+;)")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?:https?:|/)[^\s\[\]]*\)")
_BOLD = re.compile(r"\*\*(\w[^*\n]*)\*\*")


def without_stray_markup(text: str) -> str:
    """A cell's text without the tags, entities and Markdown links that exports leave in it."""
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if "<" in text:
        text = _TAG.sub(lambda tag: "\n\n" if tag[1] else "", _HIDDEN.sub("", text))
    if "](" in text or "**" in text:
        text = _BOLD.sub(r"\1", _LINK.sub(r"\1", text))
    return text


def _character(entity: re.Match[str]) -> str:
    character = entities.unescape("&" + entity[1])
    return character if len(character) <= 2 else entity[0]


def parse_html(html: str | bytes) -> Any:
    import lxml.html

    if isinstance(html, bytes):
        html = _decoded(html)
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    tree = lxml.etree.fromstring(html.encode(errors="ignore"), parser)
    return lxml.html.Element("html") if tree is None else tree


def _decoded(html: bytes) -> str:
    from charset_normalizer.utils import any_specified_encoding

    declared = any_specified_encoding(html)
    # As browsers do, take Latin-1 to mean Windows-1252.
    return html.decode(detect(html, "cp1252" if declared == "latin_1" else declared), "replace")


def flatten(tree: Any) -> str:
    """All the text that a reader of the page would see."""
    from lxml import etree

    etree.strip_elements(tree, *_UNREAD, with_tail=False)
    for element in tree.iter(*_BLOCKS.split("|")):
        element.text = "\n\n" + (element.text or "")
        element.tail = "\n\n" + (element.tail or "")
    return re.sub(r"\n\s*\n", "\n\n", "".join(tree.itertext())).strip()


def html_text(html: str | bytes) -> tuple[str, str]:
    """A page's title and main text, without menus, footers or readers' comments."""
    with warnings.catch_warnings(action="ignore"):  # about a proxy module that it can do without
        import trafilatura

    tree = parse_html(html)
    title = tree.findtext(".//title") or tree.xpath("string(//h1)")
    for shell in tree.xpath("//noscript | //nav | //footer"):
        shell.drop_tree()
    text = trafilatura.extract(tree, include_comments=False, fast=True) or ""
    return " ".join(storable(title).split()), storable(re.sub(r"\n+", "\n\n", text))


def markdown_text(markdown: str) -> tuple[str, str]:
    """The first heading and the prose, without front matter, code blocks or link targets."""
    from lxml import etree

    tree = parse_html(_markdown().render(markdown))
    etree.strip_elements(tree, "pre", with_tail=False)
    return str(tree.xpath("string(//h1)")), flatten(tree)


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    return MarkdownIt().enable(["table", "strikethrough"]).use(front_matter_plugin)
