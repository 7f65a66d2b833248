import shutil

import pytest

from mcbi_tui import recent
from mcbi_tui.home import home
from mcbi_tui.tui.new_project import NewProjectScreen
from mcbi_tui.tui.teach import TeachScreen

AWKWARD = "[/b][@click=app.quit]x\x1b[2J"


async def test_from_nothing_to_a_first_answer(using, articles, tmp_path, monkeypatch):
    shutil.copytree(articles, tmp_path / "articles")
    monkeypatch.chdir(tmp_path)
    async with using() as person:
        await person.press("n", "b")
        assert "Pick at least one" in person.notices
        await person.until(lambda: "articles" in person.text)
        await person.press("down", "space", "b")
        await person.until(lambda: "Example terms" in person.text)
        await person.type("sports", "enter")
        await person.type("qqqq", "enter")
        assert "'qqqq' is not in the corpus" in person.text
        await person.type("qqqq, soccer, ice", "tab", "enter")
        await person.until(lambda: isinstance(person.screen, TeachScreen) and person.term)
        assert "'qqqq' is not in the corpus" in person.notices
        term = person.term
        await person.press("y")
        with person.app.project as project:
            assert project.session("sports").accepted == ["soccer", "ice hockey", term]
    assert recent.projects() == [tmp_path.resolve() / "articles.mcbi"]


async def test_a_refused_build_leads_back_to_the_form(using, tmp_path, monkeypatch):
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path)
    async with using() as person:
        await person.press("n", "tab")
        await person.type("empty", "enter", "enter")
        assert "Escape goes back" in person.text
        await person.press("escape")
        assert isinstance(person.screen, NewProjectScreen) and not list(tmp_path.glob("*.mcbi"))


async def test_a_recent_project_resumes(using, project, session):
    recent.remember_project(project.path)
    async with using() as person:
        await person.press("end", "enter")
        with person.app.project:
            assert person.term == session.propose()[0].term


async def test_copy_rename_switch_and_delete(using, project, session):
    async with using(project, session) as person:
        await person.press("v", "c", "enter", "r")
        await person.type("sports", "enter")
        assert "already" in person.text
        await person.type("games", "enter", "enter")
        assert person.app.session.name == "games"
        await person.press("v", "d", "enter")
        assert project.sessions.names() == ["games", "sports"]
        await person.press("d", "y", "escape")
        assert project.sessions.names() == ["sports"] and person.app.session_name is None


@pytest.mark.parametrize("size", [(80, 24), (30, 8)])
async def test_users_text_stays_text_on_every_screen(using, build, articles, size):
    texts = [path.read_text().replace(" the ", " [/i] ") for path in articles.glob("sports*")]
    project = build(texts, name="[red]p.mcbi")
    session = project.session(AWKWARD, ["soccer", "tennis"])
    session.accept("[bold]x")
    async with using(project, session, size) as person:
        seen = person.text
        for key in ["c", "h", "question_mark", "v"]:
            await person.press(key)
            seen += person.text
            await person.press("escape")
        await person.press("v", "r", "escape", "d")
        seen += person.text
    assert "\x1b" not in seen and "[/b][@click" in seen
    assert size[0] < 80 or all(text in seen for text in ["[/i]", "[red]p", "[bold]x"])


async def test_the_theme_is_remembered_even_after_a_damaged_file(using):
    (home() / "recent.json").write_text("[1")
    async with using() as person:
        await person.press("ctrl+t")
    async with using() as person:
        assert not person.app.current_theme.dark


@pytest.mark.parametrize(
    ("key", "screen"),
    [("enter", "Document"), ("e", "Export"), ("r", "Recommend"), ("t", "Topics")],
)
async def test_a_tool_opens_and_leads_back_to_the_term(using, project, session, key, screen):
    async with using(project, session) as person:
        term = person.term
        await person.press(key)
        assert type(person.screen).__name__ == f"{screen}Screen"
        await person.press("escape")
        assert person.term == term


async def test_opening_a_vocabulary_twice_at_once(using, project, session):
    async with using(project, session) as person:
        await person.press("v")
        for _ in range(2):  # as a double click does
            person.screen.query_one("#names").action_select()
        await person.until(lambda: "Question 1" in person.text)
        assert len(person.app.screen_stack) == 2


async def test_keys_typed_ahead_follow_the_focus(using, project, session):
    async with using(project, session) as person:
        person.burst([*"vnfruit", "enter", *"apple", "enter", *"afig", "enter", "q"])
        await person.until(lambda: person.app.return_code is not None)
    assert project.session("fruit").accepted == ["apple", "fig"]


async def test_a_vocabulary_deleted_elsewhere_leaves_the_others_usable(using, project, session):
    project.sessions.copy("sports", "games")
    async with using(project, session) as person:
        project.sessions.delete("sports")
        await person.press("y", "y")
        assert person.notices.count("was deleted") == 1
        await person.press("v", "d", "y")
    assert project.sessions.names() == []
