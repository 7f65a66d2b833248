"""The build, from documents to a published project."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from threadpoolctl import threadpool_limits

from mcbi_tui.corpus.analysis import Corpus, analyse
from mcbi_tui.corpus.document import Document
from mcbi_tui.corpus.language import choose_language, detect_language
from mcbi_tui.corpus.shards import in_threads
from mcbi_tui.errors import McbiError
from mcbi_tui.index import build as index_build
from mcbi_tui.index.encoder import choose_encoder
from mcbi_tui.index.index import Index
from mcbi_tui.index.word2vec import read_vectors
from mcbi_tui.progress import Progress
from mcbi_tui.store.database import Database, is_project
from mcbi_tui.store.documents import Documents
from mcbi_tui.store.parts import Parts
from mcbi_tui.store.publish import publish
from mcbi_tui.topics.build import MOST_TOPICS, describe_topics, fit_lda, summary
from mcbi_tui.topics.ensemble import latent_vectors
from mcbi_tui.topics.importing import remembered_table
from mcbi_tui.topics.suggestions import Table

_SAMPLE_DOCUMENTS = 200
_SAMPLE_CHARACTERS = 500
_ENTRY_BATCH = 5000


@dataclass(frozen=True)
class Settings:
    """The choices behind an index. They are stored with it, for adding documents later."""

    language: str | None = None
    pretrained: bool = True
    encoder: str | None = None
    vectors: str | None = None
    topics: int | None = None


def build(
    documents: Iterable[Document],
    path: Path,
    settings: Settings,
    progress: Progress,
    sources: Iterable[str] = (),
    extends: str | None = None,
) -> None:
    """Index `documents` into the project at `path`. Until the end, `path` is untouched."""
    if settings.vectors and not Path(settings.vectors).is_file():
        raise McbiError(f"{settings.vectors} is not a file. Give --vectors a file of word vectors.")
    if settings.topics is not None and not 1 <= settings.topics <= MOST_TOPICS:
        raise McbiError(f"Cannot make {settings.topics} topics. Give 1 to {MOST_TOPICS}.")
    with closing(Database.draft(path)) as draft:
        stored = Documents(draft)
        corpus = _read(documents, stored, settings, progress)
        draft.set_meta(
            build=secrets.token_hex(8),
            settings=vars(replace(settings, language=corpus.lexicon.language.code)),
            sources=sorted(set(sources)),
            texts=corpus.document_count,
            terms=len(corpus.lexicon),
        )
        index = Index(Parts(draft), stored, progress)
        # One BLAS thread a job: jobs fill the cores, and results do not depend on their number.
        with threadpool_limits(1, "blas"):
            _index(corpus, index, settings, _remembered_suggestions(path))
        draft.set_meta(words=int(index.counts.sum()), **summary(index))
        progress.step("Saving", 0, 1)
        publish(draft, extends)
        progress.step("Saving", 1, 1)


def _remembered_suggestions(path: Path) -> Table:
    if not is_project(path):
        return {}
    with closing(Database.open(path)) as database:
        return remembered_table(database)


def _read(
    documents: Iterable[Document], stored: Documents, settings: Settings, progress: Progress
) -> Corpus:
    language = choose_language(settings.language) if settings.language else None
    texts = _distinct_texts(documents, stored, progress)
    first = list(islice(texts, _SAMPLE_DOCUMENTS))
    if not first:
        raise McbiError("The corpus is empty: no document has text. Check the sources.")
    sample = "\n".join(_middle(text, len(first)) for text in first)
    return analyse(
        chain(first, texts), language or detect_language(sample), stored.add_texts, progress
    )


def _middle(text: str, documents: int) -> str:
    reach = _SAMPLE_CHARACTERS * _SAMPLE_DOCUMENTS // documents // 2
    return text[max(len(text) // 2 - reach, 0) : len(text) // 2 + reach]


def _distinct_texts(
    documents: Iterable[Document], stored: Documents, progress: Progress
) -> Iterator[str]:
    """Each text once. All documents' ids and fields are stored on the way."""
    rows: dict[bytes, int] = {}
    entries: list[tuple[int, Document]] = []
    total = 0
    for document in documents:
        if not document.text.strip():
            continue
        digest = hashlib.sha256(
            document.text.replace("’", "'").encode().translate(None, b" \t\r\n")
        ).digest()
        known = len(rows)
        entries.append((rows.setdefault(digest, known), replace(document, text="")))
        total += 1
        if len(rows) > known:
            yield document.text
        if len(entries) == _ENTRY_BATCH:
            stored.add_entries(entries)
            entries = []
    stored.add_entries(entries)
    if total > len(rows):
        progress.note(f"Duplicate documents, counted once: {total - len(rows):,}.")


def _index(corpus: Corpus, index: Index, settings: Settings, table: Table) -> None:
    progress, language = index.progress, corpus.lexicon.language.code
    encoder = choose_encoder(language, settings.encoder, progress) if settings.pretrained else None
    parts, view_jobs = index_build.count(corpus, progress)
    corpus.shards.clear()
    index.parts.update(parts)
    encoding = index_build.Encoding(index, encoder) if encoder else None
    # LDA holds the interpreter's lock, so it runs beside the encoder, which seldom needs it.
    lda = partial(fit_lda, parts["document_terms"], settings.topics)
    jobs = [lda, *(encoding.jobs if encoding else ()), *view_jobs[1:]]
    jobs.insert(-2, lambda: {"topics/latent": latent_vectors(index)})
    # The two largest views would take the most memory if they ran at once.
    jobs.insert((len(jobs) - 1) // 2, view_jobs[0])
    progress.step("Learning views and topics", 0, len(jobs))
    for done, made in enumerate(in_threads(lambda job: job(), jobs), 1):
        index.parts.update(made)
        progress.step("Learning views and topics", done, len(jobs))
    if encoding:
        index.parts.update(encoding.parts())
    if settings.vectors:
        index.parts.update(index_build.own_view(read_vectors(settings.vectors, index)))
    index.parts.update(index_build.sketch_views(index))
    progress.step("Finding major documents", 0, 1)
    index.parts.update(describe_topics(index, encoder, table))
    progress.step("Finding major documents", 1, 1)
