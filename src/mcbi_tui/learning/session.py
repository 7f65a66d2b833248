"""One vocabulary in the making: questions out, answers in."""

import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Protocol

from mcbi_tui.corpus.tidy import term_key, tidy_phrase
from mcbi_tui.errors import McbiError
from mcbi_tui.index.index import Index
from mcbi_tui.learning.ranker import Candidate, Ranker
from mcbi_tui.learning.seeds import resolve_seeds
from mcbi_tui.learning.state import VERDICTS, Answer, State, Verdict, answers_event, settings_event
from mcbi_tui.learning.strategies import make_strategy
from mcbi_tui.learning.strategies.base import Answers, Pick
from mcbi_tui.progress import SILENT, Progress
from mcbi_tui.store.logs import Event
from mcbi_tui.store.parts import RebuiltError


class EventLog(Protocol):
    @property
    def name(self) -> str: ...
    def read(self, start: int = 0) -> list[Event]: ...
    def append(self, event: Event) -> None: ...
    def exclusive(self) -> AbstractContextManager: ...


class MemoryLog(list[Event]):
    """The log of a session that is never stored."""

    name = "unsaved"

    def read(self, start: int = 0) -> list[Event]:
        return self[start:]

    def exclusive(self) -> AbstractContextManager:
        return nullcontext()


