import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from mcbi_tui.cli import options as shared
from mcbi_tui.cli.output import print_json, print_table, showing_progress
from mcbi_tui.errors import McbiError
from mcbi_tui.progress import SILENT


@click.command("replay")
@shared.project_argument
@click.argument("name", shell_complete=shared.complete_session)
@click.option("--strategy", type=shared.STRATEGY, help="Test it on the session's answers.")
@shared.set_option
@click.option(
    "--questions",
    type=click.IntRange(1),
    metavar="N",
    help="How many that strategy may ask.  [default: as many as were answered]",
)
@click.option("--watch", is_flag=True, help="Play it on screen.")
@shared.json_option
def command(
    path: Path,
    name: str,
    strategy: str | None,
    options: dict[str, Any] | None,
    questions: int | None,
    watch: bool,
    as_json: bool,
) -> None:
    """Reproduce a session, or test another strategy on its answers.

    The session is not changed. A term that it has no answer for counts as unjudged.

    \b
    Example:
      mcbi replay news.mcbi sports
      mcbi replay news.mcbi sports --strategy mcbi --watch
    """
    from mcbi_tui.evaluation import replay

    if watch and as_json:
        raise click.UsageError("Give --watch or --json, not both.")
    is_retry = bool(strategy or options or questions)
    reporting = nullcontext(SILENT) if watch else showing_progress()
    with reporting as progress, shared.open_project(path, progress) as project:
        state = project.session(name).state
        strategy = strategy or state.strategy
        if is_retry:
            steps = replay.retry(project, name, strategy, options, questions, examples=watch)
        else:
            steps = replay.reproduce(project, name, examples=watch)
        if watch:
            if not (sys.stdin.isatty() and sys.stdout.isatty()):
                raise McbiError("--watch needs a terminal. Leave it out to get a report.")
            from mcbi_tui.tui.replay import ReplayApp

            ReplayApp(name, steps, f"replay with {strategy}" if is_retry else "replay").run()
            return
        played = list(steps)
    summary = (
        replay.retry_summary(played, state) if is_retry else replay.reproduction_summary(played)
    )
    if as_json:
        print_json({"session": name, "strategy": strategy, **summary})
    elif is_retry:
        _print_retry(strategy, summary)
    else:
        _print_reproduction(summary)


def _print_reproduction(summary: dict[str, Any]) -> None:
    if not summary["questions"]:
        click.echo("The session has no answered question to reproduce.")
        return
    verdict = "No divergence" if summary["identical"] else "Diverges at question {diverges_at}"
    click.echo(
        f"{verdict}: {{reproduced}} of {{questions}} questions reproduced.".format(**summary)
    )
    if rows := [(d["question"], d["stored"], d["now"] or "-") for d in summary["differences"]]:
        print_table(["question", "stored", "now"], rows)


def _print_retry(strategy: str, summary: dict[str, Any]) -> None:
    counts = ("questions", "hits", "rejected", "ignored", "aliases", "unjudged")
    precision = summary["precision_of_judged"]
    rows = [(key, summary[key]) for key in counts]
    rows.append(("precision of judged", "-" if precision is None else f"{precision:.0%}"))
    print_table(["", strategy], rows)
    click.echo(f"\nThe session itself found {summary['session_hits']}. Unjudged terms may be hits.")
