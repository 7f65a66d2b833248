"""The app: which project and vocabulary are open, and the way between the main screens."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.screen import Screen

from mcbi_tui import recent
from mcbi_tui.errors import McbiError
from mcbi_tui.learning.session import Session
from mcbi_tui.project import Project
from mcbi_tui.tui.base import BaseApp, RootPage, reporting
from mcbi_tui.tui.help import HelpScreen, described
from mcbi_tui.tui.report import Report


class McbiApp(BaseApp):
    """Opens on `session`, else on the project's last one, else on the start screen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", "Help", tooltip="Show this screen's keys"),
        Binding("q", "quit", "Quit", tooltip="Leave mcbi; every answer is already saved"),
        Binding("ctrl+t", "toggle_dark", "Light or dark", False, tooltip="Switch the colours"),
    ]

    def __init__(self, project: Project | None = None, session: Session | None = None) -> None:
        super().__init__()
        self.project, self.session = project, session
        given = project.progress if project else None
        self.report = given if isinstance(given, Report) else Report()

    def on_mount(self) -> None:
        if self.project is None:
            self.action_start()
        else:
            self.open_project(self.project, self.session)
        self.report.forward_notes(partial(self.notify, severity="warning"))

    def on_unmount(self) -> None:
        self.report.stop = True

    @property
    def session_name(self) -> str | None:
        """Of the vocabulary last opened, unless it has been deleted, here or elsewhere."""
        with suppress(McbiError):
            return self.session.name if self.session else None
        return None

    def open_project(self, project: Project, session: Session | None = None) -> None:
        if self.project is not None and self.project is not project:
            self.project.close()
        self.project, self.session = project, session
        project.progress = self.report
        recent.remember_project(project.path)
        with reporting(self):
            project.index.progress = project.progress
            if session is None and (names := project.sessions.names()):
                session = project.session(names[0])
        if session is None:
            self.action_vocabularies()
        else:
            self.teach(session)

    def teach(self, session: Session, batch: bool = False) -> None:
        from mcbi_tui.tui.batch import BatchScreen
        from mcbi_tui.tui.teach import TeachScreen

        assert self.project is not None
        self.session = session
        self._show((BatchScreen if batch else TeachScreen)(self.project, session))

    def action_vocabularies(self) -> None:
        from mcbi_tui.tui.vocabularies import VocabulariesScreen

        assert self.project is not None
        self._show(VocabulariesScreen(self.project))

    def action_start(self) -> None:
        from mcbi_tui.tui.start import StartScreen

        self._show(StartScreen())

    def action_help(self) -> None:
        self.push_screen(HelpScreen(self.screen))

    async def action_quit(self) -> None:
        self._leave(self.exit)

    def get_system_commands(self, screen: Screen) -> Iterable[SystemCommand]:
        for node, binding in described(screen):
            run = partial(self._run_command, binding.action, node)
            help_text = f"{binding.tooltip} ({self.get_key_display(binding)})"
            yield SystemCommand(binding.description, help_text, run)
        yield SystemCommand("Theme", "Choose among all themes", self.action_change_theme)

    def _run_command(self, action: str, node: DOMNode) -> None:
        # Outside the app's turn, during which the closing palette lets nothing be drawn.
        self.run_worker(self.run_action(action, node))

    def _show(self, page: RootPage) -> None:
        """Replace every screen with `page`."""

        async def replace() -> None:
            while len(self.screen_stack) > 1:
                self.pop_screen()
            await self.push_screen(page)

        # In the app's own turn, so that no page is replaced while it is being made.
        self._leave(partial(self.call_next, replace))

    def _leave(self, then: Callable[[], object]) -> None:
        if isinstance(self.screen, RootPage):
            self.screen.leave(then)
        else:
            then()
