import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcbi_tui import McbiError
from mcbi_tui.corpus.analysis import analyse
from mcbi_tui.corpus.language import choose_language, detect_language
from mcbi_tui.corpus.tidy import term_key, tidy


def lexicon_of(texts, code="en"):
    return analyse(texts, choose_language(code)).lexicon


@given(st.text())
def test_tidy_text_stays_as_it_is(text):
    assert tidy(tidy(text)) == tidy(text)


@given(
    st.text(st.sampled_from("ab C+#.'-1é日本語。 \n")) | st.text(),
    st.sampled_from(["en", "fr", "ja"]),
)
def test_pieces_join_to_the_text_again(text, code):
    text = tidy(text)
    assert "".join(choose_language(code).pieces(text)) == text


def test_wrapped_lines_are_joined_and_short_lines_are_not():
    wrapped = (
        "The treaty was signed in the spring by France and New\r\nZealand.\r\n\r\nA list\r\nOf two"
    )
    assert tidy(wrapped).split("\n\n") == [
        "The treaty was signed in the spring by France and New Zealand.",
        "A list",
        "Of two",
    ]


def test_saved_forms_share_a_key():
    assert term_key("Cafe\u0301") == term_key("CAFÉ")
    assert term_key("O’Brien") == term_key("o'brien")
    assert term_key("Top-up") == term_key("top  up")
    assert term_key("U.S.") == term_key("US")
    assert len({term_key(term) for term in ["C", "C++", "C#"]}) == 3


def test_awkward_terms_stay_whole():
    terms = lexicon_of(
        [
            "We wrote it in C++, then in C# on .NET with Node.js.",
            "During COVID-19 my iPhone 15 showed E404 at AT&T.",
            "Sam's iPhone 15 says #metoo, see https://example.org/page or sam@example.org.",
        ]
    ).terms
    wanted = {"C++", "C#", ".NET", "Node.js", "COVID-19", "iPhone 15", "E404", "AT&T", "#metoo"}
    assert wanted | {"Sam"} <= set(terms)
    assert not any("example" in term for term in terms)


@pytest.mark.parametrize(
    ("code", "text", "wanted"),
    [
        ("en", "2024-05-01T10:00:07Z ERROR at 3.14", {"ERROR"}),
        ("tr", "İzmir'i ve İzmir'de", {"İzmir"}),
        ("fi", "EU:n ja EU:ssa", {"EU"}),
        ("fr", "Chante-t-il au rendez-vous ?", {"chanter", "rendez-vous"}),
        ("he", 'צה"ל', {'צה"ל'}),
        ("ja", "ＣＯＶＩＤ－１９とCOVID-19とC++の", {"COVID-19", "C++"}),
    ],
)
def test_marks_inside_words(code, text, wanted):
    assert {term.lower() for term in lexicon_of([text], code).terms} == {
        term.lower() for term in wanted
    }


def test_french_articles_come_off():
    lexicon = lexicon_of(["L’eau du lac gèle.", "Il boit de l'eau aujourd'hui."], "fr")
    assert "eau" in lexicon.terms
    assert not any(term.lower().startswith("l'") for term in lexicon.terms)
    assert lexicon.resolve("l'eau") == lexicon.row("eau")


def test_inflections_fold_but_names_and_activities_do_not():
    lexicon = lexicon_of(
        [
            "Two geese flew to the Philippines and on to Wales.",
            "She packed a box and took up boxing, while the US told us nothing.",
            "The US has boxes, and Jean was packing the jeans for a boxing match with Jean.",
        ]
    )
    assert {"goose", "Philippines", "Wales", "box", "boxing", "US", "jeans"} <= set(lexicon.terms)
    assert lexicon.row("packing") == lexicon.row("packed")
    assert lexicon.row("Boxes") == lexicon.row("box")
    assert lexicon.resolve("the philippines") == lexicon.row("Philippines")
    assert [lexicon.terms[row] for _, _, row in lexicon.find("Tell us of the US.")] == [
        "tell",
        "US",
    ]


def test_a_plural_joins_its_word_despite_capitals_or_a_false_lemma():
    lexicon = lexicon_of(
        [
            "We saw an Emu, then an Emu, another Emu and one more emu by a reed.",
            "Some Emus, two Emus and three emus hid in the reeds.",
            "He met Van near the vans.",
        ]
    )
    assert lexicon.row("emus") == lexicon.row("emu")
    assert lexicon.terms[lexicon.row("reeds")] == "reed"
    assert lexicon.row("vans") != lexicon.row("Van")


def test_no_verb_is_made_up():
    lexicon = lexicon_of(["The security-related talks were cancelled."])
    assert {"security-related", "cancelled"} <= set(lexicon.terms)


def test_german_adjectives_and_nouns_take_their_dictionary_form():
    texts = ["Die russischen Häuser sind alt.", "Das russische Haus ist neu."]
    assert {"russisch", "Haus"} <= set(lexicon_of(texts, "de").terms)


def test_japanese_is_segmented():
    lexicon = lexicon_of(["私はフランスとドイツに行った。", "彼はサッカーが好きだ。"], "ja")
    assert {"フランス", "ドイツ", "サッカー"} <= set(lexicon.terms)
    assert not {"は", "と", "。"} & set(lexicon.terms)


def test_a_name_that_starts_with_a_stop_word_is_a_phrase():
    texts = ["Choveu em São Paulo ontem.", "Eles são de São Paulo.", "Moro em São Paulo há anos."]
    assert "São Paulo" in lexicon_of(texts, "pt").terms


def test_the_start_of_a_sentence_makes_no_name():
    texts = [f"Trade with France grew in {month}." for month in ["June", "July", "March", "April"]]
    assert "trade" in lexicon_of(texts).terms


def test_a_footer_is_no_vocabulary(articles):
    texts = [path.read_text() for path in sorted(articles.iterdir())]
    footed = [
        f"{text}\n\nUnsubscribe from newsletter {n} at u{n}@example.org."
        for n, text in enumerate(texts)
    ]
    assert set(lexicon_of(footed).terms) == set(lexicon_of(texts).terms)


def test_a_repeated_line_of_a_log_is_vocabulary(articles):
    texts = [path.read_text() for path in sorted(articles.iterdir())]
    lines = [f"At 10:{n} the gateway answered with E404 to us." for n in range(10, 40)]
    assert "E404" in lexicon_of(texts + lines).terms


def test_repeated_sentences_stay_when_they_are_all_there_is():
    assert "parcel" in lexicon_of([f"The parcel was lost on day {n}." for n in range(30)]).terms


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Der Bundestag hat am Freitag ein neues Gesetz beschlossen.", "de"),
        ("O governo anunciou ontem uma nova campanha de vacinação.", "pt"),
        ("政府は昨日、新しい計画を発表しました。", "ja"),
        ("apple pear plum", "en"),
    ],
)
def test_language_is_detected(text, code):
    assert detect_language(text).code == code


def test_a_language_that_cannot_be_segmented_is_named():
    with pytest.raises(McbiError, match="Chinese"):
        detect_language("政府昨天宣布了一项新的经济计划，以促进农村地区的发展。")
    with pytest.raises(McbiError, match="'xx'"):
        choose_language("xx")


def test_japanese_without_its_extra_gives_the_command(monkeypatch):
    import sys

    from mcbi_tui.corpus.language import Japanese

    monkeypatch.setitem(sys.modules, "fugashi", None)
    with pytest.raises(McbiError, match=r'pip install "\.\[ja\]"'):
        Japanese("ja").pieces("日本")
