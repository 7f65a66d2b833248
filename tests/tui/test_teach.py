import threading

import pytest

from mcbi_tui import McbiError
from mcbi_tui.evaluation import reproduce
from mcbi_tui.learning.ranker import Ranker
from mcbi_tui.learning.strategies import STRATEGIES
from mcbi_tui.tui import panels


@pytest.fixture
def gate(monkeypatch):
    """While it is cleared, new rankings wait. None may be made on the UI thread."""
    opened, rank = threading.Event(), Ranker.rank

    def gated(self, answers, count, *rest):
        if not self.is_ready(answers, count):
            assert threading.current_thread() is not threading.main_thread()
            assert opened.wait(30)
        return rank(self, answers, count, *rest)

    monkeypatch.setattr(Ranker, "rank", gated)
    opened.set()
    yield opened
    opened.set()


async def test_each_key_stores_its_answer_and_shows_the_best_term(using, project, session, gate):
    async with using(project, session) as person:
        first = person.screen.candidate
        assert first.term in person.text and first.reasons[0][:30] in person.text
        for key, kind in zip("ynsi", ["accepted", "rejected", "skipped", "ignored"], strict=True):
            term = person.term
            if key in "yn":
                assert term == session.propose(20)[0].term and session.state.held is None
            await person.press(key)
            assert getattr(project.session("sports"), kind)[-1] == term != person.term


async def test_keys_typed_ahead_answer_only_terms_that_were_drawn(
    using, project, session, monkeypatch
):
    drawn, card = [], panels.card

    def recording(candidate, *size):
        if candidate.term not in drawn:
            drawn.append(candidate.term)
        return card(candidate, *size)

    monkeypatch.setattr(panels, "card", recording)
    async with using(project, session) as person:
        person.burst("yn" * 12)
        await person.until(lambda: len(drawn) == 25)
        await person.settle()
    assert session.accepted[2:] == drawn[0:24:2]
    assert session.rejected == drawn[1:24:2]


async def test_keys_typed_before_the_first_question_answer_nothing(using, project, session, gate):
    gate.clear()
    async with using(project, session, settle=False) as person:
        await person.until(lambda: "Ranking" in person.text)
        await person.press_while_ranking("yn")
        gate.set()
        await person.settle()
        assert person.term and len(session.state.answers) == 2


async def test_keys_typed_during_a_stall_answer_nothing(using, project, session, monkeypatch):
    async with using(project, session) as person:
        monkeypatch.setattr("mcbi_tui.tui.teach._STALL", 0)
        person.burst("yyyq")
        await person.until(lambda: person.app.return_code is not None)
    assert len(session.accepted) == 3


async def test_a_late_ranking_leaves_the_term_and_the_session_resumes_on_it(
    using, project, session, gate
):
    async with using(project, session) as person:
        expected = person.screen.questions.upcoming[2].term
        gate.clear()
        await person.press_while_ranking("snn")
        assert person.term == expected
        gate.set()
        await person.settle()
        assert person.term == expected
    async with using(project) as person:
        assert person.term == expected


async def test_undo_brings_the_term_back_also_after_quitting(using, project, session):
    async with using(project, session) as person:
        first = person.term
        await person.press("y")
        second = person.term
        await person.press("n", "u")
        assert person.term == second and not session.rejected
    async with using(project) as person:
        assert person.term == second
        await person.press("u", "u")
        assert person.term == first and session.accepted == ["soccer", "tennis"]
        assert "Nothing to undo" in person.notices


async def test_a_failed_save_stays_on_the_term(using, project, session, monkeypatch):
    def full(event):
        raise McbiError("The disk is full.")

    async with using(project, session) as person:
        term = person.term
        with monkeypatch.context() as patch:
            patch.setattr(session.log, "append", full)
            await person.press("y")
        assert person.term == term and "disk is full" in person.notices
        await person.press("y")
        assert session.accepted[2:] == [term]


async def test_a_failed_ranking_is_shown(using, project, session, monkeypatch):
    monkeypatch.setattr(Ranker, "rank", lambda *_: 1 / 0)
    async with using(project, session) as person:
        await person.press("y")
        assert "ZeroDivisionError" in person.text


async def test_running_out_of_terms(using, project, session):
    left = [term for term in project.index.lexicon.terms if term not in session.accepted]
    session.answer(dict.fromkeys([term for term in left if term != "rugby"], "reject"))
    async with using(project, session) as person:
        await person.press("y", "y", "enter", "m")
        assert "No more terms" in person.text and session.accepted[2:] == ["rugby"]
        await person.press("b", "space", "y", "enter")
        assert "No more terms" in person.text
        await person.press("u")
        assert person.term == "rugby"


async def test_the_exhaustion_hint(using, project, session):
    session.answer({c.term: "reject" for c in session.propose(60)})
    async with using(project, session) as person:
        assert "Seems exhausted" in person.text


async def test_a_batch_is_one_step(using, project, session):
    async with using(project, session) as person:
        await person.press("b")
        terms = [c.term for c in person.screen.candidates]
        assert len(terms) == 20 and all(term in person.text for term in terms)
        await person.press("y", "i", "space", "space")
        await person.pilot.click("#terms", offset=(4, 6))
        await person.press("q", "n", "enter")
        assert session.accepted[2:] == [terms[0], terms[5]]
        assert session.ignored == [terms[1]] and len(session.rejected) == 17
        await person.press("u")
        assert len(session.state.answers) == 2
        assert [c.term for c in person.screen.candidates] == terms
        assert list(person.screen.marks) == [terms[0], terms[1], terms[5]]


async def test_replay_holds_through_a_change_of_strategy(using, project, session):
    async with using(project, session) as person:
        await person.press("y", "s", "n", "u", "y", "o")
        person.screen.query_one("OptionList").highlighted = list(STRATEGIES).index("random")
        await person.press("enter")
        assert session.state.strategy == "random" and "drawn at random" in person.text
        await person.press("n", "b", "y", "enter")
    steps = list(reproduce(project, "sports"))
    assert len(steps) > 20 and all(step.same for step in steps)


async def test_options_are_checked_and_stored(using, project, session):
    session.configure("cbi")
    async with using(project, session) as person:
        await person.press("o", "tab")
        await person.type("lots", "enter")
        assert "'lots' does not suit set_share" in person.text
        await person.type("0.25", "enter")
        assert session.state.options == {"set_share": 0.25}


async def test_the_palette_runs_a_key_of_the_screen(using, project, session):
    async with using(project, session) as person:
        term = person.term
        await person.press("ctrl+p")
        await person.type("Skip")
        await person.until(lambda: "Pass over it" in person.text and "Add terms" not in person.text)
        await person.press("enter")
        await person.until(lambda: session.skipped == [term])
