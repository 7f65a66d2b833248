from pathlib import Path

import click

from mcbi_tui.cli import options as shared
from mcbi_tui.cli.output import print_json, print_table
from mcbi_tui.cli.recommend import DOCUMENT, print_matches


@click.command("related")
@shared.project_argument
@click.argument("reference", metavar="[DOCUMENT]", type=DOCUMENT, required=False)
@click.option(
    "--vocabulary",
    metavar="NAME",
    shell_complete=shared.complete_session,
    help="Take only this vocabulary's terms as subtopics.",
)
@click.option("-n", "count", type=click.IntRange(1), help="How many documents, or groups.")
@shared.text_column_option
@shared.encoding_option
@shared.json_option
def command(
    path: Path,
    reference: str | None,
    vocabulary: str | None,
    count: int | None,
    text_column: str | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """List the documents that share most subtopics with one.

    A DOCUMENT is a file, or the id or title of a document in the corpus. With none, the whole
    corpus is put into groups by the subtopics that documents share.

    \b
    Example:
      mcbi related news.mcbi final.txt
      mcbi related news.mcbi --vocabulary sports -n 8
    """
    from mcbi_tui.apply import find_documents, group_documents, recommend

    with shared.open_project(path) as project:
        if reference is not None:
            found = find_documents(project, reference, text_column=text_column, encoding=encoding)
            print_matches(recommend(project, vocabulary, liked=found, count=count or 10), as_json)
            return
        groups = group_documents(project, vocabulary, count=count)
    if as_json:
        print_json([vars(group) for group in groups])
    else:
        rows = [(len(g.documents), ", ".join(g.terms) or "(none)", g.documents[0]) for g in groups]
        print_table(["documents", "terms", "most typical"], rows)
