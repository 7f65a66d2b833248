"""What every app and screen shares.

- A full screen is a `Page`, and a question over it a `Dialog`.
- Slow work goes through `background`: a thread computes, and the UI thread draws the result.
- A failure in an action or a worker becomes a notification. Message handlers use `reporting`.
- Users' text reaches a widget through `text.plain`. `notify` takes it as it is.
- Styles that screens share (`.pane`, `.rows`, `.hint`, `.error`, `.buttons`) are in app.tcss.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import ModalScreen, Screen
from textual.theme import Theme
from textual.widgets import Footer, Input, Static
from textual.worker import Worker, WorkerState

from mcbi_tui import recent
from mcbi_tui.errors import McbiError, explain
from mcbi_tui.plain import printable
from mcbi_tui.tui.keys import OrderedKeysApp
from mcbi_tui.tui.text import MUTED, plain

TALL = 32  # rows


def _cursor(background: str, text: str) -> dict[str, str]:
    """A quiet cursor, on which a row's own colours stay legible."""
    return {"block-cursor-background": background, "block-cursor-foreground": text}


DARK = Theme(
    "mcbi-dark", primary="#6c9bf0", secondary="#8b7fe0", accent="#f2b155", success="#62c48a",
    warning="#e0b357", error="#ec6f7d", foreground="#dde2ec", background="#14171f",
    surface="#1c202b", panel="#272d3c", variables=_cursor("#2f4470", "#f2f5fa"),
)  # fmt: skip
LIGHT = Theme(
    "mcbi-light", primary="#2c63c9", secondary="#6150c4", accent="#c9690a", success="#1f8f52",
    warning="#b07d0a", error="#cf3347", foreground="#20242e", background="#fbfaf7",
    surface="#f0eee8", panel="#e2dfd6", dark=False, variables=_cursor("#c9daf7", "#14171f"),
)  # fmt: skip


def key(keys: str, action: str, name: str, help: str, show: bool = False) -> Binding:
    """A binding whose `help` appears in the help screen and the command palette."""
    return Binding(keys, action, name, show, tooltip=help)


@contextmanager
def reporting(node: DOMNode) -> Iterator[None]:
    """A refusal ends the block and becomes a notification."""
    try:
        yield
    except (McbiError, OSError) as error:
        node.app.notify(explain(error), severity="error")


class BaseApp(OrderedKeysApp):
    CSS_PATH = Path(__file__).with_name("app.tcss")
    TITLE = "mcbi"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False)]
    # Each screen gets one class of each list, for styles that depend on the terminal's size.
    HORIZONTAL_BREAKPOINTS = [(0, "-tiny"), (70, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]  # noqa: RUF012

    def __init__(self) -> None:
        super().__init__()
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        saved = recent.theme()
        self.theme = saved if saved in self.available_themes else DARK.name
        self.animation_level = "none"

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda theme: recent.remember_theme(theme.name))

    def action_toggle_dark(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name

    def notify(self, message: str, *, title: str = "", **options: Any) -> None:
        if options.get("severity") in ("warning", "error") and not options.get("timeout"):
            options["timeout"] = 12
        options["markup"] = False
        # Every key may meet the same refusal, whose copies would cover the screen.
        if printable(message) not in (shown.message for shown in self._notifications):
            super().notify(printable(message), title=printable(title), **options)

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        with reporting(self):
            return await super().run_action(*arguments, **options)
        return True


class Working[Result](Screen[Result]):
    """A screen whose workers never fail silently, and never end the app."""

    def background[T](
        self, job: Callable[[], T], done: Callable[[T], object], group: str = "default"
    ) -> Worker:
        """Run `job` in a thread, then `done` on the UI thread, unless the group has a newer job."""

        async def run() -> None:
            done(await asyncio.to_thread(job))

        return self.start_worker(run, group)

    def start_worker(self, work: Callable[[], Any], group: str) -> Worker:
        """Run an async function in place of the group's older one, whose result is never seen."""
        return self.run_worker(work, group=group, exclusive=True, exit_on_error=False)

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.state is WorkerState.ERROR and event.worker.error:
            self.failed(explain(event.worker.error))

    def failed(self, message: str) -> None:
        """Shows a worker's failure. Override it to end a loading state too."""
        self.app.notify(message, severity="error")

    def typed(self, field: str) -> str:
        return self.query_one(f"#{field}", Input).value.strip()

    def action_back(self) -> None:
        if self.is_active:
            self.dismiss()

    def finish(self, result: Result | None) -> None:
        """Dismiss from a worker, when help or the palette may have been opened on top."""
        if self in self.app.screen_stack:
            while self.app.screen is not self:
                self.app.pop_screen()
            self.dismiss(result)


class Page[Result](Working[Result]):
    """A title bar, `body`, and the keys. Set `title` and `sub_title` to any text."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Back"),
        Binding("q", "back", "Back", show=False),
    ]

    def compose(self) -> ComposeResult:
        yield Static(id="title-bar")
        yield from self.body()
        yield Footer(compact=True)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.watch(self, "title", self._draw_title)
        self.watch(self, "sub_title", self._draw_title)

    def _draw_title(self) -> None:
        badge = Content.styled(" mcbi ", "bold reverse $primary")
        title, note = plain(self.title or "", "bold"), plain(self.sub_title or "", MUTED)
        line = Content("  ").join([badge, title, note])
        self.query_one("#title-bar", Static).update(line, layout=False)


class RootPage(Page[None]):
    """A page with nothing behind it: Escape stays, and q falls through to the app."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "back"

    def leave(self, then: Callable[[], object]) -> None:
        """Called before the page is replaced or the app ends, so that it can ask first."""
        then()


class Dialog[Result](Working[Result], ModalScreen[Result]):
    """A box with `title` on its border and `body` inside. Escape dismisses it with None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Cancel")]
    KEYS = "esc cancel"

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title, box.border_subtitle = plain(self.title or ""), plain(self.KEYS)
            yield from self.body()

    def body(self) -> ComposeResult:
        raise NotImplementedError
