import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcbi_tui import Document, McbiError, Project
from mcbi_tui.corpus.readers import read_word_list
from mcbi_tui.export import FORMATS, csv_text, export, format_for, tables


def records(project, name):
    return {record["term"]: record for record in json.loads(export(project, name, "json"))}


def test_txt_has_each_accepted_term_and_names_the_aliases_left_out(taught, awkward):
    assert export(taught, "odd").splitlines() == awkward
    assert not taught.progress.text
    assert export(taught, "winter sports") == "ice hockey\nsoccer\n"
    assert "'footy'" in taught.progress.text


def test_all_vocabularies_make_one_list_without_repeats(taught, awkward):
    assert export(taught).splitlines() == ["goose", "soccer", *awkward, "ice hockey"]


def test_counts_cover_every_form_and_documents_go_by_use(build):
    project = build(["A goose swam.", "No bird.", "Geese hiss at the goose, as geese do."])
    project.session("birds", ["goose"])
    goose = records(project, "birds")["goose"]
    assert [form.lower() for form in goose["forms"]] == ["goose", "geese"]
    assert (goose["count"], goose["document_count"], goose["documents"]) == (4, 2, ["2", "0"])


def test_terms_and_aliases_outside_the_index_are_counted(build):
    texts = ["Formula 1 has no cars for us.", "No tea, no formula 12.", "Tea and cars. Tea, cars."]
    project = build([*texts, texts[0]])
    session = project.session("own", ["tea"])
    session.answer({"formula 1": "accept", "US": "accept"})
    session.merge("no", "formula 1")
    found = records(project, "own")
    assert (found["formula 1"]["count"], found["formula 1"]["aliases"]) == (6, ["no"])
    assert sorted(found["formula 1"]["documents"]) == ["0", "1", "3"]
    assert found["US"]["count"] == 0


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_term_that_vanished_in_a_rebuild_is_still_written(taught, format_name):
    texts = [Document(str(n), f"The tide and the moon rose {n} times.") for n in range(9)]
    Project.build(texts, taught.path, "en", pretrained=False).close()
    assert "goose" in export(taught, "animals", format_name)


@pytest.mark.parametrize("format_name", FORMATS)
def test_an_empty_vocabulary_is_named(taught, format_name):
    taught.session("animals").answer({"goose": "clear", "soccer": "reject"})
    assert "goose" not in export(taught, "animals", format_name)
    assert "No accepted terms in: 'animals'" in taught.progress.text


def test_csv_keeps_accents_and_runs_no_formula(taught, awkward):
    data = export(taught, "odd", "csv").encode()
    assert data.startswith(b"\xef\xbb\xbf")
    terms = [row["term"] for row in csv.DictReader(io.StringIO(data.decode()))]
    assert terms == ["'=sum" if term == "=sum" else term for term in awkward]


@pytest.mark.parametrize("format_name", ["txt", "csv"])
def test_an_export_can_be_imported(taught, awkward, tmp_path, format_name):
    path = tmp_path / f"odd.{format_name}"
    taught.save(path, export(taught, "odd", format_name))
    assert read_word_list(path) == [[term] for term in awkward]


def test_a_list_too_long_for_a_cell_is_cut_and_named(taught, monkeypatch):
    monkeypatch.setattr(tables, "LONGEST_CELL", 50)
    goose = next(csv.DictReader(io.StringIO(export(taught, "animals", "csv"))))
    assert goose["documents"].endswith(".txt | …")
    assert int(goose["document_count"]) == records(taught, "animals")["goose"]["document_count"]
    assert "'goose'" in taught.progress.text


@given(st.text(st.sampled_from('=+-@ \t\r\n,"aé\x1b'), max_size=6))
def test_no_text_becomes_a_formula_or_another_cell(text):
    _, (cell, number) = csv.reader(io.StringIO(csv_text(["a", "b"], [[text, -1]])))
    assert not cell.lstrip().startswith(tuple("=+-@"))
    assert number == "-1"


def test_the_format_follows_the_extension():
    assert all(format_for(f"a.b{FORMATS[name].extensions[0]}") == name for name in FORMATS)
    assert [format_for(name) for name in ("A.CSV", "terms", "x.yaml")] == ["csv", "txt", "quanteda"]
    with pytest.raises(McbiError, match="--format"):
        format_for("terms.xlsx")
