import pytest

from mcbi_tui import Document, McbiError
from mcbi_tui.apply import find_documents, group_documents, recommend, related


def ids(matches):
    return [match.document.id for match in matches]


def topics(names):
    return {name.partition("-")[0] for name in names}


def test_a_vocabulary_ranks_documents_that_hold_more_of_it_first(build):
    filler = "The day was long and warm."
    texts = ["tea tea tea milk", "tea coffee cocoa milk", "milk milk milk milk", "coffee cocoa jam"]
    project = build([f"{', '.join(text.split())}. {filler} {n}" for n, text in enumerate(texts)])
    project.session("drinks", ["tea"]).answer({"coffee": "accept", "cocoa": "accept"})
    matches = recommend(project, "drinks")
    assert ids(matches)[0] == "1"
    assert sorted(ids(matches)) == ["0", "1", "3"]
    assert sorted(matches[0].terms) == ["cocoa", "coffee", "tea"]
    assert "1" not in ids(recommend(project, "drinks", seen="1"))


def test_liked_documents_lead_to_unseen_ones_on_their_topics(project):
    liked = ["fruit-1.txt", "sports-2.txt"]
    matches = recommend(project, liked=liked, seen="fruit-3.txt", count=40)
    assert topics(ids(matches)) == {"fruit", "sports"}
    assert {*liked, "fruit-3.txt"}.isdisjoint(ids(matches))
    assert [m.score for m in matches] == sorted((m.score for m in matches), reverse=True)


def test_expansion_finds_documents_that_share_no_word(project):
    matches = related(project, Document("note", "Tennis!"), count=30)
    assert topics(ids(matches)) == {"sports"}
    assert any("tennis" not in match.document.text for match in matches)
    assert all(term in m.document.text.lower() for m in matches for term in m.terms)


def test_a_corpus_file_given_by_path_is_not_related_to_itself(project, articles):
    found = ids(related(project, articles / "animals-4.txt"))
    assert len(found) == 10
    assert topics(found) == {"animals"}
    assert "animals-4.txt" not in found


def test_an_outside_file_may_share_an_id_with_the_corpus(project):
    assert topics(ids(related(project, Document("fruit-1.txt", "Golf and rugby.")))) == {"sports"}


def test_a_vocabulary_limits_the_subtopics(project):
    project.session("own", ["golf", "pear"])
    matches = related(project, Document("note", "Golf, tennis and a goat."), "own")
    assert [match.terms for match in matches] == [["golf"]] * len(matches) != []


def test_nothing_to_go_by_is_refused(project):
    with pytest.raises(McbiError, match="no term to go by in 'note'"):
        related(project, Document("note", "Qwerty zxcv."))
    with pytest.raises(McbiError, match="nothing to go by"):
        recommend(project)


def test_a_vocabulary_that_the_corpus_lacks_finds_nothing(project):
    project.session("own", ["fig"]).answer({"fig": "clear", "quark": "accept"})
    assert recommend(project, "own") == []
    assert [(g.terms, len(g.documents)) for g in group_documents(project, "own")] == [([], 120)]


def test_groups_are_the_corpus_topics(project):
    groups = group_documents(project, count=4)
    assert [(len(topics(g.documents)), len(g.documents)) for g in groups] == [(1, 30)] * 4
    assert all(group.terms for group in groups)
    assert groups == group_documents(project, count=4)


def test_documents_without_the_vocabulary_stay_apart(project):
    project.session("own", ["golf", "pear"])
    *groups, rest = group_documents(project, "own", count=500)
    assert {(*g.terms, *topics(g.documents)) for g in groups} == {
        ("golf", "sports"),
        ("pear", "fruit"),
    }
    assert rest.terms == []
    assert sum(len(group.documents) for group in (*groups, rest)) == 120


def test_a_document_is_found_by_id_or_name(project):
    found = find_documents(project, ["fruit-1.txt", "Fruit 2"])
    assert [document.id for document in found] == ["fruit-1.txt", "fruit-2.txt"]
    with pytest.raises(McbiError, match=r"Near matches: fruit-1\.txt"):
        find_documents(project, "friut-1.txt")
