import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mcbi_tui.cli import options as shared
from mcbi_tui.cli.output import say
from mcbi_tui.errors import McbiError
from mcbi_tui.tui.report import Report

if TYPE_CHECKING:
    from mcbi_tui.learning.session import Session
    from mcbi_tui.project import Project


@click.command("teach")
@shared.project_argument
@click.argument("name", required=False, shell_complete=shared.complete_session)
@shared.seed_option
@shared.strategy_option
@shared.set_option
def command(
    path: Path,
    name: str | None,
    seeds: tuple[str, ...],
    strategy: str | None,
    options: dict[str, Any] | None,
) -> None:
    """Grow a vocabulary by answering questions.

    Press y to accept a term, n to reject it, s to skip, u to undo, ? for all keys and q to quit.
    Every answer is saved at once. With no NAME, the session is named after its seeds; with
    neither, the last one resumes.

    \b
    Example:
      mcbi teach news.mcbi sports --seed soccer --seed tennis
    """
    with shared.open_project(path, Report()) as project:
        if name is None:
            name = "-".join(seeds) if seeds else next(iter(project.sessions.names()), None)
        if name is None and (strategy or options):
            raise McbiError(f"{path} has no session yet. Start one with --seed TERM.")
        if not _has_terminal() and name is not None:
            # A wrong name or seed is the better line, and a run that cannot ask stores nothing.
            project.session(None if seeds else name, seeds)
        require_terminal()
        session = None if name is None else project.session(name, seeds, strategy, options=options)
        run_app(project, session)


def start_screen() -> None:
    if _has_terminal():
        run_app()
    else:
        click.echo(click.get_current_context().get_help())


def require_terminal() -> None:
    if not _has_terminal():
        raise McbiError("Questions need a terminal. Run this in one, or script with: mcbi suggest")


def run_app(project: "Project | None" = None, session: "Session | None" = None) -> None:
    from mcbi_tui.tui.questions import warm_up

    if session is not None:
        warm_up(session)  # While Textual loads.
    from mcbi_tui.tui.app import McbiApp

    app = McbiApp(project, session)
    app.run()
    if app.return_code:
        sys.exit(app.return_code)
    if app.project is not None:
        with app.project:
            if not app.project.path.exists():
                say(f"{app.project.path} was moved or removed while it was open.")
            elif app.session and (name := app.session_name):
                resume = shlex.join(["mcbi", "teach", str(app.project.path), name])
                say(f"Saved, with {len(app.session.accepted):,} accepted. Resume with: {resume}")


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
