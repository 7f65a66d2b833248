"""Results to standard output; messages and progress to standard error."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from mcbi_tui.plain import printable
from mcbi_tui.progress import Progress

_LONG_LIST = 10_000


def say(message: str) -> None:
    click.echo(printable(message), err=True)


def print_json(value: Any) -> None:
    # Indenting takes the slow encoder, and nobody reads a very long list by eye.
    indent = None if isinstance(value, list) and len(value) > _LONG_LIST else 2
    click.echo(json.dumps(value, ensure_ascii=False, indent=indent))


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]], title: str = "") -> None:
    """Cells are shown as text, never as markup."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(
        title=Text(printable(title)) or None, title_justify="left", box=None, pad_edge=False
    )
    for name in header:
        table.add_column(Text(printable(name)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 10_000  # A row stays on one line for grep.
    console.print(table)


class Notes(Progress):
    """Prints notes, and no progress."""

    def note(self, message: str) -> None:
        say(message)


class _StageLines(Notes):
    def __init__(self) -> None:
        self._stages: set[str] = set()

    def step(self, stage: str, done: float = 0, total: float | None = None) -> None:
        # A refused input should be the only line, and refusals come while reading.
        if stage not in self._stages and stage != "Reading":
            self._stages.add(stage)
            say(f"{stage}...")


class _Bars(Progress):
    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console

        self.bars = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        self._tasks: dict[str, progress.TaskID] = {}

    def step(self, stage: str, done: float = 0, total: float | None = None) -> None:
        if stage not in self._tasks:
            self._tasks[stage] = self.bars.add_task(printable(stage), total=total)
        self.bars.update(self._tasks[stage], completed=done, total=total)

    def note(self, message: str) -> None:
        self.bars.console.out(printable(message), highlight=False)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A bar for each stage on a terminal, and a line for each elsewhere."""
    if not sys.stderr.isatty():
        yield _StageLines()
        return
    progress = _Bars()
    with progress.bars:
        yield progress
