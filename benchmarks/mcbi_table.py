"""The table of the MCBI slides, measured on a project and printed beside the published figures."""

from pathlib import Path
from statistics import fmean

import click

from mcbi_tui import McbiError, Project
from mcbi_tui.evaluation import Plan, evaluate, read_gold

GOLD = Path(__file__).parent.parent / "corpora" / "gold"
IGNORE_SHARES = (0.0, 0.1, 0.3, 0.5, 0.7, 1.0)

# Published countries, and languages and demonyms, found in 400 questions.
BASELINES = [
    ("random", 2, {}, (5.52, 5.60)),
    ("cbi", 2, {"set_share": 0.005}, (0.9, 3.9)),
    ("cbi", 4, {"set_share": 0.003}, (1.05, 2.95)),
]
# By number of seeds: without negative feedback, then with it at each of IGNORE_SHARES.
PUBLISHED_MCBI = {
    2: [(7.75, 8.2), (15.4, 8.6), (15.55, 8.9), (15.35, 8.9),
        (15.9, 10.3), (15.6, 10.15), (10.15, 7.05)],
    4: [(9.0, 7.1), (15.4, 7.9), (15.9, 8.0), (15.95, 8.45),
        (16.3, 9.05), (15.9, 9.35), (9.0, 6.9)],
}  # fmt: skip

# Each differs from the defaults in one of the choices that the slides leave open.
CHOICES = [
    {},
    *({"set_growth": 0, "set_share": share} for share in (0.02, 0.2, 1.0)),
    {"set_growth": 2},
    {"keywords": 5},
    {"keywords": 20},
    {"keywords": 500},
    {"keywords": 500, "per_word": False},
    *({"punishment": weight} for weight in (0, 1, 8)),
    *({"ignore_by_rank": True, "ignore_share": share} for share in (0.1, 0.5)),
    {"topics": True},
]


def settings():
    yield from BASELINES
    for seeds, (off, *on) in PUBLISHED_MCBI.items():
        yield "mcbi", seeds, {"punishment": 0, "ignore_share": 0}, off
        for share, published in zip(IGNORE_SHARES, on, strict=True):
            yield "mcbi", seeds, {"ignore_share": share}, published


def measure(project, strategy, options, plan):
    """The mean countries, the mean of the other hits, and the total with its deviation."""
    countries, *others = (
        read_gold(GOLD / f"{name}.txt") for name in ("countries", "languages", "demonyms")
    )
    gold = [entry for entries in (countries, *others) for entry in entries]
    result = evaluate(project, gold, strategy, options, plan, seeds_from=countries)
    names = {entry[0] for entry in countries}
    found = fmean(len(names.intersection(run.found)) for run in result.runs)
    return f"{found:.1f}", f"{result.hits - found:.1f}", written_hits(result)


def written_hits(result):
    return "{mean:.1f} ± {sd:.1f}".format(**result.summary()["hits"])


def written(options):
    return ", ".join(f"{name}={value}".lower() for name, value in options.items()) or "defaults"


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*names):
    print_row(*names)
    print("|---" * len(names) + "|")


@click.command()
@click.argument("path", metavar="PROJECT")
@click.option("--runs", type=click.IntRange(2), default=20, show_default=True)
@click.option("--choices", is_flag=True, help="Measure the choices that the slides leave open.")
def main(path, runs, choices):
    """Print the MCBI table as Markdown: 20 rounds of 20 questions, from countries as seeds.

    \b
    Example:
      python benchmarks/mcbi_table.py wikispeedia.mcbi
    """
    try:
        project = Project.open(path)
    except McbiError as error:
        raise click.ClickException(str(error)) from error
    with project:
        if choices:
            print_header("Options of mcbi", "Countries, languages, demonyms", "Elements")
            # Other draws of seeds than the table's, so that it does not score its own tuning.
            broad, narrow = Plan(runs, 20, 20, random_seed=1), Plan(runs, 10, 10, random_seed=1)
            elements = read_gold(GOLD / "elements.txt")
            for options in CHOICES:
                *_, total = measure(project, "mcbi", options, broad)
                other = evaluate(project, elements, "mcbi", options, narrow)
                print_row(written(options), total, written_hits(other))
            return
        print_header("Strategy", "Seeds", "Options", "Countries", "Others", "Total", "Published")
        for strategy, seeds, options, (countries, others) in settings():
            figures = measure(project, strategy, options, Plan(runs, 20, 20, seeds))
            published = f"{countries:.2f} + {others:.2f} = {countries + others:.2f}"
            print_row(strategy, seeds, written(options), *figures, published)


if __name__ == "__main__":
    main()
