"""A built index, read a part at a time as it is needed."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from mcbi_tui.corpus.language import get_language
from mcbi_tui.corpus.lexicon import Lexicon
from mcbi_tui.progress import SILENT, Progress
from mcbi_tui.store.documents import Documents
from mcbi_tui.store.parts import Parts

if TYPE_CHECKING:
    from scipy import sparse

VIEW_PREFIX = "view/"


class Index:
    """Term arrays follow the lexicon's rows, and document arrays the rows of distinct texts."""

    def __init__(self, parts: Parts, documents: Documents, progress: Progress = SILENT) -> None:
        self.progress = progress  # for parts that are trained on demand
        self.parts = parts
        self.documents = documents
        self._derived: dict[Callable, Any] = {}

    def derived[T](self, make: Callable[["Index"], T]) -> T:
        """`make(self)`, computed once and shared by every session on this index."""
        if make not in self._derived:
            self._derived[make] = make(self)
        return self._derived[make]

    @cached_property
    def lexicon(self) -> Lexicon:
        stored = self.parts["lexicon"]
        return Lexicon(get_language(stored.pop("language")), **stored)

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each term occurs, outside longer terms."""
        return self.parts["counts"]

    @cached_property
    def spread(self) -> np.ndarray:
        """How many documents have each term."""
        return self.parts["spread"]

    @cached_property
    def capitalised(self) -> np.ndarray:
        return self.parts["capitalised"]

    @cached_property
    def standalone(self) -> np.ndarray:
        """The share of each term's uses that are in no longer term. A fragment's is low."""
        return self.parts["standalone"]

    @cached_property
    def example_spans(self) -> np.ndarray:
        return self.parts["examples"]

    @cached_property
    def document_terms(self) -> "sparse.csr_array":
        """Counts, documents by terms. They are unsigned and small: cast before arithmetic."""
        return self.parts["document_terms"]

    @cached_property
    def term_documents(self) -> "sparse.csr_array":
        return self.document_terms.T.tocsr()

    @cached_property
    def coordination(self) -> "sparse.csr_array":
        """How often two terms are items of one list."""
        return self.parts["coordination"]

    @cached_property
    def keywords(self) -> "sparse.csr_array":
        """Documents by terms, with ones at each document's few best terms by tf-idf."""
        return self.parts["keywords"]

    @cached_property
    def spellings(self) -> np.ndarray:
        return self.parts["spellings"]

    @cached_property
    def derivatives(self) -> "sparse.csr_array":
        """Terms by the terms that are spelled like them with another ending."""
        return self.parts["derivatives"]

    @cached_property
    def sketch(self) -> tuple[np.ndarray, np.ndarray]:
        """All views of each term in one short vector of whole numbers, and 1 / its length."""
        vectors = self.parts["sketch"].astype(np.float32)
        return vectors, 1 / np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1)

    @cached_property
    def view_names(self) -> list[str]:
        names = self.parts.names()
        return [name.removeprefix(VIEW_PREFIX) for name in names if name.startswith(VIEW_PREFIX)]

    def view(self, name: str) -> np.ndarray:
        """One vector of bytes a term, read anew. Only directions count: see `vectors.unit`."""
        return self.parts[VIEW_PREFIX + name]
