from pathlib import Path
from typing import TYPE_CHECKING

import click

from mcbi_tui.cli import options as shared
from mcbi_tui.cli.output import print_json, print_table, say

if TYPE_CHECKING:
    from mcbi_tui.apply import Match

DOCUMENT = click.Path(readable=False)


@click.command("recommend")
@shared.project_argument
@click.argument("name", required=False, shell_complete=shared.complete_session)
@click.option("--like", metavar="DOCUMENT", type=DOCUMENT, multiple=True, help="One you liked.")
@click.option("--seen", metavar="DOCUMENT", type=DOCUMENT, multiple=True, help="One to leave out.")
@click.option("-n", "count", type=click.IntRange(1), default=10, help="How many documents.")
@shared.text_column_option
@shared.encoding_option
@shared.json_option
def command(
    path: Path,
    name: str | None,
    like: tuple[str, ...],
    seen: tuple[str, ...],
    count: int,
    text_column: str | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Rank documents by a vocabulary, or by those that you liked.

    A DOCUMENT is a file, a folder, or the id or title of a document in the corpus.

    \b
    Example:
      mcbi recommend news.mcbi sports
      mcbi recommend news.mcbi --like final.txt --like saved/ -n 5
    """
    if name is None and not like:
        raise click.UsageError("Give a vocabulary's NAME, or --like DOCUMENT.")
    from mcbi_tui.apply import find_documents, recommend

    with shared.open_project(path) as project:
        liked, read = (
            find_documents(project, references, text_column=text_column, encoding=encoding)
            for references in (like, seen)
        )
        print_matches(recommend(project, name, liked=liked, seen=read, count=count), as_json)


def print_matches(matches: "list[Match]", as_json: bool) -> None:
    from mcbi_tui.apply import heading

    if as_json:
        print_json(
            [
                {"id": m.document.id, "title": m.document.title, "score": m.score, "terms": m.terms}
                for m in matches
            ]
        )
    elif matches:
        rows = [
            (m.document.id, f"{m.score:.2f}", heading(m.document), ", ".join(m.terms))
            for m in matches
        ]
        print_table(["document", "score", "title", "terms"], rows)
    else:
        say("No other document holds any of the terms.")
