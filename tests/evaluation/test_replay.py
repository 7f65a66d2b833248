import pytest

from mcbi_tui import Project
from mcbi_tui.evaluation import reproduce, retry
from mcbi_tui.evaluation.replay import reproduction_summary, retry_summary


def play(session, members, rounds, size=1):
    for _ in range(rounds):
        for candidate in session.propose(size):
            session.answer({candidate.term: "accept" if candidate.term in members else "reject"})


@pytest.mark.parametrize("strategy", ["auto", "mcbi", "random"])
def test_an_eventful_session_is_reproduced(project, gold, strategy):
    session = project.session("s", ["soccer", "tennis"], strategy, random_seed=3)
    play(session, gold["sports"], 2)
    session.undo()
    play(session, gold["sports"], 1, size=3)
    session.hold(session.propose(4)[3].term)
    play(session, gold["sports"], 1)
    session.merge(session.propose()[0].term, "soccer")
    session.configure("cbi", {"set_share": 0.5})
    batch = [candidate.term for candidate in session.propose(5)]
    session.answer(dict.fromkeys(batch[1:], "skip"))
    session.reject(batch[1])
    session.accept("typed by hand")
    before = session.log.read()
    summary = reproduction_summary(list(reproduce(project, "s")))
    assert (summary["questions"], summary["identical"]) == (2 + 3 + 1 + 1 + 4, True)
    assert session.log.read() == before


def test_a_rebuild_diverges(project, articles, gold):
    session = project.session("s", ["soccer", "tennis"], "mcbi")
    first = session.propose()[0].term
    play(session, gold["sports"], 3)
    Project.build(sorted(articles.glob("fruit-*")), project.path, "en", pretrained=False).close()
    summary = reproduction_summary(list(reproduce(project, "s")))
    assert summary["diverges_at"] == 1
    assert summary["differences"][0] == {"question": 1, "stored": first, "now": None}


def test_the_same_strategy_asks_the_same_in_the_same_rounds(project, gold):
    session = project.session("s", ["soccer", "tennis"], "mcbi", options={"keywords": 6})
    play(session, gold["sports"], 3, size=4)
    steps = list(retry(project, "s", "mcbi"))
    assert [step.term for step in steps] == [step.term for step in reproduce(project, "s")]
    summary = retry_summary(steps, session.state)
    assert (summary["hits"], summary["unjudged"]) == (len(session.accepted) - 2, 0)


def test_unjudged_terms_are_counted_apart_and_teach_nothing(project):
    session = project.session("s", ["soccer", "tennis"])
    ranking = project.session(None, ["soccer", "tennis"], "mcbi").propose(15)
    assert [s.term for s in retry(project, "s", "mcbi", questions=15)] == [c.term for c in ranking]
    session.answer({"golf": "accept", "fig": "reject", "coach": "ignore", "pear": "skip"})
    session.merge("rugby", "soccer")
    summary = retry_summary(list(retry(project, "s", "random", questions=999)), session.state)
    assert [summary[key] for key in ("hits", "rejected", "ignored", "aliases")] == [1, 1, 1, 1]
    assert summary["unjudged"] == len(project.index.lexicon) - 6
