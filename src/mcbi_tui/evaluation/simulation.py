"""Simulated users, who answer from a gold list through a real session."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mcbi_tui.errors import McbiError
from mcbi_tui.evaluation.gold import Entry, Gold
from mcbi_tui.evaluation.metrics import Evaluation, Question, Run
from mcbi_tui.learning.seeds import resolve_seeds
from mcbi_tui.learning.session import Session
from mcbi_tui.project import Project


@dataclass(frozen=True)
class Plan:
    """Every strategy that follows one plan gets the same seeds, and slips at the same questions."""

    runs: int = 5
    rounds: int = 10
    per_round: int = 10
    seeds: int | Sequence[str] = 2  # how many to draw for each run, or the terms themselves
    random_seed: int = 0
    error_rate: float = 0.0

    def __post_init__(self) -> None:
        seeds = self.seeds if isinstance(self.seeds, int) else len(self.seeds)
        if min(self.runs, self.rounds, self.per_round, seeds) < 1:
            raise McbiError("Runs, rounds, questions per round and seeds must be 1 or more.")
        if self.random_seed < 0:
            raise McbiError(f"The random seed {self.random_seed} is negative. Give 0 or more.")
        if not 0 <= self.error_rate <= 1:
            raise McbiError(f"The error rate is {self.error_rate}. Give a share from 0 to 1.")


def evaluate(
    project: Project,
    gold: Iterable[Entry],
    strategy: str = "auto",
    options: Mapping[str, Any] | None = None,
    plan: Plan | None = None,
    *,
    seeds_from: Iterable[Entry] | None = None,
) -> Evaluation:
    """Play `plan` with one strategy. No session is stored.

    Seeds are drawn from the entries of `gold`, or of `seeds_from`, that the corpus has.
    """
    plan, lexicon = plan or Plan(), project.index.lexicon
    known = Gold(gold, lexicon)
    if not known.present:
        raise McbiError(
            f"The corpus has no term of the gold list (such as: {', '.join(known.absent[:3])}). "
            "Give a list that suits it, with one term on each line."
        )
    pool = known if seeds_from is None else Gold(seeds_from, lexicon)
    runs = []
    for number, seeds in enumerate(_seeds(project, plan, pool)):
        rng = np.random.default_rng([plan.random_seed, number])
        session = project.session(
            None, seeds, strategy, options=options, random_seed=int(rng.integers(2**31))
        )
        project.progress.step(f"Evaluating {strategy}", number, plan.runs)
        runs.append(_play(session, known, plan, rng))
    project.progress.step(f"Evaluating {strategy}", plan.runs, plan.runs)
    return Evaluation(strategy, dict(options or {}), runs, list(known.present), known.absent)


def _seeds(project: Project, plan: Plan, pool: Gold) -> list[list[str]]:
    if not isinstance(plan.seeds, int):
        return [resolve_seeds(project.index, plan.seeds, project.progress, True)] * plan.runs
    # Sorted, so that the order of the list's lines changes nothing.
    terms = sorted(pool.present.values())
    if len(terms) <= plan.seeds:
        raise McbiError(
            f"The corpus has {len(terms)} of the gold list's terms: too few to draw {plan.seeds} "
            "as seeds and leave one to find. Give a longer list, or fewer seeds."
        )
    rng = np.random.default_rng(plan.random_seed)
    draws = (rng.permutation(len(terms))[: plan.seeds] for _ in range(plan.runs))
    return [[terms[at] for at in draw] for draw in draws]


def _play(session: Session, gold: Gold, plan: Plan, rng: np.random.Generator) -> Run:
    seeds = session.accepted
    seen = {entry for entry in map(gold.entry, seeds) if entry is not None}
    findable = len(gold.present) - len(seen)
    if not findable:
        raise McbiError("The seeds leave no gold term to find. Give a longer list, or fewer seeds.")
    rounds = []
    for _ in range(plan.rounds):
        questions = []
        for candidate in session.propose(plan.per_round, examples=False):
            entry = gold.entry(candidate.term)
            slips = rng.random() < plan.error_rate
            hit = entry is not None and entry not in seen
            questions.append(Question(candidate.term, entry, hit, (entry is not None) != slips))
            if entry is not None:
                seen.add(entry)
        session.answer({q.term: "accept" if q.accepted else "reject" for q in questions})
        rounds.append(questions)
    return Run(seeds, rounds, findable)
