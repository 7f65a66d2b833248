import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mcbi_tui.cli import options as shared
from mcbi_tui.cli.output import print_json, print_table, say
from mcbi_tui.errors import McbiError
from mcbi_tui.plain import printable

if TYPE_CHECKING:
    from mcbi_tui.project import Project

_COLUMNS = ("name", "accepted", "rejected", "skipped", "ignored", "strategy", "changed")
_NAMED: dict[str, Any] = {"metavar": "NAME", "shell_complete": shared.complete_session}
_PAIR: dict[str, Any] = _NAMED | {"metavar": "NAME NEW", "nargs": 2}


@click.command("sessions")
@shared.project_argument
@shared.json_option
@click.option("--rename", help="Give a session another name.", **_PAIR)
@click.option("--copy", help="Copy a session with its history.", **_PAIR)
@click.option("--delete", help="Delete a session, after asking.", **_NAMED)
@click.option("--yes", is_flag=True, help="Delete without asking.")
@click.option("--export", help="Write a session's history as JSON Lines.", **_NAMED)
@shared.output_option
@shared.force_option
@click.option("--import", "source", metavar="FILE", type=shared.PATH, help="Add such a file.")
@click.option("--as", "new_name", metavar="NAME", help="The imported session's name.")
def command(
    path: Path,
    as_json: bool,
    rename: tuple[str, str] | None,
    copy: tuple[str, str] | None,
    delete: str | None,
    yes: bool,
    export: str | None,
    output: Path | None,
    force: bool,
    source: Path | None,
    new_name: str | None,
) -> None:
    """List, rename, copy, delete, export or import sessions.

    \b
    Example:
      mcbi sessions news.mcbi
      mcbi sessions news.mcbi --rename sports games
      mcbi sessions news.mcbi --export games -o games.jsonl
      mcbi sessions other.mcbi --import games.jsonl --as sports
    """
    from mcbi_tui.learning.transfer import export_session, import_session

    if sum(action is not None for action in (rename, copy, delete, export, source)) > 1:
        raise click.UsageError("Give only one of --rename, --copy, --delete, --export, --import.")
    if (output and export is None) or (new_name is not None and source is None):
        raise click.UsageError("-o goes with --export, and --as with --import.")
    with shared.open_project(path) as project:
        if export is not None:
            shared.deliver(project, export_session(project.sessions[export]), output, force)
            return
        if rename:
            project.sessions.rename(*rename)
            say("Renamed '{}' to '{}'.".format(*rename))
        elif copy:
            project.sessions.copy(*copy)
            say("Copied '{}' to '{}'.".format(*copy))
        elif delete is not None:
            _delete(project, delete, yes)
        elif source:
            say(f"Imported '{import_session(project.sessions, source.expanduser(), new_name)}'.")
        elif not as_json:
            _print(project)
        if as_json:
            print_json([describe(project, name) for name in project.sessions.names()])


def describe(project: "Project", name: str) -> dict[str, Any]:
    """Seeds count as accepted. It reads the log alone, so it needs no index."""
    from mcbi_tui.learning.session import Session

    log = project.sessions[name]
    session = Session(log, lambda: project.index)
    state = session.state
    counts = map(len, (session.accepted, session.rejected, session.skipped, session.ignored))
    changed = log.read(state.length - 1)[-1]["time"]
    return dict(zip(_COLUMNS, (name, *counts, state.strategy, changed), strict=True))


def _print(project: "Project") -> None:
    if names := project.sessions.names():
        print_table(_COLUMNS, (list(describe(project, name).values()) for name in names))
    else:
        say("There are no sessions yet. Start one with: mcbi teach PROJECT NAME --seed TERM")


def _delete(project: "Project", name: str, yes: bool) -> None:
    project.sessions[name]  # An unknown name is refused before the question.
    if not yes:
        click.echo(printable(f"Delete '{name}' and all its answers? [y/N] "), nl=False, err=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise McbiError("Nothing was deleted. Answer y, or add --yes.")
    project.sessions.delete(name)
    say(f"Deleted '{name}'.")
