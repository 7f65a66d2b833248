import gzip
import pickle

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

from mcbi_tui import McbiError
from mcbi_tui.index.word2vec import read_vectors, term_sentences, train_word2vec

WORDS = {
    "tennis": [1, 0],
    "Tennis": [9, 9],
    "france": [0, 1],
    "New_Zealand": [3, 4],
    "ice": [2, 0],
    "hockey": [0, 4],
    "geese": [5, 6],
}


def test_sentences_are_terms_and_can_be_read_twice(project):
    sentences = term_sentences(project.index)
    assert list(sentences) == list(sentences)
    assert {term for sentence in sentences for term in sentence} == set(project.index.lexicon.terms)


def test_outside_text_follows_in_the_corpus_spelling(project):
    sentences = list(term_sentences(project.index, ["", "The zebra likes TENNIS."]))
    assert {"zebra", "tennis"} <= set(sentences[-1])


def test_training_is_repeatable(project):
    sentences = term_sentences(project.index)
    first, second = (train_word2vec(sentences, vector_size=8, epochs=2) for _ in range(2))
    assert first["tennis"].shape == (8,)
    assert np.array_equal(first.vectors, second.vectors)


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("text.vec", {}),
        ("text.txt.gz", {}),
        ("binary.bin", {"binary": True}),
        ("binary.bz2", {"binary": True}),
        ("glove.txt", {"write_header": False}),
    ],
)
def test_every_format_gives_the_same_rows(project, tmp_path, name, how):
    vectors = KeyedVectors(2)
    vectors.add_vectors(list(WORDS), np.array(list(WORDS.values()), float))
    vectors.save_word2vec_format(str(tmp_path / name), **how)
    found = read_vectors(tmp_path / name, project.index)
    expected = {
        "tennis": [1, 0],
        "France": [0, 1],
        "New Zealand": [3, 4],
        "ice hockey": [1, 2],
        "goose": [5, 6],
        "soccer": [0, 0],
    }
    assert {term: found[project.index.lexicon.row(term)].tolist() for term in expected} == expected


def test_fasttext_binary(project, tmp_path):
    model = FastText([["tennis", "soccer"]], vector_size=4, min_count=1, bucket=10, workers=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    found = read_vectors(tmp_path / "model.bin", project.index)
    assert found[project.index.lexicon.row("tennis")] == pytest.approx(model.wv["tennis"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("saved.kv", pickle.dumps({}), "is a pickle"),
        ("saved.gz", gzip.compress(pickle.dumps({})), "is a pickle"),
        ("old.kv", pickle.dumps({}, 0), "Cannot read"),
        ("empty.txt", b"", "Cannot read"),
        ("cut.txt", b"3 2\ntennis 1 2\n", "Cannot read"),
        ("cut.gz", gzip.compress(b"tennis 1 2\n" * 9)[:-12], "Cannot read"),
        ("other.txt", b"zzz 1 2\n", "none of the corpus's terms"),
    ],
)
def test_bad_files_are_refused(project, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(McbiError, match=message):
        read_vectors(tmp_path / name, project.index)
