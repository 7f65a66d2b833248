import io

import pytest

from mcbi_tui.corpus.document import Document
from mcbi_tui.corpus.readers import html_text, read_documents, read_text
from mcbi_tui.errors import McbiError

BODY = "The café by the river serves tea all day, and its garden is open in summer. " * 5
PAGE = (
    "<html><head>{}<title>A &amp; B</title><script>var x</script></head><body><nav>Home</nav>"
    "<noscript>Enable JavaScript</noscript><article><p>{}</p><p>It <b>clo</b>ses at six.</p>"
    "</article><footer>Imprint</footer></body></html>"
)


def test_markdown(save):
    source = (
        "---\nkey: v\n---\n# Tea\n\nA *hot* [drink](http://a.example).\n\n```\ncode\n```\n- one"
    )
    found = read_documents([save("a.md", source)])
    assert list(found) == [Document("a.md", "Tea\n\nA hot drink.\n\none", "Tea")]


def test_html_gives_the_title_and_the_main_text(save):
    page = PAGE.format("", BODY)
    expected = ("A & B", f"{BODY.strip()}\n\nIt closes at six.")
    assert html_text(page) == html_text(page.encode("cp1252")) == expected
    assert read_text(save("a.html", page)) == expected[1]
    assert html_text("") == html_text(b"") == ("", "")


def test_html_in_the_encoding_that_it_declares():
    text = "Это простой текст на русском языке."
    page = PAGE.format('<meta charset="windows-1251">', text)
    assert text in html_text(page.encode("cp1251"))[1]
    assert text in html_text(page.encode())[1]


def pdf(*lines):
    from matplotlib.figure import Figure

    figure, saved = Figure(), io.BytesIO()
    for number, line in enumerate(lines):
        figure.text(0.1, 0.9 - number / 30, line)
    figure.savefig(saved, format="pdf")
    return saved.getvalue()


def test_pdf_joins_hyphenated_words(save):
    path = save("a.pdf", pdf("The goats were wan-", "dering down", "to the river."))
    assert read_text(path) == "The goats were wandering down\nto the river."


def test_pdf_without_text_says_so(save):
    with pytest.raises(McbiError, match=r"no text.*OCR"):
        read_text(save("a.pdf", pdf()))


def test_docx_with_a_table_and_tracked_changes(save):
    import docx
    from docx.oxml import OxmlElement

    document, saved = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("Tea is ")
    for tag, word in ("w:del", "cold"), ("w:ins", "hot"):
        change = OxmlElement(tag)
        change.append(paragraph.add_run(word).element)
        paragraph._p.append(change)
    document.add_table(1, 1).cell(0, 0).text = "In a cell"
    document.save(saved)
    assert read_text(save("a.docx", saved.getvalue())) == "Tea is hot\n\nIn a cell"


def test_epub_in_reading_order(save, pack):
    chapter = '<?xml version="1.0"?><html><head><title/></head><body><p>{}</p></body></html>'
    book = {
        "META-INF/container.xml": '<container><rootfile full-path="b/p.opf"/></container>',
        "b/p.opf": '<package xmlns="urn:opf"><title>Goats</title><item id="a" href="a.xhtml"/>'
        '<item id="z" href="z%201.xhtml"/><itemref idref="z"/><itemref idref="a"/></package>',
        "b/a.xhtml": chapter.format("Last."),
        "b/z 1.xhtml": chapter.format("<ruby>猫<rt>ねこ</rt></ruby> first."),
    }
    found = read_documents([save("a.epub", pack(book))])
    assert list(found) == [Document("a.epub", "猫 first.\n\nLast.", "Goats")]
    book["META-INF/encryption.xml"] = '<encryption><data URI="b/a.xhtml"/></encryption>'
    with pytest.raises(McbiError, match="DRM"):
        read_text(save("a.epub", pack(book)))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\n<i>We are</i>\n\n"
            "2\n00:00:03,000 --> 00:00:04,000\nhome.\n- Good.\n",
        ),
        (
            "a.vtt",
            "WEBVTT\n\nintro\n00:01.000 --> 00:02.000 align:start\n<v Bo>We<00:01.500> are\n\n"
            "NOTE hidden\n\nnext\n00:03.000 --> 00:04.000\nWe are\nhome.\nGood.\n",
        ),
    ],
)
def test_subtitles_become_sentences(save, name, content):
    assert read_text(save(name, content)) == "We are home.\n\nGood."


def test_mediawiki_dump(save):
    article = (
        "{{Infobox|a={{b}}}}[[File:T.jpg|thumb|A [[cup]]]]'''Tea''' ({{IPA|ti}}) is a "
        "[[Beverage|drink]]&lt;ref&gt;Book&lt;/ref&gt; grown at {{convert|900|m|ft}}.\n"
        "== Notes ==\n{|\n| cell\n|}\n[[Category:Drinks]]"
    )
    page = "<page><title>{}</title><ns>{}</ns>{}<revision><text>{}</text></revision></page>"
    dump = (
        '<mediawiki xmlns="urn:m"><siteinfo><base>https://w.example/wiki/Main</base></siteinfo>'
        + page.format("Chai", 0, "<redirect/>", "#REDIRECT [[Tea]]")
        + page.format("Talk:Tea", 1, "", "Chat")
        + page.format("Green tea", 0, "<revision><text>Old</text></revision>", article)
        + "</mediawiki>"
    )
    text, url = "Tea is a drink grown at 900 m.", "https://w.example/wiki/Green_tea"
    assert list(read_documents([save("dump.xml-p1", dump)])) == [
        Document("Green tea", text, "Green tea", url)
    ]
    with pytest.raises(McbiError, match="not a MediaWiki dump"):
        read_text(save("a.xml", "<a>b</a>"))


def test_the_demo_files():
    from gensim.test.utils import datapath

    dump = datapath("enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2")
    documents = list(read_documents([dump, datapath("lee_background.cor")]))
    assert len(documents) == 106 + 300
    assert not any(mark in d.text for d in documents for mark in ("{{", "[[", "<ref", "thumb|"))
