"""A stored session, played on screen. Nothing can be answered or changed here."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.timer import Timer

from mcbi_tui.evaluation.replay import Step
from mcbi_tui.plain import counted
from mcbi_tui.tui import panels
from mcbi_tui.tui.base import BaseApp, RootPage
from mcbi_tui.tui.panels import Panel, Side
from mcbi_tui.tui.text import ANSWERS, MUTED, plain, signed


class ReplayScreen(RootPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pause", "Pause or play"),
        Binding("left", "step(-1)", "Back"),
        Binding("right", "step(1)", "Next"),
        Binding("plus,equals_sign", "speed(0.5)", "Faster"),
        Binding("minus", "speed(2)", "Slower"),
    ]
    DEFAULT_CSS = """
    ReplayScreen {
        layout: horizontal;
        #main { width: 1fr; }
        #card { height: 1fr; }
        #answer { height: 4; }
    }
    """

    def __init__(self, name: str, steps: Iterator[Step], label: str) -> None:
        super().__init__()
        self.title, self._label = name, label
        self.played: list[Step] = []
        self.position = 0  # How many of them lead up to the one on screen.
        self.paused = self.ended = False
        self.seconds = 1.0
        self._steps = steps
        self._fetching = False
        self._timer: Timer | None = None

    def body(self) -> ComposeResult:
        with Vertical(id="main"):
            yield Panel("card")
            yield Panel("answer", "Answer")
        yield Side()

    def on_mount(self) -> None:
        self._advance()

    def action_pause(self) -> None:
        self.paused = not self.paused
        self._draw()

    def action_speed(self, factor: float) -> None:
        self.seconds = min(max(self.seconds * factor, 1 / 16), 8)
        self._draw()

    def action_step(self, direction: int) -> None:
        self.paused = True
        if direction > 0:
            self._advance()
        else:
            self.position -= self.position > 1
            self._draw()

    def failed(self, message: str) -> None:
        super().failed(message)
        self._label = "stopped by an error"
        self._take(None)

    def _advance(self) -> None:
        if self.position < len(self.played):
            self.position += 1
        elif not (self.ended or self._fetching):
            self._fetching = True
            self.background(partial(next, self._steps, None), self._take)
        self._draw()

    def _take(self, step: Step | None) -> None:
        self._fetching = False
        if step is None:
            self.ended = True
        else:
            # The first difference is worth a look.
            self.paused |= not step.same and all(earlier.same for earlier in self.played)
            self.position += self.position == len(self.played)
            self.played.append(step)
        self._draw()

    def _draw(self) -> None:
        shown = self.played[: self.position]
        at_end = self.ended and self.position == len(self.played)
        pace = "the end" if at_end else "paused" if self.paused else f"{1 / self.seconds:g}×"
        notes = [self._label, pace]
        if differences := sum(not step.same for step in shown):
            notes.append(counted(differences, "difference"))
        self.sub_title = " · ".join(notes)
        self._draw_question(shown[-1] if shown else None)
        accepted = [step.term for step in shown if step.verdict == "accept"]
        found = [step.verdict == "accept" for step in shown if step.verdict != "unjudged"]
        self.query_one(Side).show("Found", accepted, found)
        if self._timer is not None:
            self._timer.stop()
        if not (self.paused or at_end or self._fetching):
            self._timer = self.set_timer(self.seconds, self._advance)

    def _draw_question(self, step: Step | None) -> None:
        card = self.query_one("#card", Panel)
        if step is None:
            card.show(partial(panels.message, "No questions" if self.ended else "Ranking…", ""))
            return
        title = f"Question {step.number:,}"
        if step.candidate is None:
            card.show(partial(panels.message, "Nothing is proposed here now", ""), title)
        else:
            card.show(partial(panels.card, step.candidate), title)
        rows = [_answer(step)]
        if not step.same:
            rows.append(plain("Diverges: the session was asked another term.", "$text-warning"))
        self.query_one("#answer", Panel).show(lambda width, height: panels.lines(rows, width))


def _answer(step: Step) -> Content:
    if step.verdict not in ANSWERS:
        return plain(f"? {step.term}: not judged in the session", MUTED)
    return signed(step.verdict, f"{step.term}: {ANSWERS[step.verdict][1]}")


class ReplayApp(BaseApp):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape", "quit", "Quit")]
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, name: str, steps: Iterator[Step], label: str = "replay") -> None:
        super().__init__()
        self.page = ReplayScreen(name, steps, label)

    def on_mount(self) -> None:
        self.push_screen(self.page)
