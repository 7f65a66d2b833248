from mcbi_tui import Document
from mcbi_tui.tui.reading import SOUGHT, DocumentScreen
from mcbi_tui.tui.text import MARK
from mcbi_tui.tui.text_view import TextView


def styled(person, style):
    lines = person.screen.query_one(TextView).lines
    return [line.plain[s.start : s.end] for line in lines for s in line.spans if s.style == style]


async def test_a_document_opens_at_the_term_and_keys_walk_the_marks(using, project, session):
    filler = "Nothing happens here.\n" * 50
    text = f"First soccer.\n{filler}[red]Then golf.\n{filler}Last tennis.\n{filler}"
    async with using(project, session) as person:
        person.app.push_screen(DocumentScreen(project, session, Document("a", text), "golf"))
        await person.until(lambda: "[red]Then golf." in person.text)
        assert (styled(person, MARK), styled(person, SOUGHT)) == (["soccer", "tennis"], ["golf"])
        for key, line in [("n", "Last tennis"), ("n", "First soccer"), ("p", "Last tennis")]:
            await person.press(key)
            assert line in person.text


async def test_enter_opens_the_document_of_the_question(using, project, session):
    async with using(project, session) as person:
        await person.until(lambda: person.term)
        await person.press("enter")
        await person.until(lambda: styled(person, SOUGHT))
        title = person.screen.title
        await person.press("r")
        await person.until(lambda: person.screen.matches)
        assert title not in [match.document.id for match in person.screen.matches]


async def test_likes_lead_to_other_documents(using, project, session):
    async with using(project, session) as person:
        await person.press("r")
        await person.until(lambda: person.screen.matches)
        first = person.screen.matches[0]
        assert ", ".join(first.terms) in person.text
        await person.press("m")
        assert "Like a document first" in person.notices
        await person.press("l", "m")
        await person.until(lambda: "By 1 liked document" in person.text)
        assert first.row not in [match.row for match in person.screen.matches]
        chosen = person.screen.matches[1].document.id
        await person.press("down", "enter")
        assert person.screen.title == chosen


async def test_an_outside_file_is_shown_marked(using, project, session, tmp_path):
    (tmp_path / "letter.txt").write_text("Dear all, Tennis is on.")
    async with using(project, session) as person:
        await person.press("r", "o")
        await person.type("-", "enter")
        assert "There is no file" in person.text
        await person.type(str(tmp_path / "letter.txt"), "enter")
        await person.until(lambda: "sports: tennis (1)" in person.text)
        assert styled(person, MARK) == ["Tennis"]
