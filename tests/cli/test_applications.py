import json

import pytest


@pytest.fixture
def path(project):
    project.session("sports", ["soccer", "tennis"])
    project.session("fruit", ["apple"])
    return project.path


@pytest.fixture
def letter(tmp_path):
    (tmp_path / "letter.txt").write_text("Tennis, then apples.\n", encoding="utf-16")
    return tmp_path / "letter.txt"


def test_highlight_marks_a_file(mcbi, path, letter):
    assert mcbi("highlight", path, "sports", letter, "--also", "fruit").stdout == (
        "[Tennis], then [apples].\n\n[sports] tennis (1)\n[fruit] apple (1)\n"
    )


def test_highlight_reads_standard_input_and_passes_no_escape_on(mcbi, path):
    shown = mcbi("highlight", path, "sports", "-", input="A long day of \x1b]0;x\x07 soccer").stdout
    assert "[soccer]" in shown
    assert "\x1b" not in shown


def test_highlight_writes_html_and_the_corpus_counts(mcbi, path, letter, tmp_path):
    mcbi("highlight", path, "sports", letter, "-o", tmp_path / "a.html")
    assert ">Tennis</mark>" in (tmp_path / "a.html").read_text()
    mcbi("highlight", path, "sports", "-o", tmp_path / "a.csv")
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 121


def test_highlight_never_replaces_its_input(mcbi, path, letter):
    before = letter.read_bytes()
    assert mcbi("highlight", path, "sports", letter, "-o", letter, "--force").exit_code == 1
    assert letter.read_bytes() == before


@pytest.mark.parametrize("command", [("highlight", "sports"), ("related",)])
def test_an_empty_file_is_refused(mcbi, path, letter, command):
    letter.write_text("")
    result = mcbi(command[0], path, *command[1:], letter)
    assert result.exit_code == 1 and f"no text in {letter}" in result.stderr


def test_recommend(mcbi, path, letter):
    matches = json.loads(mcbi("recommend", path, "sports", "-n", 3, "--json").stdout)
    assert [set(match["terms"]) <= {"soccer", "tennis"} for match in matches] == [True] * 3
    assert len(mcbi("recommend", path, "--like", letter).stdout.splitlines()) == 11


def test_related_lists_neighbours_or_groups(mcbi, path):
    matches = json.loads(mcbi("related", path, "fruit-1", "--json").stdout)
    assert [match["id"][:5] for match in matches] == ["fruit"] * 10
    groups = json.loads(mcbi("related", path, "-n", 4, "--json").stdout)
    assert [len(group["documents"]) for group in groups] == [30] * 4
    assert "(none)" in mcbi("related", path, "--vocabulary", "sports").stdout


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["highlight", "sports"], 2),
        (["highlight", "sports", "missing.txt"], 1),
        (["highlight", "unknown", "fruit-1.txt"], 1),
        (["recommend"], 2),
        (["recommend", "unknown"], 1),
        (["related", "missing"], 1),
    ],
)
def test_refusals(mcbi, path, arguments, status):
    result = mcbi(arguments[0], path, *arguments[1:])
    assert (result.exit_code, result.stdout) == (status, "")
