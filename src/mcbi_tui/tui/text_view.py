"""A scrolling text of any length, which draws only the lines in view."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

_WIDEST = 100  # Longer lines are hard to read.
_LINES_ABOVE = 3


class TextView(ScrollView, can_focus=True):
    DEFAULT_CSS = "TextView { height: 1fr; overflow-x: hidden; overflow-y: scroll; }"

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.lines: list[Content] = []
        self._paragraphs: Sequence[Content] = ()
        self._width = 0
        self._first_style: str | None = None
        self._cursor = -1  # The line of the last jump.

    def show(self, paragraphs: Sequence[Content], first_style: str | None = None) -> None:
        """Show `paragraphs` from the top, or from the first stretch that has `first_style`."""
        self._paragraphs, self._first_style, self._width = paragraphs, first_style, 0
        self.on_resize()

    def on_resize(self) -> None:
        width = min(self.scrollable_content_region.width, _WIDEST)
        if width < 2 or width == self._width:
            return
        self._width, share = width, self.scroll_y / max(len(self.lines), 1)
        self.lines = [line for p in self._paragraphs for line in (p.wrap(width) if p else [p])]
        self.virtual_size, self._cursor = Size(width, len(self.lines)), -1
        self.scroll_to(y=round(share * len(self.lines)), animate=False, force=True)
        if self._first_style:
            self.jump(1, self._first_style)
            self._first_style = None
        self.refresh()

    def jump(self, step: int, style: str | None = None) -> None:
        """Go to the next (1) or previous (-1) line that has `style`, or any, and round the end."""
        marked = [
            number
            for number, line in enumerate(self.lines)
            if any(style in (None, span.style) for span in line.spans)
        ]
        top = round(self.scroll_y)
        at = self._cursor if top <= self._cursor < top + self.size.height else top - 1
        if marked:
            onward = (number for number in marked[::step] if (number - at) * step > 0)
            self._cursor = next(onward, marked[::step][0])
            self.scroll_to(y=max(self._cursor - _LINES_ABOVE, 0), animate=False, force=True)
            self.refresh()

    def render_line(self, y: int) -> Strip:
        number, width = y + round(self.scroll_y), self.size.width
        line = self.lines[number] if number < len(self.lines) else Content()
        if not line:
            return Strip.blank(width, self.visual_style.rich_style)
        if number == self._cursor:
            line = line.stylize_before("on $panel")
        return Visual.to_strips(self, line, width, 1, self.visual_style, pad=True)[0]
