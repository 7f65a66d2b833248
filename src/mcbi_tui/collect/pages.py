"""Pages of the open web, whose addresses nobody has vouched for."""

import time
from collections import Counter
from collections.abc import Collection
from typing import TypedDict

from httpx2 import URL
from protego import Protego
from w3lib.encoding import html_to_unicode

from mcbi_tui.collect.addresses import web_url
from mcbi_tui.collect.web import (
    AGENT,
    MAX_REDIRECTS,
    MAX_WAIT,
    BusyError,
    NoAnswerError,
    Reply,
    UnwantedError,
    Web,
)
from mcbi_tui.corpus.readers import html_text
from mcbi_tui.corpus.readers.decoding import storable
from mcbi_tui.progress import Progress
from mcbi_tui.store.collected import Collected

_MEDIA_TYPES = ("text/html", "application/xhtml+xml", "text/plain", "")
_ROBOTS_SECONDS = 24 * 3600
_REFUSALS = (202, 401, 403, 429, 503)
_REFUSALS_IN_A_ROW = 3


class Page(TypedDict, total=False):
    """A title, URL and text; or where the page has moved; or why there is nothing to read."""

    title: str
    url: str
    text: str
    moved: str
    skipped: str


class Pages:
    delay = 1.0

    def __init__(
        self, web: Web, stored: Collected, delay: float | None, private: bool, progress: Progress
    ) -> None:
        self._web, self._stored, self._private, self._progress = web, stored, private, progress
        self.delay = self.delay if delay is None else delay
        self._rules: dict[str, Protego] = {}
        self._closed: dict[str, str] = {}
        self._refusals: Counter[str] = Counter()

    def key(self, url: str) -> str:
        return url

    def page(self, address: str) -> Page:
        """What is at the address for good. Any other outcome raises `NoAnswerError`."""
        url = URL(address)
        rules = self._robots(url)
        if not rules.can_fetch(address, AGENT):
            raise NoAnswerError("forbidden by robots.txt")
        delay = rules.crawl_delay(AGENT) or 0
        if delay > MAX_WAIT:
            raise NoAnswerError(f"robots.txt asks for over {MAX_WAIT} s between pages")
        try:
            reply = self._get(url, max(self.delay, delay), _MEDIA_TYPES)
        except UnwantedError as error:
            return Page(skipped=str(error))
        if reply.location is not None:
            target = web_url(reply.location, url)
            return Page(moved=str(target)) if target else Page(skipped="not an HTTP(S) address")
        if reply.status in (404, 410):
            return Page(skipped="no such page")
        if reply.status != 200:
            raise NoAnswerError(f"HTTP {reply.status}")
        content_type = reply.headers.get("content-type", "")
        text = html_to_unicode(content_type, reply.body)[1]
        title, text = (
            ("", storable(text)) if "text/plain" in content_type.lower() else html_text(text)
        )
        return Page(title=title, url=address, text=text)

    def _get(self, url: URL, delay: float, media_types: Collection[str] = ()) -> Reply:
        def ask() -> Reply:
            return self._web.get(url, delay, public_only=not self._private, media_types=media_types)

        if _site(url) in self._closed:
            raise NoAnswerError(self._closed[_site(url)])
        try:
            reply = self._web.patiently(ask, url.host, attempts=2)
        except BusyError as busy:
            self._notice(_site(url), busy.status, busy.wait)
            raise
        self._notice(_site(url), reply.status)
        return reply

    def _notice(self, site: str, status: int, wait: float = 0) -> None:
        """Gives up on a site that keeps refusing, or that asks for yet another wait."""
        self._refusals[site] = self._refusals[site] + 1 if status in _REFUSALS else 0
        if wait > 0 or self._refusals[site] == _REFUSALS_IN_A_ROW:
            self._closed[site] = "the site refuses mcbi"
            self._progress.note(f"{site} refuses mcbi (HTTP {status}). This run asks it no more.")

    def _robots(self, url: URL) -> Protego:
        site = _site(url)
        if site in self._closed:
            raise NoAnswerError(self._closed[site])
        if site not in self._rules:
            when, text = self._stored.get("robots", site) or (0, "")
            if time.time() - when > _ROBOTS_SECONDS:
                try:
                    text = self._fetch_robots(URL(f"{site}/robots.txt"))
                except NoAnswerError as error:
                    # RFC 9309: rules that cannot be reached forbid everything.
                    self._closed[site] = str(error)
                    raise
                self._stored.put("robots", site, (time.time(), text))
            self._rules[site] = Protego.parse(text)
        return self._rules[site]

    def _fetch_robots(self, url: URL) -> str:
        for _ in range(MAX_REDIRECTS + 1):
            reply = self._get(url, self.delay)
            if reply.status >= 500:
                raise NoAnswerError(f"HTTP {reply.status}")
            if reply.location is None or not (target := web_url(reply.location, url)):
                return reply.body.decode("utf-8-sig", "replace")
            url = target
        return ""


def _site(url: URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"
