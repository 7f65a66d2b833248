"""Which term is asked, so that nobody waits for a ranking. It knows nothing of widgets."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from mcbi_tui.corpus.tidy import term_key
from mcbi_tui.index import concordance
from mcbi_tui.learning.ranker import Candidate
from mcbi_tui.learning.session import Session
from mcbi_tui.learning.state import Answer, Verdict

# A batch, and the reserve for answers that come faster than rankings.
COUNT = 20

# One thread, so that work which is cancelled before its turn never runs.
_RANKING = ThreadPoolExecutor(1, "ranking")


def warm_up(session: Session) -> None:
    """Start the first ranking early. Should it fail, `ranking` will fail again and say why."""
    _RANKING.submit(session.propose, COUNT)


async def ranking(session: Session) -> list[Candidate]:
    return await asyncio.wrap_future(_RANKING.submit(session.propose, COUNT))


def is_open(session: Session, term: str) -> bool:
    return term_key(term) not in session.state.answers


class Questions:
    """`current` is the term to ask. A ranking fills it if it is empty, and never replaces it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._answered: dict[str, Candidate] = {}
        self.current: Candidate | None = None
        self.upcoming: list[Candidate] = []
        self.ranked = False  # Whether `upcoming` takes every answer into account.
        self._best: str | None = None

    def answer(self, verdict: Verdict) -> None:
        """Store the answer and move on. If storing fails, nothing moves."""
        assert self.current is not None
        self._session.answer({self.current.term: verdict})
        self._answered[self.current.term] = self.current
        self.catch_up()

    def catch_up(self) -> None:
        """Follow a change to the session. The current term stays for as long as it is open."""
        answers = self._session.state.answers
        if self.current and term_key(self.current.term) in answers:
            self.current = None
        prepared = self._session.is_prepared(COUNT)
        reserve = self._session.propose(COUNT) if prepared else self.upcoming
        self.take([c for c in reserve if term_key(c.term) not in answers], prepared)

    def take(self, candidates: list[Candidate], ranked: bool = True) -> None:
        self.current = self.current or next(iter(candidates), None)
        self.upcoming = [c for c in candidates if self.current and c.term != self.current.term]
        self.ranked = ranked
        self._best = candidates[0].term if ranked and candidates else None

    def undo(self) -> tuple[list[Answer], list[Candidate]]:
        """The answers taken back, and those of their terms that can be asked again."""
        undone = self._session.undo()
        again = [c for answer in undone[:COUNT] if (c := self._again(answer.term))]
        if again:
            self.upcoming = [*again[1:], *filter(None, [self.current]), *self.upcoming]
            self.current = again[0]
        self.catch_up()
        return undone, again

    def hold(self) -> None:
        """Note a term that may not be the best, so that the session resumes on it."""
        term = self.current and self.current.term
        if term and term not in (self._best, self._session.state.held):
            self._session.hold(term)

    async def prepare(self) -> None:
        """Rank for both likely answers while the person reads."""
        if self.current is not None:
            for verdict in ("accept", "reject"):
                job = _RANKING.submit(self._session.prepare, self.current.term, verdict, COUNT)
                await asyncio.wrap_future(job)

    def _again(self, term: str) -> Candidate | None:
        index = self._session.index
        row = index.lexicon.row(term)
        if row is None or not is_open(self._session, term):
            return None
        mentions = concordance.examples(index, row)
        return self._answered.get(term) or Candidate(term, 0, ["answer taken back"], mentions)
