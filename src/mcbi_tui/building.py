"""The build, from documents to a published project."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from mcbi_tui.corpus.analysis import Corpus, analyse
from mcbi_tui.corpus.document import Document
from mcbi_tui.corpus.language import choose_language, detect_language
from mcbi_tui.corpus.shards import in_threads
from mcbi_tui.errors import McbiError
from mcbi_tui.index import build as index_build
from mcbi_tui.index.encoder import choose_encoder
from mcbi_tui.progress import Progress
from mcbi_tui.store.database import Database
from mcbi_tui.store.documents import Documents
from mcbi_tui.store.parts import Parts
from mcbi_tui.store.publish import publish

_SAMPLE_DOCUMENTS = 200
_SAMPLE_CHARACTERS = 500
_ENTRY_BATCH = 5000


@dataclass(frozen=True)
class Settings:
    """The choices behind an index. They are stored with it, for adding documents later."""

    language: str | None = None
    pretrained: bool = True
    encoder: str | None = None


def build(
    documents: Iterable[Document],
    path: Path,
    settings: Settings,
    progress: Progress,
    sources: Iterable[str] = (),
    extends: str | None = None,
) -> None:
    """Index `documents` into the project at `path`. Until the end, `path` is untouched."""
    with closing(Database.draft(path)) as draft:
        stored = Documents(draft)
        corpus = _read(documents, stored, settings, progress)
        language = corpus.lexicon.language.code
        parts = _index(corpus, settings, progress)
        progress.step("Saving", 0, 1)
        draft.set_meta(
            build=secrets.token_hex(8),
            settings=vars(replace(settings, language=language)),
            sources=sorted(set(sources)),
            texts=corpus.document_count,
            terms=len(corpus.lexicon),
            words=int(parts["counts"].sum()),
        )
        saved = Parts(draft)
        for name in list(parts):
            saved[name] = parts.pop(name)
        publish(draft, extends)
        progress.step("Saving", 1, 1)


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
        digest = hashlib.sha256(" ".join(document.text.split()).replace("’", "'").encode()).digest()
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


def _index(corpus: Corpus, settings: Settings, progress: Progress) -> dict[str, Any]:
    # One BLAS thread a job: the jobs fill the cores, and results do not depend on their number.
    with threadpool_limits(1, "blas"):
        lexicon = corpus.lexicon
        encoder = None
        if settings.pretrained:
            encoder = choose_encoder(lexicon.language.code, settings.encoder, progress)
        parts, jobs = index_build.count(corpus, progress)
        corpus.shards.clear()
        progress.step("Learning views", 0, len(jobs))
        for done, made in enumerate(in_threads(lambda job: job(), jobs), 1):
            parts |= made
            progress.step("Learning views", done, len(jobs))
        if encoder:
            parts |= index_build.encode_terms(lexicon.terms, encoder, progress)
    return parts
