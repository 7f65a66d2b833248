"""The strategy and its options."""

from collections.abc import Callable
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Horizontal
from textual.widgets import Button, Checkbox, Input, Label, OptionList, Static

from mcbi_tui.errors import McbiError
from mcbi_tui.learning.session import Session
from mcbi_tui.learning.strategies import STRATEGIES, default_options
from mcbi_tui.plain import printable
from mcbi_tui.tui.forms import Form
from mcbi_tui.tui.text import plain


class SettingsForm(Form[None]):
    TITLE = "Strategy"
    VERB = "Apply"
    KEYS = "tab options · space toggle · enter apply · esc cancel"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "press", priority=True)]
    DEFAULT_CSS = """
    SettingsForm {
        #choice { height: 13; }
        OptionList { width: 20; height: 100%; }
        Grid { grid-size: 2; grid-columns: 1fr 12; grid-rows: 1; overflow-y: auto; }
    }
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._list = OptionList(*STRATEGIES, classes="pane")
        self._listed = ""  # The strategy whose options are on screen.
        self._editors: dict[str, Checkbox | Input] = {}

    @property
    def _strategy(self) -> str:
        return list(STRATEGIES)[self._list.highlighted or 0]

    def fields(self) -> ComposeResult:
        yield Static("How questions are chosen from here on. Your answers stay.", classes="hint")
        with Horizontal(id="choice"):
            yield self._list
            yield Grid(classes="pane")

    def on_mount(self) -> None:
        current = self._session.state.strategy
        self._list.highlighted = list(STRATEGIES).index(current) if current in STRATEGIES else 0

    def on_option_list_option_highlighted(self) -> None:
        name = self._strategy
        self.background(lambda: (name, default_options(name)), self._list_options, "options")

    def action_press(self) -> None:
        """Enter applies from any field, while a click on a strategy only shows its options."""
        if isinstance(self.focused, Button):
            self.focused.press()
        else:
            self.action_submit()

    def _list_options(self, chosen: tuple[str, dict[str, Any]]) -> None:
        self._listed, defaults = chosen
        state = self._session.state
        values = defaults | (state.options if self._listed == state.strategy else {})
        self._editors = {
            name: Checkbox(value=value, compact=True)
            if isinstance(value, bool)
            else Input(printable(str(value)), compact=True)
            for name, value in values.items()
        }
        grid = self.query_one(Grid)
        grid.border_title = "Options" if values else "No options"
        grid.remove_children()
        for name, editor in self._editors.items():
            grid.mount(Label(plain(name)), editor)

    def job(self) -> Callable[[], None]:
        strategy, listed = self._strategy, self._listed
        typed = {name: editor.value for name, editor in self._editors.items()}

        def apply() -> None:
            options = _changed(typed, default_options(strategy)) if listed == strategy else None
            self._session.configure(strategy, options)

        return apply


def _changed(typed: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    options = {}
    for name, default in defaults.items():
        try:
            options[name] = type(default)(typed[name])
        except ValueError:
            problem = f"'{typed[name]}' does not suit {name}. Give a value like {default}."
            raise McbiError(problem) from None
    return {name: value for name, value in options.items() if value != defaults[name]}