class Session:
    """Every answer is stored before its method returns. Threads and processes may share one."""

    def __init__(self, log: EventLog, current_index: Callable[[], Index]) -> None:
        self.log = log
        self._current_index = current_index
        self._state = State()
        self._lock = threading.RLock()
        self._ranker: Ranker | None = None
        self._asked: dict[str, tuple[int, int]] = {}
        self._sync()

    @property
    def name(self) -> str:
        return self.log.name

    @property
    def index(self) -> Index:
        return self._current_index()

    @property
    def state(self) -> State:
        """The fold of the log, other processes' answers included. Read it; do not change it."""
        return self._sync()

    @property
    def accepted(self) -> list[str]:
        return self.state.terms("accept")

    @property
    def rejected(self) -> list[str]:
        return self.state.terms("reject")

    @property
    def skipped(self) -> list[str]:
        return self.state.terms("skip")

    @property
    def ignored(self) -> list[str]:
        return self.state.terms("ignore")

    @property
    def aliases(self) -> dict[str, list[str]]:
        """The terms merged into each term."""
        merged: dict[str, list[str]] = {}
        for answer in self.state.answers.values():
            if answer.of is not None:
                merged.setdefault(answer.of, []).append(answer.term)
        return merged

    def propose(self, count: int = 1, *, examples: bool = True) -> list[Candidate]:
        """The next `count` questions, best first. Nothing is stored."""
        try:
            ranker = self._current_ranker()
            with self._lock:
                rows, basis, held = self._rows(ranker), self._state.length, self._state.held
            candidates = ranker.rank(rows, max(count, 0), examples)
            row = self.index.lexicon.row(held) if held else None
            if row is not None and row not in rows.closed:
                others = [c for c in candidates if c.term != held]
                score = candidates[0].score if candidates else 0
                pick = Pick(row, score, ("where you left off",))
                candidates = [ranker.candidate(pick, examples), *others][:count]
        except RebuiltError:
            return self.propose(count, examples=examples)
        if ranker.settings[0] is not self.index:
            return self.propose(count, examples=examples)
        self._asked |= {c.term: (basis, rank) for rank, c in enumerate(candidates)}
        return candidates

    def prepare(self, term: str, verdict: Verdict, count: int) -> None:
        """Rank now as if `term` had this answer, so that `propose(count)` is instant if it does."""
        ranker = self._current_ranker()
        ranker.rank(self._rows(ranker, Answer(term, verdict)), count)

    def is_prepared(self, count: int) -> bool:
        """Whether `propose(count)` would return at once."""
        ranker = self._ranker
        current = ranker is not None and ranker.settings == self._settings()
        return ranker is not None and current and ranker.is_ready(self._rows(ranker), count)

    def hold(self, term: str) -> None:
        """Put `term` first until the next event: for a question on screen that is not the best."""
        self.log.append({"kind": "hold", "term": term})

    def accept(self, term: str) -> None:
        self.answer({term: "accept"})

    def reject(self, term: str) -> None:
        self.answer({term: "reject"})

    def skip(self, term: str) -> None:
        self.answer({term: "skip"})

    def ignore(self, term: str) -> None:
        """On topic, but not a member. Unlike a reject, it counts against no other term."""
        self.answer({term: "ignore"})

    def clear(self, term: str) -> None:
        """Take back the answer for `term`, which may then be proposed again."""
        self.answer({term: "clear"})

    def answer(self, verdicts: Mapping[str, Verdict], aliases: Mapping[str, str] = {}) -> None:
        """Give or change several answers as one step, which undo takes back together.

        `aliases` maps further names to terms that are accepted by the end of the step.
        """
        answers = []
        for text, verdict in verdicts.items():
            if verdict == "alias" or verdict not in VERDICTS:
                raise McbiError(f"'{verdict}' is no answer. Give accept, reject, skip or ignore.")
            term = self.spelling(text)
            answers.append(Answer(term, verdict, None, *self._asked.get(term, (None, None))))
        standing = {a.term: a.verdict for a in [*self.state.answers.values(), *answers]}
        for alias, into in (map(self.spelling, pair) for pair in aliases.items()):
            if alias == into or standing.get(into) != "accept":
                raise McbiError(
                    f"Cannot merge '{alias}' into '{into}'. Choose another accepted term."
                )
            standing[alias] = "alias"
            answers.append(Answer(alias, "alias", into, *self._asked.get(alias, (None, None))))
            answers += [Answer(name, "alias", into) for name in self.aliases.get(alias, [])]
        self._append(answers)

    def merge(self, alias: str, into: str) -> None:
        """Make `alias`, and any aliases of its own, other names of the accepted term `into`."""
        self.answer({}, {alias: into})

    def add_seeds(self, seeds: Iterable[str], progress: Progress = SILENT) -> None:
        """Accept the seeds that the corpus has and that are not accepted yet."""
        accepted = self.accepted
        found = resolve_seeds(self.index, seeds, progress, required=not accepted)
        terms = [term for term in map(self.spelling, found) if term not in accepted]
        self._append([Answer(term, "accept", seed=True) for term in terms])

    def undo(self) -> list[Answer]:
        """Take back the last step, and return its answers; none if only seeds are left."""
        with self._lock, self.log.exclusive():
            step = self.state.last_step
            if step is None:
                return []
            self.log.append({"kind": "undo", "step": step})
            return list(self._state.steps[step])

    def configure(
        self,
        strategy: str | None = None,
        options: Mapping[str, Any] | None = None,
        random_seed: int | None = None,
    ) -> None:
        """Change how questions are chosen from here on. A new strategy starts from its defaults."""
        state = self.state
        before = state.strategy, state.options, state.random_seed
        strategy = strategy or state.strategy
        if options is None:
            options = state.options if strategy == state.strategy else {}
        after = strategy, dict(options), state.random_seed if random_seed is None else random_seed
        if after[2] < 0:
            raise McbiError(f"The random seed {random_seed} is negative. Give 0 or more.")
        if after != before or not state.length:
            make_strategy(strategy, self.index, after[1])  # Refuses what cannot work.
            self.log.append(settings_event(*after))

    def spelling(self, text: str) -> str:
        """The term that `text` means, as the session or else the corpus writes it."""
        text = tidy_phrase(text)
        if not term_key(text):
            raise McbiError("The term is empty. Type a word or a phrase.")
        answers, lexicon = self.state.answers, self.index.lexicon
        row = lexicon.resolve(text)
        if row is None:
            return answers[key].term if (key := term_key(text)) in answers else text
        term = lexicon.terms[row]
        if term not in self._asked:
            # Typed by hand, "no" is the word and not the acronym.
            term = text if lexicon.language.is_stop_word(text, 0) else lexicon.spelling(text, row)
        # After a rebuild, an answer may stand under another form of the term.
        forms = [text, term, *(lexicon.forms[row] if term == lexicon.terms[row] else [])]
        return next((answers[key].term for key in map(term_key, forms) if key in answers), term)

    def _append(self, answers: list[Answer]) -> None:
        if answers:
            self.log.append(answers_event(answers))

    def _sync(self) -> State:
        with self._lock:
            try:
                for event in self.log.read(self._state.length):
                    self._state.apply(event)
            except (KeyError, TypeError, ValueError, AttributeError) as error:
                raise McbiError(
                    f"Event {self._state.length + 1} of the session '{self.name}' is damaged "
                    f"({error}). Restore a copy."
                ) from error
            return self._state

    def _settings(self) -> tuple[Index, str, dict[str, Any]]:
        state = self.state
        return self.index, state.strategy, state.options

    def _current_ranker(self) -> Ranker:
        settings = self._settings()
        if self._ranker is None or self._ranker.settings != settings:
            self._ranker = Ranker(*settings)
        return self._ranker

    def _rows(self, ranker: Ranker, *assumed: Answer) -> Answers:
        with self._lock:
            state = self.state
            return ranker.rows([*state.answers.values(), *assumed], state.random_seed)
