"""How much of a gold list is left when the "seems exhausted" hint first fires."""

from pathlib import Path
from statistics import fmean, median

import click

from mcbi_tui import Project
from mcbi_tui.evaluation import Plan, evaluate, read_gold
from mcbi_tui.evaluation.metrics import Run
from mcbi_tui.learning.exhaustion import WINDOW, seems_exhausted

AFTER = 100  # questions that a person might go on for
HEADER = f"{'list':<16}window  fired  at question  left: mean  worst  found in next {AFTER}"


def row(name: str, runs: list[Run], window: int) -> str:
    places, left, later = [], [], []
    for run in runs:
        found = [question.accepted for question in run.questions]
        hits = [question.hit for question in run.questions]
        ends = range(window, len(found) - AFTER + 1)
        if at := next((end for end in ends if seems_exhausted(found[:end], window)), None):
            places.append(at)
            left.append(1 - sum(hits[:at]) / run.findable)
            later.append(sum(hits[at : at + AFTER]))
    start = f"{name:<16}{window:>6}{f'{len(places)}/{len(runs)}':>7}"
    if not places:
        return start
    return (
        f"{start}{median(places):>13.0f}{fmean(left):>12.0%}{max(left):>7.0%}{fmean(later):>19.1f}"
    )


@click.command()
@click.argument("path", metavar="PROJECT", type=Path)
@click.argument("lists", metavar="GOLD...", nargs=-1, required=True, type=Path)
@click.option("--runs", default=3, help="Seed pairs for each list.")
@click.option("--questions", default=700, help="The length of a run.")
def main(path: Path, lists: tuple[Path, ...], runs: int, questions: int) -> None:
    """Simulated users answer in tens. "Left" is a share of the gold terms that the corpus has.

    \b
    Example:
      python benchmarks/exhaustion.py wikispeedia.mcbi corpora/gold/{sports,elements}.txt
    """
    plan, every = Plan(runs=runs, rounds=questions // 10, per_round=10), []
    print(HEADER)
    with Project.open(path) as project:
        for gold in lists:
            played = evaluate(project, read_gold(gold), plan=plan).runs
            print(row(gold.stem, played, WINDOW))
            every += played
    for window in (WINDOW // 2, WINDOW, WINDOW * 2):
        print(row("all", every, window))


if __name__ == "__main__":
    main()
