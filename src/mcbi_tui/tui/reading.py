"""Reading documents with their terms marked, and finding more to read."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content, Span
from textual.widgets import OptionList, Static

from mcbi_tui import apply
from mcbi_tui.apply.reports import listed, printable_lines, tally
from mcbi_tui.corpus.document import Document
from mcbi_tui.errors import McbiError
from mcbi_tui.learning.session import Session
from mcbi_tui.plain import counted
from mcbi_tui.project import Project
from mcbi_tui.tui.base import Page, key, reporting
from mcbi_tui.tui.forms import Ask, Field, complete_path, typed_path
from mcbi_tui.tui.text import MARK, MUTED, plain
from mcbi_tui.tui.text_view import TextView

SOUGHT = "bold reverse $text-accent"
_LISTED = 50


class DocumentScreen(Page[None]):
    """A document of the corpus or from outside, opened at `term`."""

    HELP = "The vocabulary's terms are underlined. Arrows, Page Up and Page Down scroll."
    BINDINGS: ClassVar[list[BindingType]] = [
        key("n", "jump(1)", "Next term", "Go to the next line with a marked term", True),
        key("p", "jump(-1)", "Previous term", "Go to the line before that has one", True),
        key("r", "related", "Related", "Documents that share its subtopics", True),
    ]
    DEFAULT_CSS = """
    DocumentScreen #found { padding: 0 2; text-wrap: nowrap; text-overflow: ellipsis; }
    """

    def __init__(
        self, project: Project, session: Session, document: Document, term: str | None = None
    ) -> None:
        super().__init__()
        self._project, self._session, self._term = project, session, term
        self._document = document
        self._view = TextView()
        self._found = Static("Reading…", id="found", classes="hint")
        self.title = self._document.title or self._document.id
        self.sub_title = self._document.url

    def body(self) -> ComposeResult:
        yield self._view
        yield self._found

    def on_mount(self) -> None:
        self.background(self._mark, self._show)

    def failed(self, message: str) -> None:
        self._found.update("")
        super().failed(message)

    def action_jump(self, step: int) -> None:
        self._view.jump(step)

    def action_related(self) -> None:
        self.app.push_screen(RelatedScreen(self._project, self._session, self._document))

    def _mark(self) -> tuple[list[Content], Content]:
        text = self._document.text
        highlighter = apply.Highlighter(self._project, self._session.name, self._term)
        marks = highlighter.find(text)
        spans = [Span(m.start, m.end, MARK if m.terms[-1].vocabulary else SOUGHT) for m in marks]
        paragraphs = Content(printable_lines(text), spans).split("\n", allow_blank=True)
        (name,) = highlighter.vocabularies
        found = listed(tally(marks), name) or "none of its terms"
        return paragraphs, plain(f"{name}: {found}")

    def _show(self, marked: tuple[list[Content], Content]) -> None:
        self._view.show(marked[0], SOUGHT if self._term else None)
        self._found.update(marked[1])


class _MatchesPage(Page[None]):
    """Ranked documents, each with the terms behind it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "read", "Read", tooltip="Open the document", priority=True),
    ]

    def __init__(self, project: Project, session: Session) -> None:
        super().__init__()
        self._project, self._session = project, session
        self.matches: list[apply.Match] = []
        self._list = OptionList(id="matches", classes="pane rows")

    def body(self) -> ComposeResult:
        yield self._list

    def failed(self, message: str) -> None:
        self._fill("No ranking", [])
        super().failed(message)

    def on_option_list_option_selected(self) -> None:
        with reporting(self):
            self.action_read()

    def action_read(self) -> None:
        if match := self._chosen:
            self._open(match.document)

    @property
    def _chosen(self) -> apply.Match | None:
        return self.matches[self._list.highlighted or 0] if self.matches else None

    def _open(self, document: Document | None) -> None:
        if document:
            self.app.push_screen(DocumentScreen(self._project, self._session, document))

    def _rank(self, title: str, job: Callable[[], list[apply.Match]]) -> None:
        self._fill("Ranking…", [])
        self.background(job, lambda found: self._fill(title if found else f"{title}: none", found))

    def _fill(self, title: str, matches: list[apply.Match]) -> None:
        self.matches, self._list.border_title = matches, plain(title)
        self._list.set_options(map(self._row, matches))
        self._list.highlighted = 0

    def _row(self, match: apply.Match) -> Content:
        heading, name = apply.heading(match.document), match.document.id
        return Content.assemble(
            self._sign(match),
            plain(heading, "bold"),
            plain("" if name == heading else f"  {name}", MUTED),
            "\n  ",
            plain(", ".join(match.terms), "$text-accent"),
        )

    def _sign(self, match: apply.Match) -> Content:
        return Content("  ")


class RelatedScreen(_MatchesPage):
    HELP = "The documents that share most subtopics with the one you were reading."

    def __init__(self, project: Project, session: Session, document: Document) -> None:
        super().__init__(project, session)
        self._document = document
        self.title, self.sub_title = "Related to", document.title or document.id

    def on_mount(self) -> None:
        job = partial(apply.related, self._project, self._document, count=_LISTED)
        self._rank("By shared subtopics", job)


class RecommendScreen(_MatchesPage):
    HELP = (
        "Documents that hold most of this vocabulary. Like a few, then press m for others with "
        "the same subtopics. Likes last until you leave this screen."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("l,space", "like", "Like", "Mark the document as liked, or unmark it", True),
        key("m", "by_likes", "More like these", "Rank by the liked documents' subtopics", True),
        key("v", "by_vocabulary", "By vocabulary", "Rank by the accepted terms", True),
        key("o", "open_file", "Open file", "Read any file with the terms marked", True),
    ]

    def __init__(self, project: Project, session: Session) -> None:
        super().__init__(project, session)
        self.liked: dict[int, Document] = {}
        self.title = "Recommend"

    def on_mount(self) -> None:
        with reporting(self):
            self.action_by_vocabulary()

    def action_by_vocabulary(self) -> None:
        name = self._session.name
        self._rank(f"By {name}", partial(apply.recommend, self._project, name, count=_LISTED))

    def action_by_likes(self) -> None:
        if not self.liked:
            self.notify("Like a document first, with l.")
            return
        job = partial(apply.recommend, self._project, liked=[*self.liked.values()], count=_LISTED)
        self._rank(f"By {counted(len(self.liked), 'liked document')}", job)

    def action_like(self) -> None:
        if match := self._chosen:
            if not self.liked.pop(match.row, None):
                self.liked[match.row] = match.document
            self._list.replace_option_prompt_at_index(self._list.highlighted or 0, self._row(match))
            self.sub_title = f"{len(self.liked)} liked" if self.liked else ""

    def action_open_file(self) -> None:
        field = Field("File", complete=complete_path)
        hint = "Text, Markdown, HTML, PDF, Word or a table. It is not added to the project."
        self.app.push_screen(Ask("Open a file", field, _read_file, hint), self._open)

    def _sign(self, match: apply.Match) -> Content:
        return plain("♥ " if match.row in self.liked else "  ", "$text-success")


def _read_file(typed: str) -> Document:
    from mcbi_tui.corpus.readers import read_text

    path = typed_path(typed)
    if not path.is_file():
        raise McbiError(f"There is no file {path}. Tab completes a name.")
    return Document(path.name, read_text(path))
