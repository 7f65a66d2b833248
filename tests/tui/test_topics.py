from mcbi_tui.tui.topics import TopicsScreen


async def opened(person, project):
    chosen = []
    await person.app.push_screen(TopicsScreen(project), chosen.append)
    await person.until(lambda: "Subtopics of topic 1" in person.text)
    await person.settle()
    return chosen


async def test_a_subtopic_gives_a_name_and_seeds(using, project):
    async with using(project) as person:
        chosen = await opened(person, project)
        assert "suggestions derived" in person.text
        await person.press("down")
        await person.until(lambda: "Subtopics of topic 2" in person.text)
        subtopic = person.screen.subtopics[0]
        await person.press("s")
    ((name, seeds),) = chosen
    assert subtopic.name.startswith(name)
    assert project.session(name, seeds).accepted == seeds


async def test_the_bound_moves_documents_into_noise_and_back(using, project):
    async with using(project) as person:
        chosen = await opened(person, project)
        person.screen.analysis.bound = 0.98
        await person.press("plus", "plus")
        await person.until(lambda: not person.screen.subtopics)
        await person.press("s")
        assert "bound 1.00 · 0 major · 120 noise" in person.text
        assert "Noise gives no seeds" in person.notices
        assert person.screen.query_one("#documents").get_option_at_index(0).prompt.plain[6] == "✗"
        person.screen.analysis.bound = 0.02
        await person.press("minus")
        await person.until(lambda: person.screen.subtopics)
        assert "bound 0.00 · 120 major" in person.text
        await person.press("escape")
    assert chosen == [None]


async def test_enter_leads_to_a_documents_text(using, project):
    async with using(project) as person:
        await opened(person, project)
        screen = person.screen
        first = screen.analysis.document(screen.analysis.clusters[0], screen.subtopics[0].places[0])
        await person.press("enter", "enter", "enter")
        await person.until(lambda: first.text[:30] in person.text)
        assert person.screen.title == first.id
