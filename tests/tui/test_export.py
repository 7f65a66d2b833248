import pytest


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def test_enter_writes_the_previewed_format(using, project, session, tmp_path):
    session.accept("[b]x[/b]")
    async with using(project, session) as person:
        await person.press("e")
        await person.until(lambda: "[b]x[/b]" in person.text)
        await person.press("down")
        await person.until(lambda: "vocabulary,term" in person.text)
        await person.press("enter")
        assert "sports.csv" in person.notices
    assert "sports,tennis" in (tmp_path / "sports.csv").read_text()


async def test_a_typed_extension_chooses_the_format(using, project, session, tmp_path):
    project.session("fruit", ["apple"])
    async with using(project, session) as person:
        await person.press("e", "a", "f")
        await person.type("mine.yml", "enter")
    assert (tmp_path / "mine.yml").read_text().startswith('"fruit":\n  - "apple"\n"sports":')


async def test_a_file_is_replaced_only_after_a_yes(using, project, session, tmp_path):
    file = tmp_path / "sports.txt"
    file.write_text("mine")
    async with using(project, session) as person:
        await person.press("e", "enter", "enter")
        assert file.read_text() == "mine"
        await person.press("enter", "y")
        await person.until(lambda: "Wrote" in person.notices)
        assert "Format" not in person.text
    assert file.read_text() == "soccer\ntennis\n"


async def test_notes_and_refusals_are_shown(using, project, session):
    session.merge("footy", "soccer")
    async with using(project, session) as person:
        await person.press("e", "f")
        await person.until(lambda: "'footy'" in person.text)
        await person.type(str(project.path), "enter")
        assert "never overwritten" in person.notices
