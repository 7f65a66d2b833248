from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from mcbi_tui.cli import options as shared
from mcbi_tui.cli.output import print_json, print_table, say, showing_progress
from mcbi_tui.learning.strategies import default_options

_COUNT: dict[str, Any] = {"type": click.IntRange(1), "metavar": "N", "show_default": True}
_NAMED_ABSENT = 20
_ROUNDS_SHOWN = 20


@click.command("evaluate")
@shared.project_argument
@click.option(
    "--gold",
    "gold_paths",
    metavar="FILE",
    type=shared.PATH,
    multiple=True,
    required=True,
    help="The right terms. Several lists are joined, and seeds come from the first.",
)
@shared.encoding_option
@click.option(
    "--strategy",
    "strategies",
    type=shared.STRATEGY,
    multiple=True,
    default=["auto"],
    help="Repeat it to compare strategies.  [default: auto]",
)
@shared.set_option
@click.option("--runs", default=5, help="Simulated users.", **_COUNT)
@click.option("--rounds", default=10, help="Rankings in a run.", **_COUNT)
@click.option("--per-round", default=10, help="Questions from each ranking.", **_COUNT)
@click.option("--seeds", "seed_count", default=2, help="Seeds drawn for each run.", **_COUNT)
@click.option("--seed", "seeds", metavar="TERM", multiple=True, help="A seed for every run.")
@click.option("--random-seed", type=click.IntRange(0), default=0, help="Gives other draws.")
@click.option("--error-rate", type=click.FloatRange(0, 1), default=0.0, help="Wrong answers.")
@click.option("--plot", metavar="FILE", type=shared.PATH, help="Draw the curves as PNG or SVG.")
@shared.force_option
@shared.json_option
def command(
    path: Path,
    gold_paths: tuple[Path, ...],
    encoding: str | None,
    strategies: tuple[str, ...],
    options: dict[str, Any] | None,
    seed_count: int,
    seeds: tuple[str, ...],
    plot: Path | None,
    force: bool,
    as_json: bool,
    **planned: Any,
) -> None:
    """Measure strategies with simulated users.

    A gold file has one term on each line, with aliases after |. No session is stored or changed.

    \b
    Example:
      mcbi evaluate news.mcbi --gold sports.txt --strategy auto --strategy mcbi --plot hits.png
    """
    from mcbi_tui.evaluation import Plan, evaluate, read_gold
    from mcbi_tui.evaluation.metrics import panels
    from mcbi_tui.evaluation.plots import chart_format, line_chart

    plan = Plan(seeds=seeds or seed_count, **planned)
    with showing_progress() as progress, shared.open_project(path, progress) as project:
        if plot:
            chart_format(plot)
            project.check_output(plot, force)
        lists = [read_gold(gold_path.expanduser(), encoding) for gold_path in gold_paths]
        gold = [entry for entries in lists for entry in entries]
        results = [
            evaluate(project, gold, strategy, own, plan, seeds_from=lists[0])
            for strategy, own in _shared_out(options or {}, strategies).items()
        ]
        if plot:
            project.save(plot, line_chart(panels(results), plot), force)
            progress.note(f"Wrote {plot}.")
    present, absent = len(results[0].present), results[0].absent
    summaries = [result.summary() for result in results]
    if absent:
        rest = ", and more (--json lists all)" * (len(absent) > _NAMED_ABSENT and not as_json)
        named = ", ".join(absent if as_json else absent[:_NAMED_ABSENT])
        say(f"Gold terms not in the corpus ({len(absent)}): {named}{rest}")
    if as_json:
        gold_facts = {"present": present, "absent": absent}
        print_json({"plan": asdict(plan), "gold": gold_facts, "strategies": summaries})
    else:
        _print(summaries, present, plan.error_rate > 0)


def _shared_out(options: dict[str, Any], strategies: tuple[str, ...]) -> dict[str, dict[str, Any]]:
    """An option goes to the strategies that have it. One that none has is left to be refused."""
    known = {strategy: default_options(strategy) for strategy in strategies}
    unknown = options.keys() - {name for names in known.values() for name in names}
    return {
        strategy: {name: value for name, value in options.items() if name in {*names, *unknown}}
        for strategy, names in known.items()
    }


def _print(summaries: list[dict[str, Any]], present: int, errs: bool) -> None:
    names = [summary["strategy"] for summary in summaries]
    runs, rounds = len(summaries[0]["runs"]), len(summaries[0]["hits_by_round"])
    shown = range(rounds, 0, -rounds // _ROUNDS_SHOWN)
    rows = [[at, *(_cell(s["hits_by_round"][at - 1]) for s in summaries)] for at in reversed(shown)]
    print_table(["round", *names], rows, "Hits so far")
    click.echo()
    formats = {"hits": ".1f", "precision": ".0%", "recall": ".0%"}
    formats |= {"wrongly_accepted": ".1f", "wrongly_rejected": ".1f"} if errs else {}
    rows = [
        [key.replace("_", " "), *(_cell(s[key], form) for s in summaries)]
        for key, form in formats.items()
    ]
    for level in summaries[0]["questions_to_recall"]:
        reached = (_reached(s["questions_to_recall"][level], runs) for s in summaries)
        rows.append([f"questions to {level}% recall", *reached])
    print_table(["", *names], rows)
    click.echo(f"\nMean ± standard deviation. Runs: {runs}. Gold terms in the corpus: {present}.")


def _cell(figure: dict[str, float], form: str = ".1f") -> str:
    return f"{figure['mean']:{form}} ± {figure['sd']:{form}}"


def _reached(figure: dict[str, float], runs: int) -> str:
    if not figure["runs"]:
        return "not reached"
    return _cell(figure, ".0f") + f" ({figure['runs']} of {runs} runs)" * (figure["runs"] < runs)
