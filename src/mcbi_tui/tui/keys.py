"""Keys that are typed ahead act as if they were typed slowly."""

import asyncio
from collections import deque
from time import monotonic

from textual import events
from textual.app import App
from textual.dom import DOMNode

# A key bubbles up to its action; so does the action's message; and that may open a screen.
_ROUNDS = 3
_PATIENCE = 2  # seconds


class OrderedKeysApp(App[None]):
    """Textual sends a whole burst to one widget, even if its first key moves the focus."""

    def __init__(self) -> None:
        super().__init__()
        self.key_time = 0.0  # When the key that is being handled was typed.
        self._typed_ahead: deque[events.Key | events.Paste] = deque()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._typed_ahead.append(event)
            if len(self._typed_ahead) == 1:
                self.run_worker(self._feed_keys)
        else:
            await super().on_event(event)

    async def _feed_keys(self) -> None:
        while self._typed_ahead:
            self.key_time = self._typed_ahead[0].time
            self.call_later(super().on_event, self._typed_ahead[0])
            await _caught_up(self)
            for _ in range(_ROUNDS):
                for node in (self.focused or self.screen).ancestors_with_self:
                    await _caught_up(node)
            self._typed_ahead.popleft()


async def _caught_up(node: DOMNode) -> None:
    """Wait until `node` has handled the messages that it has now, or is gone."""
    done = asyncio.get_running_loop().create_future()
    if node.call_later(done.set_result, None):
        deadline = monotonic() + _PATIENCE
        while not done.done() and node.is_attached and monotonic() < deadline:
            await asyncio.wait([done], timeout=0.02)
