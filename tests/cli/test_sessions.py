"""The commands that read stored sessions: sessions, info and replay."""

import json
import subprocess
import sys

import pytest


@pytest.fixture
def run(mcbi, project):
    session = project.session("sports", ["soccer", "tennis"], "mcbi")
    session.accept(session.propose()[0].term)
    session.reject(session.propose()[0].term)
    return lambda command, *more, **options: mcbi(command, project.path, *more, **options)


def test_list(run):
    (listed,) = json.loads(run("sessions", "--json").stdout)
    assert (listed["name"], listed["accepted"], listed["rejected"]) == ("sports", 3, 1)
    assert run("sessions").stdout.splitlines()[1].split()[:6] == ["sports", *"3100", "mcbi"]


def test_copy_rename_and_delete(run, project):
    run("sessions", "--copy", "sports", "a")
    assert run("sessions", "--rename", "a", "sports").exit_code == 1
    run("sessions", "--rename", "a", "b")
    for reply in ("", "\n", "n\n"):
        assert run("sessions", "--delete", "b", input=reply).exit_code == 1
    assert run("sessions", "--delete", "b", "--copy", "b", "c").exit_code == 2
    run("sessions", "--delete", "sports", input="y\n")
    assert project.sessions.names() == ["b"]
    run("sessions", "--delete", "b", "--yes")
    assert json.loads(run("sessions", "--json").stdout) == []


def test_an_imported_session_replays(run, tmp_path):
    run("sessions", "--export", "sports", "-o", tmp_path / "s.jsonl")
    run("sessions", "--import", tmp_path / "s.jsonl", "--as", "twin")
    assert run("replay", "twin").stdout == "No divergence: 2 of 2 questions reproduced.\n"


def test_replay_with_another_strategy(run):
    report = json.loads(run("replay", "sports", "--strategy", "random", "--json").stdout)
    assert report["hits"] + report["rejected"] + report["unjudged"] == 2
    assert "unjudged" in run("replay", "sports", "--strategy", "cbi").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ["replay", "nothing"],
        ["replay", "sports", "--watch"],
        ["sessions", "--delete", "nothing"],
        ["sessions", "--export", "nothing"],
        ["sessions", "--import", "missing.jsonl"],
    ],
)
def test_refusals(run, arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)


def test_info(run, project):
    project.database.set_meta(topics=7, suggestions="derived")
    facts = json.loads(run("info", "--json").stdout)
    expected = {"documents": 120, "language": "en", "topics": 7, "sessions": ["sports"]}
    assert facts.items() >= expected.items()
    assert "derived" in run("info").stdout


@pytest.mark.parametrize("command", ["sessions", "info"])
def test_no_scipy(run, project, command):
    code = "import sys; from mcbi_tui.cli.main import main; main(standalone_mode=False)"
    code += "; sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, command, project.path]).returncode == 0
