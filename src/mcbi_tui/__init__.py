"""Turn your own text and two example words into a whole topic vocabulary."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mcbi_tui.corpus.document import Document
from mcbi_tui.errors import McbiError
from mcbi_tui.progress import Progress

if TYPE_CHECKING:
    from mcbi_tui.learning.ranker import Candidate
    from mcbi_tui.learning.session import Session
    from mcbi_tui.project import Project

__all__ = ["Candidate", "Document", "McbiError", "Progress", "Project", "Session"]

# Imported on first use, so that `mcbi --help` need not wait for NumPy.
_MODULES = {"Candidate": "learning.ranker", "Project": "project", "Session": "learning.session"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
