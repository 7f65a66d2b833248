"""Every expected value is worked out from the slides' formulae, on this table of documents."""

from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from mcbi_tui.index.keywords import best_words
from mcbi_tui.learning.strategies import equations

SOCCER, TENNIS, BALL, TEAM, HOCKEY, BRICK = range(6)
BAGS = sparse.csr_array(
    np.array(
        [
            [1, 0, 1, 1, 0, 0],  # L_soccer
            [1, 0, 1, 0, 0, 0],  # L_soccer
            [0, 1, 1, 0, 0, 0],  # L_tennis
            [0, 0, 1, 0, 1, 0],  # U: ball, hockey
            [0, 0, 0, 0, 1, 1],  # U: hockey, brick
            [0, 0, 0, 1, 1, 0],  # U: team, hockey
            [0, 0, 0, 0, 0, 1],  # U: brick
        ],
        float,
    )
)
HOLDERS = BAGS.T.tocsr()
MEMBERS = HOLDERS[[SOCCER, TENNIS]]
# L has 4 distinct words. L_soccer has 5 words in all, and L_tennis 2: denominators 9 and 6.
JOINT = np.array(
    [
        [2 / 3 * 3 / 9 * 1 / 9, 1 / 3 * 2 / 6 * 1 / 6],
        [2 / 3 * 1 / 9 * 1 / 9, 1 / 3 * 1 / 6 * 1 / 6],
        [2 / 3 * 2 / 9 * 1 / 9, 1 / 3 * 1 / 6 * 1 / 6],
        [2 / 3 * 1 / 9, 1 / 3 * 1 / 6],
    ]
)


def test_1_posterior():
    model = equations.prior(MEMBERS), *equations.likelihood(BAGS, MEMBERS)
    assert equations.log_posterior(BAGS[3:], *model) == pytest.approx(np.log(JOINT))


def test_2_prior_counts_a_shared_document_once_in_l():
    assert equations.prior(MEMBERS) == pytest.approx([2 / 3, 1 / 3])
    assert equations.prior(HOLDERS[[SOCCER, BALL]]) == pytest.approx([2 / 4, 4 / 4])


def test_3_likelihood():
    counts, denominators = equations.likelihood(BAGS, MEMBERS)
    assert (counts.toarray() + 1).tolist() == [[3, 1, 3, 2, 1, 1], [1, 2, 2, 1, 1, 1]]
    assert denominators.tolist() == [9, 6]


def test_4_and_5_take_the_best_two():
    posteriors = np.array([[-5.0, -1, -2], [-3, -9, -3]])
    assert equations.uncertainty(posteriors).tolist() == [1, 0]
    assert equations.similarity(posteriors).tolist() == [-3, -6]
    assert equations.similarity(np.array([[-2.0]])).tolist() == [-4]


def test_4_residual_set_takes_the_closest_call():
    # The odds between the two subtopics are 4/3, 9/8, 16/9 and 4/3.
    assert equations.uncertainty(np.log(JOINT))[1] == pytest.approx(log(9 / 8))
    assert equations.residual_set(BAGS, MEMBERS, 0.25).tolist() == [4]


def test_5_similarity_set_favours_short_documents_only_without_normalising():
    # The products are 1/2187, 1/13122, 1/6561 and 1/243; the roots for each word, about
    # 1/47, 1/115, 1/81 and 1/243.
    assert equations.similarity_set(BAGS, MEMBERS, 1, per_word=False).tolist() == [6, 3, 5, 4]
    assert equations.similarity_set(BAGS, MEMBERS, 1).tolist() == [3, 5, 4, 6]
    assert equations.similarity_set(BAGS, MEMBERS, 0.5, np.arange(7) != 3).tolist() == [5, 4]


def test_blocks_change_nothing(monkeypatch):
    monkeypatch.setattr(equations, "_BLOCK", 2)
    assert equations.similarity_set(BAGS, MEMBERS, 1).tolist() == [3, 5, 4, 6]


def test_6_rejscore():
    # "ball" is in 4 documents and "brick" in 2.
    expected = [2**2 / 4, 1 / 4, 4**2 / 4, 1 / 4, max(1 / 4, 1 / 2), 2**2 / 2]
    assert equations.Company(HOLDERS, BAGS).rejscore([BALL, BRICK]) == pytest.approx(expected)


@given(arrays(bool, (5, 6)), st.sets(st.integers(0, 4)), st.sets(st.integers(0, 4)))
def test_6_agrees_with_sets_whatever_was_asked_before(table, earlier, rejected):
    docs = [set(np.flatnonzero(row)) for row in table]
    expected = [
        max((len(w & docs[n]) ** 2 / len(docs[n]) for n in rejected if docs[n]), default=0)
        for w in docs
    ]
    holders = sparse.csr_array(table.astype(float))
    company = equations.Company(holders, holders.T.tocsr())
    company.rejscore(sorted(earlier))
    assert company.rejscore(sorted(rejected)) == pytest.approx(expected)


def test_7_discscore():
    scores = equations.discscore(BAGS, np.array([3, 5]), equations.labelled(MEMBERS))
    assert scores.tolist() == [0 - 2, 0 - 1, 1 - 3, 1 - 1, 2 - 0, 0]


@pytest.mark.parametrize(
    ("share", "ignored"),
    [(0, []), (0.1, [BALL]), (0.5, [SOCCER, BALL]), (1, [SOCCER, TENNIS, BALL, TEAM])],
)
def test_common_words(share, ignored):
    assert equations.common_words(np.array([2, 1, 3, 1, 0, 0]), 3, share).tolist() == ignored


def test_a_bag_keeps_the_best_tf_idf_words():
    counts = sparse.csr_array(np.array([[3, 1, 2], [1, 0, 0], [0, 0, 0], [9, 0, 0]], np.uint8))
    # In the first document: 3 log(5/3) = 1.5, log 5 = 1.6 and 2 log 5 = 3.2.
    assert best_words(counts, 2).toarray().tolist() == [[0, 1, 1], [1, 0, 0], [0, 0, 0], [1, 0, 0]]
