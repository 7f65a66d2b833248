"""Playing a stored session again: as it was, or with another strategy."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mcbi_tui.learning.ranker import Candidate
from mcbi_tui.learning.session import MemoryLog, Session
from mcbi_tui.learning.state import Answer, State, Verdict, answers_event
from mcbi_tui.project import Project


@dataclass(frozen=True)
class Step:
    """One question and its stored answer, or "unjudged". `candidate` is what is proposed now."""

    number: int
    term: str
    verdict: str
    candidate: Candidate | None
    same: bool = True


def reproduce(project: Project, name: str, examples: bool = False) -> Iterator[Step]:
    """Each stored question, beside what stands at its place in the same ranking made now.

    The stored answers are followed throughout, so one difference does not cause others.
    """
    events = project.session(name).log.read()
    questions: dict[int, dict[int, Answer]] = defaultdict(dict)
    for event in events:
        for answer in (Answer(**fields) for fields in event.get("answers", ())):
            if answer.basis is not None and answer.rank is not None:
                # A later answer to the same question is a correction.
                questions[answer.basis].setdefault(answer.rank, answer)
    log = MemoryLog()
    session, number = Session(log, lambda: project.index), 0
    for basis, asked in sorted(questions.items()):
        log.extend(events[len(log) : basis])
        ranking = session.propose(max(asked) + 1, examples=examples)
        lexicon = project.index.lexicon
        for rank, answer in sorted(asked.items()):
            now = ranking[rank] if rank < len(ranking) else None
            same = now is not None and lexicon.row(now.term) == lexicon.row(answer.term)
            number += 1
            yield Step(number, answer.term, answer.verdict, now, same)


def retry(
    project: Project,
    name: str,
    strategy: str | None = None,
    options: Mapping[str, Any] | None = None,
    questions: int | None = None,
    examples: bool = False,
) -> Iterator[Step]:
    """Another strategy's questions from the session's seeds, answered as the session stands.

    A term without a yes, a no or an "on topic" is unjudged: it is skipped, never rejected.
    """
    state, lexicon = project.session(name).state, project.index.lexicon
    seeds = [answer for answer in _first_answers(state) if answer.seed]
    seeds = [seed for seed in seeds if seed.term in state.terms("accept")] or seeds
    oracle = {lexicon.row(answer.term): answer.verdict for answer in state.answers.values()}
    session = Session(MemoryLog([answers_event(seeds)] if seeds else []), lambda: project.index)
    if strategy in (None, state.strategy):
        strategy, options = state.strategy, {**state.options, **(options or {})}
    session.configure(strategy, options, state.random_seed)
    number = 0
    for size in _rounds(state) if questions is None else (1 for _ in range(questions)):
        verdicts: dict[str, Verdict] = {}
        for candidate in session.propose(size, examples=examples):
            verdict = oracle.get(lexicon.row(candidate.term), "skip")
            verdicts[candidate.term] = "accept" if verdict == "alias" else verdict
            number += 1
            yield Step(
                number, candidate.term, "unjudged" if verdict == "skip" else verdict, candidate
            )
        if not verdicts:
            return
        session.answer(verdicts)


def _first_answers(state: State) -> list[Answer]:
    first: dict[str, Answer] = {}
    for step in state.steps.values():
        for answer in step:
            first.setdefault(answer.term, answer)
    return list(first.values())


def _rounds(state: State) -> list[int]:
    """How many terms were answered from each ranking. A typed term is a round of its own."""
    answers = (answer for answer in _first_answers(state) if not answer.seed)
    return list(Counter(a.term if a.basis is None else a.basis for a in answers).values())


def reproduction_summary(steps: Sequence[Step]) -> dict[str, Any]:
    differences = [
        {"question": s.number, "stored": s.term, "now": s.candidate and s.candidate.term}
        for s in steps
        if not s.same
    ]
    return {
        "questions": len(steps),
        "reproduced": len(steps) - len(differences),
        "identical": not differences,
        "diverges_at": differences[0]["question"] if differences else None,
        "differences": differences,
    }


def retry_summary(steps: Sequence[Step], state: State) -> dict[str, Any]:
    """`state` is the stored session's. An alias is judged, but is no hit."""
    counts = Counter(step.verdict for step in steps)
    judged = len(steps) - counts["unjudged"]
    seeds = {answer.term for answer in _first_answers(state) if answer.seed}
    return {
        "questions": len(steps),
        "hits": counts["accept"],
        "rejected": counts["reject"],
        "ignored": counts["ignore"],
        "aliases": counts["alias"],
        "unjudged": counts["unjudged"],
        "precision_of_judged": counts["accept"] / judged if judged else None,
        "session_hits": len(set(state.terms("accept")) - seeds),
        "asked": [{"term": step.term, "answer": step.verdict} for step in steps],
    }
