import json
import subprocess
import sys

import pytest


@pytest.fixture
def path(project):
    project.session("sports", ["soccer", "tennis"]).merge("footy", "soccer")
    project.session("fruit", ["apple"])
    return project.path


def test_terms_go_to_standard_output_and_notes_to_standard_error(mcbi, path):
    result = mcbi("export", path, "sports")
    assert result.stdout == "soccer\ntennis\n"
    assert "'footy'" in result.stderr


def test_with_no_name_every_vocabulary_is_written(mcbi, path):
    records = json.loads(mcbi("export", path, "--format", "json", "-o", "-").stdout)
    assert [record["vocabulary"] for record in records] == ["fruit", "sports", "sports"]


def test_the_extension_chooses_and_the_option_overrules(mcbi, path, tmp_path):
    assert mcbi("export", path, "fruit", "-o", tmp_path / "a.dic").stdout == ""
    assert (tmp_path / "a.dic").read_text() == "%\n1\tfruit\n%\napple\t1\n"
    mcbi("export", path, "fruit", "-o", tmp_path / "b.dic", "--format", "txt")
    assert (tmp_path / "b.dic").read_text() == "apple\n"


def test_a_file_is_replaced_only_by_force_and_a_project_never(mcbi, path, tmp_path):
    file = tmp_path / "fruit.txt"
    file.write_text("mine")
    assert mcbi("export", path, "fruit", "-o", file).exit_code == 1
    assert file.read_text() == "mine"
    assert mcbi("export", path, "fruit", "-o", file, "--force").exit_code == 0
    assert mcbi("export", path, "fruit", "-o", path, "--force", "-f", "txt").exit_code == 1
    assert file.read_text() == mcbi("export", path, "fruit").stdout == "apple\n"


@pytest.mark.parametrize(("names", "cause"), [(["sprots"], "no session"), ([], "no vocabulary")])
def test_a_missing_vocabulary_gets_one_line(mcbi, project_path, names, cause):
    result = mcbi("export", project_path, *names)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_txt_loads_no_heavy_library(path):
    command = "from mcbi_tui.cli.main import main; main()"
    arguments = [sys.executable, "-X", "importtime", "-c", command, "export", path, "fruit"]
    done = subprocess.run(arguments, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert loaded.isdisjoint({"scipy", "sklearn", "simplemma", "textual"})
