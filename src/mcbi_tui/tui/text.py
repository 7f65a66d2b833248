"""Users' text for widgets, which would read a bare `str` as markup and pass its escapes on."""

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from mcbi_tui.index.concordance import Mention
from mcbi_tui.plain import printable

# Bold and underlined, so that it also shows with NO_COLOR.
MARK = "bold underline $text-accent"
MUTED = "$foreground 65%"

# How each answer is shown: a sign, a word and a style.
ANSWERS = {
    "accept": ("✓", "yes", "$text-success"),
    "reject": ("✗", "no", "$text-error"),
    "ignore": ("~", "on topic", "$text-warning"),
    "skip": ("·", "skipped", MUTED),
    "alias": ("=", "alias", "$text-primary"),
}


def plain(text: object, style: str = "") -> Content:
    """One line of text, for a label, an option, a table cell or a border title."""
    return Content.styled(printable(str(text)), style)


def marked(mention: Mention) -> Content:
    """A sentence with its term highlighted."""
    return plain(mention.text).stylize(MARK, mention.start, mention.end)


def signed(verdict: str, text: str) -> Content:
    """`text` after the sign of an answer."""
    sign, _, style = ANSWERS[verdict]
    return Content.assemble((f"{sign} ", style), plain(text))


def labelled(label: Content, note: str) -> Content:
    """Two columns, which line up for labels of ordinary length."""
    return label + " " * max(20 - label.cell_length, 2) + plain(note, MUTED)


def clipped(mention: Mention, before: int, after: int) -> Mention:
    """The mention with at most so many terminal cells on either side of its term."""
    text = printable(mention.text)
    start = _shortened(text[: mention.start][::-1], before)[::-1]
    term = text[mention.start : mention.end]
    text = start + term + _shortened(text[mention.end :], after)
    return Mention(mention.document, text, len(start), len(start + term))


def fitted(mention: Mention, width: int, lines: int) -> Content:
    """The marked sentence, cut around its term so that it wraps to at most `lines`."""
    before, after = cell_len(mention.text[: mention.start]), cell_len(mention.text[mention.end :])
    for room in range(width * lines, -1, -max(width // 4, 1)):
        short = clipped(mention, max(room // 2, room - after), max(room // 2, room - before))
        if plain(short.text).get_height({}, max(width, 2)) <= lines:
            break
    return marked(short)


def _shortened(text: str, cells: int) -> str:
    if cell_len(text) <= cells:
        return text
    cut = set_cell_size(text, max(cells - 1, 0))
    whole_words = cut.rpartition(" ")[0]
    return (whole_words if len(cut) - len(whole_words) < 15 else cut).rstrip() + "…"
