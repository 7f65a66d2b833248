"""From a focus to documents. Each answer is stored as it arrives and is never asked for again."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from mcbi_tui.collect.alphabets import alphabet
from mcbi_tui.collect.pages import Page, Pages
from mcbi_tui.collect.plan import MODEST_SUGGESTIONS, Leads, Plan
from mcbi_tui.collect.search import EnginesBlockedError, MediaWiki, SearXNG, plain_query
from mcbi_tui.collect.suggestions import Suggester, in_turns, without_focus
from mcbi_tui.collect.web import MAX_REDIRECTS, NoAnswerError
from mcbi_tui.corpus.document import Document
from mcbi_tui.errors import McbiError
from mcbi_tui.progress import Progress
from mcbi_tui.store.collected import Collected

RANKS = "suggestion_ranks"

_RESULT_PAGES = 10
# A guess at how long an answer takes.
_ANSWER_SECONDS = 0.3


class Gathering:
    def __init__(self, plan: Plan, stored: Collected, progress: Progress) -> None:
        self._plan, self._stored, self._progress = plan, stored, progress
        self._failed: dict[str, str] = {}

    def announce(
        self,
        suggester: Suggester | None,
        listed: list[str],
        searcher: MediaWiki | SearXNG,
        source: MediaWiki | Pages,
    ) -> None:
        """Say what the whole run takes if every search is full and no page is found twice."""
        plan = self._plan
        count = len(listed) or plan.max_suggestions or MODEST_SUGGESTIONS
        # SearXNG has no page size; two pages usually hold twenty results.
        searches = count * -(-plan.top // (20 if isinstance(searcher, MediaWiki) else 10))
        stages = [
            (searches, searcher.delay, f"searches of {searcher.name}"),
            (count * plan.top, source.delay, "pages"),
        ]
        if suggester:
            what = f"for suggestions ({plan.code}) from {suggester.name}"
            stages.insert(0, (len(alphabet(plan.code)), suggester.delay, what))
        self._progress.note(
            f"Up to about {sum(number for number, _, _ in stages):,} requests and "
            f"{_duration(*((number, delay) for number, delay, _ in stages))}: "
            f"{', '.join(f'{number:,} {what}' for number, _, what in stages)}. "
            "Stop at any time; the same command resumes."
        )

    def suggestions(self, suggester: Suggester) -> list[str]:
        focus = self._plan.focus
        queries = [f"{focus} {letter}" for letter in alphabet(self._plan.code)]
        answers = []
        for done, query in enumerate(queries):
            self._progress.step("Asking for suggestions", done, len(queries))
            ask = partial(suggester.complete, query)
            answers.append(self._once("completions", suggester.key(query), ask))
        self._progress.step("Asking for suggestions", len(queries), len(queries))
        found = in_turns([without_focus(text, focus) for text in answer] for answer in answers)
        if not found:
            # Some services fail by answering with empty lists, so these are not kept.
            for query in queries:
                self._stored.put("completions", suggester.key(query), None)
            raise McbiError(
                f"{suggester.name} suggests nothing for {focus!r}. "
                "Try a more common focus, or test the service with --check."
            )
        limit = self._plan.max_suggestions or MODEST_SUGGESTIONS
        if len(found) > limit:
            more = "" if self._plan.max_suggestions else " --full takes up to 1,000."
            self._progress.note(f"Using {limit:,} of {len(found):,} suggestions.{more}")
        return found[:limit]

    def leads(self, searcher: MediaWiki | SearXNG, suggestions: list[str]) -> Leads:
        leads, incomplete = {}, 0
        for done, suggestion in enumerate(suggestions):
            self._progress.step("Searching", done, len(suggestions))
            query = plain_query(f"{self._plan.focus} {suggestion}")
            leads[suggestion], complete = self._search(searcher, query)
            incomplete += not complete
        self._progress.step("Searching", len(suggestions), len(suggestions))
        if empty := sum(not hits for hits in leads.values()):
            self._progress.note(f"Searches that found nothing: {empty:,} of {len(leads):,}.")
        if incomplete:
            self._progress.note(f"Searches that some engines did not answer: {incomplete:,}.")
        return leads

    def _search(self, searcher: MediaWiki | SearXNG, query: str) -> tuple[list, bool]:
        hits: dict[str, str] = {}
        start: Any = {}
        complete = True
        for _ in range(_RESULT_PAGES):
            ask = partial(searcher.search, query, start)
            try:
                results = self._once("results", searcher.key(query, start), ask)
            except EnginesBlockedError:
                if not hits:
                    raise
                # While any engine is down, the end of a list cannot be told from a block.
                return list(hits.items()), False
            new = {target: title for target, title in results["hits"] if target not in hits}
            hits |= new
            start, complete = results["following"], complete and not results["partial"]
            if not new or not start or len(hits) >= self._plan.top:
                break
        return list(hits.items())[: self._plan.top], complete

    def documents(self, source: MediaWiki | Pages, leads: Leads) -> list[Document]:
        """Each page once, with every suggestion that led to it."""
        titles = {target: title for hits in leads.values() for target, title in hits}
        left = sum(self._stored.get("page", source.key(target)) is None for target in titles)
        if left:
            time = _duration((left, source.delay))
            self._progress.note(f"Pages to fetch: {left:,} of {len(titles):,}, in about {time}.")
        pages = {}
        for done, target in enumerate(titles):
            self._progress.step("Fetching pages", done, len(titles))
            pages[target] = self._page(source, target)
        self._progress.step("Fetching pages", len(titles), len(titles))
        skipped = [
            page.get("skipped", "no text") for page in pages.values() if not page.get("text")
        ]
        for reason, count in Counter(skipped).most_common():
            self._progress.note(f"Pages left out, {reason}: {count:,}.")

        documents: dict[str, Document] = {}
        for suggestion, hits in leads.items():
            for rank, (target, _) in enumerate(hits, 1):
                if (page := pages[target]).get("text"):
                    name, title = page["url"] or page["title"], page["title"] or titles[target]
                    new = Document(name, page["text"], title, page["url"])
                    ranks = {suggestion: rank} if suggestion else {}
                    documents[name] = credited(documents.get(name, new), self._plan.focus, ranks)
        return list(documents.values())

    def _page(self, source: MediaWiki | Pages, target: str) -> Page:
        for _ in range(MAX_REDIRECTS + 1):
            if target in self._failed:
                return Page(skipped=self._failed[target])
            try:
                page = self._once("page", source.key(target), partial(source.page, target))
            except NoAnswerError as error:
                self._failed[target] = str(error)
                return Page(skipped=str(error))
            if "moved" not in page:
                return page
            target = page["moved"]
        return Page(skipped="too many redirects")

    def _once[T](self, kind: str, key: str, ask: Callable[[], T]) -> T:
        value = self._stored.get(kind, key)
        if value is None:
            value = ask()
            self._stored.put(kind, key, value)
        return value


def credited(document: Document, focus: str, ranks: dict[str, int]) -> Document:
    """The document with these suggestions too. Each keeps the rank that it had first."""
    known = json.loads(document.fields.get(RANKS, "{}"))
    ranks = known | ranks | known
    return replace(
        document,
        suggestions=tuple(dict.fromkeys([*document.suggestions, *ranks])),
        fields={"focus": focus, **document.fields, RANKS: json.dumps(ranks, ensure_ascii=False)},
    )


def _duration(*stages: tuple[int, float]) -> str:
    minutes = sum(count * (delay + _ANSWER_SECONDS) for count, delay in stages) / 60
    return f"{minutes / 60:.1f} h" if minutes > 90 else f"{max(1, round(minutes))} min"
