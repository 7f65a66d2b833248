"""Highlighted documents as a web page, and their counts as a table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape

from mcbi_tui.apply.highlighting import Highlighter, Mark, segments
from mcbi_tui.corpus.document import Document
from mcbi_tui.export import csv_text
from mcbi_tui.export.vocabulary import Names, Term
from mcbi_tui.plain import printable
from mcbi_tui.project import Project

_PAGE = """<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark }}
body {{ font: 1.1rem/1.6 Georgia, serif; max-width: 44rem; margin: 2rem auto; padding: 0 1rem }}
h1, li {{ font-family: system-ui, sans-serif; overflow-wrap: anywhere }}
ul {{ padding: 0; list-style: none; font-size: 0.9rem }}
p {{ white-space: pre-wrap }}
mark, li b {{ color: inherit; border-radius: 0.2em; padding: 0 0.15em }}
{colours}
</style>
</head>
<body>
{articles}
</body>
</html>
"""
_GOLDEN_ANGLE = 137


def tally(marks: Iterable[Mark]) -> Counter[Term]:
    return Counter(term for mark in marks for term in mark.terms)


def listed(counts: Counter[Term], vocabulary: str, separator: str = ", ") -> str:
    """A vocabulary's terms with their counts, commonest first."""
    terms = (f"{t.text} ({n})" for t, n in counts.most_common() if t.vocabulary == vocabulary)
    return separator.join(terms)


def printable_lines(text: str) -> str:
    """Like `printable`, but line breaks stay."""
    return "\n".join(map(printable, text.split("\n")))


def highlight_html(project: Project, documents: Sequence[Document], names: Names = None) -> str:
    """A page that stands alone, with a colour for each vocabulary."""
    highlighter = Highlighter(project, names)
    numbers = {name: number for number, name in enumerate(highlighter.vocabularies)}
    colours = (
        f".v{n} {{ background: hsl({50 + _GOLDEN_ANGLE * n} 95% 55% / 40%) }}"
        for n in numbers.values()
    )
    return _PAGE.format(
        language=escape(highlighter.language.code),
        title=escape(", ".join(numbers)),
        colours="\n".join(colours),
        articles="\n".join(_article(d, highlighter.find(d.text), numbers) for d in documents),
    )


def _article(document: Document, marks: list[Mark], numbers: dict[str, int]) -> str:
    counts = tally(marks)
    legend = "".join(
        f'<li><b class="v{n}">{escape(name)}</b> {escape(listed(counts, name) or "no terms")}</li>'
        for name, n in numbers.items()
    )
    body = []
    for text, mark in segments(printable_lines(document.text), marks):
        if mark is None:
            body.append(escape(text))
        else:
            tip = escape("; ".join(f"{term.vocabulary}: {term.text}" for term in mark.terms))
            number = numbers[mark.terms[0].vocabulary]
            body.append(f'<mark class="v{number}" title="{tip}">{escape(text)}</mark>')
    title = escape(printable(document.title or document.id))
    return f"<article>\n<h1>{title}</h1>\n<ul>{legend}</ul>\n<p>{''.join(body)}</p>\n</article>"


def counts_csv(
    project: Project, documents: Sequence[Document] | None = None, names: Names = None
) -> str:
    """A row for each vocabulary in each of `documents`, or of the corpus's."""
    # The index would be quicker, but it counts a sentence that many documents repeat only once.
    highlighter = Highlighter(project, names)
    counted = project.documents if documents is None else documents
    rows, total = [], len(counted)
    for number, document in enumerate(counted, 1):
        counts = tally(highlighter.find(document.text))
        project.progress.step("Counting terms", number, total)
        for name in highlighter.vocabularies:
            own = [times for term, times in counts.items() if term.vocabulary == name]
            rows.append([document.id, name, sum(own), len(own), listed(counts, name, " | ")])
    return csv_text(["document", "vocabulary", "count", "term_count", "terms"], rows)
