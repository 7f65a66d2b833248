import shutil
import subprocess
import sys
import threading

import numpy as np
import pytest

from mcbi_tui import Document, McbiError, Progress, Project
from mcbi_tui.corpus import shards


def test_a_candidate_has_reasons_and_three_sentences(project):
    for candidate in project.session("sports", seeds=["Soccer", "tennis"]).propose(5):
        assert candidate.reasons
        assert len(set(candidate.examples)) == 3
        assert all(m.text[m.start : m.end] == candidate.term for m in candidate.mentions)


def test_terms_are_written_as_people_write_them(project, gold):
    terms = set(project.index.lexicon.terms)
    assert {term for members in gold.values() for term in members} <= terms
    assert not {"Burkina", "Zealand", "geese", "the", "ripe apple"} & terms


def test_many_shards_give_the_index_of_one(articles, project, tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 9000)
    with Project.build(articles, tmp_path / "sharded.mcbi", pretrained=False) as sharded:
        assert sharded.index.lexicon.terms == project.index.lexicon.terms
        assert (sharded.index.document_terms != project.index.document_terms).nnz == 0
        assert (sharded.index.coordination != project.index.coordination).nnz == 0


def test_an_interrupted_build_leaves_no_thread_working(articles, tmp_path):
    class Interrupting(Progress):
        def step(self, stage, done=0, total=None):
            if stage.startswith("Learning") and done:
                raise KeyboardInterrupt

    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        Project.build(articles, tmp_path / "p.mcbi", pretrained=False, progress=Interrupting())
    assert set(threading.enumerate()) <= before


def test_the_same_text_gives_the_same_index(articles, project, tmp_path):
    with Project.build(articles, tmp_path / "again.mcbi", pretrained=False) as again:
        assert np.array_equal(again.index.sketch[0], project.index.sketch[0])


@pytest.mark.parametrize("texts", [["tennis"], ["tennis golf"], ["tennis", "?!", "the of"]])
def test_the_smallest_corpora_work(build, texts):
    proposed = build(texts).session("sports", ["tennis"]).propose(5)
    assert [candidate.term for candidate in proposed] == ["golf"] * ("golf" in texts[0])


@pytest.mark.parametrize("texts", [[], [" \n"], ["the of and", "123 !"]])
def test_an_empty_corpus_is_refused_and_leaves_no_file(build, tmp_path, texts):
    with pytest.raises(McbiError, match="empty"):
        build(texts)
    assert list(tmp_path.iterdir()) == []


def test_duplicates_count_once_and_keep_their_ids(build):
    project = build(["We play tennis.", "We  play\r\ntennis. ", "They like golf."])
    assert [(row, d.id) for row, d in project.documents.entries()] == [(0, "0"), (0, "1"), (1, "2")]
    assert project.index.counts[project.index.lexicon.row("tennis")] == 1


def test_building_again_keeps_answers_for_terms_that_vanished(project):
    session = project.session("sports", ["soccer", "tennis"])
    session.accept("ice hockey")
    session.reject("stadium")
    Project.build([Document("1", "We play tennis and squash.")], project.path, "en").close()
    assert session.accepted == ["soccer", "tennis", "ice hockey"]
    assert session.rejected == ["stadium"]
    assert {candidate.term for candidate in session.propose(5)} == {"squash", "play"}
    assert b"Burkina" not in project.path.read_bytes()


def test_adding_keeps_documents_and_settings(build):
    old = "A line that is long enough to be mistaken for a wrapped one.\n\nTennis is fun."
    path = build([old, "We like golf."], topics=1).path
    new = [Document("0", old), Document("1", "We like squash.")]
    with Project.build(new, path, add=True) as project:
        texts = {document.id: document.text for document in project.documents}
        assert texts == {"0": old, "1": "We like golf.", "1~2": "We like squash."}
        assert project.database.meta("settings")["topics"] == 1


def test_build_replaces_another_file_only_when_told(articles, tmp_path):
    path = tmp_path / "notes.mcbi"
    path.write_text("my notes")
    with pytest.raises(McbiError, match="--force"):
        Project.build(articles, path)
    assert path.read_text() == "my notes"
    with Project.build(articles, path, force=True, pretrained=False) as project:
        assert len(project.documents) == 120


def test_nothing_replaces_a_source_or_a_project(articles, tmp_path):
    folder = shutil.copytree(articles, tmp_path / "texts")
    source = folder / "fruit-0.txt"
    before = source.read_bytes()
    with pytest.raises(McbiError, match="sources"):
        Project.build(folder, source, force=True)
    with Project.build(folder, tmp_path / "p.mcbi", pretrained=False) as project:
        for path in (source, project.path):
            with pytest.raises(McbiError, match="Choose another name"):
                project.save(path, "terms", force=True)
    assert source.read_bytes() == before


def test_own_vectors_steer_the_ranking(build, tmp_path):
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("4 2\nzebra 1 0\nokapi 1 0.1\nspoon 0 1\nfork 0.1 1\n")
    texts = [f"It is a {word}." for word in ["spoon", "fork", "zebra", "okapi"]]
    assert build(texts, vectors=vectors).session(None, ["zebra"]).propose(1)[0].term == "okapi"


@pytest.mark.parametrize("name", ["[bold]x[/]", "a'; DROP TABLE events; --", 'NEAR("a" *)'])
def test_a_session_name_is_only_text(project, name):
    project.session(name, ["soccer"])
    assert project.sessions.names() == [name]
    assert project.session(name).accepted == ["soccer"]


def test_starting_up_imports_nothing_heavy(project_path):
    script = f"""
import sys
from mcbi_tui.cli.main import main
main(["--help"], standalone_mode=False)
assert not {{"numpy", "rich", "textual", "sqlite_utils"}} & set(sys.modules)
from mcbi_tui import Project
Project.open({str(project_path)!r}).session("a", ["soccer"]).propose(5)
assert not {{"gensim", "sklearn", "tomotopy", "simplemma", "textual"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
