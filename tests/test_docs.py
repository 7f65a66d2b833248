"""The manual's examples run, and its links and commands exist."""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

from mcbi_tui import Project
from mcbi_tui.cli.main import COMMANDS, main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "corpora" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, languages):
    return re.findall(rf"^```(?:{languages})\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "sh|console")).replace("\\\n", "").splitlines()
    found = (re.match(r"(?:\$ )?mcbi (.*?)(?: [|>] .*)?$", line) for line in lines)
    return [shlex.split(match[1], comments=True) for match in found if match]


@pytest.fixture
def folder(articles, project_path, monkeypatch):
    shutil.copytree(articles, project_path.parent / "articles")
    monkeypatch.chdir(project_path.parent)
    return project_path.parent


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page, folder):
    names = {}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), names)


def test_the_tutorial_runs(mcbi, folder):
    for arguments in commands(ROOT / "docs" / "tutorial.md"):
        if arguments[0] == "teach":  # It needs a terminal; tests/tui presses its keys.
            with Project.open(arguments[1]) as project:
                project.session(arguments[2], arguments[4::2]).accept("ice hockey")
        else:
            assert mcbi(*arguments).exit_code == 0, arguments
    assert "ice hockey" in (folder / "sports.csv").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_parse_and_links_lead_somewhere(page):
    for name, *arguments in commands(page):
        main.get_command(click.Context(main), name).make_context(name, arguments)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_every_command_is_in_the_manual():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in COMMANDS if f"`mcbi {name}" not in manual] == []
