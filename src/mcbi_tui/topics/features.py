"""The paper's features. Each is trained when first needed, and kept with the index."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from mcbi_tui.errors import McbiError
from mcbi_tui.index.index import Index
from mcbi_tui.index.vectors import quantise, unit
from mcbi_tui.topics import FEATURES
from mcbi_tui.topics.ensemble import Vectors
from mcbi_tui.topics.suggestions import Suggestions

_PREFIX = "topics/feature/"
_NEEDS = {"outside": "--vectors FILE", "word2vec-plus": "--outside-text SOURCE"}
# gensim ignores the words of a document after these.
_LONGEST_PARAGRAPH = 10_000


def available_features(index: Index) -> list[str]:
    """Those that need nothing more from the person."""
    return [
        name for name in FEATURES if name not in _NEEDS or _PREFIX + name in index.parts.names()
    ]


def keep_outside_vectors(index: Index, path: str | os.PathLike[str]) -> None:
    """Make the feature `outside` from a word2vec, GloVe or fastText file."""
    from mcbi_tui.index.word2vec import read_vectors

    index.parts[_PREFIX + "outside"] = quantise(read_vectors(path, index))


def train_with_outside_text(index: Index, texts: Iterable[str]) -> None:
    """Make the feature `word2vec-plus` from the corpus and `texts`."""
    index.parts[_PREFIX + "word2vec-plus"] = _skip_gram(index, texts)


def paper_vectors(index: Index, feature: str, suggestions: Suggestions) -> Vectors:
    """v(d) under `feature`. A document that has none gets zeros."""
    if feature not in available_features(index):
        raise McbiError(f"The feature {feature} is not in the project. Add {_NEEDS[feature]}.")
    if _PREFIX + feature not in index.parts.names():
        index.parts[_PREFIX + feature] = (_doc2vec if feature == "doc2vec" else _skip_gram)(index)
    stored = index.parts[_PREFIX + feature]
    if feature == "doc2vec":
        return lambda cluster: unit(stored[cluster.rows])
    # The last row is for a document with no suggestion.
    embedded = np.pad(_embed(suggestions, unit(stored)), ((0, 1), (0, 0)))
    return lambda cluster: embedded[
        [ranked[0] if len(ranked) else -1 for ranked in suggestions.ranked(cluster)]
    ]


def _embed(suggestions: Suggestions, term_vectors: np.ndarray) -> np.ndarray:
    """The mean of each suggestion's terms, without the query focus that most of them repeat."""
    uses = np.bincount(suggestions.terms.indices, minlength=len(term_vectors))
    is_focus = uses > max(len(suggestions.texts) / 2, 2)
    return unit(suggestions.terms @ (term_vectors * ~is_focus[:, None]))


def _skip_gram(index: Index, outside_texts: Iterable[str] = ()) -> np.ndarray:
    from mcbi_tui.index.word2vec import term_sentences, train_word2vec

    sentences = term_sentences(index, outside_texts)
    trained = train_word2vec(
        sentences, index.progress, sg=1, vector_size=256, window=5, min_count=5
    )
    places = [trained.key_to_index.get(term, -1) for term in index.lexicon.terms]
    return quantise(np.pad(trained.vectors, ((0, 1), (0, 0)))[places])


def _doc2vec(index: Index) -> np.ndarray:
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument

    stage, size = "Training doc2vec", index.document_terms.shape[0]
    # A small corpus needs more passes, and can afford them.
    epochs = int(np.clip(5_000_000 / index.counts.sum(), 10, 40))

    class Paragraphs:
        done = 0

        def __iter__(self) -> Iterator[Any]:
            for row, text in enumerate(index.documents.texts()):
                pieces = (piece.strip().lower() for piece in index.lexicon.language.pieces(text))
                words = [piece for piece in pieces if piece[:1].isalnum()]
                for start in range(0, len(words) or 1, _LONGEST_PARAGRAPH):
                    yield TaggedDocument(words[start : start + _LONGEST_PARAGRAPH], [row])
            self.done += 1
            index.progress.step(stage, self.done, epochs + 1)

    index.progress.step(stage, 0, epochs + 1)
    model = Doc2Vec(
        Paragraphs(), dm=1, vector_size=300, window=5, min_count=1, epochs=epochs, seed=0, workers=1
    )
    return quantise(model.dv.vectors[:size])
