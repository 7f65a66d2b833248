import pytest

from mcbi_tui import Progress


class Notes(Progress):
    text = ""

    def note(self, message):
        self.text += message + "\n"


@pytest.fixture
def awkward():
    return ["C++", "formula 1", "no", "#metoo", "=sum", "<b>", 'say "hi", world', "crème brûlée"]


@pytest.fixture
def taught(project, awkward):
    """A project with two plain vocabularies and one of terms that its corpus lacks."""
    sports = project.session("winter sports", ["ice hockey", "soccer"])
    sports.merge("footy", "soccer")
    sports.reject("stadium")
    project.session("animals", ["goose"]).accept("soccer")
    odd = project.session("odd", ["fig"])
    odd.answer({"fig": "clear", **dict.fromkeys(awkward, "accept")})
    project.progress = Notes()
    return project
