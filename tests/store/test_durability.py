import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from mcbi_tui import Document, McbiError, Progress, Project

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")
MCBI = [sys.executable, "-m", "mcbi_tui"]


@pytest.fixture
def taught(project_path):
    with Project.open(project_path) as project:
        project.session("sports", ["soccer"])
    return project_path


def accepted(path):
    with Project.open(path) as project:
        return project.session("sports").accepted


def kill(work, path):
    script = Path(__file__).with_name("kill.py")
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    printed = subprocess.check_output([sys.executable, script, work, path], env=environment)
    return map(int, printed.split())


def test_killed_while_answering(taught):
    answers, _ = kill("answer", taught)
    assert answers > 100


def test_killed_while_building(taught):
    _, swaps = kill("build", taught)
    assert 0 < swaps < 100


def test_ctrl_c_leaves_the_old_index(taught, articles):
    before = taught.read_bytes()
    command = [*MCBI, "build", articles, "-o", taught, "--no-pretrained"]
    # A shell's background jobs, and so their children, ignore the signal.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=listen) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        said = process.stderr.read()
    assert process.returncode == 130
    assert said.endswith("Stopped. What was saved before is intact.\n")
    assert "Traceback" not in said
    assert taught.read_bytes() == before


def with_disk_of(size, command):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return subprocess.run(command, preexec_fn=limit, capture_output=True, text=True)


@pytest.mark.parametrize("name", ["news.mcbi", "new.mcbi"])
def test_a_full_disk_stops_a_build(taught, articles, name):
    before = taught.read_bytes()
    command = [*MCBI, "build", articles, "-o", taught.with_name(name), "--language", "en"]
    result = with_disk_of(len(before) // 2, command)
    assert result.returncode == 1
    assert "disk is full" in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr
    assert accepted(taught) == ["soccer"]
    assert list(taught.parent.iterdir()) == [taught]


ANSWER = """
import sys
from mcbi_tui import McbiError, Project
session = Project.open(sys.argv[1]).session("sports")
try:
    for number in range(int(sys.argv[3])):
        session.accept(term := f"{sys.argv[2]}{number}")
        print(term)
except McbiError as error:
    assert session.accepted[-1] != term
    sys.exit(str(error))
"""


def test_a_full_disk_refuses_an_answer_and_keeps_the_others(taught):
    result = with_disk_of(
        taught.stat().st_size, [sys.executable, "-c", ANSWER, taught, "a", "9999"]
    )
    assert "disk is full" in result.stderr
    assert accepted(taught) == ["soccer", *result.stdout.split()]


def test_two_processes_lose_nothing(taught):
    commands = [[sys.executable, "-c", ANSWER, taught, name, "150"] for name in "ab"]
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in processes] == [0, 0]
    assert set(accepted(taught)) == {"soccer"} | {f"{n}{i}" for n in "ab" for i in range(150)}
    assert list(taught.parent.iterdir()) == [taught]


def test_an_answer_given_during_a_rebuild_is_kept(taught, articles):
    class Answering(Progress):
        def step(self, stage, done=0, total=None):
            if stage == "Saving" and not done:
                subprocess.check_output([sys.executable, "-c", ANSWER, taught, "late", "1"])

    Project.build(articles, taught, pretrained=False, progress=Answering()).close()
    assert accepted(taught) == ["soccer", "late0"]


def test_adding_refuses_to_undo_another_build(taught):
    def documents():
        yield Document("a", "We play squash.")
        Project.build([Document("b", "We play polo.")], taught, "en").close()

    with pytest.raises(McbiError, match=r"rebuilt|changed"):
        Project.build(documents(), taught, add=True)
    with Project.open(taught) as project:
        assert [document.id for document in project.documents] == ["b"]
