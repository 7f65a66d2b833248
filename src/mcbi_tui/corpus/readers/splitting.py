"""One long text into documents of a useful size."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

_SHORTEST_PASSAGE = 400  # characters; headings and lines of dialogue join what follows
_LONGEST_PASSAGE = 10_000
_PIECE = re.compile(r".{1000,3000}?(?:[.!?]\s|[。！？])|.{1,3000}(?:\s|\Z)|.{1,3000}", re.DOTALL)
_PARAGRAPH_END = re.compile(r"\n\s*\n")


def split_text(text: str, how: str) -> Iterable[str]:
    """`how` is line, paragraph, auto, or passage where the lines are known not to be records."""
    if how == "line":
        return text.split("\n")
    if how == "paragraph":
        return _PARAGRAPH_END.split(text)
    if how == "auto" and _is_a_record_a_line(text[:200_000].strip()):
        return (piece for line in text.split("\n") for piece in _pieces(line))
    return _passages(_PARAGRAPH_END.split(text))


def _is_a_record_a_line(text: str) -> bool:
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    if len(lines) < 3 * len(_PARAGRAPH_END.findall(text)) + 2:
        return False
    return not _is_wrapped_prose(lines)


def _is_wrapped_prose(lines: list[str]) -> bool:
    """Such lines stop where the next word would pass a margin, and mostly inside a sentence."""
    margin = sorted(map(len, lines))[len(lines) * 9 // 10]
    running_on = sum(
        line[-1] not in ".!?。！？" and len(line + following.split()[0][:20]) > 0.85 * margin
        for line, following in pairwise(lines)
    )
    stops = sum(bool(re.search(r"\w\w[.!?][\"”’]?(?!\S)|[。！？]", line)) for line in lines)
    openings = sum(line[0].isupper() or line[0] in "[0123456789" for line in lines)
    count = len(lines)
    return margin <= 130 and running_on > count / 2 and stops > count / 8 and openings < 0.8 * count


def _pieces(text: str) -> list[str]:
    return _PIECE.findall(text) if len(text) > _LONGEST_PASSAGE else [text]


def _passages(paragraphs: list[str]) -> Iterator[str]:
    passage = ""
    for paragraph in paragraphs:
        for piece in _pieces(paragraph):
            passage += piece + "\n\n"
            if len(passage) >= _SHORTEST_PASSAGE:
                yield passage
                passage = ""
    yield passage
