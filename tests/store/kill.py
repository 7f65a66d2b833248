"""Kills a process at random moments, and checks the project after each: kill.py WORK PROJECT.

It is a script of its own so that it can fork without a fresh interpreter's imports each time.
"""

import itertools
import os
import random
import signal
import sys
import time

from mcbi_tui import Document, Progress, Project

KILLS = 100
work, path = sys.argv[1:]
rng = random.Random(0)


def answer(run, report):
    session = Project.open(path).session("sports")
    for number in itertools.count():
        session.accept(term := f"term{run}x{number}")
        report(term)


def build(run, report):
    class Saving(Progress):
        def step(self, stage, done=0, total=None):
            # Every other kill is aimed at the swap, which is over in a moment.
            if not done and stage == ("Saving" if run % 2 else "Finding terms"):
                report("started")

    texts = [f"Edition{run} has tennis, golf and game{n}." for n in range(3)]
    documents = [Document(f"Edition{run}", text) for text in texts]
    Project.build(documents, path, "en", pretrained=False, progress=Saving()).close()


def kill_during(task, run, seconds):
    """The lines that the task reported before it died."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        task(run, lambda line: os.write(writing, f"{line}\n".encode()))
        os._exit(0)
    os.close(writing)
    with open(reading) as reports:
        first = reports.readline()
        assert first, "the task failed"
        time.sleep(rng.uniform(0, seconds))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        return (first + reports.read()).split()


moments = []
build(1, lambda line: moments.append(time.monotonic()))
swap = time.monotonic() - moments[0]
acknowledged, edition, swaps = {"soccer"}, "Edition1", 0
for run in range(2, KILLS + 2):
    if work == "answer":
        acknowledged.update(kill_during(answer, run, 0.01))
    else:
        kill_during(build, run, 2 * swap if run % 2 else 0.05)
    with Project.open(path) as project:
        assert project.database.value("PRAGMA integrity_check") == "ok"
        assert acknowledged <= set(project.session("sports").accepted)
        now = project.documents.at(0).id
        assert now in (edition, f"Edition{run}")
        assert now in project.index.lexicon.terms
        assert project.session(None, ["tennis"]).propose(1)[0].examples[0].startswith(now)
        edition, swaps = now, swaps + (now != edition)
print(len(acknowledged), swaps)
