def test_two_seeds_lead_to_their_kind(project, gold):
    session = project.session("sports", seeds=["Soccer", "tennis"])
    proposed = session.propose(5)
    assert {candidate.term for candidate in proposed} <= set(gold["sports"])
    assert all(c.term in example for c in proposed for example in c.examples)
    assert all(len(c.examples) == 3 and c.reasons for c in proposed)


def test_terms_are_written_as_people_write_them(project, gold):
    assert {term for members in gold.values() for term in members} <= set(
        project.index.lexicon.terms
    )
