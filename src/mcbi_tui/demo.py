"""A project on real text with no set-up. gensim's wheel carries the text."""

from importlib.metadata import distribution

from mcbi_tui.errors import McbiError
from mcbi_tui.home import home
from mcbi_tui.progress import SILENT, Progress
from mcbi_tui.project import Project
from mcbi_tui.store.database import is_project
from mcbi_tui.store.publish import check_target

_FILES = (
    "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2",
    "lee_background.cor",
)


def demo_sources() -> list[str]:
    # Importing gensim to ask for its data folder would take a second.
    gensim = distribution("gensim")
    return [str(gensim.locate_file(f"gensim/test/test_data/{name}")) for name in _FILES]


def open_demo(progress: Progress = SILENT) -> Project:
    """The demo, built on first use, with a session that starts from France and Germany."""
    path = home() / "demo.mcbi"
    try:
        check_target(path)
    except McbiError as error:
        # It may hold answers, so it is the person's to throw away.
        cause = str(error).rpartition(". ")[0]
        raise McbiError(f"{cause}. Move or delete it, and the demo is built afresh.") from error
    if is_project(path):
        project = Project.open(path, progress=progress)
    else:
        progress.note("Building the demo, once, from Wikipedia articles and news stories.")
        project = Project.build(demo_sources(), path, "en", progress=progress)
    if not project.sessions.names():
        project.session("countries", ["France", "Germany"])
    return project
