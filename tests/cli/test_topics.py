import json

import pytest

from mcbi_tui import Document, Project

THEMES = ["sports", "fruit", "countries", "animals"]
KEYS = ["id", "topic", "rank", "subtopic", "suggestions", "major", "major_score"]


@pytest.fixture(scope="module")
def results(articles, tmp_path_factory):
    """Four queries' results: eight of one theme, with one of the next in second place."""
    documents = []
    for theme, other in zip(THEMES, THEMES[1:] + THEMES[:1], strict=True):
        for name in (f"{theme}-0", f"{other}-29", *(f"{theme}-{n}" for n in range(1, 8))):
            text = (articles / f"{name}.txt").read_text(encoding="utf-8")
            documents.append(Document(name, text, fields={"query": f"[red]{theme}"}))
    documents.append(Document("copy", documents[0].text, fields=documents[0].fields))
    folder = tmp_path_factory.mktemp("results")
    Project.build(documents, folder / "results.mcbi", "en", pretrained=False).close()
    labels = [f"{d.id}\t{d.id.partition('-')[0].replace('copy', 'sports')}\n" for d in documents]
    (folder / "labels.tsv").write_text("".join(labels))
    return folder / "results.mcbi"


def test_json_has_one_object_for_every_document_and_its_duplicates(mcbi, results):
    result = mcbi("topics", results, "--json")
    found = json.loads(result.stdout)
    assert len({record["id"] for record in found}) == len(found) == 37
    assert all(list(record) == KEYS for record in found)
    for topic in {record["topic"] for record in found}:
        ranks = [record["rank"] for record in found if record["topic"] == topic]
        assert ranks == list(range(1, len(ranks) + 1))
    assert "derived from the corpus" in result.stderr
    assert "NPMI" in result.stderr


def test_strays_are_the_noise_of_groups_in_input_order(mcbi, results):
    found = json.loads(mcbi("topics", results, "--group-by", "Query", "--json").stdout)
    noise = [(r["topic"], r["rank"], r["subtopic"]) for r in found if not r["major"]]
    assert noise == [(f"[red]{theme}", 2, None) for theme in THEMES]


def test_tables_show_names_as_text_and_mark_noise(mcbi, results):
    assert "[red]fruit" in mcbi("topics", results, "--group-by", "query").stdout
    assert "NPMI" in mcbi("topics", results).stdout
    lines = mcbi("topics", results, "--group-by", "query", "--topic", "[red]fruit").stdout
    assert ["countries-29" in line for line in lines.splitlines() if "NOISE" in line] == [True]


def test_the_baseline_keeps_the_first_ranks(mcbi, results):
    options = ["--group-by", "query", "--feature", "rank", "--bound", 2, "--top", 3, "--json"]
    found = json.loads(mcbi("topics", results, *options).stdout)
    assert [record["major"] for record in found] == [True, True, False] * 4


def test_the_cleaned_corpus_builds_again(mcbi, results, tmp_path):
    cleaned = tmp_path / "cleaned.jsonl"
    assert mcbi("topics", results, "--group-by", "query", "-o", cleaned).exit_code == 0
    with Project.build([cleaned], tmp_path / "c.mcbi", "en", pretrained=False) as project:
        kept = {document.id: document for document in project.documents}
    with Project.open(results) as project:
        old = {d.id: d.text for d in project.documents if not d.id.endswith("-29")}
    assert {name: document.text for name, document in kept.items()} == old
    assert kept["fruit-0"].fields["query"] == "[red]fruit"
    assert "--force" in mcbi("topics", results, "-o", cleaned).stderr


def test_evaluation_as_json_table_and_plot(mcbi, results, tmp_path):
    labels = results.with_name("labels.tsv")
    options = ["--group-by", "query", "--labels", labels, "--feature", "ensemble"]
    ensemble, rank = json.loads(mcbi("topics", results, *options, "--json").stdout)
    assert (ensemble["auc"], rank["feature"]) == (1, "rank")
    assert [point["bound"] for point in ensemble["sweep"]][::25] == [-1, -0.5, 0, 0.5, 1]
    assert ensemble["eleven_points"]["macro"] == [1] * 11
    assert rank["sweep"][1]["micro"] == {"precision": 0.5, "recall": 4 / 33}
    table = mcbi("topics", results, *options, "--plot", tmp_path / "curves.svg").stdout
    assert "Precision, macro average" in table
    assert "<svg" in (tmp_path / "curves.svg").read_text()


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--group-by", "label"], 1, "Choose from: query"),
        (["--topic", "99"], 1, "no topic '99'"),
        (["--bound", "nan"], 1, "from -1 to 1"),
        (["--feature", "outside"], 1, "--vectors"),
        (["-o", "cleaned.csv"], 1, ".jsonl"),
        (["--labels", "missing.tsv"], 1, "missing.tsv"),
        (["--plot", "curves.png"], 2, "--labels"),
        (["--feature", "rank", "--feature", "doc2vec"], 2, "one --feature"),
    ],
)
def test_refusals(mcbi, results, options, status, message):
    result = mcbi("topics", results, *options)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
