"""What every strategy promises."""

import shutil
from math import isfinite

import pytest

from mcbi_tui import Project
from mcbi_tui.learning.strategies import STRATEGIES, make_strategy
from mcbi_tui.learning.strategies.base import Answers

pytestmark = pytest.mark.parametrize(
    ("name", "options"), [*((name, {}) for name in STRATEGIES), ("mcbi", {"topics": True})], ids=str
)


@pytest.fixture(scope="module")
def shared(built, tmp_path_factory):
    """One project for the module, so that word2vec is trained once."""
    with Project.open(shutil.copy(built, tmp_path_factory.mktemp("contract"))) as project:
        yield project


def taught(project, name, options, seeds=("soccer", "tennis")):
    session = project.session(None, seeds, name, options=options)
    session.answer({"stadium": "reject", "golf": "skip", "coach": "ignore"})
    return session


def ranking(session, count):
    return [(c.term, c.score) for c in session.propose(count, examples=False)]


def test_every_open_term_comes_once_and_no_closed_one(shared, name, options):
    terms = [term for term, _ in ranking(taught(shared, name, options), 10_000)]
    closed = {"soccer", "tennis", "stadium", "golf", "coach"}
    assert sorted(terms) == sorted(set(shared.index.lexicon.terms) - closed)


def test_scores_never_rise_and_come_with_reasons(shared, name, options):
    candidates = taught(shared, name, options).propose(60, examples=False)
    scores = [candidate.score for candidate in candidates]
    assert scores == sorted(scores, reverse=True)
    assert all(isfinite(candidate.score) and candidate.reasons for candidate in candidates)


def test_a_short_ranking_starts_a_long_one(shared, name, options):
    session = taught(shared, name, options)
    for count in (0, 1, 7, 20):
        assert ranking(session, count) == ranking(session, 60)[:count]


def test_repeatable_after_reopening_and_in_any_seed_order(shared, name, options):
    first = ranking(taught(shared, name, options), 30)
    with Project.open(shared.path) as again:
        assert ranking(taught(again, name, options, ["tennis", "soccer"]), 30) == first


def test_one_seed_works(shared, name, options):
    assert len(ranking(taught(shared, name, options, ["Peru"]), 10)) == 10


def test_no_terms_left(shared, name, options):
    rows = tuple(range(len(shared.index.lexicon)))
    strategy = make_strategy(name, shared.index, options)
    assert strategy.rank(Answers(rows[:2], rows[2:], closed=rows), 5) == []
    assert [pick.row for pick in strategy.rank(Answers(rows[1:], closed=rows[1:]), 5)] == [0]


def test_no_unlabelled_documents_left(build, name, options):
    project = build(["We like tennis and golf.", "They hate tennis, but love rugby."])
    terms = [term for term, _ in ranking(project.session(None, "tennis", name, options=options), 9)]
    assert {"golf", "rugby"} <= set(terms)
