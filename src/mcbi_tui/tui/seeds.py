"""Starting a vocabulary."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Button, Input, Static

from mcbi_tui.errors import McbiError
from mcbi_tui.learning.session import Session
from mcbi_tui.plain import printable
from mcbi_tui.project import Project
from mcbi_tui.tui.forms import Field, Form, split_terms

if TYPE_CHECKING:
    from mcbi_tui.tui.app import McbiApp


def unused_name(project: Project, name: str) -> str:
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(name for name in names if name not in project.sessions)


def start_vocabulary(
    app: "McbiApp", project: Project, name: str = "", seeds: Sequence[str] = ()
) -> None:
    form = SeedsForm(project, name, seeds)
    app.push_screen(form, lambda session: app.teach(session) if session else None)


def start_from_topic(app: "McbiApp", project: Project) -> None:
    from mcbi_tui.tui.topics import TopicsScreen

    def review(topic: tuple[str, Sequence[str]] | None) -> None:
        if topic:
            start_vocabulary(app, project, unused_name(project, topic[0]), topic[1])

    app.push_screen(TopicsScreen(project), review)


class SeedsForm(Form[Session]):
    app: "McbiApp"
    TITLE = "New vocabulary"
    VERB = "Start"
    KEYS = "enter next · f2 ideas from topics · esc cancel"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f2", "topics", "Topics")]

    def __init__(self, project: Project, name: str, seeds: Sequence[str]) -> None:
        super().__init__()
        self._project, self._given = project, (name, ", ".join(seeds))

    def fields(self) -> ComposeResult:
        name, seeds = self._given
        hint = "Give two terms from your text that show what you mean."
        yield Static(hint, classes="hint")
        yield Field("Name", name, placeholder="such as: sports", id="name")
        yield Field(
            "Example terms, with commas between",
            seeds,
            placeholder="such as: soccer, tennis",
            complete=lambda start: self._project.index.lexicon.complete(start),
            several=True,
            select_on_focus=False,
            id="seeds",
        )

    def extra_buttons(self) -> ComposeResult:
        yield Button("Ideas from topics", compact=True, action="screen.topics")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input.id == "name":
            event.prevent_default()
            self.query_one("#seeds").focus()

    def action_topics(self) -> None:
        from mcbi_tui.tui.topics import TopicsScreen

        def fill(topic: tuple[str, Sequence[str]] | None) -> None:
            if topic:
                name = self.typed("name") or unused_name(self._project, topic[0])
                self.query_one("#name", Input).value = printable(name)
                self.query_one("#seeds", Input).focus().value = printable(", ".join(topic[1]))

        self.app.push_screen(TopicsScreen(self._project), fill)

    def job(self) -> Callable[[], Session]:
        name, text = self.typed("name"), self.typed("seeds")

        def start() -> Session:
            seeds = _seeds(self._project, text)
            if name in self._project.sessions:
                raise McbiError(f"There is already a vocabulary '{name}'. Choose another name.")
            return self._project.session(name or unused_name(self._project, "-".join(seeds)), seeds)

        return start


def _seeds(project: Project, text: str) -> list[str]:
    seeds, resolve = split_terms(text), project.index.lexicon.resolve
    if not seeds:
        raise McbiError("Give an example term; two work better.")
    # "soccer tennis" is two seeds if the corpus has no such phrase.
    words = text.split()
    if len(seeds) == 1 and resolve(text) is None and None not in map(resolve, words):
        return words
    return seeds
