"""The strategy and its options."""

from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult
from textual.containers import Grid
from textual.widgets import Checkbox, Input, Label, Select, Static

from mcbi_tui.errors import McbiError
from mcbi_tui.learning.session import Session
from mcbi_tui.learning.strategies import STRATEGIES, default_options
from mcbi_tui.tui.forms import Form


class SettingsForm(Form[bool]):
    """Dismissed with whether anything changed."""

    TITLE = "Strategy"
    VERB = "Apply"
    KEYS = "tab next · space toggle · esc cancel"
    DEFAULT_CSS = """
    SettingsForm Select { margin-bottom: 1; }
    SettingsForm Grid { grid-size: 2; grid-columns: 22 16; grid-rows: 1; height: auto; }
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        names = [(name, name) for name in STRATEGIES]
        self._choice = Select(names, allow_blank=False, value=session.state.strategy, compact=True)
        self._defaults: dict[str, Any] = {}
        self._strategy = session.state.strategy
        self._editors: dict[str, Checkbox | Input] = {}

    def fields(self) -> ComposeResult:
        yield Static("How questions are chosen from here on. Your answers stay.", classes="hint")
        yield self._choice
        yield Grid()

    def on_select_changed(self) -> None:
        name = str(self._choice.value)
        self.background(lambda: (name, default_options(name)), self._list_options, "options")

    def _list_options(self, chosen: tuple[str, dict[str, Any]]) -> None:
        self._strategy, self._defaults = chosen
        state = self._session.state
        values = self._defaults | (state.options if self._strategy == state.strategy else {})
        self._editors = {
            name: Checkbox(value=value, compact=True)
            if isinstance(value, bool)
            else Input(str(value), compact=True)
            for name, value in values.items()
        }
        grid = self.query_one(Grid)
        grid.remove_children()
        for name, editor in self._editors.items():
            grid.mount(Label(name, markup=False), editor)

    def job(self) -> Callable[[], bool]:
        strategy = str(self._choice.value)
        listed = strategy == self._strategy and bool(self._editors)
        typed = {name: editor.value for name, editor in self._editors.items()}

        def apply() -> bool:
            before = self._session.state.length
            self._session.configure(strategy, _changed(typed, self._defaults) if listed else None)
            return self._session.state.length != before

        return apply


def _changed(typed: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    options = {}
    for name, text in typed.items():
        try:
            options[name] = type(defaults[name])(text)
        except ValueError:
            problem = f"'{text}' does not suit {name}. Give a value like {defaults[name]}."
            raise McbiError(problem) from None
    return {name: value for name, value in options.items() if value != defaults[name]}
