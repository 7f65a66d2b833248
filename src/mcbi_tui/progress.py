"""How the engine tells a front end what it is doing."""


class Progress:
    """Reports nothing. Front ends override both methods, which any thread may call."""

    def step(self, stage: str, done: float = 0, total: float | None = None) -> None:
        """`stage` has come `done` of the way to `total`; None is an unknown total."""

    def note(self, message: str) -> None:
        """One line that the person should read. It may hold their text."""


SILENT = Progress()
