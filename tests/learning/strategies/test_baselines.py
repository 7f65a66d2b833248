import numpy as np
import pytest

from mcbi_tui import McbiError, Progress, Project
from mcbi_tui.index import word2vec

TEXTS = [
    "The soccer, the ball and the team.",
    "A soccer with a ball.",
    "Some tennis for the ball.",
    "No ball in the hockey.",
    "That hockey on a brick.",
    "Our team at the hockey.",
    "This brick.",
]


def scores(project, strategy, rejects=(), **options):
    session = project.session(None, ["soccer", "tennis"], strategy, options=options)
    session.answer(dict.fromkeys(rejects, "reject"))
    return {c.term: c.score for c in session.propose(99, examples=False)}


def test_mcbi_joins_the_equations(build):
    """The documents are those of test_equations.py, whose similarity set is documents 3 and 5."""
    project, half = build(TEXTS), {"set_share": 0.5, "set_growth": 0}
    plain = scores(project, "mcbi", ignore_share=0, **half)
    assert list(plain.items())[:3] == [("hockey", 2), ("team", 0), ("ball", -2)]
    assert scores(project, "mcbi", ["brick"], punishment=3, **half)["hockey"] == 2 - 3 * 1 / 2
    assert list(scores(project, "mcbi", **half))[-1] == "ball"


def test_cbi_asks_about_the_residual_set(build):
    assert list(scores(build(TEXTS), "cbi", set_share=0.25))[:2] == ["hockey", "brick"]


@pytest.mark.parametrize(
    "options",
    [{"set_share": 2}, {"ignore_share": -1}, {"punishment": float("nan")}, {"keywords": 0}],
)
def test_options_out_of_range_are_refused(project, options):
    with pytest.raises(McbiError, match=next(iter(options))):
        scores(project, "mcbi", **options)


def test_the_rules_use_a_persons_own_vectors(project):
    lexicon = project.index.lexicon
    own = np.zeros((len(lexicon), 2), np.int8)
    for term, vector in {"soccer": (1, 0), "tennis": (2, 0), "fig": (0, 1), "Peru": (4, 3)}.items():
        own[lexicon.row(term)] = vector
    project.index.parts["view/own"] = own
    assert scores(project, "teach", ["fig"])["Peru"] == pytest.approx(0.8 / (0.8 + 0.6 + 0.2))
    assert scores(project, "rocchio", ["fig"])["Peru"] == pytest.approx(0.8 - 0.5 * 0.6)
    assert "word2vec" not in project.index.parts.names()


def test_word2vec_is_trained_once_and_says_so(project_path, monkeypatch):
    progress, notes = Progress(), []
    progress.note = notes.append
    with Project.open(project_path, progress=progress) as project:
        first = scores(project, "teach")
    monkeypatch.delattr(word2vec, "train_word2vec")
    with Project.open(project_path, progress=progress) as project:
        assert scores(project, "teach") == first
    assert ["word2vec" in note for note in notes] == [True]
