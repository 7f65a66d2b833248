from dataclasses import replace

import pytest

from mcbi_tui import McbiError
from mcbi_tui.evaluation import reproduce
from mcbi_tui.tui.replay import ReplayApp


@pytest.fixture
def steps(project):
    session = project.session("[b]s", ["soccer", "tennis"], "mcbi")
    for verdict in ("accept", "reject", "skip"):
        session.answer({session.propose()[0].term: verdict})
    return list(reproduce(project, "[b]s", examples=True))


async def until(pilot, condition):
    for _ in range(400):
        if condition():
            return
        await pilot.pause(0.02)
    pytest.fail("The screen never got there.")


async def test_it_plays_to_the_end_and_steps_back(steps):
    app = ReplayApp("[b]s", iter(steps))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*["plus"] * 4)
        await until(pilot, lambda: app.page.ended)
        assert app.page.played == steps
        await pilot.press("left", "left", "left", "right")
        assert f"{steps[1].term}: no" in app.page.query_one("#answer").render().plain
        assert app.page.query_one("#accepted").render().plain == steps[0].term
        await pilot.press("q")
    assert app.return_code == 0


async def test_it_pauses_at_the_first_difference(steps):
    app = ReplayApp("s", iter([replace(steps[0], same=False, candidate=None), *steps[1:]]))
    async with app.run_test() as pilot:
        await until(pilot, lambda: app.page.paused)
        assert "Diverges" in app.page.query_one("#answer").render().plain
        await pilot.press("space", *["plus"] * 4)
        await until(pilot, lambda: app.page.ended)
        assert "1 difference" in app.page.sub_title


async def test_a_failure_is_shown(steps):
    def failing():
        yield steps[0]
        raise McbiError("The project is gone.")

    app = ReplayApp("s", failing())
    async with app.run_test() as pilot:
        await until(pilot, lambda: app.page.played)
        await pilot.press("right")
        await until(pilot, lambda: app.page.ended)
        assert "error" in app.page.sub_title
