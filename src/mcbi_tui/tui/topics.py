"""Topics, their subtopics and their documents, as a way into a corpus."""

from functools import partial
from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList

from mcbi_tui.apply import heading
from mcbi_tui.corpus.document import Document
from mcbi_tui.plain import counted
from mcbi_tui.project import Project
from mcbi_tui.topics.analysis import Analysis, Subtopic, analyse_topics
from mcbi_tui.topics.clusters import Cluster
from mcbi_tui.tui.base import Page, key, reporting
from mcbi_tui.tui.text import MUTED, plain
from mcbi_tui.tui.text_view import TextView

_STEP = 0.02
_LISTED = 200


class TopicsScreen(Page[tuple[str, list[str]] | None]):
    """Dismissed with a name and seeds for a new vocabulary, or with None."""

    TITLE = "Topics"
    HELP = (
        "Each topic's documents fall into subtopics. A document with too little company is noise, "
        "marked ✗; a higher bound marks more. Enter goes from a topic to its subtopics, to their "
        "documents, to the text. A topic's NPMI, from -1 to 1, is how well its words go together."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("s", "start", "Start vocabulary", "Start one from the highlighted subtopic", True),
        key("plus,equals_sign", "move(1)", "Stricter", "Raise the bound", True),
        key("minus", "move(-1)", "Looser", "Lower the bound", True),
        key("right", "app.focus_next", "Next pane", "Go to the next pane"),
        key("left", "app.focus_previous", "Previous pane", "Go to the pane before"),
    ]
    DEFAULT_CSS = """
    TopicsScreen #topics { width: 2fr; }
    TopicsScreen #detail { width: 3fr; }
    """

    def __init__(self, project: Project) -> None:
        super().__init__()
        self._project = project
        self.analysis: Analysis | None = None
        self.subtopics: list[Subtopic] = []
        self._shown: Cluster | None = None  # Whose subtopics are listed.
        self._places = np.zeros(0, int)  # Of the listed documents, in that cluster.
        self._topics, self._subtopics, self._documents = (
            OptionList(id=name, classes="pane rows")
            for name in ("topics", "subtopics", "documents")
        )

    def body(self) -> ComposeResult:
        with Horizontal():
            yield self._topics
            with Vertical(id="detail"):
                yield self._subtopics
                yield self._documents

    def on_mount(self) -> None:
        self.sub_title = "Reading…"
        self._topics.border_title = "Topics"
        self.background(lambda: analyse_topics(self._project.index), self._show_topics)

    def failed(self, message: str) -> None:
        if self.analysis is None:
            self.sub_title = ""
        super().failed(message)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list is self._topics:
            self._split()
        elif event.option_list is self._subtopics:
            with reporting(self):
                self._show_documents()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is not self._documents:
            self.focus_next()
        elif self.analysis and self._shown:
            with reporting(self):
                at = int(self._places[event.option_index])
                self.app.push_screen(_Text(self.analysis.document(self._shown, at)))

    def action_move(self, steps: int) -> None:
        if self.analysis:
            self.analysis.bound = min(max(round(self.analysis.bound + steps * _STEP, 2), -1), 1)
            self._split()

    def action_start(self) -> None:
        if not self.analysis or not self._shown:
            return
        subtopic = self._subtopic
        if subtopic and (seeds := self.analysis.seeds(subtopic)):
            self.dismiss((subtopic.name.split(", ")[0], seeds))
        else:
            self.notify("Noise gives no seeds. Highlight a subtopic, or lower the bound with -.")

    @property
    def _subtopic(self) -> Subtopic | None:
        at = self._subtopics.highlighted or 0
        return self.subtopics[at] if at < len(self.subtopics) else None

    def _show_topics(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._topics.set_options(_row(len(c.rows), c.name) for c in analysis.clusters)
        self._topics.border_title = counted(len(analysis.clusters), "topic")
        self._topics.border_subtitle = f"suggestions {analysis.suggestions.kind}"
        self._topics.highlighted = 0

    def _split(self) -> None:
        if analysis := self.analysis:
            major = np.concatenate([analysis.major(cluster) for cluster in analysis.clusters])
            self.sub_title = f"bound {analysis.bound:.2f} · {major.sum():,} major"
            self.sub_title += f" · {(~major).sum():,} noise"
            cluster = analysis.clusters[self._topics.highlighted or 0]
            show = partial(self._show_subtopics, cluster)
            self.background(partial(analysis.subtopics, cluster), show, "subtopics")

    def _show_subtopics(self, cluster: Cluster, subtopics: list[Subtopic]) -> None:
        at = (self._subtopics.highlighted or 0) if cluster is self._shown else 0
        was_noise = cluster is self._shown and self._subtopic is None
        self._shown, self.subtopics = cluster, subtopics
        rows = [_row(len(subtopic.places), subtopic.name) for subtopic in subtopics]
        noise = len(cluster.rows) - sum(len(subtopic.places) for subtopic in subtopics)
        self._subtopics.set_options([*rows, _row(noise, "✗ noise", "$text-error")])
        self._subtopics.border_title = plain(f"Subtopics of topic {cluster.key}")
        self._subtopics.border_subtitle = f"NPMI {cluster.coherence:.2f}"
        self._subtopics.highlighted = len(rows) if was_noise else min(at, max(len(rows) - 1, 0))

    def _show_documents(self) -> None:
        analysis, cluster, subtopic = self.analysis, self._shown, self._subtopic
        if not analysis or not cluster:
            return
        places = subtopic.places if subtopic else np.flatnonzero(~analysis.major(cluster))
        self._places, scores = places[:_LISTED], analysis.scores(cluster)
        self._documents.set_options(
            Content.assemble(
                (f"{scores[at]:5.2f} ", MUTED),
                ("" if subtopic else "✗ ", "$text-error"),
                plain(heading(analysis.document(cluster, at))),
            )
            for at in self._places.tolist()
        )
        first = f"First {_LISTED} of " if len(places) > _LISTED else ""
        self._documents.border_title = first + counted(len(places), "document")
        self._documents.highlighted = 0


class _Text(Page[None]):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.title, self.sub_title = document.title or document.id, document.url
        self._text = document.text

    def body(self) -> ComposeResult:
        yield TextView()

    def on_mount(self) -> None:
        self.query_one(TextView).show([plain(line) for line in self._text.splitlines()])


def _row(count: int, name: str, style: str = "") -> Content:
    return Content.assemble((f"{count:>5,} ", MUTED), plain(name, style))
