import json

import pytest

from mcbi_tui.cli.main import COMMANDS


def test_build_then_suggest_stores_no_session(mcbi, articles, tmp_path, gold):
    path = tmp_path / "p.mcbi"
    built = mcbi("build", articles, "-o", path, "--no-pretrained")
    assert (built.exit_code, built.stdout) == (0, "")
    assert "120 documents" in built.stderr
    before = path.read_bytes()
    asked = mcbi(
        "suggest", path, "--seed", "apple", "--seed", "pear", "--reject", "plum", "-n", 3, "--json"
    )
    found = json.loads(asked.stdout)
    assert [list(each) for each in found] == [["term", "score", "reasons", "examples"]] * 3
    assert {each["term"] for each in found} <= set(gold["fruit"]) - {"plum"}
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("build nowhere -o p.mcbi", "nowhere"),
        ("build empty -o p.mcbi", "empty"),
        ("build notes.txt -o no/p.mcbi", "folder"),
        ("build notes.txt -o p.mcbi --language zh", "Chinese"),
        ("suggest nowhere.mcbi --seed a", "does not exist"),
        ("suggest notes.txt --seed a", "not an mcbi project"),
        ("suggest news.mcbi --seed socer", "near matches: soccer"),
        ("export news.mcbi sports", "no session 'sports'"),
        ("export news.mcbi \x1b[2Jsports", "no session"),
    ],
)
def test_refused_input_is_one_line(mcbi, project_path, monkeypatch, command, cause):
    monkeypatch.chdir(project_path.parent)
    (project_path.parent / "empty").mkdir()
    (project_path.parent / "notes.txt").write_text("We play tennis.")
    result = mcbi(*command.split(), color=True)
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert cause in line
    assert "\x1b" not in line


def test_wrong_usage_exits_with_2(mcbi, project_path):
    assert mcbi("suggest", project_path).exit_code == 2
    assert mcbi("build").exit_code == 2


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(mcbi, command):
    assert f"mcbi {command}" in mcbi(command, "--help").stdout.partition("Example")[2]


def test_the_shell_completes_commands_and_sessions(mcbi, project):
    project.session("sports", ["soccer"])

    def complete(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(len(line.split()) - 1)}
        return mcbi(prog_name="mcbi", env={"_MCBI_COMPLETE": "bash_complete", **words}).stdout

    assert complete("mcbi tea") == "plain,teach\n"
    assert complete(f"mcbi export {project.path} sp") == "plain,sports\n"
