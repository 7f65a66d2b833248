"""The start screen: a new project, the demo, or one from before."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from mcbi_tui import recent
from mcbi_tui.demo import open_demo
from mcbi_tui.project import Project
from mcbi_tui.tui.base import RootPage, key, reporting
from mcbi_tui.tui.building import BuildingScreen
from mcbi_tui.tui.forms import Ask, Field, complete_path, typed_path
from mcbi_tui.tui.new_project import NewProjectScreen
from mcbi_tui.tui.text import labelled, plain

if TYPE_CHECKING:
    from mcbi_tui.tui.app import McbiApp

_LOGO = """\
┏┳┓┏━╸┏┓ ╻
┃┃┃┃  ┣┻┓┃
╹ ╹┗━╸┗━┛╹"""
_PITCH = "Your own text and two example words in, a whole vocabulary out."


class StartScreen(RootPage):
    app: "McbiApp"
    HELP = "A project is one file with your text, its index and your vocabularies."
    BINDINGS: ClassVar[list[BindingType]] = [
        key("n", "new", "New project", "Build one from your own files", True),
        key("d", "demo", "Demo", "Try it on Wikipedia articles and news", True),
        key("o", "open", "Open", "Open a .mcbi file", True),
    ]
    DEFAULT_CSS = """
    StartScreen {
        align: center middle;
        Vertical { width: 72; max-width: 100%; height: auto; }
        #logo { color: $text-primary; text-align: center; }
        .hint { text-align: center; margin-bottom: 1; }
        #menu { max-height: 15; text-wrap: nowrap; text-overflow: ellipsis; }
    }
    """

    def body(self) -> ComposeResult:
        self._choices: list[Callable[[], None]] = [
            self.action_new,
            self.action_demo,
            self.action_open,
        ]
        rows: list[Content | None] = [
            _row(binding.description, binding.tooltip)
            for binding in self.BINDINGS
            if isinstance(binding, Binding)
        ]
        if paths := recent.projects():
            rows += [None, *(_row(path.name, _short(path.parent)) for path in paths)]
            self._choices += [partial(self._open, path) for path in paths]
        with Vertical():
            yield Static(_LOGO, id="logo")
            yield Static(_PITCH, classes="hint")
            yield OptionList(*rows, id="menu", classes="pane")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        with reporting(self):
            self._choices[event.option_index]()

    def action_new(self) -> None:
        self.app.push_screen(NewProjectScreen(), self._enter)

    def action_demo(self) -> None:
        self.app.push_screen(BuildingScreen("the demo", open_demo), self._enter)

    def action_open(self) -> None:
        field = Field("Project file", placeholder="news.mcbi", complete=complete_path)
        form = Ask("Open a project", field, lambda text: Project.open(typed_path(text)))
        self.app.push_screen(form, self._enter)

    def _open(self, path: Path) -> None:
        self._enter(Project.open(path))

    def _enter(self, project: Project | None) -> None:
        if project is not None:
            self.app.open_project(project)


def _row(name: str, about: str) -> Content:
    return labelled(plain(name, "bold"), about)


def _short(folder: Path) -> str:
    home = Path.home()
    return str("~" / folder.relative_to(home) if folder.is_relative_to(home) else folder)
