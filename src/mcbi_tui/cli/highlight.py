import os
import sys
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mcbi_tui.cli import options as shared
from mcbi_tui.cli.output import showing_progress
from mcbi_tui.corpus.document import Document
from mcbi_tui.errors import McbiError
from mcbi_tui.plain import printable

if TYPE_CHECKING:
    from mcbi_tui.apply import Highlighter

_FORMATS = {".txt": "text", "": "text", ".html": "html", ".htm": "html", ".csv": "csv"}
_COLOURS = ("yellow", "cyan", "green", "magenta", "blue", "red")


@click.command("highlight")
@shared.project_argument
@click.argument("name", shell_complete=shared.complete_session)
@click.argument("references", metavar="[DOCUMENT]...", nargs=-1, type=click.Path(readable=False))
@click.option(
    "--also",
    metavar="NAME",
    multiple=True,
    shell_complete=shared.complete_session,
    help="Another vocabulary to mark.",
)
@click.option(
    "--format",
    "-f",
    "format_name",
    type=click.Choice(["text", "html", "csv"], case_sensitive=False),
    help="csv gives counts.  [default: as the file's extension says, or text]",
)
@shared.output_option
@shared.force_option
@shared.text_column_option
@shared.encoding_option
def command(
    path: Path,
    name: str,
    references: tuple[str, ...],
    also: tuple[str, ...],
    format_name: str | None,
    output: Path | None,
    force: bool,
    text_column: str | None,
    encoding: str | None,
) -> None:
    """Mark or count a vocabulary's terms in any text.

    A DOCUMENT is a file, a folder, - for standard input, or the id or title of a document in the
    corpus. With none, csv counts the whole corpus.

    \b
    Example:
      mcbi highlight news.mcbi sports letter.txt
      mcbi highlight news.mcbi sports letter.txt --also countries -o letter.html
      mcbi highlight news.mcbi sports -o counts.csv
    """
    from mcbi_tui import apply

    format_name = format_name or _FORMATS.get(output.suffix.lower() if output else "")
    if format_name is None:
        raise McbiError(f"Cannot tell the format of {output}. Use .txt, .html, .csv or --format.")
    if not references and format_name != "csv":
        raise click.UsageError("Give a DOCUMENT to mark, or --format csv to count the corpus.")
    names = [name, *also]
    with shared.open_project(path) as project:
        if output:
            _refuse_input(output, references)
            project.check_output(output, force)
        found = apply.find_documents(
            project, references, text_column=text_column, encoding=encoding
        )
        if not references:
            with showing_progress() as project.progress:
                text = apply.counts_csv(project, None, names)
        elif format_name == "csv":
            text = apply.counts_csv(project, found, names)
        elif format_name == "html":
            text = apply.highlight_html(project, found, names)
        else:
            on_terminal = output is None and sys.stdout.isatty()
            text = "".join(_as_text(apply.Highlighter(project, names), found, on_terminal))
        shared.deliver(project, text, output, force)


def _refuse_input(output: Path, references: Sequence[str]) -> None:
    read = (Path(reference).expanduser().resolve() for reference in references)
    if output.is_file() and any(map(output.resolve().is_relative_to, read)):
        raise McbiError(f"{output} is among the texts being read. Choose another name.")


def _as_text(
    highlighter: "Highlighter", documents: Sequence[Document], on_terminal: bool
) -> Iterator[str]:
    from mcbi_tui.apply.highlighting import segments
    from mcbi_tui.apply.reports import listed, printable_lines, tally

    palette = (None,) if os.environ.get("NO_COLOR") else _COLOURS
    colours = dict(zip(highlighter.vocabularies, cycle(palette), strict=False))

    def shown(text: str, vocabulary: str) -> str:
        if on_terminal:
            return click.style(text, fg=colours[vocabulary], reverse=True)
        return f"[{text}]"

    for number, document in enumerate(documents):
        if len(documents) > 1:
            yield ("\n" if number else "") + f"==> {printable(document.id)} <==\n"
        marks = highlighter.find(document.text)
        for text, mark in segments(printable_lines(document.text).rstrip(), marks):
            yield shown(text, mark.terms[0].vocabulary) if mark else text
        yield "\n\n"
        counts = tally(marks)
        yield from (
            f"{shown(name, name)} {listed(counts, name) or 'no terms'}\n" for name in colours
        )
