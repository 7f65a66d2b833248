"""What simulated users found, and the figures made from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from math import ceil
from statistics import fmean, stdev
from typing import Any

from mcbi_tui.evaluation.plots import Panel, Series

RECALL_LEVELS = (50, 80)


@dataclass(frozen=True)
class Question:
    """A `hit` is the first question about a gold entry, whatever the user then answers."""

    term: str
    entry: str | None
    hit: bool
    accepted: bool


@dataclass(frozen=True)
class Run:
    seeds: list[str]
    rounds: list[list[Question]]
    findable: int  # the gold entries in the corpus, less the seeds

    @property
    def questions(self) -> list[Question]:
        return [question for questions in self.rounds for question in questions]

    @property
    def found(self) -> list[str]:
        return [str(question.entry) for question in self.questions if question.hit]

    @property
    def hits_by_round(self) -> list[int]:
        """The running total."""
        return list(accumulate(sum(q.hit for q in questions) for questions in self.rounds))

    def questions_to(self, percent: int) -> int | None:
        """How many questions it took to reach this recall, if the run did."""
        places = [place for place, question in enumerate(self.questions, 1) if question.hit]
        needed = ceil(percent * self.findable / 100)
        return places[needed - 1] if needed <= len(places) else None


@dataclass(frozen=True)
class Evaluation:
    strategy: str
    options: dict[str, Any]
    runs: list[Run]
    present: list[str]
    absent: list[str]

    @property
    def hits(self) -> float:
        """The mean over the runs."""
        return fmean(len(run.found) for run in self.runs)

    def summary(self) -> dict[str, Any]:
        """Every figure as plain data; docs/evaluation.md lists the keys."""
        runs = self.runs
        by_round = zip(*(run.hits_by_round for run in runs), strict=True)
        return {
            "strategy": self.strategy,
            "options": self.options,
            "hits": spread(len(run.found) for run in runs),
            "precision": spread(len(run.found) / max(len(run.questions), 1) for run in runs),
            "recall": spread(len(run.found) / run.findable for run in runs),
            "questions_to_recall": {str(level): self._reaching(level) for level in RECALL_LEVELS},
            "wrongly_accepted": spread(
                sum(q.accepted and q.entry is None for q in run.questions) for run in runs
            ),
            "wrongly_rejected": spread(
                sum(not q.accepted and q.entry is not None for q in run.questions) for run in runs
            ),
            "hits_by_round": [spread(totals) for totals in by_round],
            "runs": [
                {
                    "seeds": run.seeds,
                    "questions": len(run.questions),
                    "hits_by_round": run.hits_by_round,
                    "found": run.found,
                    "missed_questions": [q.term for q in run.questions if not q.hit],
                }
                for run in runs
            ],
        }

    def _reaching(self, percent: int) -> dict[str, Any]:
        taken = [count for run in self.runs if (count := run.questions_to(percent)) is not None]
        return {**(spread(taken) if taken else {"mean": None, "sd": None}), "runs": len(taken)}


def spread(values: Iterable[float]) -> dict[str, float]:
    """The mean and the sample standard deviation."""
    values = list(values)
    return {"mean": fmean(values), "sd": stdev(values) if len(values) > 1 else 0.0}


def panels(evaluations: Iterable[Evaluation]) -> list[Panel]:
    """Hits so far and hits in each round, with a line for each strategy."""
    totals, gains = [], []
    for evaluation in evaluations:
        rounds = list(zip(*(run.rounds for run in evaluation.runs), strict=True))
        asked = list(accumulate(fmean(map(len, each)) for each in rounds))
        so_far = evaluation.summary()["hits_by_round"]
        new = [spread(sum(q.hit for q in questions) for questions in each) for each in rounds]
        totals.append(_series(evaluation.strategy, asked, so_far))
        gains.append(_series(evaluation.strategy, asked, new))
    return [
        Panel("Terms found", "questions", "hits", totals),
        Panel("Yield", "questions", "hits in the round", gains),
    ]


def _series(name: str, x: list[float], points: list[dict[str, float]]) -> Series:
    return Series(name, x, [point["mean"] for point in points], [point["sd"] for point in points])
