"""Picking the files of a new project."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Checkbox, DirectoryTree, Input, Static
from textual.widgets.directory_tree import DirEntry
from textual.widgets.tree import TreeNode

from mcbi_tui.errors import McbiError
from mcbi_tui.plain import printable
from mcbi_tui.progress import Progress
from mcbi_tui.project import Project
from mcbi_tui.store.database import is_project
from mcbi_tui.tui.base import Page, reporting
from mcbi_tui.tui.building import BuildingScreen
from mcbi_tui.tui.forms import Confirm, Field, complete_path, typed_path
from mcbi_tui.tui.text import MUTED, plain, signed


class _Files(DirectoryTree):
    ICON_NODE, ICON_NODE_EXPANDED, ICON_FILE = "▸ ", "▾ ", "  "
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,enter", "select_cursor", "Pick"),
        Binding("right", "toggle_node", "Open folder"),
        Binding("left,backspace", "parent", "Up"),
    ]

    def __init__(self, chosen: list[Path]) -> None:
        super().__init__(Path.cwd(), classes="pane")
        self._chosen = chosen
        self.auto_expand = False
        self.guide_depth = 2

    def filter_paths(self, paths: Iterable[Path]) -> Iterable[Path]:
        return [path for path in paths if not path.name.startswith(".") and path.suffix != ".mcbi"]

    def render_label(self, node: TreeNode[DirEntry], base_style: Style, style: Style) -> Text:
        label = super().render_label(node, base_style, style)
        label.plain = printable(label.plain)
        return label.append(" ✓" if node.data and node.data.path in self._chosen else "  ")

    def action_parent(self) -> None:
        node = self.cursor_node
        if node is None or node.is_root:
            self.path = Path(self.path).parent
        elif node.is_expanded:
            node.collapse()
        else:
            self.action_cursor_parent()


class NewProjectScreen(Page[Project]):
    HELP = (
        "Pick files, folders or archives: text, Markdown, HTML, PDF, Word, CSV, Excel or JSON. "
        "None of your text leaves this machine."
    )
    TITLE = "New project"
    SUB_TITLE = "pick the files or folders that hold your text"
    AUTO_FOCUS = "_Files"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("b", "build", "Build", tooltip="Build the project from what is picked"),
    ]
    DEFAULT_CSS = """
    NewProjectScreen {
        layout: horizontal;
        Vertical { width: 1fr; }
        _Files, #picked { height: 1fr; }
        Checkbox { margin: 0 1; background: $background; }
        .buttons { margin: 1 1 0 0; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.sources: list[Path] = []
        self._suggested = ""

    def body(self) -> ComposeResult:
        files = _Files(self.sources)
        files.border_title = "Files"
        with Vertical():
            yield files
            yield Field("Or type a path, then enter", complete=complete_path, id="source")
        with Vertical():
            with VerticalScroll(id="picked", classes="pane", can_focus=False) as picked:
                picked.border_title = "Picked"
                yield Static(plain("Nothing yet. Space picks a file or a whole folder.", MUTED))
            yield Field("Save the project as", complete=complete_path, id="path")
            yield Field("Language", placeholder="detected; or en, de, ja…", id="language")
            yield Field("Text column of tables", placeholder="detected", id="column")
            yield Checkbox("Pretrained encoder (one download)", True, compact=True)
            with Horizontal(classes="buttons"):
                yield Button("Build", "primary", compact=True, action="screen.build")

    def on_directory_tree_file_selected(self, event: DirectoryTree.FileSelected) -> None:
        self._toggle(event.path)
        event.node.refresh()

    def on_directory_tree_directory_selected(self, event: DirectoryTree.DirectorySelected) -> None:
        self._toggle(event.path)
        event.node.refresh()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        with reporting(self):
            if event.input.id == "source" and event.value.strip():
                self._take_typed()
            else:
                self.action_build()

    def action_build(self) -> None:
        self._take_typed()
        if not self.sources:
            raise McbiError("Pick at least one file or folder, with space.")
        path = typed_path(self.typed("path") or self._suggested)
        sources, pretrained = list(self.sources), self.query_one(Checkbox).value
        language, column = self.typed("language") or None, self.typed("column") or None

        def build(progress: Progress) -> Project:
            return Project.build(
                sources,
                path,
                language,
                pretrained=pretrained,
                text_column=column,
                progress=progress,
            )

        def start() -> None:
            self.app.push_screen(BuildingScreen(path.name, build), self._built)

        if is_project(path):
            question = f"{path} is a project. Replace its text? Its vocabularies are kept."
            self.app.push_screen(Confirm("Replace", question, start))
        else:
            start()

    def _built(self, project: Project | None) -> None:
        if project is not None:
            self.dismiss(project)

    def _take_typed(self) -> None:
        if text := self.typed("source"):
            path = typed_path(text)
            if not path.exists():
                raise McbiError(f"{text} does not exist. Check the spelling; tab completes.")
            if path not in self.sources:
                self._toggle(path)
            self.query_one("#source", Input).clear()

    def _toggle(self, path: Path) -> None:
        if path in self.sources:
            self.sources.remove(path)
        else:
            self.sources.append(path)
        rows = (signed("accept", os.path.relpath(source)) for source in self.sources)
        self.query_one("#picked Static", Static).update(Content("\n").join(rows))
        if self.sources and self.typed("path") in ("", self._suggested):
            self._suggested = printable(_unused_path(self.sources[0]))
            self.query_one("#path", Input).value = self._suggested


def _unused_path(source: Path) -> str:
    stem = source.name.split(".")[0] or "project"
    names = (f"{stem}.mcbi" if number == 1 else f"{stem}-{number}.mcbi" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
