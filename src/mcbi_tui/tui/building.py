"""Watching a build."""

from collections.abc import Callable
from time import monotonic
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from mcbi_tui.progress import Progress
from mcbi_tui.project import Project
from mcbi_tui.tui.base import Page
from mcbi_tui.tui.report import Report, Stopped
from mcbi_tui.tui.text import MUTED, plain

_BAR = 30
_NOTES = 8


class BuildingScreen(Page[Project]):
    """Dismissed with the project. Leaving stops the build, which then has changed nothing."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Stop and go back")]
    DEFAULT_CSS = """
    BuildingScreen {
        align: center middle;
        #report { width: 72; max-width: 100%; min-height: 11; padding: 1 2; }
    }
    """

    def __init__(self, name: str, build: Callable[[Progress], Project]) -> None:
        super().__init__()
        self.title = f"Building {name}"
        self._build, self._report, self._problem = build, Report(), ""
        self._started = monotonic()

    def body(self) -> ComposeResult:
        yield Static(id="report", classes="pane")

    def on_mount(self) -> None:
        self._clock = self.set_interval(0.1, self._draw)
        self.background(self._run, self._done)

    def on_unmount(self) -> None:
        self._report.stop = True

    def failed(self, message: str) -> None:
        self._problem = message
        self._clock.stop()
        self._draw()

    def _run(self) -> Project | None:
        try:
            return self._build(self._report)
        except Stopped:
            return None

    def _done(self, project: Project | None) -> None:
        for note in self._report.notes[-3:]:
            self.notify(note, timeout=10)
        self.finish(project)

    def _draw(self) -> None:
        rows = [_bar(stage, share) for stage, share in self._report.stages.copy().items()]
        notes = [plain(note, MUTED) for note in self._report.notes[-_NOTES:]]
        if self._problem:
            notes += [plain(self._problem, "bold $text-error"), plain("Escape goes back.", MUTED)]
        report = self.query_one("#report", Static)
        report.update(
            Content("\n").join([*rows, Content(), *notes] if rows else notes) or "Starting…"
        )
        report.border_subtitle = f"{monotonic() - self._started:.0f} s"


def _bar(stage: str, share: float | None) -> Content:
    filled = round(_BAR * (share or 0))
    return Content.assemble(
        plain(f"{stage:<26}"),
        ("━" * filled, "$text-success" if share == 1 else "$text-primary"),
        ("┈" * (_BAR - filled), MUTED),
        "" if share is None else f"{share:>6.0%}",
    )
