"""Keys that are typed ahead act as if they were typed slowly."""

import asyncio
from time import monotonic

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.widgets import Input

# The class of a screen that is saving, and may then close.
BUSY = "-busy"

# A key bubbles up to its action, whose message bubbles too, and may close and open a screen.
_ROUNDS = 4
_PATIENCE, _POLL = 2, 0.02  # seconds


class OrderedKeysApp(App[None]):
    """Textual sends a whole burst to one widget, even if its first key moves the focus."""

    def __init__(self) -> None:
        super().__init__()
        self.key_time = 0.0  # When the key that is being handled was typed.
        self._typed_ahead: list[events.Key | events.Paste] = []

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._typed_ahead.append(event)
            if len(self._typed_ahead) == 1:
                self.run_worker(self._feed_keys())
        else:
            await super().on_event(event)

    async def _feed_keys(self) -> None:
        keys = self._typed_ahead
        while keys:
            self.key_time = keys[0].time
            self.call_later(super().on_event, keys[0])
            # A field takes a run of letters in order, and quickly.
            if not (isinstance(self.focused, Input) and sum(map(_is_letter, keys[:2])) == 2):
                await self._settle()
            keys.pop(0)

    async def _settle(self) -> None:
        deadline = monotonic() + _PATIENCE
        await _caught_up(self, deadline)
        for _ in range(_ROUNDS):
            for node in (self.focused or self.screen).ancestors_with_self:
                await _caught_up(node, deadline)
            while self.screen.has_class(BUSY) and monotonic() < deadline:
                await asyncio.sleep(_POLL)


def _is_letter(event: events.Key | events.Paste) -> bool:
    return isinstance(event, events.Key) and event.is_printable


async def _caught_up(node: DOMNode, deadline: float) -> None:
    """Wait until `node` has handled the messages that it has now, or is gone."""
    done = asyncio.get_running_loop().create_future()
    if node.call_later(done.set_result, None):
        while not done.done() and node.is_attached and monotonic() < deadline:
            await asyncio.wait([done], timeout=_POLL)
