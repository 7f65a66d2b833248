"""A term's uses, lined up on the term."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList

from mcbi_tui.index import concordance
from mcbi_tui.index.concordance import Mention
from mcbi_tui.learning.session import Session
from mcbi_tui.plain import counted
from mcbi_tui.project import Project
from mcbi_tui.tui.base import Page, reporting
from mcbi_tui.tui.text import clipped, marked

_MOST = 200


def lined_up(mention: Mention, width: int) -> Content:
    """One line, on which the term starts at the same cell whatever comes before it."""
    before = width * 2 // 5
    after = width - before - cell_len(mention.text[mention.start : mention.end])
    short = clipped(mention, before, after)
    return marked(short).pad_left(before - cell_len(short.text[: short.start]))


class ExamplesScreen(Page[None]):
    BINDINGS = [Binding("enter", "document", "Whole document", priority=True)]  # noqa: RUF012

    def __init__(self, project: Project, session: Session, term: str) -> None:
        super().__init__()
        self._project, self._session, self._term = project, session, term
        self._mentions: list[Mention] = []
        self._list = OptionList(id="uses", classes="pane rows")
        self.title = term

    def body(self) -> ComposeResult:
        self._list.border_title = "In context"
        yield self._list

    def on_mount(self) -> None:
        self.background(self._find, self._found)

    def on_resize(self) -> None:
        at = self._list.highlighted or 0
        width = self.app.size.width - 5  # The border, the padding and the scrollbar.
        self._list.set_options(lined_up(mention, width) for mention in self._mentions)
        self._list.highlighted = at

    def on_option_list_option_selected(self) -> None:
        with reporting(self):
            self.action_document()

    def action_document(self) -> None:
        from mcbi_tui.tui.reading import DocumentScreen

        if self._mentions:
            document = self._project.documents.at(
                self._mentions[self._list.highlighted or 0].document
            )
            self.app.push_screen(DocumentScreen(self._project, self._session, document, self._term))

    def _find(self) -> list[Mention]:
        index = self._project.index
        row = index.lexicon.row(self._term)
        return [] if row is None else concordance.mentions(index, row, _MOST)

    def _found(self, mentions: list[Mention]) -> None:
        self._mentions = mentions
        self.sub_title = counted(len(mentions), "example") if mentions else "no term of this corpus"
        self.on_resize()
