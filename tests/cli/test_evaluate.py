import json

import pytest


@pytest.fixture
def evaluate(mcbi, project_path, gold, tmp_path):
    path = tmp_path / "gold.txt"
    path.write_text("\n".join([*gold["sports"], "[red]quidditch | qq"]), "utf-16", newline="\r\n")
    return lambda *more: mcbi("evaluate", project_path, "--gold", path, "--runs", 2, *more)


def test_table_and_plot(evaluate, tmp_path):
    plot = tmp_path / "hits.svg"
    result = evaluate("--strategy", "mcbi", "--strategy", "random", "--plot", plot)
    assert "questions to 80% recall" in result.stdout
    assert "(1): [red]quidditch" in result.stderr
    assert "random" in plot.read_text()
    assert "exists" in evaluate("--plot", plot).stderr


def test_json_and_options(evaluate):
    plan = "--rounds", 3, "--per-round", 4, "--seeds", 3, "--set", "punishment=0", "--json"
    report = json.loads(evaluate("--strategy", "mcbi", "--strategy", "cbi", *plan).stdout)
    assert report["gold"] == {"present": 12, "absent": ["[red]quidditch"]}
    assert [s["options"] for s in report["strategies"]] == [{"punishment": 0}, {}]
    assert [(len(r["seeds"]), r["questions"]) for r in report["strategies"][0]["runs"]] == [
        (3, 12)
    ] * 2


@pytest.mark.parametrize(
    ("more", "status"),
    [
        (["--gold", "missing.txt"], 1),
        (["--plot", "hits.jpg"], 1),
        (["--set", "nothing=1"], 1),
        (["--seeds", 12], 1),
        (["--error-rate", 10], 2),
    ],
)
def test_refusals(evaluate, more, status):
    result = evaluate(*more)
    assert (result.exit_code, result.stdout) == (status, "")
    assert status == 2 or result.stderr.count("\n") == 1
