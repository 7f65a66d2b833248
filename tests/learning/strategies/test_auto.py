import numpy as np
import pytest

from mcbi_tui import McbiError
from mcbi_tui.learning.strategies import default_options
from mcbi_tui.learning.strategies.auto.evidence import Evidence
from mcbi_tui.learning.strategies.auto.explorer import exploring_period
from mcbi_tui.learning.strategies.base import Answers


def teach(session, members, questions):
    asked = []
    for _ in range(questions):
        (candidate,) = session.propose(1)
        asked.append(candidate)
        (session.accept if candidate.term in members else session.reject)(candidate.term)
    return asked


@pytest.mark.parametrize("topic", ["sports", "fruit", "countries", "animals"])
def test_two_seeds_find_the_rest_with_few_wrong_questions(project, gold, topic):
    session = project.session(None, gold[topic][:2])
    teach(session, gold[topic], 13)
    assert set(session.accepted) == set(gold[topic])


@pytest.mark.parametrize("part", default_options("auto"))
def test_each_part_can_be_switched_off(project, gold, part):
    session = project.session(None, gold["fruit"][:2], options={part: False})
    teach(session, gold["fruit"], 55)
    assert set(session.accepted) == set(gold["fruit"])


def test_it_needs_a_view(project):
    views = dict.fromkeys(["neighbours", "bag", "documents", "lists"], False)
    with pytest.raises(McbiError, match="at least one view"):
        project.session(None, ["apple"], options=views)


def test_a_reject_lowers_its_kind_and_an_ignored_term_does_not(project):
    def score_after(verdict):
        session = project.session(None, ["soccer", "tennis"])
        session.answer({"stadium": verdict, "league": verdict})
        return next(c.score for c in session.propose(500) if c.term == "trophy")

    assert score_after("reject") < score_after("ignore") == score_after("skip")


def test_a_stalled_session_turns_to_the_documents_of_its_terms(project, gold):
    session = project.session(None, gold["sports"], options={"ignore_common": False})
    session.answer(dict.fromkeys(gold["fruit"] + gold["animals"] + gold["countries"], "reject"))
    proposed = session.propose(20)
    explored = [c.term for c in proposed if "new kind" in c.reasons[0]]
    assert len(explored) == 2
    rows = [project.index.lexicon.row(term) for term in explored]
    documents = project.index.keywords[:, rows].nonzero()[0]
    assert all(project.documents.at(row).id.startswith("sports") for row in documents)
    assert [c.score for c in proposed] == sorted((c.score for c in proposed), reverse=True)
    # Words such as "stadium" are in most of those documents.
    session.configure(options={})
    assert not any("new kind" in c.reasons[0] for c in session.propose(20) if c.term in explored)


def test_a_large_vocabulary_explores_often_at_first():
    periods = [exploring_period(Answers(tuple(range(size)))) for size in (99, 100, 200)]
    assert periods == [None, 3, 24]


def test_suffixes_are_learned_from_the_answers(build):
    text = "Kenya Kenyan Uganda Ugandan Rwanda Rwandan guitar guitarist violin violinist"
    index = build([f"We saw {word} there." for word in text.split()]).index

    def rows(words):
        return tuple(sorted(index.lexicon.row(word) for word in words.split()))

    answers = Answers(rows("Kenya Kenyan Uganda guitar violin"), rows("guitarist"))
    votes = Evidence(
        index, answers, rejects=True, lists=True, spelling=True, recency=True
    ).suffix_votes
    signs = [np.sign(votes[index.lexicon.row(w)]) for w in ["Ugandan", "violinist", "Rwandan"]]
    assert signs == [1, -1, 0]
