from pathlib import Path

import click

from mcbi_tui.cli import options as shared
from mcbi_tui.export import FORMATS, export, format_for


@click.command("export")
@shared.project_argument
@click.argument("names", metavar="[NAME]...", nargs=-1, shell_complete=shared.complete_session)
@click.option(
    "--format",
    "-f",
    "format_name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="[default: as the file's extension says, or txt]",
)
@shared.output_option
@shared.force_option
def command(
    path: Path, names: tuple[str, ...], format_name: str | None, output: Path | None, force: bool
) -> None:
    """Write vocabularies for another tool.

    With no NAME, all of the project's vocabularies are written.

    \b
    Example:
      mcbi export news.mcbi sports
      mcbi export news.mcbi sports -o sports.csv
      mcbi export news.mcbi --format anki -o cards.txt
    """
    with shared.open_project(path) as project:
        if output:
            project.check_output(output, force)
        text = export(project, names, format_name or format_for(output or ""))
        shared.deliver(project, text, output, force)
