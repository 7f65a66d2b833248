import itertools

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mcbi_tui import McbiError, Progress, Project
from mcbi_tui.evaluation import reproduce


def terms(candidates):
    return [candidate.term for candidate in candidates]


def test_any_case_or_inflection_is_the_term(project):
    session = project.session("farm", ["HORSES"])
    session.accept("Geese")
    session.reject("barns")
    assert (session.accepted, session.rejected) == (["horse", "goose"], ["barn"])


def test_an_answered_term_is_never_proposed(project):
    session = project.session("sports", ["soccer", "tennis"])
    first = terms(session.propose(4))
    for give, term in zip(
        [session.accept, session.reject, session.skip, session.ignore], first, strict=True
    ):
        give(term)
    rest = terms(session.propose(10_000))
    assert sorted([*rest, *first, "soccer", "tennis"]) == sorted(project.index.lexicon.terms)


def test_a_missing_seed_is_named_and_the_others_go_on(project):
    notes = []
    project.progress = type("Notes", (Progress,), {"note": staticmethod(notes.append)})()
    assert project.session("sports", ["socer", "tennis"]).accepted == ["tennis"]
    assert notes == ["'socer' is not in the corpus (near matches: soccer). Going on without it."]


def test_with_no_known_seed_there_is_no_session(project):
    with pytest.raises(McbiError, match="'zzz' is not in the corpus"):
        project.session("sports", ["zzz"])
    assert project.sessions.names() == []


def test_a_seed_that_is_only_part_of_a_term_still_teaches(project, gold):
    session = project.session("sports", ["hockey", "soccer"])
    assert session.accepted == ["hockey", "soccer"]
    assert session.propose(1)[0].term in gold["sports"]


def test_a_typed_word_is_kept_though_the_corpus_lacks_it(project):
    session = project.session("sports", ["soccer"])
    session.accept("Quoits")
    assert project.session("sports").accepted == ["soccer", "Quoits"]


def test_a_typed_word_is_not_taken_for_another(build):
    project = build(["They were rowing the boat in a row.", "We measured the NO level."])
    session = project.session("sports", ["boat"])
    session.answer({"rowing": "accept", "no": "accept", "down row": "accept"})
    assert session.accepted == ["boat", "rowing", "no", "down row"]


def test_undo_takes_back_a_batch_and_leaves_the_seeds(project):
    session = project.session("sports", ["soccer", "tennis"])
    before = terms(session.propose(5))
    session.answer({"golf": "accept", "coach": "reject"})
    assert [answer.term for answer in session.undo()] == ["golf", "coach"]
    assert session.undo() == []
    assert session.accepted == ["soccer", "tennis"]
    assert terms(session.propose(5)) == before


def test_a_prepared_ranking_is_the_real_one(project):
    session = project.session("a", ["soccer", "tennis"])
    session.prepare("golf", "reject", 5)
    assert not session.is_prepared(5)
    session.reject("golf")
    assert session.is_prepared(5)
    assert session.propose(5) == project.session("a").propose(5)


def test_a_held_question_comes_first_after_resuming(project):
    project.session("sports", ["soccer", "tennis"]).hold("mango")
    assert project.session("sports").propose(3)[0].term == "mango"


def test_bad_settings_are_refused_and_not_stored(project):
    session = project.session("sports", ["soccer"])
    for strategy, options in [("best", {}), ("auto", {"speed": 1}), ("mcbi", {"keywords": "many"})]:
        with pytest.raises(McbiError):
            session.configure(strategy, options)
    assert project.session("sports").state.strategy == "auto"


NAMES = (f"session {number}" for number in itertools.count())
ACTIONS = st.tuples(
    st.sampled_from(["accept", "reject", "skip", "ignore", "undo", "clear", "switch"]),
    st.integers(0, 2),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.lists(ACTIONS, max_size=14))
def test_undo_resume_and_replay_agree(project, actions):
    name = next(NAMES)
    session = project.session(name, ["apple", "pear"])
    expected = [{"apple": "accept", "pear": "accept"}]
    for action, place in actions:
        if action == "undo":
            session.undo()
            expected = expected[:-1] or expected
        elif action == "switch":
            session.configure(["auto", "mcbi", "random"][place])
        elif action == "clear":
            term = list(expected[-1] or ["plum"])[-1]
            session.clear(term)
            expected.append({t: v for t, v in expected[-1].items() if t != term})
        elif questions := session.propose(3):
            getattr(session, action)(questions[place].term)
            expected.append(expected[-1] | {questions[place].term: action})
    with Project.open(project.path) as reopened:
        resumed = reopened.session(name)
        assert {a.term: a.verdict for a in resumed.state.answers.values()} == expected[-1]
        assert resumed.propose(5) == session.propose(5)
        assert all(step.same for step in reproduce(reopened, name))
