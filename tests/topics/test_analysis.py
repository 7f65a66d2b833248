import numpy as np
import pytest

from mcbi_tui import Document, Project
from mcbi_tui.topics import features
from mcbi_tui.topics.analysis import analyse_topics
from mcbi_tui.topics.ensemble import Space, document_parts
from mcbi_tui.topics.names import distinct_terms
from mcbi_tui.topics.suggestions import Suggestions


def records(analysis):
    return [record for cluster in analysis.clusters for record in analysis.records(cluster)]


def test_clusters_are_ranked_by_probability(project):
    probability = project.index.parts["topics/probability"]
    for cluster in analyse_topics(project.index).clusters:
        assert (np.diff(probability[cluster.rows]) <= 0).all()
        assert len({document.id.partition("-")[0] for document in cluster.documents}) == 1


def test_the_stored_major_documents_are_the_default_ones(project):
    major = {
        project.documents.row(r["id"]) for r in records(analyse_topics(project.index)) if r["major"]
    }
    assert major == set(np.flatnonzero(project.index.parts["topics/major"]))


def test_names_and_seeds_come_from_the_subtopics_documents(project):
    analysis = analyse_topics(project.index)
    cluster = analysis.clusters[0]
    subtopic = analysis.subtopics(cluster)[0]
    held = project.index.document_terms[cluster.rows[subtopic.places]].indices
    seeds = analysis.seeds(subtopic)
    assert len(seeds) == 2
    assert all(project.index.lexicon.row(t) in held for t in seeds + subtopic.name.split(", "))


def test_a_name_does_not_repeat_itself(build):
    lexicon = build(["Africa is large. An African road. A long river."]).index.lexicon
    rows = [lexicon.row(term) for term in ("Africa", "African", "river")]
    assert distinct_terms(lexicon, rows, 2) == ["Africa", "river"]


@pytest.mark.parametrize("texts", [["Hello world."], ["Cats sleep.", "and the", "Dogs bark."]])
def test_a_tiny_corpus_has_only_noise(build, texts):
    found = records(analyse_topics(build(texts).index))
    assert [record["major"] for record in found] == [False] * len(texts)


def test_only_short_texts_are_encoded_and_with_their_titles(tmp_path):
    seen = []

    def encoder(texts):
        seen.extend(texts)
        return np.ones((len(texts), 4))

    for text, width in (("Tea leaves.", 4), ("Tea leaves. " * 100, 0)):
        documents = [Document("a", text, "Sencha", fields={"secret": "field"})]
        with Project.build(documents, tmp_path / "p.mcbi", "en", pretrained=False) as project:
            parts = document_parts(project.index, project.documents.entries(), encoder)
        assert parts["topics/encoded"].shape == (1, width)
    assert seen == ["Sencha. Tea leaves."]


def test_the_encoder_links_texts_that_share_no_term(build):
    index = build(["Cats purr.", "Kittens mew.", "Shares fell.", "Stocks dropped."]).index
    parts = document_parts(index, index.documents.entries(), lambda _: np.eye(2)[[0, 0, 1, 1]])
    (cluster,) = analyse_topics(index).clusters
    vectors = Space(index, Suggestions.stored(index), parts)(cluster)[np.argsort(cluster.rows)]
    assert vectors[0] @ vectors[1] > 0.5 > 0 > vectors[0] @ vectors[2]


@pytest.mark.parametrize(("feature", "width"), [("word2vec", 256), ("doc2vec", 300)])
def test_the_papers_features_are_trained_once(build, monkeypatch, feature, width):
    texts = [f"The {a} met a {b}." for a in ("cat", "dog", "hen") for b in ("fox", "owl") * 2]
    project = build([f"{text} It was {number}." for number, text in enumerate(texts)])
    first = records(analyse_topics(project.index, feature))
    assert project.index.parts[f"topics/feature/{feature}"].shape[1] == width
    monkeypatch.delattr(features, "_skip_gram")
    monkeypatch.delattr(features, "_doc2vec")
    with Project.open(project.path) as again:
        assert records(analyse_topics(again.index, feature)) == first


def test_outside_text_gives_a_rare_term_its_vector(build):
    index = build(["A cat met a yak.", "A cat, a cat, a cat and a cat."]).index
    analyse_topics(index, "word2vec")
    features.train_with_outside_text(
        index, [f"The yak is {w}." for w in ("big", "old", "shy", "wet")]
    )
    yak = index.lexicon.row("yak")
    assert not index.parts["topics/feature/word2vec"][yak].any()
    assert index.parts["topics/feature/word2vec-plus"][yak].any()


def test_a_document_without_a_vector_is_never_major(tmp_path):
    pages = [
        Document(str(n), f"A job {word} in {n}.", suggestions=(f"job {word}",), fields={"g": "x"})
        for n, word in enumerate(["suit", "suit", "tie", "salary", "essay"])
    ]
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("job 1 1\nsuit 1 0\ntie 1 0.1\nsalary 0 1\n")
    with Project.build(pages, tmp_path / "p.mcbi", "en", pretrained=False) as project:
        features.keep_outside_vectors(project.index, vectors)
        for bound, major in ((0.9, 3), (-1, 4)):
            found = records(analyse_topics(project.index, "outside", group_by="g", bound=bound))
            assert [record["major"] for record in found] == [n < major for n in range(5)]


def test_long_documents_get_latent_vectors_that_tell_their_kinds_apart(build):
    rng = np.random.default_rng(0)
    kinds = [[f"{kind}{number}x" for number in range(300)] for kind in "ab"]
    texts = [". ".join(rng.choice(kinds[n % 2], 150, replace=False)) for n in range(260)]
    latent = build(texts, topics=2).index.parts["topics/latent"].astype(float)
    assert (latent[2::2] @ latent[0]).min() > (latent[1::2] @ latent[0]).max()
