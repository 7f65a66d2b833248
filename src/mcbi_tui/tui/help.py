"""Help, made from a screen's `HELP` and its real bindings."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widgets import Static

from mcbi_tui.tui.base import Dialog
from mcbi_tui.tui.text import MUTED

_BUILT_IN = ("command_palette", "quit")  # Textual's own hidden keys


def described(screen: Screen) -> list[tuple[DOMNode, Binding]]:
    """The screen's and the app's active bindings, one for each action."""
    found: dict[str, tuple[DOMNode, Binding]] = {}
    for node, binding, *_ in screen.active_bindings.values():
        ours = binding.show or (binding.tooltip and binding.action not in _BUILT_IN)
        if ours and binding.description:
            found.setdefault(binding.action, (node, binding))
    return list(found.values())


class HelpScreen(Dialog[None]):
    TITLE = "Help"
    KEYS = "↑↓ scroll · ^p command palette · esc close"
    BINDINGS = [Binding("q,question_mark,f1", "back", show=False)]  # noqa: RUF012
    DEFAULT_CSS = """
    HelpScreen VerticalScroll { height: auto; max-height: 85vh; }
    HelpScreen .hint { margin-bottom: 1; }
    """

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._introduction = screen.HELP
        self._keys = [binding for _, binding in described(screen)]

    def body(self) -> ComposeResult:
        rows = [
            Content.assemble(
                (f"{self.app.get_key_display(binding):>6}  ", "bold $text-accent"),
                f"{binding.description:<15}",
                (binding.tooltip, MUTED),
            )
            for binding in self._keys
        ]
        with VerticalScroll():
            if self._introduction:
                yield Static(self._introduction, classes="hint", markup=False)
            yield Static(Content("\n").join(rows))
