"""A session's state, as the fold of its log. docs/project-file.md lists the events."""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from mcbi_tui.corpus.tidy import term_key
from mcbi_tui.store.logs import Event

# "ignore" is on topic but no member; "clear" takes an answer back, so the term can come again.
Verdict = Literal["accept", "reject", "skip", "ignore", "alias", "clear"]
VERDICTS = get_args(Verdict)


@dataclass(frozen=True)
class Answer:
    """If the term was proposed, it stood at `rank` in the ranking made after `basis` events."""

    term: str
    verdict: Verdict
    of: str | None = None  # the term that an alias belongs to
    basis: int | None = None
    rank: int | None = None
    seed: bool = False


@dataclass
class State:
    length: int = 0
    strategy: str = "auto"
    options: dict[str, Any] = field(default_factory=dict)
    random_seed: int = 0
    held: str | None = None
    # Each step is one event's answers, by the event's position; undo removes one.
    steps: dict[int, tuple[Answer, ...]] = field(default_factory=dict)
    # The standing answer for each term's key, oldest first.
    answers: dict[str, Answer] = field(default_factory=dict)

    def apply(self, event: Event) -> None:
        self.held = None
        match event["kind"]:
            case "settings":
                self.strategy, self.options = event["strategy"], dict(event["options"])
                self.random_seed = int(event["random_seed"])
            case "answers":
                self.steps[self.length] = tuple(Answer(**answer) for answer in event["answers"])
                self._record(self.steps[self.length])
            case "undo":
                del self.steps[event["step"]]
                self.answers = {}
                for step in self.steps.values():
                    self._record(step)
            case "hold":
                self.held = event["term"]
            case kind:
                raise ValueError(f"unknown event {kind!r}")
        self.length += 1

    def _record(self, step: tuple[Answer, ...]) -> None:
        for answer in step:
            if answer.verdict not in VERDICTS:
                raise ValueError(f"unknown answer {answer.verdict!r}")
            key = term_key(answer.term)
            self.answers.pop(key, None)
            if answer.verdict != "clear":
                self.answers[key] = answer

    def terms(self, verdict: Verdict) -> list[str]:
        return [answer.term for answer in self.answers.values() if answer.verdict == verdict]

    @property
    def last_step(self) -> int | None:
        """The position of the event that undo would take back. Seeds are not undone."""
        return next((at for at, step in reversed(self.steps.items()) if not step[0].seed), None)


def answers_event(answers: list[Answer]) -> Event:
    given = [
        {k: v for k, v in vars(a).items() if v is not None and v is not False} for a in answers
    ]
    return {"kind": "answers", "answers": given}


def settings_event(strategy: str, options: dict[str, Any], random_seed: int) -> Event:
    return {
        "kind": "settings",
        "strategy": strategy,
        "options": options,
        "random_seed": random_seed,
    }
