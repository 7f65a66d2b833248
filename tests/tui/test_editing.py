import pytest

from mcbi_tui import McbiError
from mcbi_tui.tui.editing import import_lists


async def test_history_searches_changes_and_restores(using, project, session):
    session.answer({"rugby": "reject", "stadium": "ignore", "golf": "accept"})
    async with using(project, session) as person:
        await person.press("h", "slash")
        await person.type("RUG", "enter")
        assert "golf" not in person.text
        await person.press("y", "escape", "g")
        assert "rugby" in session.accepted
        assert [answer.term for answer in person.screen.shown] == ["stadium"]
        await person.press("x", "x", "escape")
        assert not session.ignored and "Accepted 4" in person.text


async def test_aliases_follow_their_term(using, project, session):
    async with using(project, session) as person:
        alias = person.term
        await person.press("m")
        await person.type("soc", "enter")
        assert "Cannot merge" in person.text
        await person.press("tab", "enter")
        assert session.aliases == {"soccer": [alias]} and person.term != alias
        await person.press("h", "end", "n")
        assert session.rejected == [alias, "soccer"]


async def test_typed_terms_leave_the_question_alone(using, project, session):
    async with using(project, session) as person:
        term = person.term
        await person.press("a")
        await person.type("1,3-ball, geese, Burk", "tab", "enter")
        assert session.accepted[2:] == ["1,3-ball", "goose", "Burkina Faso"]
        assert person.term == term == project.session("sports").propose()[0].term


async def test_importing_lists(using, project, session, tmp_path):
    (tmp_path / "yes.txt").write_text("Golf\nrugby | rugger\n")
    (tmp_path / "no.txt").write_text("stadium\n")
    async with using(project, session) as person:
        await person.press("l")
        await person.type(str(tmp_path / "yes.txt"), "tab")
        await person.type(str(tmp_path / "none.txt"), "enter")
        assert len(session.state.answers) == 2
        await person.type(str(tmp_path / "no.txt"), "enter")
    assert session.accepted[2:] == ["golf", "rugby"] and session.rejected == ["stadium"]
    assert session.aliases == {"rugby": ["rugger"]}
    session.undo()
    assert len(session.state.answers) == 2


def test_a_term_in_both_lists_is_refused(session, tmp_path):
    (path := tmp_path / "both.txt").write_text("golf\n")
    with pytest.raises(McbiError, match="'golf' is in both"):
        import_lists(session, str(path), str(path))
    assert len(session.state.answers) == 2
