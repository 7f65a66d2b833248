"""Putting subtopics to work: highlighting, recommending, and relating documents."""

from mcbi_tui.apply.documents import find_documents, heading
from mcbi_tui.apply.grouping import Group, group_documents
from mcbi_tui.apply.highlighting import Highlighter, Mark
from mcbi_tui.apply.ranking import Match, recommend, related
from mcbi_tui.apply.reports import counts_csv, highlight_html

__all__ = [
    "Group",
    "Highlighter",
    "Mark",
    "Match",
    "counts_csv",
    "find_documents",
    "group_documents",
    "heading",
    "highlight_html",
    "recommend",
    "related",
]
