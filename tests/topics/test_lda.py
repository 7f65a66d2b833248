import numpy as np
import pytest
from scipy import sparse

from mcbi_tui.topics import lda
from mcbi_tui.topics.build import fit_lda


def planted(documents=240, themes=4):
    """Each document has ten of its theme's 30 terms, and the last term, as from a footer."""
    rng = np.random.default_rng(0)
    counts = np.zeros((documents, 30 * themes + 1), np.uint8)
    for row in range(documents):
        counts[row, 30 * (row % themes) + rng.choice(30, 10, replace=False)] = 1
    counts[:, -1] = 1
    return counts


def test_planted_themes_are_found_and_a_footer_names_none():
    parts = fit_lda(sparse.csr_array(planted()), 4)
    assert len(set(zip(parts["topics/topic"], np.arange(240) % 4, strict=True))) == 4
    assert all(len(set(terms // 30)) == 1 for terms in parts["topics/terms"])
    assert 120 not in parts["topics/terms"]
    assert parts["topics/coherence"].min() > 0.2


def test_documents_beyond_the_training_sample_are_folded_in(monkeypatch):
    monkeypatch.setattr(lda, "_TRAINING_TOKENS", 1000)
    topics = fit_lda(sparse.csr_array(planted(1200)), 4)["topics/topic"]
    assert len(set(zip(topics, np.arange(1200) % 4, strict=True))) == 4


def test_the_same_counts_give_the_same_parts():
    first, second = (fit_lda(sparse.csr_array(planted()), 9) for _ in range(2))
    for name in ("topics/topic", "topics/probability", "topics/terms"):
        assert np.array_equal(first[name], second[name])


def test_a_document_without_terms_comes_last_and_shifts_no_other():
    counts = planted()
    counts[0] = 0
    parts = fit_lda(sparse.csr_array(counts), 4)
    assert parts["topics/probability"][0] == 0 < parts["topics/probability"][1:].min()
    assert len(set(parts["topics/topic"][4::4])) == 1


@pytest.mark.parametrize("counts", [[[1]], [[1, 2, 1]], [[1, 0], [0, 1], [0, 0]]])
def test_tiny_corpora_have_no_empty_topic(counts):
    parts = fit_lda(sparse.csr_array(np.array(counts, np.uint8)), 50)
    assert set(parts["topics/topic"]) == set(range(len(parts["topics/terms"])))
    assert np.isfinite(parts["topics/coherence"]).all()


def test_the_number_of_topics_grows_to_the_papers():
    assert [lda.default_topic_count(n) for n in (1, 120, 400, 12_000, 10**6)] == [1, 7, 14, 50, 50]


def test_npmi_is_one_for_inseparable_terms_and_zero_for_independent_ones():
    counts = sparse.csr_array([[1, 3, 1], [2, 1, 0], [0, 0, 1], [0, 0, 0]])
    assert lda.coherence(counts, np.array([[0, 1], [0, 2]])) == pytest.approx([1, 0])
