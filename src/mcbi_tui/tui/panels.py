"""The boxes of the question screens. Their sizes are fixed, so an answer causes no layout."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from time import monotonic

from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from mcbi_tui.learning.exhaustion import WINDOW, seems_exhausted, yields
from mcbi_tui.learning.ranker import Candidate
from mcbi_tui.learning.state import Answer
from mcbi_tui.tui.text import MUTED, fitted, labelled, plain, signed

_BARS = "▁▂▃▄▅▆▇█"
_PER_BAR = 5
_RECENT = 20


class Panel(Widget):
    """Shows `draw(width, height)`, so that only what fits is ever made."""

    def __init__(self, id: str, title: str = "") -> None:
        super().__init__(id=id, classes="pane")
        self.border_title = title
        self._rendered = asyncio.Event()
        self.visible_since = inf  # Set it to infinity, and the next drawing sets it again.
        self._draw: Callable[[int, int], Content] = lambda width, height: Content()

    def show(self, draw: Callable[[int, int], Content], title: str | None = None) -> None:
        self._draw = draw
        self._rendered.clear()
        if title is not None:
            self.border_title = plain(title)
        self.refresh()

    async def wait_until_drawn(self) -> None:
        # A frame that was already under way may hold only a part of the panel, or none.
        await self._rendered.wait()
        await self.wait_for_refresh()

    def render(self) -> Content:
        self.visible_since = min(self.visible_since, monotonic())
        self._rendered.set()
        return self._draw(*self.size)


class Side(Vertical):
    """The terms so far, and the yield."""

    def __init__(self) -> None:
        self._terms, self._yield = Panel("accepted"), Panel("yield", "Yield")
        super().__init__(self._terms, self._yield, id="side")

    def show(self, title: str, terms: Sequence[str], found: Sequence[bool]) -> None:
        self._terms.show(partial(accepted_terms, terms), f"{title} {len(terms):,}")
        self._yield.show(partial(recent_yield, found))


def lines(rows: Sequence[Content], width: int) -> Content:
    return Content("\n").join(row.truncate(width, ellipsis=True) for row in rows)


def card(candidate: Candidate, width: int, height: int) -> Content:
    """The term, why it is proposed, and its sentences."""
    head = [
        plain(f" {candidate.term} ", "bold reverse $text-accent"),
        plain("; ".join(candidate.reasons), MUTED),
    ]
    if height >= 17 and width > 60:
        head.insert(0, Content())
    top = Content("\n").join(head)
    room = height - top.get_height({}, max(width, 2))
    mentions = candidate.mentions[: max(room // 2, 0)]
    sentences = []
    for left, mention in zip(range(len(mentions), 0, -1), mentions, strict=True):
        sentences.append(fitted(mention, width, max(room // left - 1, 1)))
        room -= sentences[-1].get_height({}, max(width, 2)) + 1
    return Content("\n\n").join([top, *sentences])


def message(title: str, advice: str, width: int, height: int) -> Content:
    return Content("\n\n").join([plain(title, "bold"), plain(advice, MUTED)])


def next_terms(candidates: Sequence[Candidate], width: int, height: int) -> Content:
    if height == 1:
        return lines(
            [Content.styled(" · ", MUTED).join(plain(c.term) for c in candidates[:9])], width
        )
    return lines(
        [labelled(plain(c.term), "; ".join(c.reasons)) for c in candidates[:height]], width
    )


def last_answers(answers: Sequence[Answer], width: int, height: int) -> Content:
    return lines([signed(answer.verdict, answer.term) for answer in answers[:height]], width)


def accepted_terms(terms: Sequence[str], width: int, height: int) -> Content:
    """The newest first."""
    rows = [plain(term) for term in terms[: -height - 1 : -1]]
    if len(terms) > height > 1:
        rows[-1] = plain(f"and {len(terms) - height + 1:,} more (h)", MUTED)
    if rows:
        rows[0] = rows[0].stylize("bold $text-success")
    return lines(rows, width)


def recent_yield(found: Sequence[bool], width: int, height: int) -> Content:
    # Drawn here because Textual's Sparkline scales to its data, so that 10% could look full.
    shares = yields(found, _PER_BAR)[-width:]
    bars = "".join(_BARS[round(share * (len(_BARS) - 1))] for share in shares)
    last = found[-WINDOW if seems_exhausted(found) else -_RECENT :]
    words = f"{sum(last)} of the last {len(last)}" if found else "no answers yet"
    rows = [plain(bars, "$text-success") + plain("┈" * (width - len(bars)), "$foreground 25%")]
    rows.append(plain(words, MUTED))
    if seems_exhausted(found):
        rows.append(plain("Seems exhausted", "bold $text-warning"))
    return lines(rows, width)
