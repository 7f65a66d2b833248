import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mcbi_tui.cli.options import PATH
from mcbi_tui.cli.output import Notes, say, showing_progress
from mcbi_tui.errors import McbiError
from mcbi_tui.plain import printable

if TYPE_CHECKING:
    from mcbi_tui.collect import Plan

_ALTERNATIVES = (
    ("suggest_url", "suggestions", "urls"),
    ("mediawiki", "searxng", "urls"),
    ("full", "max_suggestions", "urls"),
)


@click.command("collect")
@click.argument("focus", required=False)
@click.option("-o", "--output", "path", type=PATH, help="The project file, new or existing.")
@click.option("--language", metavar="CODE", help="Such as de.  [default: en, or ja by its script]")
@click.option(
    "--suggest-url",
    metavar="TEMPLATE",
    help="An OpenSearch URL with {searchTerms}, or google.  [default: duckduckgo]",
)
@click.option("--suggestions", type=PATH, help="A file of suggestions, one a line.")
@click.option("--mediawiki", metavar="URL", help="A wiki's api.php.  [default: Wikipedia]")
@click.option("--searxng", metavar="URL", help="Your SearXNG, to search the web.")
@click.option("--urls", type=PATH, help="A file of pages to fetch, one URL a line.")
@click.option("--full", is_flag=True, help="Use up to 1,000 suggestions, which takes hours.")
@click.option(
    "--max-suggestions",
    metavar="N",
    type=click.IntRange(1),
    help="Suggestions to use.  [default: 50, or all of a file]",
)
@click.option(
    "--top",
    metavar="N",
    type=click.IntRange(1, 100),
    default=20,
    show_default=True,
    help="Pages for each suggestion.",
)
@click.option(
    "--delay",
    metavar="S",
    type=click.FloatRange(0),
    help="Seconds between requests to a host.  [default: 0.4 to 3, by service]",
)
@click.option("--contact", metavar="EMAIL", help="Yours, which Wikipedia asks for. Remembered.")
@click.option("--allow-private", is_flag=True, help="Fetch pages from private addresses too.")
@click.option("--pretrained/--no-pretrained", default=True, help="Use a pretrained encoder too.")
@click.option("--force", is_flag=True, help="Replace a file that is not a project.")
@click.option("--check", is_flag=True, help="Make one request to each service, and show it.")
def command(
    focus: str | None, path: Path | None, check: bool, pretrained: bool, force: bool, **options: Any
) -> None:
    """Make a project from search suggestions for FOCUS and the pages that they find.

    Everything is saved as it arrives: after an interruption, the same command resumes. An existing
    project keeps its documents and sessions.

    \b
    Example:
      mcbi collect --check
      mcbi collect "hay fever" -o fever.mcbi --contact me@example.org
    """
    for names in _ALTERNATIVES:
        given = [f"--{name.replace('_', '-')}" for name in names if options[name]]
        if len(given) > 1:
            raise click.UsageError(f"Give only one of {' and '.join(given)}.")
    if not check and (focus is None or path is None):
        raise click.UsageError('Give a focus and a project: mcbi collect "hay fever" -o fever.mcbi')

    from mcbi_tui.collect import FULL_SUGGESTIONS, NoContactError, Plan

    if options.pop("full"):
        options["max_suggestions"] = FULL_SUGGESTIONS
    plan = Plan("tea" if focus is None else focus, **options)
    if check or path is None:
        _check(plan)
        return
    try:
        _collect(plan, path, pretrained, force)
    except NoContactError:
        if not (sys.stdin.isatty() and sys.stderr.isatty()):
            raise
        say("Wikipedia asks how to reach whoever runs a program. Your answer is remembered.")
        contact = click.prompt("Your email address or user page", err=True)
        _collect(replace(plan, contact=contact), path, pretrained, force)


def _collect(plan: "Plan", path: Path, pretrained: bool, force: bool) -> None:
    from mcbi_tui.collect import collect

    with (
        showing_progress() as progress,
        collect(plan, path, pretrained=pretrained, force=force, progress=progress) as project,
    ):
        documents = [document for _, document in project.documents.entries()]
    suggestions = {suggestion for document in documents for suggestion in document.suggestions}
    size = f"{len(documents):,} documents and {len(suggestions):,} suggestions"
    say(f"{path} has {size}. Next: mcbi topics {shlex.quote(str(path))}")


def _check(plan: "Plan") -> None:
    from mcbi_tui.collect import check

    failures = []
    for asked, answer in check(plan, Notes()):
        if isinstance(answer, McbiError):
            failures.append(str(answer))
            click.echo(printable(f"{asked}: failed"))
            continue
        click.echo(printable(f"{asked}: {len(answer)}"))
        for line in answer:
            click.echo(printable(f"  {line}"))
    if failures:
        raise McbiError(" ".join(failures))
