from mcbi_tui.learning.exhaustion import WINDOW, finds, seems_exhausted, yields


def test_only_answered_questions_count(session):
    a, b, c, d = (candidate.term for candidate in session.propose(4))
    session.answer({a: "accept", b: "skip", c: "ignore", d: "reject", "typed by hand": "accept"})
    assert finds(session.state) == [True, False, False]


def test_yields():
    assert yields([True, True, True, False, False], 2) == [1, 0.5, 0]


def test_the_hint_needs_a_whole_dry_window():
    dry = [False] * (WINDOW - 1)
    assert not seems_exhausted(dry)
    assert seems_exhausted([True, True, *dry])
    assert not seems_exhausted([*dry, True, True])
