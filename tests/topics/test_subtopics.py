import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from mcbi_tui.index.vectors import unit
from mcbi_tui.topics import ensemble
from mcbi_tui.topics.ensemble import Neighbourhoods
from mcbi_tui.topics.linkage import SingleLinkage

# Small whole numbers give ties, equal vectors and zero vectors.
VECTORS = st.lists(st.tuples(*[st.integers(-2, 2)] * 3), min_size=1, max_size=40).map(unit)
BOUNDS = st.integers(-50, 50).map(lambda step: step / 50)
SIZES = st.integers(1, 5)


@given(VECTORS, BOUNDS, SIZES)
def test_single_linkage_is_the_papers_definition(vectors, bound, min_size):
    known = vectors.any(axis=1)
    pairs = ((vectors @ vectors.T).astype(float).round(4) >= bound) & known & known[:, None]
    expected = connected_components(pairs)[1]
    linkage = SingleLinkage(vectors, min_size)
    labels = linkage.labels(bound)
    assert np.array_equal(labels[:, None] == labels, expected[:, None] == expected)
    major = (np.bincount(expected)[expected] >= min_size) & known
    assert np.array_equal(linkage.scores >= bound, major)


def test_equal_vectors_link_at_the_highest_bound():
    vectors = unit(np.random.default_rng(0).normal(size=(50, 256))).repeat(3, axis=0)
    assert (SingleLinkage(vectors, 3).scores == 1).all()


@given(VECTORS, BOUNDS, SIZES)
def test_every_major_document_is_in_a_large_enough_subtopic(vectors, bound, min_size):
    judged = Neighbourhoods(lambda: vectors, min_size)
    major, labels = judged.scores >= bound, judged.labels(bound)
    assert np.array_equal(major, labels >= 0)
    assert (np.unique(labels[major], return_counts=True)[1] >= min_size).all()
    assert not major[~vectors.any(axis=1)].any()


def blobs(sizes):
    rng = np.random.default_rng(0)
    truth = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    return unit(np.eye(64)[truth] + rng.normal(0, 0.05, (len(truth), 64))), truth


def test_three_alike_are_major_and_two_are_not():
    vectors, truth = blobs([12, 3, 2, 1])
    labels = Neighbourhoods(lambda: vectors, 3).labels(0.4)
    assert np.array_equal(labels >= 0, truth < 2)
    assert len(set(zip(labels, truth, strict=True))) == 4
    assert len(set(labels)) == 3


def test_a_subtopic_that_comes_late_in_its_cluster_is_major():
    vectors, truth = blobs([60, 3])
    late = vectors[np.argsort(truth)]
    assert Neighbourhoods(lambda: late, 3).scores.min() > 0.55


def test_a_large_cluster_is_compared_with_a_sample(monkeypatch):
    monkeypatch.setattr(ensemble, "_REFERENCES", 100)
    vectors, truth = blobs([700, 500, 1])
    labels = Neighbourhoods(lambda: vectors, 3).labels(0.5)
    assert np.array_equal(labels >= 0, truth < 2)
    assert len(set(labels)) == len(set(zip(labels, truth, strict=True))) == 3
