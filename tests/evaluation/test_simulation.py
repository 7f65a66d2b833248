from pathlib import Path

import pytest

from mcbi_tui import McbiError
from mcbi_tui.evaluation import Evaluation, Plan, evaluate, read_gold
from mcbi_tui.evaluation.metrics import Question, Run

EVERYTHING = {"runs": 2, "rounds": 3, "per_round": 100}


def run_of(*rounds):
    questions = [
        [Question("t", "t" if c == "x" else None, c == "x", c == "x") for c in r] for r in rounds
    ]
    return Run([], questions, findable=5)


def test_figures():
    runs = [run_of("x.x.", "x..x"), run_of("....", "x.xx")]
    summary = Evaluation("any", {}, runs, [], []).summary()
    assert [figure["mean"] for figure in summary["hits_by_round"]] == [1, 3.5]
    assert summary["hits"]["sd"] == pytest.approx(0.5**0.5)
    assert (summary["precision"]["mean"], summary["recall"]["mean"]) == (3.5 / 8, 3.5 / 5)
    assert summary["questions_to_recall"]["50"]["mean"] == (5 + 8) / 2
    assert summary["questions_to_recall"]["80"] == {"mean": 8, "sd": 0, "runs": 1}


def test_second_forms_seeds_and_absent_terms_are_no_hits(project):
    gold = [["soccer", "rugby"], ["Tennis"], ["zzz", "geese", "duck"], ["goose"], ["quidditch"]]
    result = evaluate(project, gold, "random", plan=Plan(seeds=["soccer"], **EVERYTHING))
    assert result.absent == ["quidditch"]
    assert sorted(result.runs[0].found) == ["Tennis", "zzz"]
    assert result.summary()["recall"]["mean"] == 1
    assert len(result.runs[0].questions) == len(project.index.lexicon) - 1


def test_strategies_share_seeds_and_nothing_is_stored(project, gold):
    mcbi, chance = (
        evaluate(project, gold["fruit"], s, plan=Plan(3, 2)) for s in ("mcbi", "random")
    )
    assert [run.seeds for run in mcbi.runs] == [run.seeds for run in chance.runs]
    assert chance.runs == evaluate(project, gold["fruit"][::-1], "random", plan=Plan(3, 2)).runs
    assert (
        chance.runs
        != evaluate(project, gold["fruit"], "random", {}, Plan(3, 2, random_seed=1)).runs
    )
    assert project.sessions.names() == []


def test_options_reach_the_strategy(project, gold):
    with pytest.raises(McbiError, match="set_share"):
        evaluate(project, gold["fruit"], "cbi", {"set_share": 7})


@pytest.mark.parametrize("rate", [0, 0.3, 1])
def test_wrong_answers_come_at_their_rate(project, gold, rate):
    result = evaluate(project, gold["fruit"], "random", plan=Plan(error_rate=rate, **EVERYTHING))
    wrong = [q.accepted != (q.entry is not None) for run in result.runs for q in run.questions]
    assert sum(wrong) / len(wrong) == pytest.approx(rate, abs=0.08 if rate == 0.3 else 0)


@pytest.mark.parametrize(
    ("entries", "plan", "message"),
    [
        (["quidditch"], {}, "no term of the gold list"),
        (["fig", "pear"], {}, "too few"),
        (["fig"], {"seeds": ["fig"]}, "no gold term to find"),
        (["fig"], {"runs": 0}, "1 or more"),
        (["fig"], {"error_rate": float("nan")}, "error rate"),
    ],
)
def test_refusals(project, entries, plan, message):
    with pytest.raises(McbiError, match=message):
        evaluate(project, entries, plan=Plan(**plan))


def test_the_shipped_lists_name_nothing_twice():
    paths = list((Path(__file__).parents[2] / "corpora" / "gold").glob("*.txt"))
    assert paths
    for path in paths:
        names = [name.casefold() for entry in read_gold(path) for name in entry]
        assert len(names) == len(set(names)) > 20, path.name
