"""The parts of an index, from an analysed corpus."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from mcbi_tui.corpus.analysis import Corpus
from mcbi_tui.corpus.shards import in_threads
from mcbi_tui.index import contexts
from mcbi_tui.index.encoder import Encoder
from mcbi_tui.index.examples import choose_examples
from mcbi_tui.index.index import VIEW_PREFIX
from mcbi_tui.index.views import centre, embed
from mcbi_tui.progress import Progress

# Independent pieces of work, each of which gives some parts.
Job = Callable[[], dict[str, Any]]

_ENCODER_BATCH = 2000


def count(corpus: Corpus, progress: Progress) -> tuple[dict[str, Any], list[Job]]:
    """The parts that are plain counts, and the jobs that make the corpus's views."""
    step = partial(progress.step, "Counting contexts", total=5)
    step(0)
    documents = contexts.count_documents(corpus)
    counts = documents.sum(axis=0).astype(np.int32)
    step(1)
    neighbours = contexts.count_neighbours(corpus, counts)
    step(2)
    bag = contexts.count_bag(corpus, counts)
    step(3)
    coordination = contexts.count_coordination(corpus)
    step(4)
    lexicon = corpus.lexicon
    parts = {
        "lexicon": {**vars(lexicon), "language": lexicon.language.code},
        "counts": counts,
        "capitalised": corpus.capitalised,
        "standalone": corpus.standalone,
        "document_terms": _small(documents),
        "coordination": _small(coordination),
        "examples": choose_examples(corpus, counts),
    }
    step(5)
    sources = {
        "bag": bag,
        "neighbours": neighbours,
        "documents": documents.T.tocsr(),
        "lists": coordination,
    }
    return parts, [partial(_view, name, matrix) for name, matrix in sources.items()]


def encode_terms(terms: list[str], encoder: Encoder, progress: Progress) -> dict[str, Any]:
    batches = [terms[at : at + _ENCODER_BATCH] for at in range(0, len(terms), _ENCODER_BATCH)]
    vectors = []
    progress.step("Encoding terms", 0, len(batches))
    for encoded in in_threads(encoder, batches):
        vectors.append(encoded)
        progress.step("Encoding terms", len(vectors), len(batches))
    return {VIEW_PREFIX + "pretrained": centre(np.concatenate(vectors))}


def _view(name: str, counts: sparse.csr_array) -> dict[str, Any]:
    return {VIEW_PREFIX + name: embed(counts)}


def _small(counts: sparse.csr_array) -> sparse.csr_array:
    return counts.astype(np.min_scalar_type(counts.data.max(initial=0)))
