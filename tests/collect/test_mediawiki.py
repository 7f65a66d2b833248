"""Against the real software, not a stand-in."""

import json

from mcbi_tui import Project


def test_a_wiki_becomes_a_project_to_learn_from(wiki, site, collect, documents, path, gold):
    completions = [f"fruit {name}" for name in (*gold["fruit"], "zeppelin")]
    site.routes["/suggest"] = lambda query: [
        query["q"], [text for text in completions if text.startswith(query["q"])]
    ]  # fmt: skip
    result = collect(*site.suggest, "--mediawiki", wiki, focus="fruit")
    assert result.exit_code == 0 and "found nothing: 1 of 13" in result.stderr
    found = documents()
    assert {f"Fruit-{number}" for number in range(30)} <= set(found)
    page = found["Fruit-0"]
    assert page.url.endswith("Fruit-0")
    assert page.text.startswith("Harvest\n\nThis is about fruit.")
    assert set(page.suggestions) == {name for name in gold["fruit"] if f" {name}" in page.text}
    with Project.open(path) as project:
        proposed = {each.term for each in project.session(seeds=["apple", "pear"]).propose(15)}
    assert len(proposed & set(gold["fruit"])) >= 5


def test_paging_and_redirects(wiki, collect, documents, listing):
    file = listing("harvest", "quince")
    result = collect("--suggestions", file, "--mediawiki", wiki, "--top", 25, focus="fruit")
    assert "Pages to fetch: 26 of 26" in result.stderr
    ranks = [json.loads(page.fields["suggestion_ranks"]) for page in documents().values()]
    assert ranks == [*({"harvest": rank} for rank in range(1, 26)), {"quince": 1}]


def test_check_and_a_lagging_wiki(wiki, mcbi):
    titles = wiki + "?action=opensearch&search={searchTerms}"
    options = ["collect", "quince", "--check", "--delay", 0, "--suggest-url", titles]
    result = mcbi(*options, "--mediawiki", wiki.removesuffix("api.php"))
    assert result.exit_code == 0 and "  Quince\n" in result.stdout
    assert "  Quince and pear\n" in result.stdout.partition("Results")[0]
    result = mcbi(*options, "--mediawiki", wiki + "?maxlag=-2")
    assert result.exit_code == 1 and "maxlag" in result.stderr
