"""What to collect, and from where."""

import re
from dataclasses import dataclass
from pathlib import Path

from mcbi_tui.collect.addresses import web_url
from mcbi_tui.collect.search import MediaWiki, SearXNG
from mcbi_tui.collect.suggestions import JAPANESE, Suggester, in_turns, without_focus
from mcbi_tui.collect.web import Web
from mcbi_tui.corpus.readers import read_word_list
from mcbi_tui.errors import McbiError

MODEST_SUGGESTIONS = 50
FULL_SUGGESTIONS = 1000

# For each suggestion, what to fetch and its title, best first.
Leads = dict[str, list[tuple[str, str]]]


@dataclass(frozen=True)
class Plan:
    """The options of `mcbi collect`. With none, DuckDuckGo suggests and Wikipedia is searched."""

    focus: str
    language: str | None = None
    suggest_url: str | None = None
    suggestions: Path | None = None
    mediawiki: str | None = None
    searxng: str | None = None
    urls: Path | None = None
    max_suggestions: int | None = None
    top: int = 20
    delay: float | None = None
    allow_private: bool = False
    contact: str | None = None

    @property
    def code(self) -> str:
        """The language to ask in. A few words show no more than their script."""
        if self.language:
            return re.split("[-_]", self.language.lower())[0]
        if JAPANESE.search(self.focus):
            return "ja"
        if any(letter.isalpha() and "\u036f" < letter < "\u1e00" for letter in self.focus):
            raise McbiError(f"Name the language of {self.focus!r}, such as --language ru.")
        return "en"

    def suggester(self, web: Web) -> Suggester | None:
        if self.suggestions or self.urls:
            return None
        return Suggester(web, self.suggest_url or "duckduckgo", self.code, self.delay)

    def searcher(self, web: Web) -> MediaWiki | SearXNG | None:
        if self.urls:
            return None
        if self.searxng:
            return SearXNG(web, self.searxng, self.code, self.delay)
        edition = {"nb": "no", "hbs": "sh"}.get(self.code, self.code)
        address = self.mediawiki or f"https://{edition}.wikipedia.org"
        return MediaWiki(web, address, self.delay, self.contact or "")

    def listed_suggestions(self) -> list[str]:
        """The file's suggestions, which may be written with the focus or without."""
        if not self.suggestions:
            return []
        found = in_turns([[self._bare(line) for line, *_ in read_word_list(self.suggestions)]])
        if not found:
            raise McbiError(f"{self.suggestions} has no suggestions. Write one on each line.")
        return found[: self.max_suggestions]

    def listed_pages(self) -> Leads:
        """The file's URLs by the suggestions that follow them, or under "" if none does."""
        leads: Leads = {}
        for address, *suggestions in read_word_list(self.urls) if self.urls else []:
            lacks_scheme = re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?(/|$)", address)
            url = web_url(f"https://{address}" if lacks_scheme else address)
            if not url:
                raise McbiError(f"{self.urls}: {address[:80]!r} is no HTTP(S) address. Remove it.")
            for suggestion in suggestions or [""]:
                leads.setdefault(self._bare(suggestion), []).append((str(url), ""))
        if self.urls and not leads:
            raise McbiError(f"{self.urls} has no URLs. Write one on each line.")
        return leads

    def _bare(self, line: str) -> str:
        rest = without_focus(line, self.focus)
        return line if rest is None else rest
