import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcbi_tui import Document
from mcbi_tui.apply import Highlighter, counts_csv, highlight_html
from mcbi_tui.export import export


def marked(project, text, names=None):
    return [text[mark.start : mark.end] for mark in Highlighter(project, names).find(text)]


def accept(project, *terms):
    project.session("own", ["fig"]).answer(dict.fromkeys(terms, "accept"))


def test_any_case_and_inflections_that_the_corpus_lacks(project):
    accept(project, "goose", "pony", "ice hockey", "curling stone")
    text = "GEESE and Ponies play ice\nhockey with curling stones. A fig’s figs figure."
    assert marked(project, text) == [
        "GEESE", "Ponies", "ice\nhockey", "curling stones", "fig", "figs",
    ]  # fmt: skip


def test_no_term_spans_two_paragraphs(project):
    accept(project, "ice hockey", "hockey", "The Who")
    assert marked(project, "On ice\n\nHockey by the\n\nwho\n \nfigs") == ["Hockey", "figs"]


def test_awkward_terms_outside_the_index(project):
    long = "one of the very many long names in this odd list"
    terms = ["C++", "formula 1", "no", "#metoo", "=sum", "<b>", 'say "hi", world', "US", long]
    accept(project, *terms)
    assert marked(project, " then ".join(terms)) == terms
    assert marked(project, "C for us, not formula 12, metoo or a sum") == []


def test_a_name_hides_a_term_and_an_ordinary_phrase_does_not(build):
    phrases = ["tennis player"] * 12 + ["Papua New Guinea"] * 12 + ["tennis", "Guinea"] * 3
    project = build(
        f"It was the w{n} of {phrase} and the x{n}, as it is the y{n}."
        for n, phrase in enumerate(phrases)
    )
    assert {"Papua New Guinea", "tennis player"} <= set(project.index.lexicon.terms)
    project.session("own", ["Guinea", "tennis"])
    text = "A tennis player left Papua New Guinea for Guinea."
    assert [m.start for m in Highlighter(project).find(text)] == [2, text.rindex("Guinea")]
    counts = [record["count"] for record in json.loads(export(project, "own", "json"))]
    assert counts == [3, 15]


def test_corpus_counts_include_sentences_that_documents_repeat(project, articles):
    project.session("birds", ["goose"])
    rows = csv.DictReader(io.StringIO(counts_csv(project).removeprefix("\ufeff")))
    assert {row["document"]: int(row["count"]) for row in rows} == {
        file.name: len(re.findall("goose|geese", file.read_text())) for file in articles.iterdir()
    }


def test_japanese(build):
    pytest.importorskip("fugashi")
    project = build([f"{n}。テニス、野球。" for n in range(20)], "ja")
    project.session("own", ["テニス"]).accept("水球")
    assert marked(project, "私は水球とテニスを見る。\n野球も。") == ["水球", "テニス"]


def test_marks_are_in_order_whatever_surrounds_them(project):
    accept(project, "ice hockey", "hockey")
    highlighter = Highlighter(project)

    @given(st.lists(st.sampled_from(["ice hockey", "fig", "é", "🙂", "the", "\n", "’", "(", "x"])))
    def check(words):
        text = " ".join(words)
        found = [text[mark.start : mark.end] for mark in highlighter.find(text)]
        assert found == [word for word in words if word in ("ice hockey", "fig")]

    check()


def test_counts_for_each_document_and_vocabulary(project):
    project.session("fruit", ["fig", "pear"])
    project.session("sports", ["soccer"]).merge("footy", "soccer")
    documents = [Document("=a", "Figs, a fig, a pear."), Document("b", "Footy is soccer.")]
    assert list(csv.reader(io.StringIO(counts_csv(project, documents))))[1:] == [
        ["'=a", "fruit", "3", "2", "fig (2) | pear (1)"],
        ["'=a", "sports", "0", "0", ""],
        ["b", "fruit", "0", "0", ""],
        ["b", "sports", "2", "1", "soccer (2)"],
    ]


def test_html_keeps_text_as_text(project):
    project.session('"><i>', ["fig"]).accept("<b>")
    text = "<script>x</script> fig & <b> {title}"
    tags, shown = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.handle_data = shown.append
    parser.feed(highlight_html(project, [Document("<img>", text)]))
    assert tags.count("mark") == 2
    assert {"script", "img", "i"}.isdisjoint(tags)
    assert text in "".join(shown)
