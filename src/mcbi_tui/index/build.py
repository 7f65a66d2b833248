"""The parts of an index, from an analysed corpus."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from mcbi_tui.corpus.analysis import Corpus
from mcbi_tui.index import contexts
from mcbi_tui.index.embedding import embed
from mcbi_tui.index.encoder import Encoder
from mcbi_tui.index.examples import choose_examples
from mcbi_tui.index.index import VIEW_PREFIX, Index
from mcbi_tui.index.keywords import best_words
from mcbi_tui.index.matrices import document_frequency, slices
from mcbi_tui.index.spelling import spelling_parts
from mcbi_tui.index.vectors import top
from mcbi_tui.index.views import VIEWS, compress, sketch
from mcbi_tui.progress import Progress

# An independent piece of work that gives some parts.
Job = Callable[[], dict[str, Any]]

# The encoder is the slowest step, and in a large corpus it adds least.
MOST_ENCODED = 20_000
_ENCODER_BATCH = 2500
_KEYWORDS = 20


def count(corpus: Corpus, progress: Progress) -> tuple[dict[str, Any], list[Job]]:
    """The parts that are plain counts, and the jobs that make the corpus's views."""
    step = partial(progress.step, "Counting contexts")
    step(0, 5)
    documents = contexts.small(contexts.count_documents(corpus))
    counts = documents.sum(axis=0).astype(np.int32)
    step(1, 5)
    neighbours = contexts.most_shared(contexts.count_neighbours(corpus, counts))
    step(2, 5)
    bag = contexts.most_shared(contexts.count_bag(corpus, counts))
    step(3, 5)
    coordination = contexts.small(contexts.count_coordination(corpus))
    step(4, 5)
    lexicon = corpus.lexicon
    parts = {
        "lexicon": {**vars(lexicon), "language": lexicon.language.code},
        "counts": counts,
        "spread": document_frequency(documents).astype(np.int32),
        "capitalised": corpus.capitalised,
        "standalone": corpus.standalone,
        "document_terms": documents,
        "coordination": coordination,
        **spelling_parts(lexicon.terms),
        "examples": choose_examples(corpus, counts),
    }
    step(5, 5)
    sources = {
        "bag": bag,
        "neighbours": neighbours,
        "documents": contexts.most_shared(contexts.sample_documents(documents)),
        "lists": contexts.most_shared(coordination),
    }
    jobs: list[Job] = [partial(_view, name, sources) for name in sources]
    return parts, [*jobs, lambda: {"keywords": best_words(documents, _KEYWORDS)}]


class Encoding:
    """The pretrained view, made by jobs that may run in any order."""

    def __init__(self, index: Index, encoder: Encoder) -> None:
        self._terms, self._encoder = index.lexicon.terms, encoder
        # Terms that stand in lists are the likely members, and it knows plain words best.
        is_plain = (index.capitalised < 0.5) & ~index.spellings["is_phrase"]
        need = (np.diff(index.coordination.indptr) + 1) * (1 + 2 * is_plain)
        self._rows = top(need, MOST_ENCODED)
        self._vectors: dict[int, np.ndarray] = {}
        batches = slices(len(self._rows), _ENCODER_BATCH)
        self.jobs: list[Job] = [partial(self._encode, batch) for batch in batches]

    def _encode(self, batch: slice) -> dict[str, Any]:
        self._vectors[batch.start] = self._encoder([self._terms[row] for row in self._rows[batch]])
        return {}

    def parts(self) -> dict[str, Any]:
        vectors = np.concatenate([self._vectors.pop(start) for start in sorted(self._vectors)])
        encoded = compress(vectors, VIEWS["pretrained"].dimensions)
        view = np.zeros((len(self._terms), encoded.shape[1]), np.int8)
        view[self._rows] = encoded
        return {VIEW_PREFIX + "pretrained": view}


def own_view(vectors: np.ndarray) -> dict[str, Any]:
    return {VIEW_PREFIX + "own": compress(vectors, VIEWS["own"].dimensions)}


def sketch_views(index: Index) -> dict[str, Any]:
    return {"sketch": sketch({name: index.view(name) for name in index.view_names})}


def _view(name: str, sources: dict[str, sparse.csr_array]) -> dict[str, Any]:
    return {VIEW_PREFIX + name: embed(sources.pop(name), VIEWS[name].dimensions)}
