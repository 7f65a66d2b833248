import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.widgets import Input

from mcbi_tui.tui.app import McbiApp


class Person:
    """Presses keys, waits for the work that they start, and reads the screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def term(self):
        return self.screen.candidate and self.screen.candidate.term

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.screen._compositor.render_strips())

    @property
    def notices(self):
        return " ".join(notice.message for notice in self.app._notifications)

    async def settle(self):
        """Until no key, message or worker is left. Pilot's own waits depend on the CPU's load."""

        def idle():
            nodes = [self.app, *self.screen.walk_children(with_self=True)]
            # A directory tree keeps one worker for life.
            working = any(worker.name != "_loader" for worker in self.app.workers)
            return not working and not any(node.message_queue_size for node in nodes)

        calm = 0
        async with asyncio.timeout(30):
            while calm < 2:
                await self.until(idle)
                await self.app.wait_for_refresh()
                calm = calm + 1 if idle() else 0

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                await asyncio.sleep(0.01)

    async def press(self, *keys):
        for key in keys:
            self.burst([key])
            await self.settle()

    async def press_while_ranking(self, keys):
        self.burst(keys)
        await self.app.wait_for_refresh()
        await self.until(lambda: not self.app._typed_ahead)

    def burst(self, keys):
        """All the keys before the app has handled any."""
        for key in [events.Key(key, key if len(key) == 1 else None) for key in keys]:
            self.app.post_message(key)

    async def type(self, text, *then):
        assert isinstance(self.app.focused, Input)
        self.app.focused.value = text
        self.app.focused.action_end()
        await self.settle()
        await self.press(*then)


@pytest.fixture
def session(project):
    return project.session("sports", ["soccer", "tennis"])


@pytest.fixture
def using(monkeypatch):
    # A busy machine must not pass for a stall, which drops keys.
    monkeypatch.setattr("mcbi_tui.tui.teach._STALL", 30)
    monkeypatch.setattr("mcbi_tui.tui.keys._PATIENCE", 30)

    @asynccontextmanager
    async def start(project=None, session=None, size=(80, 24), settle=True):
        async with McbiApp(project, session).run_test(size=size) as pilot:
            person = Person(pilot)
            if settle:
                await person.settle()
            yield person

    return start
