"""Arguments and options that several commands share."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mcbi_tui.cli.output import Notes, say
from mcbi_tui.learning.strategies import STRATEGIES
from mcbi_tui.progress import Progress

if TYPE_CHECKING:
    from mcbi_tui.project import Project

# Whether a path exists is the engine's to say, so that it exits with 1 and not 2.
PATH = click.Path(path_type=Path, readable=False)
STRATEGY = click.Choice(list(STRATEGIES))


def open_project(path: Path, progress: Progress | None = None) -> "Project":
    from mcbi_tui.project import Project

    return Project.open(path, progress=progress or Notes())


def deliver(project: "Project", text: str, output: Path | None, force: bool) -> None:
    if output is None:
        click.echo(text.encode(), nl=False)
    else:
        project.save(output, text, force)
        say(f"Wrote {output}.")


def complete_session(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    from mcbi_tui.errors import McbiError

    try:
        with open_project(ctx.params.get("path") or Path()) as project:
            return [name for name in project.sessions.names() if name.startswith(start)]
    except McbiError:
        return []


def _parse_settings(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> Any:
    try:
        return {
            name: json.loads(value.lower()) for name, value in (p.split("=") for p in pairs)
        } or None
    except ValueError:
        raise click.BadParameter("write NAME=VALUE, with a number, true or false.") from None


project_argument = click.argument("path", metavar="PROJECT", type=PATH)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_option = click.option(
    "--seed", "seeds", metavar="TERM", multiple=True, help="An example term. Two work best."
)
strategy_option = click.option("--strategy", type=STRATEGY, help="How questions are chosen.")
set_option = click.option(
    "--set",
    "options",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_parse_settings,
    help="An option of the strategy.",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The files' encoding, such as cp1252.  [default: detected]"
)
force_option = click.option("--force", is_flag=True, help="Replace an existing output file.")
output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=PATH,
    callback=lambda ctx, param, path: None if path == Path("-") else path,
    help="The file to write.  [default: standard output]",
)
text_column_option = click.option(
    "--text-column", metavar="NAME", help="The column or field that holds the text."
)
