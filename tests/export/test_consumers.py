"""Each format, loaded by a program that really reads it."""

import html

import liwc
import pytest
import rdflib
import yaml
from rdflib.namespace import RDF, SKOS

from mcbi_tui.export import export


@pytest.fixture
def saved(taught, tmp_path):
    def save(format_name, name, vocabulary=None):
        taught.save(tmp_path / name, export(taught, vocabulary, format_name))
        return str(tmp_path / name)

    return save


def test_spacy_finds_every_form(taught, saved, awkward):
    spacy = pytest.importorskip("spacy")
    taught.session("odd").answer({"US": "accept", "top-up": "accept", "id": "accept"})
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").from_disk(saved("spacy", "patterns.jsonl"))

    def found(text):
        return [(e.text, e.label_, e.ent_id_) for e in nlp(f"We like {text} a lot.").ents]

    for term in [*awkward, "US", "top-up", "id"]:
        assert found(term) == [(term, "ODD", term)]
    assert found("Geese") == [("Geese", "ANIMALS", "goose")]
    assert found("ICE Hockey") == [("ICE Hockey", "WINTER_SPORTS", "ice hockey")]
    assert found("footy") == [("footy", "WINTER_SPORTS", "soccer")]
    assert found("Top-Up") == [("Top-Up", "ODD", "top-up")]
    assert found("us and the stadium") == []


def test_anki_imports_a_note_for_each_term(taught, saved, awkward, tmp_path):
    anki = pytest.importorskip("anki.collection")
    path = saved("anki", "cards.txt")
    collection = anki.Collection(str(tmp_path / "collection.anki2"))
    try:
        metadata = collection.get_csv_metadata(path, None)
        collection.import_csv(anki.ImportCsvRequest(path=path, metadata=metadata))
        notes = {
            html.unescape(note["Front"]): note
            for note in map(collection.get_note, collection.find_notes(""))
        }
        assert set(notes) == {"goose", "soccer", "ice hockey", *awkward}
        assert notes["<b>"]["Front"] == "&lt;b&gt;"
        assert " <b>ice hockey</b>" in notes["ice hockey"]["Back"]
        assert notes["soccer"]["Back"].endswith("Also: footy")
        assert notes["soccer"].tags == ["animals", "winter_sports"]
        assert collection.decks.name(notes["ice hockey"].cards()[0].did) == "winter sports"
    finally:
        collection.close()
    assert "without an example, as the corpus has none: 'C++'" in taught.progress.text


def test_anki_takes_an_example_for_a_term_outside_the_index(build):
    project = build(["Tea and cake. We saw Formula 1 & <i>rain</i>. Tea, cake.", "Tea or cake."])
    project.session("own", ["tea"]).accept("formula 1")
    back = '"We saw <b>Formula 1</b> &amp; &lt;i&gt;rain&lt;/i&gt;."'
    assert back in export(project, "own", "anki")


def test_liwc_counts_every_form_and_no_pattern(taught, saved, awkward):
    taught.session("odd").answer({"st*": "accept", "no$": "accept"})
    parse, categories = liwc.load_token_parser(saved("liwc", "all.dic"))
    assert categories == ["animals", "odd", "winter_sports"]
    assert all(list(parse(term.lower())) == ["odd"] for term in awkward)
    assert list(parse("soccer")) == ["animals", "winter_sports"]
    assert list(parse("geese")) == ["animals"]
    assert list(parse("stadium")) == []
    assert "pattern: 'st*', 'no$'" in taught.progress.text
    assert "'formula 1'" in taught.progress.text


def test_yaml_reads_every_term_as_a_string(taught, awkward):
    taught.session("odd").answer({"1984": "accept", "why?": "accept"})
    taught.sessions.rename("animals", "yes: #1")
    assert yaml.safe_load(export(taught, None, "quanteda")) == {
        "odd": [*map(str.lower, awkward), "1984"],
        "winter sports": ["ice hockey", "soccer", "footy"],
        "yes: #1": ["goose", "geese", "soccer"],
    }
    assert "'why?'" in taught.progress.text


def test_rdflib_reads_schemes_and_labels(taught, saved, awkward):
    taught.session("odd").accept("back\\slash")
    graph = rdflib.Graph().parse(saved("skos", "all.ttl"))

    def concepts(name):
        scheme = graph.value(None, SKOS.prefLabel, rdflib.Literal(name, lang="en"))
        assert (scheme, RDF.type, SKOS.ConceptScheme) in graph
        members = graph.subjects(SKOS.inScheme, scheme)
        return {str(graph.value(member, SKOS.prefLabel)): member for member in members}

    assert set(concepts("odd")) == {*awkward, "back\\slash"}
    assert str(graph.value(concepts("winter sports")["soccer"], SKOS.altLabel)) == "footy"
    assert str(graph.value(concepts("animals")["goose"], SKOS.hiddenLabel)) == "geese"
    assert "soccer" in graph.value(concepts("animals")["soccer"], SKOS.example)


def test_solr_expands_the_topic_and_equates_only_forms(taught):
    """Solr needs a JVM, so this checks the text against its documented syntax."""
    assert export(taught, "winter sports", "solr").splitlines() == [
        "winter sports => winter sports, ice hockey, soccer, footy",
        "soccer, footy",
    ]
    taught.session("odd").accept("=>")
    assert export(taught, "odd", "solr") == (
        r'odd => odd, C++, formula 1, no, \#metoo, \=sum, <b>, say "hi"\, world, crème brûlée' "\n"
    )
    assert "'=>'" in taught.progress.text
