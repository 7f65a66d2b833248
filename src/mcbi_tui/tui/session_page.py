"""What the one-term view and the batch view share: the side panels and the tools."""

from functools import partial
from math import inf
from typing import TYPE_CHECKING

from textual.binding import BindingType

from mcbi_tui.learning.exhaustion import MOST_FINDS, WINDOW, finds, seems_exhausted
from mcbi_tui.learning.ranker import Candidate
from mcbi_tui.learning.session import Session
from mcbi_tui.learning.state import Answer
from mcbi_tui.plain import counted
from mcbi_tui.project import Project
from mcbi_tui.tui import panels
from mcbi_tui.tui.base import RootPage, key, reporting
from mcbi_tui.tui.panels import Panel, Side

if TYPE_CHECKING:
    from mcbi_tui.tui.app import McbiApp


TOOLS: list[BindingType] = [
    key("c", "examples", "Examples", "More uses of the term, in context"),
    key("h,slash", "history", "History", "Search your answers and change any", True),
    key("g", "history('ignore')", "Ignored words", "See and restore on-topic words"),
    key("a", "add", "Add terms", "Type terms that belong"),
    key("m", "merge", "Merge", "Make the term an alias of an accepted one"),
    key("l", "import", "Import lists", "Read accepts and rejects from files"),
    key("e", "export", "Export", "Write the vocabulary to a file", True),
    key("r", "recommend", "Recommend", "Find and read documents on this topic"),
    key("t", "topics", "Topics", "Start a vocabulary from a topic"),
    key("v", "app.vocabularies", "Vocabularies", "Switch, start, rename, copy or delete"),
    key("o", "settings", "Strategy", "Change how questions are chosen"),
    key("p", "app.start", "Projects", "Go to the start screen"),
]


class SessionPage(RootPage):
    app: "McbiApp"
    DEFAULT_CSS = """
    SessionPage {
        layout: horizontal;
        #card { height: 1fr; }
        &.-wide #card { padding: 0 3; }
    }
    """

    def __init__(self, project: Project, session: Session) -> None:
        super().__init__()
        self.project, self.session = project, session
        self.card, self.side = Panel("card"), Side()
        self.problem = ""  # Why there is no ranking.
        self.seen = -1  # The length of the log when the page last followed it.
        self._exhausted = False
        self._settings: tuple = ()

    @property
    def candidate(self) -> Candidate | None:
        """The term that the tools apply to."""
        raise NotImplementedError

    def catch_up(self, afresh: bool = False) -> None:
        """Follow changes made elsewhere; with `afresh`, drop the questions on screen."""
        raise NotImplementedError

    def on_screen_resume(self) -> None:
        with reporting(self):
            state = self.session.state
            before, self._settings = self._settings, (state.strategy, state.options)
            if state.length != self.seen:
                self.catch_up(afresh=before != self._settings)

    def just_appeared(self) -> None:
        """Questions came after a wait. Keys typed during it were not meant for them."""
        self.card.visible_since = inf
        self.card.refresh()

    @property
    def key_is_stale(self) -> bool:
        return self.app.key_time < self.card.visible_since

    def draw_side(self) -> None:
        state = self.session.state
        self.seen = state.length
        found = finds(state)
        self.side.show("Accepted", state.terms("accept"), found)
        self.title = self.session.name
        self.sub_title = f"{self.project.path.name} · {state.strategy}"
        was_exhausted, self._exhausted = self._exhausted, seems_exhausted(found)
        if self._exhausted and not was_exhausted:
            self.notify(
                f"At most {MOST_FINDS} of the last {WINDOW} questions found a term. Some may be "
                "left: add a term of a missing kind (a), or export (e).",
                title="This vocabulary seems exhausted",
                severity="warning",
            )

    def draw_card(self, title: str, waiting: bool) -> None:
        if self.candidate is not None:
            self.card.show(partial(panels.card, self.candidate), title)
        elif self.problem:
            advice = f"{self.problem} Another strategy (o) may work."
            self.card.show(partial(panels.message, "No ranking", advice), "")
        elif waiting:
            report = self.app.report
            self.card.show(lambda *size: panels.message("Ranking…", report.running, *size), "")
            self.set_timer(0.5, self._show_stage)
        else:
            advice = "Add a term (a), restore skipped ones (h), undo (u) or export (e)."
            self.card.show(partial(panels.message, "No more terms to ask about", advice), "")

    def _show_stage(self) -> None:
        if self.candidate is None and any(worker.is_running for worker in self.workers):
            self.card.refresh()
            self.set_timer(0.5, self._show_stage)

    def tell_undone(self, undone: list[Answer], shown: bool) -> None:
        if not undone:
            self.notify("Nothing to undo. Seeds can be changed in the history (h).")
        elif not shown or len(undone) > 1:
            what = f"'{undone[0].term}'" if len(undone) == 1 else counted(len(undone), "term")
            self.notify(f"Took back the answer for {what}.")

    def action_document(self) -> None:
        from mcbi_tui.tui.reading import DocumentScreen

        if (candidate := self.candidate) and candidate.mentions:
            document = self.project.documents.at(candidate.mentions[0].document)
            self.app.push_screen(
                DocumentScreen(self.project, self.session, document, candidate.term)
            )
        else:
            self.action_examples()

    def action_examples(self) -> None:
        from mcbi_tui.tui.examples import ExamplesScreen

        if self.candidate:
            self.app.push_screen(ExamplesScreen(self.project, self.session, self.candidate.term))

    def action_history(self, verdict: str = "all") -> None:
        from mcbi_tui.tui.history import HistoryScreen

        self.app.push_screen(HistoryScreen(self.project, self.session, verdict))

    def action_add(self) -> None:
        from mcbi_tui.tui.editing import add_form

        self.app.push_screen(add_form(self.session), self._tell)

    def action_merge(self) -> None:
        from mcbi_tui.tui.editing import merge_form

        if self.candidate:
            self.app.push_screen(merge_form(self.session, self.candidate.term), self._tell)

    def action_import(self) -> None:
        from mcbi_tui.tui.editing import ImportForm

        self.app.push_screen(ImportForm(self.session), self._tell)

    def action_settings(self) -> None:
        from mcbi_tui.tui.settings import SettingsForm

        self.app.push_screen(SettingsForm(self.session))

    def action_export(self) -> None:
        from mcbi_tui.tui.export import ExportScreen

        self.app.push_screen(ExportScreen(self.project, self.session))

    def action_recommend(self) -> None:
        from mcbi_tui.tui.reading import RecommendScreen

        self.app.push_screen(RecommendScreen(self.project, self.session))

    def action_topics(self) -> None:
        from mcbi_tui.tui.seeds import start_from_topic

        start_from_topic(self.app, self.project)

    def _tell(self, message: str | None) -> None:
        if message:
            self.notify(message)
