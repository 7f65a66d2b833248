"""Small dialogs, and the text field that completes."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Button, Input, Static

from mcbi_tui.plain import printable
from mcbi_tui.tui.base import Dialog, reporting
from mcbi_tui.tui.keys import BUSY
from mcbi_tui.tui.text import MUTED, plain

Completer = Callable[[str], list[str]]

# A comma between digits is part of a term, as in 1,3-butadiene.
_COMMA = re.compile(r"((?:(?<!\d),|,(?!\d)|[，、;])\s*)")


def split_terms(text: str) -> list[str]:
    return [term.strip() for term in _COMMA.split(text)[::2] if term.strip()]


def typed_path(text: str) -> Path:
    """Absolute, as "-" would read the keyboard. A file dropped on a terminal arrives in quotes."""
    return Path(os.path.abspath(os.path.expanduser(text.strip().strip("'\""))))


def complete_path(start: str) -> list[str]:
    folder, name = os.path.split(start)
    with suppress(OSError, ValueError), os.scandir(os.path.expanduser(folder or ".")) as entries:
        shown = (e for e in entries if e.name.startswith(name) and (name or e.name[0] != "."))
        return sorted(os.path.join(folder, e.name) + os.sep * e.is_dir() for e in shown)
    return []


class Field(Input):
    """A titled input. Completions show on its lower border, and Tab takes the first."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "complete", show=False)]

    def __init__(
        self,
        title: str,
        value: str = "",
        *,
        complete: Completer | None = None,
        several: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(printable(value), **options)
        self.border_title = plain(title)
        self._complete, self._several = complete, several

    def _completions(self) -> tuple[str, list[str]]:
        """What is being typed, and what it could become."""
        typed = _COMMA.split(self.value)[-1] if self._several else self.value
        if self._complete and typed.strip():
            with reporting(self):
                found = self._complete(typed)
                return typed, sorted(found, key=lambda text: text.lower() != typed.lower())[:8]
        return typed, []

    def on_input_changed(self) -> None:
        typed, found = self._completions()
        folder = typed.rfind(os.sep) + 1
        names = " · ".join(text[folder:] for text in found)
        self.border_subtitle = plain(f"tab: {names}" if found and found != [typed] else "")

    def action_complete(self) -> None:
        typed, found = self._completions()
        if not found or found[0] == typed:
            raise SkipAction
        self.value = self.value.removesuffix(typed) + printable(found[0])
        self.action_end()


class Form[Result](Dialog[Result]):
    """`fields`, and a button that runs `job`. A refusal shows in the form, which stays open."""

    KEYS = "enter confirm · esc cancel"
    VERB = "OK"
    DEFAULT_CSS = """
    Form .hint { margin-bottom: 1; }
    Form .error { min-height: 1; }
    """

    def body(self) -> ComposeResult:
        yield from self.fields()
        yield Static(classes="error")
        with Horizontal(classes="buttons"):
            yield from self.extra_buttons()
            yield Button(self.VERB, "primary", compact=True, action="screen.submit")
            yield Button("Cancel", compact=True, action="screen.back")

    def fields(self) -> ComposeResult:
        raise NotImplementedError

    def extra_buttons(self) -> ComposeResult:
        return []

    def job(self) -> Callable[[], Result]:
        """Reads the fields, and returns the work for a thread."""
        raise NotImplementedError

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        if not self.has_class(BUSY):
            self.add_class(BUSY)
            self.query_one(".error", Static).update(plain("Working…", MUTED))
            self.background(self.job(), self.finish)

    def action_back(self) -> None:
        # A thread cannot be stopped, so leaving now would hide what it goes on to change.
        if not self.has_class(BUSY):
            super().action_back()

    def failed(self, message: str) -> None:
        self.remove_class(BUSY)
        self.query_one(".error", Static).update(plain(message))


class Ask[Result](Form[Result]):
    """One field, whose text goes to `use`."""

    def __init__(
        self, title: str, field: Field, use: Callable[[str], Result], hint: str = ""
    ) -> None:
        super().__init__()
        self.title = title
        self._field, self._use, self._hint = field, use, hint

    def fields(self) -> ComposeResult:
        if self._hint:
            yield Static(plain(self._hint), classes="hint")
        yield self._field

    def job(self) -> Callable[[], Result]:
        text = self._field.value.strip()
        return lambda: self._use(text)


class Confirm(Dialog[None]):
    """Calls `then` on a clear yes. Enter alone keeps things as they are."""

    KEYS = "y yes · n no"
    AUTO_FOCUS = "#no"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("y", "yes"), Binding("n", "back")]
    DEFAULT_CSS = "Confirm .buttons { margin-top: 1; }"

    def __init__(self, verb: str, question: str, then: Callable[[], object]) -> None:
        super().__init__()
        self.title = verb
        self._question, self._then = question, then

    def body(self) -> ComposeResult:
        yield Static(plain(self._question))
        with Horizontal(classes="buttons"):
            yield Button(plain(self.title), "error", compact=True, action="screen.yes")
            yield Button("Cancel", compact=True, action="screen.back", id="no")

    def action_yes(self) -> None:
        if self.is_active:
            self.dismiss()
            self._then()
