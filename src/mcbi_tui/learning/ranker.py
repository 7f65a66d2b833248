"""From a session's state to its next questions."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from mcbi_tui.index import concordance
from mcbi_tui.index.concordance import Mention
from mcbi_tui.index.index import Index
from mcbi_tui.learning.state import Answer
from mcbi_tui.learning.strategies import make_strategy
from mcbi_tui.learning.strategies.base import Answers, Pick

_REMEMBERED = 8


@dataclass(frozen=True)
class Candidate:
    """A proposed term. `mentions` says where it is in each of its `examples`."""

    term: str
    score: float
    reasons: list[str]
    mentions: list[Mention] = field(default_factory=list, repr=False)

    @property
    def examples(self) -> list[str]:
        return [mention.text for mention in self.mentions]


class Ranker:
    """One strategy on one index. It remembers its last few rankings."""

    def __init__(self, index: Index, strategy: str, options: dict[str, Any]) -> None:
        self.settings = index, strategy, options
        self._index = index
        self._strategy = make_strategy(strategy, index, options)
        self._lock = threading.Lock()
        self._rankings: dict[tuple[Answers, int], list[Pick]] = {}
        self._mentions = cache(lambda row: concordance.examples(index, row))
        self._row = cache(index.lexicon.row)
        self._stand_in = cache(index.lexicon.stand_in)

    def rows(self, answers: Iterable[Answer], random_seed: int) -> Answers:
        standing: dict[int, Answer] = {}
        hints = set()
        for answer in answers:
            if (row := self._row(answer.term)) is not None:
                standing.pop(row, None)
                standing[row] = answer
            elif answer.seed and (hint := self._stand_in(answer.term)) is not None:
                hints.add(hint)

        def given(*verdicts: str) -> list[int]:
            return [row for row, answer in standing.items() if answer.verdict in verdicts]

        return Answers(
            accepted=tuple(sorted([*given("accept", "alias"), *hints.difference(standing)])),
            rejected=tuple(sorted(given("reject"))),
            ignored=tuple(sorted(given("ignore"))),
            closed=tuple(sorted(standing)),
            random_seed=random_seed,
            order=tuple(r for r in given("accept", "alias", "reject") if not standing[r].seed),
        )

    def is_ready(self, answers: Answers, count: int) -> bool:
        return (answers, count) in self._rankings

    def rank(self, answers: Answers, count: int, examples: bool = True) -> list[Candidate]:
        picks = self._rankings.get((answers, count))
        if picks is None:
            with self._lock:
                picks = self._strategy.rank(answers, count)
                candidates = [self.candidate(pick, examples) for pick in picks]
                if len(self._rankings) >= _REMEMBERED:
                    del self._rankings[next(iter(self._rankings))]
                self._rankings[answers, count] = picks
                return candidates
        return [self.candidate(pick, examples) for pick in picks]

    def candidate(self, pick: Pick, examples: bool = True) -> Candidate:
        mentions = self._mentions(pick.row) if examples else []
        term = self._index.lexicon.terms[pick.row]
        return Candidate(term, float(pick.score), list(pick.reasons), mentions)
