"""The two things to do with a plan: try its services, or carry it out."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from mcbi_tui.building import Settings, build
from mcbi_tui.collect.addresses import is_wikimedia
from mcbi_tui.collect.alphabets import alphabet
from mcbi_tui.collect.gathering import RANKS, Gathering, credited
from mcbi_tui.collect.pages import Pages
from mcbi_tui.collect.plan import Plan
from mcbi_tui.collect.search import MediaWiki, plain_query
from mcbi_tui.collect.services import NoContactError, Service, ServiceError, remember_contact
from mcbi_tui.collect.web import open_web
from mcbi_tui.corpus.document import Document
from mcbi_tui.corpus.language import choose_language
from mcbi_tui.corpus.tidy import tidy_phrase
from mcbi_tui.errors import McbiError
from mcbi_tui.progress import SILENT, Progress
from mcbi_tui.project import PathLike, Project
from mcbi_tui.store.collected import Collected
from mcbi_tui.store.database import Database, is_project
from mcbi_tui.store.publish import check_target, publish


def check(plan: Plan, progress: Progress = SILENT) -> Iterator[tuple[str, list[str] | McbiError]]:
    """One request to each service: what was asked, and the answer or the failure."""
    plan = _checked(plan, progress)
    with open_web(progress) as web:
        suggester, searcher = plan.suggester(web), plan.searcher(web)
        if not searcher:
            raise McbiError("A list of URLs uses no service, so there is nothing to check.")
        if suggester:
            query = f"{plan.focus} {alphabet(plan.code)[0]}"
            yield _try(suggester, "Suggestions", query, suggester.complete)
        yield _try(searcher, "Results", plain_query(plan.focus), searcher.sample)


def _try(
    service: Service, what: str, query: str, ask: Callable[[str], list[str]]
) -> tuple[str, list[str] | McbiError]:
    service.attempts = 1
    asked = f"{what} for {query!r} from {service.name}"
    try:
        return asked, ask(query)
    except ServiceError as error:
        return asked, error


def collect(
    plan: Plan,
    path: PathLike,
    *,
    pretrained: bool = True,
    force: bool = False,
    progress: Progress = SILENT,
) -> Project:
    """Collect into the project at `path`, which keeps all that it has, and index the result."""
    path, plan = Path(path).expanduser(), _checked(plan, progress)
    if path.exists() and any(f and path.samefile(f) for f in (plan.suggestions, plan.urls)):
        raise McbiError(f"{path} is the list to read. Choose another name for the project.")
    check_target(path, force)
    suggestions, leads = plan.listed_suggestions(), plan.listed_pages()
    with open_web(progress) as web:
        suggester, searcher = plan.suggester(web), plan.searcher(web)
        for service in filter(None, (suggester, searcher)):
            if is_wikimedia(service.url) and not service.contact:
                raise NoContactError(
                    f"{service.name} asks how to reach whoever runs a program. "
                    "Give your email address or user page with --contact; it is remembered."
                )
        if not is_project(path):
            with closing(Database.draft(path)) as draft:
                publish(draft)
        with closing(Database.open(path)) as database:
            stored = Collected(database)
            gathering = Gathering(plan, stored, progress)
            pages = Pages(web, stored, plan.delay, plan.allow_private, progress)
            source = searcher if isinstance(searcher, MediaWiki) else pages
            try:
                if searcher:
                    gathering.announce(suggester, suggestions, searcher, source)
                    if suggester:
                        suggestions = gathering.suggestions(suggester)
                    leads = gathering.leads(searcher, suggestions)
                documents = gathering.documents(source, leads)
            except ServiceError as error:
                raise McbiError(
                    f"{error} What arrived is saved: run the command again later to resume."
                ) from error
    if not documents:
        raise McbiError(f"No page was collected for {plan.focus!r}. Try another focus or source.")
    _index(documents, path, plan, pretrained, progress)
    return Project.open(path, progress=progress)


def _checked(plan: Plan, progress: Progress) -> Plan:
    """Refuses now what would otherwise fail after hours of requests."""
    plan = replace(plan, focus=tidy_phrase(plan.focus), contact=(plan.contact or "").strip())
    if not any(map(str.isalnum, plan.focus)):
        raise McbiError('The focus has no word. Give one, such as "hay fever".')
    if not 0 <= (plan.delay or 0) <= 3600:
        raise McbiError("The delay must be from 0 to 3600 seconds.")
    choose_language(plan.code)
    if plan.contact:
        remember_contact(plan.contact)
    if (plan.suggest_url or "").lower() == "google":
        progress.note("Google has said that its suggestions are not for outside use.")
    return plan


def _index(
    collected: list[Document], path: Path, plan: Plan, pretrained: bool, progress: Progress
) -> None:
    # Unlike `Project.build(add=True)`, this gives new suggestions to documents that are there.
    with Project.open(path) as project:
        meta = project.database.meta
        extends, sources, known = meta("build"), meta("sources") or [], meta("settings") or {}
        old = list(project.documents)
    new = {document.id: document for document in collected}
    documents = [
        credited(document, plan.focus, json.loads(new.pop(document.id).fields[RANKS]))
        if document.id in new
        else document
        for document in old
    ]
    documents += new.values()
    before = Settings(**known)
    settings = replace(
        before,
        language=choose_language(plan.language).code if plan.language else before.language,
        pretrained=pretrained and before.pretrained,
    )
    if documents != old or settings != before:
        build(documents, path, settings, progress, sources, extends)
