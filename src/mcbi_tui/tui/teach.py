"""One term at a time."""

import asyncio
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from mcbi_tui.learning.ranker import Candidate
from mcbi_tui.learning.session import Session
from mcbi_tui.learning.state import Verdict
from mcbi_tui.project import Project
from mcbi_tui.tui import panels
from mcbi_tui.tui.base import TALL, key, reporting
from mcbi_tui.tui.panels import Panel
from mcbi_tui.tui.questions import Questions, ranking
from mcbi_tui.tui.session_page import TOOLS, SessionPage
from mcbi_tui.tui.text import signed

# Seconds. After a longer wait for the next term, the keys typed meanwhile answer nothing.
_STALL = 0.5


def _deadline() -> float:
    return asyncio.get_running_loop().time() + _STALL


class TeachScreen(SessionPage):
    HELP = "Does the term belong with the accepted ones? Each answer is saved at once."
    BINDINGS: ClassVar[list[BindingType]] = [
        key("y,Y", "answer('accept')", "Yes", "Accept the term", True),
        key("n,N", "answer('reject')", "No", "Reject it, and ask less of its kind", True),
        key("s,S", "answer('skip')", "Skip", "Pass over it without teaching anything", True),
        key("i,I", "answer('ignore')", "On topic", "Related but no member; punishes nothing", True),
        key("u,U", "undo", "Undo", "Take back the last step", True),
        key("b", "batch", "Batch", "Answer 20 terms at once", True),
        key("enter", "document", "Document", "Read the first example's whole document"),
        *TOOLS,
    ]
    DEFAULT_CSS = """
    TeachScreen {
        #main { width: 1fr; }
        #below { height: 3; }
        #next { width: 2fr; height: 100%; }
        #recent { width: 1fr; height: 100%; display: none; }
        &.-tall #card { height: 19; }
        &.-tall #below { height: 1fr; }
        &.-tall #recent { display: block; }
    }
    """

    def __init__(self, project: Project, session: Session) -> None:
        super().__init__(project, session)
        self.questions = Questions(session)
        self._settled = asyncio.Event()  # There is a term to ask, or it is known that none is left.
        self._moving = False  # A key's action is waiting for that.

    @property
    def candidate(self) -> Candidate | None:
        return self.questions.current

    def body(self) -> ComposeResult:
        self.card.border_subtitle = "enter document · c more examples"
        with Vertical(id="main"):
            yield self.card
            with Horizontal(id="below"):
                yield Panel("next", "Next")
                yield Panel("recent", "Last answers")
        yield self.side

    def catch_up(self, afresh: bool = False) -> None:
        if afresh:
            self.questions = Questions(self.session)
        self.problem = ""
        before = self.candidate
        self.questions.catch_up()
        if self.candidate is not before:
            self.just_appeared()
        self._draw()
        self._hold()
        self._work()

    async def action_answer(self, verdict: Verdict) -> None:
        if self.candidate is not None and not self.key_is_stale:
            deadline = _deadline()
            self.questions.answer(verdict)
            await self._move_on(deadline)

    async def action_undo(self) -> None:
        deadline = _deadline()
        undone, again = self.questions.undo()
        self.tell_undone(undone, bool(again))
        await self._move_on(deadline)

    def action_batch(self) -> None:
        self.app.teach(self.session, batch=True)

    def failed(self, message: str) -> None:
        self.problem = message
        self._settled.set()
        super().failed(message)
        with reporting(self):
            self._draw()

    async def _move_on(self, deadline: float) -> None:
        """The app handles no further key until this returns, which is when the term is drawn."""
        self.workers.cancel_group(self, "ranking")
        self._draw_term()
        self._moving = True
        try:
            async with asyncio.timeout_at(deadline):
                if self.candidate is None:
                    self._work()
                    await self._settled.wait()
                await self.card.wait_until_drawn()
        except TimeoutError:
            self.just_appeared()
        self._moving = False
        if not self.card.is_attached:  # The app ended meanwhile.
            return
        # The rest comes a frame later, since the term is what the person waits for.
        self._draw_rest()
        if self.candidate is not None:
            self._hold()
            self._work()

    def _hold(self) -> None:
        with reporting(self):
            self.questions.hold()
            self.seen = self.session.state.length

    def _work(self) -> None:
        self._settled.clear()
        self.start_worker(self._rank, "ranking")

    async def _rank(self) -> None:
        if not self.questions.ranked:
            candidates = await ranking(self.session)
            if self.candidate is None and not self._moving:
                self.just_appeared()
            self.questions.take(candidates)
            self._draw()
        self._settled.set()
        await self.questions.prepare()

    def _draw(self) -> None:
        self._draw_term()
        self._draw_rest()

    def _draw_term(self) -> None:
        answers = self.session.state.answers.values()
        number = sum(answer.basis is not None for answer in answers) + 1
        self.draw_card(f"Question {number:,}", waiting=not self.questions.ranked)

    def _draw_rest(self) -> None:
        self.draw_side()
        answers = self.session.state.answers.values()
        upcoming = self.query_one("#next", Panel)
        upcoming.show(partial(panels.next_terms, self.questions.upcoming))
        given = [answer for answer in reversed(answers) if not answer.seed]
        self.query_one("#recent", Panel).show(partial(panels.last_answers, given))
        upcoming.border_subtitle = ""
        if given and self.app.size.height < TALL:
            upcoming.border_subtitle = Content("last: ") + signed(given[0].verdict, given[0].term)
