from pathlib import Path
from typing import Any

import click

from mcbi_tui.cli.options import PATH, encoding_option, text_column_option
from mcbi_tui.cli.output import say, showing_progress
from mcbi_tui.corpus import SPLITS
from mcbi_tui.plain import counted


@click.command("build")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", "path", required=True, type=PATH, help="The project file.")
@click.option("--language", metavar="CODE", help="Such as en, de or ja.  [default: detected]")
@text_column_option
@encoding_option
@click.option("--split", type=click.Choice(SPLITS), default="auto", help="What makes a document.")
@click.option("--pretrained/--no-pretrained", default=True, help="Use a pretrained encoder too.")
@click.option("--encoder", metavar="MODEL", help="An encoder's Hugging Face name, or its folder.")
@click.option("--vectors", type=PATH, help="Your own word2vec, GloVe or fastText vectors.")
@click.option("--topics", type=int, metavar="N", help="How many LDA topics.  [default: by size]")
@click.option("--add", is_flag=True, help="Keep the documents that the project has.")
@click.option("--force", is_flag=True, help="Replace a file that is not a project.")
def command(sources: tuple[Path, ...], path: Path, **options: Any) -> None:
    """Turn text into a project.

    A SOURCE is a file, a folder, an archive, or - for standard input. Building again keeps the
    project's sessions.

    \b
    Example:
      mcbi build articles/ tickets.csv -o news.mcbi
    """
    import shlex

    from mcbi_tui.project import Project

    with (
        showing_progress() as progress,
        Project.build(sources, path, progress=progress, **options) as project,
    ):
        meta = project.database.meta
        size = f"{counted(len(project.documents), 'document')}, {counted(meta('terms'), 'term')}"
        language = meta("settings")["language"]
    say(f"Built {path}: {size}, language {language}. Next: mcbi teach {shlex.quote(str(path))}")
