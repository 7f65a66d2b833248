"""Suggestions from an OpenSearch service: what people type after the focus."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, zip_longest
from typing import Any
from urllib.parse import quote

from httpx2 import URL

from mcbi_tui.collect.addresses import service_url
from mcbi_tui.collect.services import Service
from mcbi_tui.collect.web import Web
from mcbi_tui.corpus.tidy import tidy_phrase
from mcbi_tui.errors import McbiError

JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")

_PRESETS = {
    "duckduckgo": "https://duckduckgo.com/ac/?type=list&q={searchTerms}&kl={region}",
    "google": "https://www.google.com/complete/search"
    "?client=firefox&ie=utf-8&oe=utf-8&hl={language}&q={searchTerms}",
}
# DuckDuckGo's codes follow no rule.
_REGIONS = {
    "de": "de-de", "en": "us-en", "es": "es-es", "fr": "fr-fr", "it": "it-it", "ja": "jp-jp",
    "nl": "nl-nl", "pl": "pl-pl", "pt": "br-pt", "ru": "ru-ru", "sv": "se-sv", "tr": "tr-tr",
}  # fmt: skip


class Suggester(Service):
    expected = "a list of suggestions"

    def __init__(self, web: Web, template: str, language: str, delay: float | None) -> None:
        self._template, self._language = _PRESETS.get(template.lower(), template), language
        if "{searchTerms}" not in self._template:
            raise McbiError("--suggest-url takes duckduckgo, google or a URL with {searchTerms}.")
        super().__init__(web, self.url_for(""), delay)

    def url_for(self, query: str) -> URL:
        values = {
            "searchTerms": quote(query, safe=""),
            "language": self._language,
            "region": _REGIONS.get(self._language, "wt-wt"),
            "inputEncoding": "UTF-8",
            "outputEncoding": "UTF-8",
        }

        def fill(match: re.Match[str]) -> str:
            if match[1] not in values and not match[2]:
                raise McbiError(f"Replace {match[0]} in the suggestion URL with a value.")
            return values.get(match[1], "")

        return service_url(re.sub(r"\{([\w:]+)(\?)?\}", fill, self._template))

    def complete(self, query: str) -> list[str]:
        return self.ask(self.url_for(query), _completions)


def _completions(data: Any) -> list[str]:
    match data:
        case [str(), list(completions), *_]:
            return [tidy_phrase(completion) for completion in completions]
        case list():  # DuckDuckGo's other shape.
            return [tidy_phrase(entry["phrase"]) for entry in data]
    raise ValueError


def without_focus(query: str, focus: str) -> str | None:
    """What a query adds to the focus, or None if it is about something else."""
    query, focus = (unicodedata.normalize("NFKC", text) for text in (query, focus))
    pattern = r"[\s-]*".join(map(re.escape, re.split(r"[\s-]+", focus)))
    if not JAPANESE.search(focus):
        joined = r"[^\W\u3040-\u9fff]|['-]"  # Part of the same word.
        pattern = rf"(?<!{joined}){pattern}(?!{joined})"
    rest, found = re.subn(pattern, " ", query, count=1, flags=re.IGNORECASE)
    return " ".join(rest.split()) if found else None


def in_turns(lists: Iterable[Iterable[str | None]]) -> list[str]:
    """Each list's first, then each one's second, so that a short run covers the alphabet."""
    distinct: dict[str, str] = {}
    for suggestion in chain.from_iterable(zip_longest(*(filter(None, each) for each in lists))):
        if suggestion and any(map(str.isalnum, suggestion)):
            distinct.setdefault(suggestion.casefold(), suggestion)
    return list(distinct.values())
