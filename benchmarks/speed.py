"""Times every command and TUI action on one corpus, beside the peer's build.

    python benchmarks/speed.py SOURCE... --gold FILE [--grow COPIES] [--no-peer]
    python benchmarks/speed.py demo --gold corpora/gold/countries.txt

`collect` is left out: its time is the pauses that it owes to other people's servers.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from terminal import Terminal

from mcbi_tui import Project
from mcbi_tui.demo import demo_sources
from mcbi_tui.evaluation import read_gold

HERE = Path(__file__).parent
MCBI = [str(Path(sys.executable).with_name("mcbi"))]
READING_SECONDS = 0.25
# Each screen's key, and something that only that screen draws.
SCREENS = {
    "help": ("?", "Does the term"), "examples": ("c", "…"), "document": ("\r", r"400: \w"),
    "history": ("h", "Restore"), "export": ("e", "Preview"), "recommend": ("r", "By 400"),
    "topics": ("t", "oise"), "strategy": ("o", "neighbours"),
}  # fmt: skip

Row = tuple[str, str]


def run(*command: object) -> tuple[float, float]:
    """Seconds, and the peak memory of the process and its children in GB."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as errors:
        process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=errors)
        while process.poll() is None:
            elapsed = time.perf_counter() - start
            with suppress(psutil.Error):
                if elapsed > 2:
                    peak = max(
                        peak, sum(p.memory_info().rss for p in [process, *process.children()])
                    )
                process.wait(0.1 if elapsed > 2 else 0.002)
        errors.seek(0)
        if process.returncode:
            sys.exit(errors.read().decode())
    return time.perf_counter() - start, peak / 1e9


def p95(seconds: list[float]) -> str:
    return f"{1000 * np.percentile(seconds, 95):.0f} ms"


def time_build(sources: list[Path], path: Path, peer: bool) -> Iterator[Row]:
    seconds, memory = run(*MCBI, "build", *sources, "-o", path)
    yield "build", f"{seconds:.1f} s"
    yield "build, peak memory", f"{memory:.2f} GB"
    if peer:
        theirs, _ = run(sys.executable, HERE / "peer.py", *sources)
        yield "peer's build", f"{theirs:.1f} s"
        yield "build over peer's", f"{seconds / theirs:.2f}"
    with Project.open(path) as project:
        size = sum(len(text.encode()) for text in project.documents.texts())
        yield "documents", f"{len(project.documents):,}"
    yield "text", f"{size / 1e6:,.0f} MB"
    yield "project over text", f"{path.stat().st_size / size:.1f}"


def time_library(project: Project, members: list[str]) -> Iterator[Row]:
    """Leaves the sessions "400" and "2000", with that many answers if the corpus has the terms."""
    session = project.session("2000", members[:2])

    def answer(count: int) -> None:
        candidates = session.propose(count, examples=False)
        session.answer({c.term: "accept" if c.term in members else "reject" for c in candidates})

    for goal in (400, 2000):
        for _ in range((goal - len(session.state.answers)) // 20):
            answer(20)
        if goal == 400:
            project.sessions.copy("2000", "400")
        seconds = []
        for _ in range(40):
            answer(1)
            start = time.perf_counter()
            session.propose(20)
            seconds.append(time.perf_counter() - start)
        yield f"re-rank at {goal:,} answers, p95", p95(seconds)


def time_commands(path: Path, gold: Path, seeds: list[str], document: str) -> Iterator[Row]:
    commands = {
        "--help": [],
        "info": [path],
        "sessions": [path],
        "export": [path, "400"],
        "export -f csv": [path, "400"],
        "suggest": [path, *seeds],
        "topics --json": [path],
        "highlight": [path, "400", gold],
        "recommend": [path, "400"],
        "related": [path, document],
        "replay": [path, "400"],
    }
    for name, arguments in commands.items():
        seconds = [run(*MCBI, *name.split(), *arguments)[0]]
        seconds += [run(*MCBI, *name.split(), *arguments)[0] for _ in range(2) if seconds[0] < 3]
        yield f"`{name}`", f"{np.median(seconds):.2f} s"
    plan = ["--runs", 20, "--rounds", 20, "--per-round", 20]
    seconds, _ = run(*MCBI, "evaluate", path, "--gold", gold, *plan)
    yield "`evaluate`, 20 runs of 20 x 20", f"{seconds:.1f} s"


def time_tui(path: Path, seeds: list[str]) -> Iterator[Row]:
    for name, arguments in {"new": ["new", *seeds], "400 answers": ["400"]}.items():
        seconds = []
        for _ in range(3):
            terminal = Terminal([*MCBI, "teach", str(path), *arguments])
            question = int(terminal.wait_for(r"Question (\d+) ")[1])
            seconds.append(time.perf_counter() - terminal.started)
            terminal.close()
        yield f"`teach` to first question, {name}", f"{np.median(seconds):.2f} s"

    terminal = Terminal([*MCBI, "teach", str(path), "400"])
    terminal.wait_for("Question")
    for name, keys, step in [("answer", "yn" * 50, 1), ("undo", "u" * 20, -1)]:
        seconds = []
        for key in keys:
            terminal.pause(READING_SECONDS)
            question += step
            seconds.append(terminal.press(key, f"Question {question:,} "))
        yield f"TUI {name} to next term, p95", p95(seconds)
    for name, (key, sign) in SCREENS.items():
        terminal.pause(0.5)
        yield f"TUI {name}", f"{terminal.press(key, sign):.2f} s"
        terminal.pause(0.5)
        terminal.press("\x1b", "Question")
    for name, key, sign in [("batch", "b", "Batch"), ("vocabularies", "v", "Rename")]:
        terminal.pause(0.5)
        yield f"TUI {name}", f"{terminal.press(key, sign):.2f} s"
    terminal.close()


def measure(arguments: argparse.Namespace, folder: Path) -> Iterator[Row]:
    sources, path = arguments.sources, folder / "speed.mcbi"
    if sources == ["demo"]:
        sources = demo_sources()
    if arguments.grow:
        run(sys.executable, HERE / "grow.py", *sources, arguments.grow, folder / "grown.jsonl")
        sources = [folder / "grown.jsonl"]
    yield from time_build(sources, path, not arguments.no_peer)
    with Project.open(path) as project:
        lexicon, document = project.index.lexicon, project.documents.at(0).id
        rows = {lexicon.row(name) for entry in read_gold(arguments.gold) for name in entry}
        members = [lexicon.terms[row] for row in sorted(rows - {None})]
        yield from time_library(project, members)
    seeds = ["--seed", members[0], "--seed", members[1]]
    yield from time_commands(path, arguments.gold, seeds, document)
    yield from time_tui(path, seeds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--gold", type=Path, required=True)
    parser.add_argument("--grow", type=int, metavar="COPIES")
    parser.add_argument("--no-peer", action="store_true")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"MCBI_HOME": scratch, "TERM": "xterm-256color"}
        for name, figure in measure(parser.parse_args(), Path(scratch)):
            print(f"| {name} | {figure} |", flush=True)
