from pathlib import Path
from typing import Any

import click

from mcbi_tui.cli import options as shared
from mcbi_tui.cli.output import print_json, print_table


@click.command("suggest")
@shared.project_argument
@shared.seed_option
@click.option("--reject", "rejects", metavar="TERM", multiple=True, help="A term that is wrong.")
@click.option("-n", "count", type=click.IntRange(1), default=20, help="How many terms.")
@shared.strategy_option
@shared.set_option
@shared.json_option
def command(
    path: Path,
    seeds: tuple[str, ...],
    rejects: tuple[str, ...],
    count: int,
    strategy: str | None,
    options: dict[str, Any] | None,
    as_json: bool,
) -> None:
    """Print one ranking, and store nothing.

    \b
    Example:
      mcbi suggest news.mcbi --seed soccer --seed tennis --reject stadium -n 10
    """
    if not seeds:
        raise click.UsageError("Give at least one --seed.")
    with shared.open_project(path) as project:
        session = project.session(None, seeds, strategy, options=options)
        session.answer(dict.fromkeys(rejects, "reject"))
        candidates = session.propose(count, examples=as_json)
    if as_json:
        print_json(
            [
                {"term": c.term, "score": c.score, "reasons": c.reasons, "examples": c.examples}
                for c in candidates
            ]
        )
    else:
        rows = [(c.term, f"{c.score:.2f}", "; ".join(c.reasons)) for c in candidates]
        print_table(["term", "score", "why"], rows)
