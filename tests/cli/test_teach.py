import os

import pytest

from mcbi_tui import Project, demo
from mcbi_tui.home import home


@pytest.fixture
def opened(monkeypatch):
    """A terminal, on which the app notes what it was given and ends."""
    apps = []
    monkeypatch.setattr("mcbi_tui.cli.teach._has_terminal", lambda: True)
    monkeypatch.setattr("mcbi_tui.tui.app.McbiApp.run", lambda app: apps.append(app))
    return apps


def refused(result, words):
    return result.exit_code == 1 and words in result.stderr and result.stderr.count("\n") == 1


def test_refusals_come_before_the_tui(mcbi, opened, project_path, tmp_path):
    (tmp_path / "notes.txt").write_text("text")
    assert refused(mcbi("teach", tmp_path / "none.mcbi"), "does not exist")
    assert refused(mcbi("teach", tmp_path / "notes.txt"), "not an mcbi project")
    assert refused(mcbi("teach", project_path, "sports"), "no session 'sports'")
    assert refused(mcbi("teach", project_path, "--seed", "qqqq"), "not in the corpus")
    assert not opened


def test_seeds_name_a_session_which_then_resumes(mcbi, opened, project_path):
    assert mcbi("teach", project_path).exit_code == 0
    assert opened[-1].session is None
    mcbi("teach", project_path, "--seed", "soccer", "--seed", "tenis")
    assert "'tenis' is not in the corpus" in opened[-1].report.notes[0]
    assert f"mcbi teach {project_path} soccer-tenis" in mcbi("teach", project_path).stderr


def test_without_a_terminal(mcbi, project, project_path):
    assert refused(mcbi("teach", project_path, "sports", "--seed", "soccer"), "need a terminal")
    assert refused(mcbi("teach", project_path, "sports"), "no session 'sports'")
    assert refused(mcbi("demo"), "need a terminal")
    assert project.sessions.names() == []
    assert "Usage:" in mcbi().stdout


def test_the_demo_is_built_once(mcbi, opened, articles, monkeypatch):
    sources, build = [], Project.build

    def small(given, path, language, **options):
        sources.extend(given)
        return build([articles], path, language, pretrained=False)

    monkeypatch.setattr(Project, "build", small)
    assert mcbi("demo").exit_code == 0
    with demo.open_demo() as project:
        assert project.session("countries").accepted == ["France", "Germany"]
    assert len(sources) == 2 and all(map(os.path.isfile, sources))


@pytest.mark.parametrize("kept", [50, 5000])
def test_a_damaged_demo_is_left_alone_and_has_a_remedy(mcbi, opened, project_path, kept):
    (path := home() / "demo.mcbi").write_bytes(project_path.read_bytes()[:kept])
    assert refused(mcbi("demo"), "Move or delete it") and path.stat().st_size == kept


def test_a_removed_project_is_not_called_saved(mcbi, opened, project_path, monkeypatch):
    monkeypatch.setattr("mcbi_tui.tui.app.McbiApp.run", lambda app: project_path.unlink())
    said = mcbi("teach", project_path, "--seed", "soccer").stderr
    assert "removed" in said and "Saved" not in said
