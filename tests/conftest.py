"""A small invented corpus, and projects built from it. No test reaches the network unasked."""

import os
import random
import shutil
import tempfile

import pytest
from click.testing import CliRunner
from hypothesis import settings

ONLINE_ENVIRONMENT = dict(os.environ)
_NO_MODELS = tempfile.TemporaryDirectory()
os.environ |= {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": _NO_MODELS.name}

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

MEMBERS = {
    "sports": "soccer, tennis, ice hockey, rugby, cricket, golf, baseball, basketball, boxing, "
    "volleyball, badminton, handball",
    "fruit": "apple, pear, plum, cherry, mango, peach, grape, melon, banana, apricot, lemon, fig",
    "countries": "France, Germany, Spain, Italy, New Zealand, Burkina Faso, Philippines, Kenya, "
    "Peru, Japan, Norway, Canada",
    "animals": "goose, horse, rabbit, goat, donkey, pig, duck, cow, turkey, llama, hen, pony",
}
SCENERY = {
    "sports": "stadium coach referee league season team trophy match crowd club athlete final",
    "fruit": "orchard market basket harvest jam pie juice garden kitchen crate dessert recipe",
    "countries": "treaty border embassy minister trade summit capital election visa army law tax",
    "animals": "barn farmer meadow fence hay stable pond vet trough pasture yard gate",
}
PATTERNS = {
    "sports": [
        "The {s} has played {a} since the {t} opened in {n}.",
        "Fans of {a}, {b} and {c} met the {s} at the {t}.",
        "A {s} teaches {a} to every {t} for {n} days.",
        "Nobody in the {s} watches {a} or {b} without a {t}.",
    ],
    "fruit": [
        "She sliced a ripe {a} for the {s} near the {t}.",
        "The {s} sells {a}, {b} and {c} by the {t}.",
        "Each sweet {a} in the {s} cost {n} coins at the {t}.",
        "We tasted {a} and {b} from a {s} behind the {t}.",
    ],
    "countries": [
        "The government of {a} signed a {s} about the {t} in {n}.",
        "Envoys from {a}, {b} and {c} discussed the {s} and its {t}.",
        "He travelled to {a} with a {s} before the {t}.",
        "A {s} between {a} and {b} changed the {t}.",
    ],
    "animals": [
        "The {s} kept one hungry {a} beside the {t}.",
        "He feeds the {a}, {b} and {c} in the {s} by the {t}.",
        "A young {a} escaped from the {s} into the {t}.",
        "Two geese followed the {s} to a {a} at the {t}.",
    ],
}


@pytest.fixture(scope="session")
def gold():
    """The members of each of the corpus's four topics."""
    return {topic: members.split(", ") for topic, members in MEMBERS.items()}


@pytest.fixture(scope="session")
def articles(tmp_path_factory, gold):
    """A folder of 120 files named TOPIC-N.txt, each about a few members of one topic."""
    folder = tmp_path_factory.mktemp("corpus") / "articles"
    folder.mkdir()
    rng = random.Random(0)
    for topic, members in gold.items():
        for number in range(30):
            subjects, sentences = rng.sample(members, 4), []
            for pattern in rng.choices(PATTERNS[topic], k=8):
                a, b, c = rng.sample(subjects, 3)
                s, t = rng.sample(SCENERY[topic].split(), 2)
                sentences.append(pattern.format(a=a, b=b, c=c, s=s, t=t, n=rng.randrange(2, 2000)))
            (folder / f"{topic}-{number}.txt").write_text(" ".join(sentences), encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def built(articles):
    from mcbi_tui import Project

    path = articles.parent / "built.mcbi"
    Project.build([articles], path, language="en", pretrained=False).close()
    return path


@pytest.fixture
def project_path(built, tmp_path):
    """A fresh copy of the project built from `articles`."""
    return shutil.copy(built, tmp_path / "news.mcbi")


@pytest.fixture
def project(project_path):
    from mcbi_tui import Project

    with Project.open(project_path) as opened:
        yield opened


@pytest.fixture
def build(tmp_path):
    """Builds a project from texts; keywords go to `Project.build`."""
    from mcbi_tui import Document, Project

    opened = []

    def build_from(texts, language="en", name="own.mcbi", **options):
        documents = [Document(str(number), text) for number, text in enumerate(texts)]
        options = {"pretrained": False, **options}
        opened.append(Project.build(documents, tmp_path / name, language, **options))
        return opened[-1]

    yield build_from
    for each in opened:
        each.close()


@pytest.fixture
def mcbi():
    """Runs the command in this process, and returns click's result."""
    from mcbi_tui.cli.main import main

    def run(*arguments, **options):
        return CliRunner().invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **options
        )

    return run


@pytest.fixture(autouse=True)
def private_folders(monkeypatch, tmp_path_factory):
    """Keeps recent projects and the demo out of the real home folder."""
    monkeypatch.setenv("MCBI_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def online_environment():
    return ONLINE_ENVIRONMENT
