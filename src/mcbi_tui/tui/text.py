"""Users' text for widgets, which would read a bare `str` as markup and pass its escapes on."""

from textual.content import Content

from mcbi_tui.index.concordance import Mention
from mcbi_tui.plain import printable

# Bold and underlined, so that it also shows with NO_COLOR.
MARK = "bold underline $text-accent"
MUTED = "$text-muted"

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


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
