"""How well the latest questions pay, and when going on seems not worth it."""

from collections.abc import Sequence

from mcbi_tui.learning.state import State

# benchmarks/exhaustion.py measures what is left when this rule fires.
WINDOW = 50
MOST_FINDS = 1


def finds(state: State) -> list[bool]:
    """Whether each question found a term, oldest first. Skips and typed terms tell nothing."""
    return [
        answer.verdict in ("accept", "alias")
        for answer in state.answers.values()
        if answer.basis is not None and answer.verdict != "skip"
    ]


def yields(found: Sequence[bool], size: int) -> list[float]:
    """The share of finds in each run of `size` questions. The last run may be shorter."""
    runs = (found[start : start + size] for start in range(0, len(found), size))
    return [sum(run) / len(run) for run in runs]


def seems_exhausted(found: Sequence[bool], window: int = WINDOW) -> bool:
    return len(found) >= window and sum(found[-window:]) <= MOST_FINDS
