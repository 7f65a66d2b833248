"""Choosing a format, seeing the result, and writing it to a file."""

import copy
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Checkbox, OptionList, Static

from mcbi_tui.errors import McbiError
from mcbi_tui.export import FORMATS, export, format_for
from mcbi_tui.learning.session import Session
from mcbi_tui.plain import counted
from mcbi_tui.project import Project
from mcbi_tui.saving import FileInTheWayError
from mcbi_tui.tui.base import Page, key
from mcbi_tui.tui.forms import Confirm, Field, complete_path, typed_path
from mcbi_tui.tui.keys import BUSY
from mcbi_tui.tui.report import Report
from mcbi_tui.tui.text import MUTED, plain

_PREVIEW_LINES, _PREVIEW_WIDTH = 100, 300
_NAMES = list(FORMATS)


class ExportScreen(Page[None]):
    HELP = "Choose a format with the arrows, and press Enter to write the file named below."
    AUTO_FOCUS = "#formats"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save", "Save", tooltip="Write the file", priority=True),
        key("f", "name_file", "File name", "Change where it is written", True),
        key("a", "toggle_all", "All vocabularies", "Export this vocabulary or all", True),
    ]
    DEFAULT_CSS = """
    ExportScreen {
        #top { height: 1fr; }
        #choices { width: 31; }
        #all { padding: 0 1; background: $background; }
        #preview { width: 1fr; height: 1fr; text-wrap: nowrap; text-overflow: ellipsis; }
        #notes { max-height: 5; padding: 0 2; color: $text-warning; }
        &.-tiny #preview { display: none; }
        &.-tiny #choices { width: 1fr; }
    }
    """

    def __init__(self, project: Project, session: Session) -> None:
        super().__init__()
        self._project, self._name_of_vocabulary = project, session.name
        rows = (Content.assemble(f"{n:<9}", (f.summary, MUTED)) for n, f in FORMATS.items())
        self._formats = OptionList(*rows, id="formats", classes="pane rows")
        self._all = Checkbox("All vocabularies", id="all", compact=True)
        self._preview = Static(id="preview", classes="pane")
        self._notes = Static(id="notes")
        self._path = Field(
            "File", f"{self._stem(False)}.txt", complete=complete_path, select_on_focus=False
        )
        self.title = "Export"
        self.sub_title = f"{session.name} · {counted(len(session.accepted), 'term')}"

    def body(self) -> ComposeResult:
        self._formats.border_title, self._preview.border_title = "Format", "Preview"
        with Horizontal(id="top"):
            with Vertical(id="choices"):
                yield self._formats
                yield self._all
            yield self._preview
        yield self._notes
        yield self._path

    def on_option_list_option_highlighted(self) -> None:
        if not self._path.has_focus:
            self._follow_format()
        self._update_preview()

    def on_checkbox_changed(self) -> None:
        old, new = self._stem(not self._all.value), self._stem(self._all.value)
        if self._path.value.startswith(f"{old}."):
            self._path.value = new + self._path.value.removeprefix(old)
        self._update_preview()

    def on_input_changed(self) -> None:
        # Other formats are saved as .txt too, so that ending only overrules a different one.
        with suppress(McbiError):
            named = format_for(self._path.value)
            fits_txt = FORMATS[self._format].extensions[0].endswith(".txt")
            if Path(self._path.value).suffix and not (named == "txt" and fits_txt):
                self._formats.highlighted = _NAMES.index(named)

    def failed(self, message: str) -> None:
        self.remove_class(BUSY)
        super().failed(message)

    def action_name_file(self) -> None:
        self._path.focus()
        self._path.action_end()

    def action_toggle_all(self) -> None:
        self._all.toggle()

    def action_save(self) -> None:
        if not self._path.value.strip():
            raise McbiError("The file has no name. Press f and type one.")
        path = typed_path(self._path.value)
        try:
            self._write(self._project.check_output(path), force=False)
        except FileInTheWayError:
            replace = partial(self._write, path, force=True)
            self.app.push_screen(Confirm("Replace", f"{path} exists. Replace it?", replace))

    @property
    def _format(self) -> str:
        return _NAMES[self._formats.highlighted or 0]

    @property
    def _vocabulary(self) -> str | None:
        return None if self._all.value else self._name_of_vocabulary

    def _stem(self, everything: bool) -> str:
        name = self._project.path.stem if everything else self._name_of_vocabulary
        return re.sub(r"[^\w+-]+", "-", name).strip("-") or "vocabulary"

    def _follow_format(self) -> None:
        path = self._path.value
        endings = [e for f in FORMATS.values() for e in f.extensions if path.lower().endswith(e)]
        if endings:
            stem = path[: -max(map(len, endings))]
            self._path.value = stem + FORMATS[self._format].extensions[0]

    def _render_export(self, vocabulary: str | None, format_name: str) -> tuple[str, list[str]]:
        # The notes belong beside the preview, and not among the app's notifications.
        project, report = copy.copy(self._project), Report()
        project.progress = report
        return export(project, vocabulary, format_name), report.notes

    def _update_preview(self) -> None:
        self._preview.update(plain("Working…", MUTED))
        job = partial(self._render_export, self._vocabulary, self._format)
        self.background(job, lambda result: self._show(*result), "preview")

    def _show(self, text: str, notes: list[str]) -> None:
        lines = text.removeprefix("\ufeff").splitlines()
        shown = (plain(line[:_PREVIEW_WIDTH].expandtabs(4)) for line in lines[:_PREVIEW_LINES])
        self._preview.update(Content("\n").join(shown))
        self._preview.border_subtitle = counted(len(lines), "line")
        self._notes.update(Content("\n").join(map(plain, notes)))

    def _write(self, path: Path, force: bool) -> None:
        vocabulary, format_name = self._vocabulary, self._format

        def write() -> list[str]:
            text, notes = self._render_export(vocabulary, format_name)
            self._project.save(path, text, force)
            return notes

        def written(notes: list[str]) -> None:
            self.app.notify(f"Wrote {path}")
            for note in notes:
                self.app.notify(note, severity="warning")
            self.action_back()

        self.add_class(BUSY)
        self.background(write, written, "write")
