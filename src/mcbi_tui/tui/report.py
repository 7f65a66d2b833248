"""The engine's progress, kept for a screen to draw. It can be used before Textual is loaded."""

from collections.abc import Callable

from mcbi_tui.progress import Progress


class Stopped(BaseException):
    """Ends a thread's work. Not an `Exception`, so that no reader takes it for a bad file."""


class Report(Progress):
    def __init__(self) -> None:
        self.stages: dict[str, float | None] = {}  # The share that is done, where it is known.
        self.notes: list[str] = []
        self.stop = False  # A thread cannot be killed, so it ends itself at its next step.
        self._tell: Callable[[str], object] = self.notes.append

    def step(self, stage: str, done: float = 0, total: float | None = None) -> None:
        if self.stop:
            raise Stopped
        self.stages[stage] = min(done / total, 1) if total else None

    def note(self, message: str) -> None:
        self._tell(message)

    def forward_notes(self, tell: Callable[[str], object]) -> None:
        """Give `tell` the notes so far, and all later ones."""
        self._tell = tell
        while self.notes:
            tell(self.notes.pop(0))

    @property
    def running(self) -> str:
        stages = self.stages.copy().items()
        return ", ".join(f"{stage}: {share or 0:.0%}" for stage, share in stages if share != 1)
