"""A project's vocabularies."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from mcbi_tui.errors import McbiError
from mcbi_tui.plain import counted
from mcbi_tui.project import Project
from mcbi_tui.tui.base import RootPage, key, reporting
from mcbi_tui.tui.forms import Ask, Confirm, Field
from mcbi_tui.tui.seeds import start_from_topic, start_vocabulary, unused_name
from mcbi_tui.tui.text import MUTED, plain

if TYPE_CHECKING:
    from mcbi_tui.tui.app import McbiApp


class VocabulariesScreen(RootPage):
    app: "McbiApp"
    HELP = "A project holds any number of vocabularies. Enter opens one."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "return", "Back"),
        key("n", "new", "New", "Start a vocabulary from example terms", True),
        key("t", "topics", "Topics", "Start one from a topic of the corpus", True),
        key("r", "rename", "Rename", "Give it another name", True),
        key("c", "copy", "Copy", "Copy it with all its answers", True),
        key("d,delete", "delete", "Delete", "Delete it with all its answers", True),
        key("p", "app.start", "Projects", "Go to the start screen"),
    ]

    def __init__(self, project: Project) -> None:
        super().__init__()
        self._project = project
        self._names: list[str] = []
        self._list = OptionList(id="names", classes="pane rows")
        self.title, self.sub_title = "Vocabularies", project.path.name

    def body(self) -> ComposeResult:
        self._list.border_subtitle = "enter open"
        yield self._list

    def on_mount(self) -> None:
        self._fill()
        if not self._names:
            self.call_later(self.action_new)

    def on_option_list_option_selected(self) -> None:
        with reporting(self):
            if self._chosen is None:
                self.action_new()
            else:
                self.app.teach(self._project.session(self._chosen))

    def action_return(self) -> None:
        if self.app.session and self.app.session_name:
            self.app.teach(self.app.session)
        else:
            self.app.action_start()

    def action_new(self) -> None:
        start_vocabulary(self.app, self._project)

    def action_topics(self) -> None:
        start_from_topic(self.app, self._project)

    def action_rename(self) -> None:
        if self._chosen is not None:
            self._ask_name("Rename", self._chosen, self._project.sessions.rename)

    def action_copy(self) -> None:
        if self._chosen is not None:
            name = unused_name(self._project, self._chosen)
            self._ask_name("Copy", name, self._project.sessions.copy)

    def action_delete(self) -> None:
        if (name := self._chosen) is None:
            return

        def delete() -> None:
            self._project.sessions.delete(name)
            self._fill()

        question = f"Delete '{name}' and all its answers? This cannot be undone."
        self.app.push_screen(Confirm("Delete", question, delete))

    @property
    def _chosen(self) -> str | None:
        at = self._list.highlighted or 0
        return self._names[at] if at < len(self._names) else None

    def _ask_name(self, verb: str, value: str, use: Callable[[str, str], None]) -> None:
        name = str(self._chosen)
        form = Ask(f"{verb} '{name}'", Field("New name", value), lambda new: use(name, new))
        self.app.push_screen(form, lambda _: self._fill())

    def _fill(self) -> None:
        with reporting(self):
            at = self._list.highlighted or 0
            self._names = self._project.sessions.names()
            rows = [*map(self._row, self._names), plain("+ New vocabulary", "$text-primary")]
            self._list.set_options(rows).highlighted = at

    def _row(self, name: str) -> Content:
        try:
            terms = self._project.session(name).accepted
            about = f"{counted(len(terms), 'term')}: {', '.join(terms[:30])}"
        except McbiError as error:
            about = str(error)
        return Content.assemble(plain(name, "bold"), "\n  ", plain(about, MUTED))
