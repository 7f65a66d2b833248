"""Every standing answer, to search and to change."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, OptionList, Tab, Tabs

from mcbi_tui.corpus.tidy import term_key
from mcbi_tui.learning.session import Session
from mcbi_tui.learning.state import Answer, Verdict
from mcbi_tui.plain import counted
from mcbi_tui.project import Project
from mcbi_tui.tui.base import Page, key, reporting
from mcbi_tui.tui.editing import merge_form
from mcbi_tui.tui.examples import ExamplesScreen
from mcbi_tui.tui.text import ANSWERS, MUTED, plain

_TABS = {
    "all": "All", "accept": "Accepted", "reject": "Rejected", "ignore": "Ignored",
    "skip": "Skipped", "alias": "Aliases",
}  # fmt: skip


class HistoryScreen(Page[None]):
    HELP = "Your answers, newest first. A change is saved at once, and u takes it back."
    AUTO_FOCUS = "#answers"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("slash", "search", "Search", "Find an answer by its term", True),
        key("y", "change('accept')", "Yes", "Accept the term", True),
        key("n", "change('reject')", "No", "Reject it", True),
        key("s", "change('skip')", "Skip", "Mark it as skipped"),
        key("i", "change('ignore')", "On topic", "Move it to the ignored words", True),
        key("x,delete", "change('clear')", "Restore", "Drop the answer, to be asked again", True),
        key("m", "merge", "Merge", "Make it an alias of an accepted term", True),
        key("u", "undo", "Undo", "Take back the last step", True),
        key("c", "examples", "Examples", "Its uses, in context"),
        key("right", "tab(1)", "Next kind", "Show another kind of answer"),
        Binding("left", "tab(-1)", show=False),
        Binding("down", "focus_list", show=False),
    ]

    def __init__(self, project: Project, session: Session, verdict: str = "all") -> None:
        super().__init__()
        self._project, self._session = project, session
        self._tabs = Tabs(*(Tab(name, id=id) for id, name in _TABS.items()), active=verdict)
        self._tabs.can_focus = False
        self._search = Input(placeholder="/ to search")
        self._list = OptionList(id="answers", classes="pane rows")
        self.shown: list[Answer] = []
        self.title = "History"

    def body(self) -> ComposeResult:
        yield self._tabs
        yield self._search
        yield self._list

    def on_screen_resume(self) -> None:
        self._fill(self._term)

    def on_tabs_tab_activated(self) -> None:
        self._fill()

    def on_input_changed(self) -> None:
        self._fill()

    def on_input_submitted(self) -> None:
        self.action_focus_list()

    def on_option_list_option_selected(self) -> None:
        self.action_examples()

    def action_back(self) -> None:
        if self._search.has_focus:
            self.action_focus_list()
        else:
            super().action_back()

    def action_search(self) -> None:
        self._search.focus()

    def action_focus_list(self) -> None:
        self._list.focus()

    def action_tab(self, step: int) -> None:
        ids = list(_TABS)
        self._tabs.active = ids[(ids.index(self._tabs.active) + step) % len(ids)]

    def action_change(self, verdict: Verdict) -> None:
        if not self.shown or (answer := self.shown[self._at]).verdict == verdict:
            return
        # Aliases are other names of the term, so they share its fate.
        names = [*self._session.aliases.get(answer.term, []), answer.term]
        self._session.answer(dict.fromkeys(names, verdict))
        self._fill(answer.term, self._at, keep_order=True)

    def action_undo(self) -> None:
        undone = self._session.undo()
        self._fill(undone[-1].term if undone else None, self._at)

    def action_merge(self) -> None:
        if self._term:
            self.app.push_screen(merge_form(self._session, self._term))

    def action_examples(self) -> None:
        if self._term:
            self.app.push_screen(ExamplesScreen(self._project, self._session, self._term))

    @property
    def _at(self) -> int:
        return self._list.highlighted or 0

    @property
    def _term(self) -> str | None:
        return self.shown[self._at].term if self.shown else None

    def _fill(self, term: str | None = None, at: int = 0, keep_order: bool = False) -> None:
        """List what matches, with the cursor on `term` or else at `at`."""
        with reporting(self):
            wanted, kind = term_key(self._search.value), self._tabs.active or "all"
            answers = self._session.state.answers
            # A changed answer becomes the newest, but should not jump from under the cursor.
            keys = [term_key(a.term) for a in self.shown] if keep_order else reversed(answers)
            found = (answers[key] for key in keys if wanted in key and key in answers)
            self.shown = [answer for answer in found if kind in ("all", answer.verdict)]
            self._list.set_options(map(_row, self.shown))
            terms = [answer.term for answer in self.shown]
            self._list.highlighted = terms.index(term) if term in terms else at
            self._list.border_title = counted(len(terms), "answer")
            self.sub_title = self._session.name


def _row(answer: Answer) -> Content:
    sign, word, style = ANSWERS[answer.verdict]
    note = f"  of {answer.of}" if answer.of else "  seed" if answer.seed else ""
    return Content.assemble((f"{sign} {word:<10}", style), plain(answer.term), plain(note, MUTED))
