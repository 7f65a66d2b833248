"""Search services. Each gives one page of results, and where the next page starts."""

import re
from typing import Any, TypedDict

from httpx2 import URL

from mcbi_tui.collect.addresses import is_wikimedia, service_url, web_url
from mcbi_tui.collect.pages import Page
from mcbi_tui.collect.services import Service, ServiceError
from mcbi_tui.collect.web import BusyError, NoAnswerError, Web
from mcbi_tui.corpus.readers import html_text
from mcbi_tui.corpus.readers.decoding import storable
from mcbi_tui.corpus.tidy import tidy_phrase

_BUSY_CODES = {"maxlag", "ratelimited", "cirrussearch-too-busy-error", "cirrussearch-backend-error"}
_LONGEST_REDIRECT = 300


class Results(TypedDict):
    hits: list[tuple[str, str]]  # What to fetch, and its title.
    following: dict[str, Any] | None
    partial: bool


def plain_query(query: str) -> str:
    """Without the marks that would make a word a command, such as `!!name` or `-word`."""
    words = re.sub(r'[":*?~\\]', " ", query).split()
    return " ".join(filter(None, (word.lstrip("!<-") for word in words)))


class MediaWiki(Service):
    delay = 0.4
    expected = "that of a MediaWiki api.php"

    def __init__(self, web: Web, address: str, delay: float | None, contact: str) -> None:
        url = service_url(address)
        if is_wikimedia(url):
            url = URL(scheme="https", host=url.host, path="/w/api.php")
        elif script := re.fullmatch(r"(.*?)/(?:index\.php.*)?", url.path):
            url = url.copy_with(path=f"{script[1]}/api.php", query=None)
        super().__init__(web, url, delay, contact)

    def sample(self, query: str) -> list[str]:
        return [title for title, _ in self._titles(query, {})[0]]

    def search(self, query: str, start: dict[str, Any]) -> Results:
        sizes, following = self._titles(query, start)
        # A stock wiki lists redirects too, whose targets would be fetched a second time.
        small = "|".join(title for title, size in sizes if size < _LONGEST_REDIRECT)
        targets = self.ask(self._url(titles=small, redirects=1), _redirects) if small else {}
        hits = [(targets.get(title, title), "") for title, _ in sizes]
        return Results(hits=hits, following=following, partial=False)

    def page(self, title: str) -> Page:
        url = self._url(
            prop="extracts|info", inprop="url", explaintext=1, exsectionformat="plain",
            redirects=1, titles=title,
        )  # fmt: skip
        page = self.ask(url, _page)
        if "title" in page and "text" not in page:  # The wiki lacks TextExtracts.
            url = self._url(action="parse", prop="text", disableeditsection=1, page=page["title"])
            html = self.ask(url, lambda data: storable(_checked(data)["parse"]["text"]))
            page["text"] = html_text(html)[1]
        return page

    def _titles(self, query: str, start: dict[str, Any]) -> tuple[list[tuple[str, int]], Any]:
        # Without srwhat, a stock wiki searches titles only.
        url = self._url(list="search", srsearch=query, srwhat="text", srlimit=20, srprop="size")
        return self.ask(url.copy_merge_params(start), _sizes)

    def _url(self, action: str = "query", **parameters: Any) -> URL:
        common = {"action": action, "format": "json", "formatversion": 2, "maxlag": 5}
        # Parameters in the address that was typed have the last word.
        return self.url.copy_with(params=common | parameters).copy_merge_params(self.url.params)


def _checked(data: Any) -> Any:
    """MediaWiki's errors come with HTTP 200."""
    if error := data.get("error"):
        failure = BusyError if error["code"] in _BUSY_CODES else NoAnswerError
        raise failure(f"{error['code']} ({error.get('info', '')[:200]})")
    return data


def _sizes(data: Any) -> tuple[list[tuple[str, int]], Any]:
    found = _checked(data)["query"]["search"]
    sizes = [(storable(hit["title"]), int(hit.get("size", _LONGEST_REDIRECT))) for hit in found]
    return sizes, dict(data.get("continue", {})) or None


def _redirects(data: Any) -> dict[str, str]:
    return {
        hop["from"]: storable(hop["to"]) for hop in _checked(data)["query"].get("redirects", [])
    }


def _page(data: Any) -> Page:
    # A redirect to another wiki leaves no page.
    found = _checked(data)["query"].get("pages", [{"missing": True}])[0]
    if "missing" in found or "invalid" in found:
        return Page(skipped="no such page")
    page = Page(title=storable(found["title"]), url=str(web_url(found.get("fullurl", "")) or ""))
    if "extract" in found:
        page["text"] = storable(re.sub(r"\n+", "\n\n", found["extract"]))
    return page


class SearXNG(Service):
    # The engines behind it block a hasty instance.
    delay = 3.0
    expected = "that of a SearXNG search"
    hint_for_403 = " (add json to search.formats in its settings.yml)"

    def __init__(self, web: Web, address: str, language: str, delay: float | None) -> None:
        url = service_url(address)
        url = url.copy_with(path=url.path.rstrip("/").removesuffix("/search") + "/search")
        fixed = {"format": "json", "language": language, "locale": "en"}
        super().__init__(web, url.copy_merge_params(fixed), delay)

    def sample(self, query: str) -> list[str]:
        return [f"{title} <{url}>" for url, title in self.search(query, {})["hits"]]

    def search(self, query: str, start: dict[str, Any]) -> Results:
        number = start.get("pageno", 1)
        hits, failures = self.ask(self.url.copy_merge_params({"q": query, "pageno": number}), _hits)
        # A block upstream looks like a search that found nothing.
        if failures and not hits:
            raise EnginesBlockedError(
                f"The engines behind {self.name} gave no result ({failures}). "
                "Raise --delay, or turn those engines off."
            )
        return Results(hits=hits, following={"pageno": number + 1}, partial=bool(failures))


class EnginesBlockedError(ServiceError):
    """SearXNG answered, but with nothing from the engines that it asks."""


def _hits(data: Any) -> tuple[list[tuple[str, str]], str]:
    urls = [(web_url(hit.get("url") or ""), hit.get("title") or "") for hit in data["results"]]
    failures = "; ".join(": ".join(pair) for pair in data.get("unresponsive_engines", []))
    return [(str(url), tidy_phrase(title)) for url, title in urls if url], failures[:200]
