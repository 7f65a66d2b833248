import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from mcbi_tui.index.concordance import mentions
from mcbi_tui.index.embedding import ppmi
from mcbi_tui.index.vectors import top


def test_list_mates_are_items_of_one_list(build):
    index = build(["We grow apples, pears and the plums. Later, farmers sell jam."]).index
    terms = index.lexicon.terms
    pairs = {
        frozenset((terms[a], terms[b])) for a, b in zip(*index.coordination.nonzero(), strict=True)
    }
    assert pairs == set(map(frozenset, [("apple", "pear"), ("pear", "plum"), ("apple", "plum")]))


def test_ppmi_on_a_small_table():
    # Both contexts are equally common, so each is expected in half of a row: 4 times in 8.
    weights = ppmi(sparse.csr_array([[6, 2], [2, 6]])).toarray()
    assert weights == pytest.approx(np.eye(2) * np.log(6 / 4) * 6 / 8)


@given(st.lists(st.sampled_from([0.0, 1.0, 2.5, -np.inf]), max_size=12), st.integers(0, 14))
def test_top_is_the_start_of_a_stable_sort(scores, count):
    finite = [at for at, score in enumerate(scores) if np.isfinite(score)]
    assert top(np.array(scores), count).tolist() == sorted(finite, key=lambda a: -scores[a])[:count]


def test_mentions_cover_every_form(build):
    index = build(["A goose sat. Two geese flew.", "The gooseberry is no goose."]).index
    found = mentions(index, index.lexicon.row("goose"), 10)
    assert [(m.document, m.text[m.start : m.end]) for m in found] == [
        (0, "goose"),
        (0, "geese"),
        (1, "goose"),
    ]
