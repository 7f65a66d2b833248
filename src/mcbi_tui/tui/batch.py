"""Twenty terms at once: mark the good ones, and commit them as one step."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import OptionList

from mcbi_tui.learning.ranker import Candidate
from mcbi_tui.learning.session import Session
from mcbi_tui.learning.state import Verdict
from mcbi_tui.plain import counted
from mcbi_tui.project import Project
from mcbi_tui.tui.base import key
from mcbi_tui.tui.forms import Confirm
from mcbi_tui.tui.questions import COUNT, Questions, is_open, ranking
from mcbi_tui.tui.session_page import TOOLS, SessionPage
from mcbi_tui.tui.text import MUTED, plain, signed


class _Terms(OptionList):
    """A click toggles a term, so Enter is left to the screen."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "select"


class BatchScreen(SessionPage):
    HELP = "Mark the terms that belong. Enter saves the batch and rejects the unmarked ones."
    BINDINGS: ClassVar[list[BindingType]] = [
        key("space", "flip", "Toggle", "Mark or unmark the term", True),
        key("y", "mark('accept')", "Yes", "Mark the term and go to the next"),
        key("n", "mark('reject')", "No", "Unmark the term and go to the next"),
        key("s", "mark('skip')", "Skip", "Mark it as skipped"),
        key("i", "mark('ignore')", "On topic", "Mark it as related but no member"),
        key("enter", "commit", "Commit", "Save the batch as one step", True),
        key("u", "undo", "Undo", "Take back the last step", True),
        key("b", "single", "Single", "Answer one term at a time", True),
        key("d", "document", "Document", "Read the first example's whole document"),
        *TOOLS,
    ]
    DEFAULT_CSS = """
    BatchScreen {
        #terms { width: 28; }
        #card { width: 1fr; }
        &.-wide #terms { width: 36; }
    }
    """

    def __init__(self, project: Project, session: Session) -> None:
        super().__init__(project, session)
        self.candidates: list[Candidate] = []
        self.marks: dict[str, Verdict] = {}
        self._list = _Terms(id="terms", classes="pane rows")
        self._waiting = True

    @property
    def candidate(self) -> Candidate | None:
        return self.candidates[self._list.highlighted or 0] if self.candidates else None

    def body(self) -> ComposeResult:
        yield self._list
        yield self.card
        yield self.side

    def catch_up(self, afresh: bool = False) -> None:
        """Marked terms stay, even `afresh`: they are work that is not saved yet."""
        kept = [c for c in self.candidates if not afresh or c.term in self.marks]
        self._fill([c for c in kept if is_open(self.session, c.term)])

    def leave(self, then: Callable[[], object]) -> None:
        if self.marks:
            question = f"The batch is not saved. Drop your {counted(len(self.marks), 'mark')}?"
            self.app.push_screen(Confirm("Discard", question, then))
        else:
            then()

    def action_flip(self) -> None:
        if self.candidate:
            self._mark("reject" if self.candidate.term in self.marks else "accept")

    def action_mark(self, verdict: Verdict) -> None:
        self._mark(verdict)
        if (self._list.highlighted or 0) < len(self.candidates) - 1:
            self._list.action_cursor_down()

    def action_commit(self) -> None:
        if self.candidates and not self._waiting and not self.key_is_stale:
            self.session.answer({c.term: self.marks.get(c.term, "reject") for c in self.candidates})
            self._fill([])

    def action_undo(self) -> None:
        undone, again = Questions(self.session).undo()
        self.tell_undone(undone, bool(again))
        if again:
            self.marks = {a.term: a.verdict for a in undone if a.verdict not in ("reject", "alias")}
        self._fill(again or self.candidates)

    def action_single(self) -> None:
        self.app.teach(self.session)

    def on_option_list_option_highlighted(self) -> None:
        self._draw()

    def on_option_list_option_selected(self) -> None:
        self.action_flip()

    def failed(self, message: str) -> None:
        self.problem, self._waiting = message, False
        super().failed(message)
        self._draw()

    def _mark(self, verdict: Verdict) -> None:
        if (candidate := self.candidate) is None or self.key_is_stale:
            return
        self.marks[candidate.term] = verdict
        if verdict == "reject":
            del self.marks[candidate.term]
        self._list.replace_option_prompt_at_index(self._list.highlighted or 0, self._row(candidate))
        self._draw()

    def _fill(self, kept: list[Candidate]) -> None:
        """Show `kept` at once, and the best other terms after them when they are ranked."""

        async def rank() -> None:
            terms = {c.term for c in kept}
            others = [c for c in await ranking(self.session) if c.term not in terms]
            if others and len(kept) < COUNT:
                self.just_appeared()
            self._waiting = False
            self._set([*kept, *others][:COUNT])

        self.problem, self._waiting = "", True
        self._set(kept)
        self.draw_side()
        self.start_worker(rank, "ranking")

    def _set(self, batch: list[Candidate]) -> None:
        terms = [c.term for c in batch]
        was = self.candidate and self.candidate.term
        self.candidates = batch
        self.marks = {term: verdict for term, verdict in self.marks.items() if term in terms}
        self._list.set_options(map(self._row, batch))
        self._list.highlighted = terms.index(was) if was in terms else 0
        self._draw()

    def _row(self, candidate: Candidate) -> Content:
        verdict = self.marks.get(candidate.term)
        if verdict is None:
            return Content.assemble(("○ ", MUTED), plain(candidate.term))
        return signed(verdict, candidate.term).stylize("bold")

    def _draw(self) -> None:
        self.draw_card("Examples", self._waiting)
        verdicts = list(self.marks.values())
        rejects = len(self.candidates) - len(verdicts)
        self._list.border_title = "Batch"
        self._list.border_subtitle = f"{verdicts.count('accept')} yes · {rejects} no"
