"""What each part of `auto` is worth, and what wrong answers cost.

    python benchmarks/ablation.py wikispeedia.mcbi wikinews-en.mcbi

The paper's task runs on the first project; coverage on each.
"""

import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from mcbi_tui import Project
from mcbi_tui.evaluation import Plan, evaluate, read_gold
from mcbi_tui.learning.strategies import default_options

GOLD = Path(__file__).parent.parent / "corpora" / "gold"
PAPER = ["countries", "languages", "demonyms"]
LISTS = [*PAPER, "elements", "instruments", "occupations", "sports", "us-states"]
PAPER_PLAN, LIST_PLAN = Plan(runs=10, rounds=20, per_round=20), Plan(runs=4)
FEWEST_PRESENT = 25


def lists_for(project: Project) -> list[list]:
    golds = [read_gold(GOLD / f"{name}.txt") for name in LISTS]
    row = project.index.lexicon.row
    return [g for g in golds if sum(row(entry[0]) is not None for entry in g) >= FEWEST_PRESENT]


def kept(run) -> int:
    return sum(question.hit and question.accepted for question in run.questions)


def figures(projects: list[Project], options: dict, error_rate: float = 0) -> str:
    """Hits that were accepted: on the paper's task, and as a share of each list's attainable."""
    paper = [read_gold(GOLD / f"{name}.txt") for name in PAPER]
    plan = replace(PAPER_PLAN, error_rate=error_rate)
    joined = [entry for gold in paper for entry in gold]
    runs = evaluate(projects[0], joined, "auto", options, plan, seeds_from=paper[0]).runs
    cells = [f"{fmean(map(kept, runs)):.0f}"]
    plan = replace(LIST_PLAN, error_rate=error_rate)
    for project in projects:
        results = [evaluate(project, gold, "auto", options, plan) for gold in lists_for(project)]
        shares = [kept(run) / min(run.findable, 100) for each in results for run in each.runs]
        cells.append(f"{fmean(shares):.1%}")
    return " | ".join(cells)


with ExitStack() as stack:
    projects = [stack.enter_context(Project.open(path)) for path in sys.argv[1:]]
    print("| | Paper's task |", " | ".join(project.path.stem for project in projects), "|")
    print("|---" * (2 + len(projects)) + "|")
    print(f"| All parts | {figures(projects, {})} |", flush=True)
    for part in default_options("auto"):
        print(f"| `{part}=false` | {figures(projects, {part: False})} |", flush=True)
    print(f"| All parts, 10% wrong answers | {figures(projects, {}, 0.1)} |")
