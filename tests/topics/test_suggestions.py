from dataclasses import replace

import numpy as np
import pytest

from mcbi_tui import Document, McbiError, Project
from mcbi_tui.topics.analysis import analyse_topics
from mcbi_tui.topics.importing import forget_suggestions, import_suggestions
from mcbi_tui.topics.relevance import relevant_documents, suggested_terms
from mcbi_tui.topics.suggestions import Suggestions, address

PAGES = [
    Document(f"p{n}", text, url=f"https://shop.example/caf%C3%A9/{n}", fields={"all": "x"})
    for n, text in enumerate(["Green tea leaves.", "Black tea leaves.", "Roasted coffee beans."])
]


@pytest.fixture
def shop(tmp_path):
    with Project.build(PAGES, tmp_path / "shop.mcbi", "en", pretrained=False) as project:
        yield project


def listed(project):
    analysis = analyse_topics(project.index, group_by="all")
    return [record["suggestions"] for record in analysis.records(analysis.clusters[0])]


def import_text(project, text):
    table = project.path.with_name("table.csv")
    table.write_text(text, encoding="utf-8")
    import_suggestions(project.index, project.database, table)


def test_derived_suggestions_lead_to_at_most_twenty_documents_that_hold_them(project):
    suggestions = Suggestions.stored(project.index)
    assert suggestions.kind == "derived"
    holders = (project.index.document_terms @ suggestions.terms.T).toarray() > 0
    leads = suggestions.of_documents.toarray() > 0
    assert not (leads & ~holders).any()
    assert np.array_equal(leads.sum(axis=0), holders.sum(axis=0).clip(max=20))


def test_s_max_is_the_commonest_in_the_cluster_and_ties_are_alphabetical(tmp_path):
    own = [("zen", "tea"), ("tea", "art"), ("roast", "bean")]
    pages = [Document(**vars(p) | {"suggestions": s}) for p, s in zip(PAGES, own, strict=True)]
    with Project.build(pages, tmp_path / "own.mcbi", "en", pretrained=False) as project:
        assert project.database.meta("suggestions") == "imported"
        assert listed(project) == [["tea", "zen"], ["tea", "art"], ["bean", "roast"]]


@pytest.mark.parametrize(
    "text",
    [
        "Query,Page,Clicks\ngreen tea,http://www.shop.example/café/0/#top,7\nx,https://a.example,1\n",
        "id;suggestion\np0;green tea\n",
        "green tea,p0\nsencha,p9\n",
        "p0,green tea\np9,sencha\n",
    ],
)
def test_tables_as_people_have_them(shop, text):
    import_text(shop, text)
    assert listed(shop) == [["green tea"], [], []]
    assert shop.database.meta("suggestions") == "imported"


def test_tables_add_up_and_can_be_forgotten(shop):
    import_text(shop, "query,id\ngreen tea,p0\n")
    import_text(shop, "query,id\nsencha,p0\nespresso,p2\n")
    assert listed(shop) == [["green tea", "sencha"], [], ["espresso"]]
    forget_suggestions(shop.index, shop.database)
    assert shop.database.meta("suggestions") == "derived"


@pytest.mark.parametrize("add", [False, True])
def test_a_table_survives_a_rebuild_and_reaches_new_documents(shop, add):
    import_text(shop, "query,id\ngreen tea,p0\nmocha,p3\n")
    new = [Document("p3", "Coffee with chocolate.", fields={"all": "x"})]
    Project.build(new if add else PAGES + new, shop.path, "en", pretrained=False, add=add).close()
    assert listed(shop) == [["green tea"], [], [], ["mocha"]]


def test_a_table_of_other_pages_is_refused_and_changes_nothing(shop):
    before = listed(shop)
    with pytest.raises(McbiError, match="names a document"):
        import_text(shop, "query,page\ntea,https://other.example/0\n")
    assert listed(shop) == before


def test_addresses_keep_what_tells_pages_apart():
    assert len({address(f"https://a.example/{end}") for end in ("p?x=1", "p?x=2", "p", "P")}) == 4


def test_a_whole_number_with_a_point_is_the_same_address():
    assert address("12.0") == "12" != address("12.10") != address("12.1")


def test_terms_near_the_suggestions_are_suggested_too(project, tmp_path):
    pages = [
        replace(page, suggestions=("soccer", "tennis") if page.id.startswith("sports") else ())
        for page in project.documents
    ]
    with Project.build(pages, tmp_path / "own.mcbi", "en", pretrained=False) as own:
        weights = suggested_terms(own.index, np.arange(own.index.document_terms.shape[0]))
        soccer, golf, apple = weights[list(map(own.index.lexicon.row, ("soccer", "golf", "apple")))]
    assert soccer > golf > 10 * apple


def test_relevant_documents_and_their_suggestions_stay_on_topic(project, gold):
    index = project.index
    mask = relevant_documents(index, [index.lexicon.row(term) for term in ("soccer", "tennis")])
    assert mask.sum() >= 10
    assert all(index.documents.at(row).id.startswith("sports") for row in np.flatnonzero(mask))
    weights = suggested_terms(index, np.flatnonzero(mask))
    assert np.array_equal(weights, suggested_terms(index, mask))
    weight = {topic: sum(weights[index.lexicon.row(t)] for t in gold[topic]) for topic in gold}
    assert weight["sports"] > 10 * weight["fruit"]
    assert not relevant_documents(index, []).any()
