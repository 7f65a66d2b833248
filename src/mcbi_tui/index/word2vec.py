"""Word vectors through gensim: trained on the corpus, or read from a person's file."""

import os
import re
import struct
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mcbi_tui.corpus.analysis import Corpus, analyse
from mcbi_tui.corpus.lexicon import Lexicon
from mcbi_tui.corpus.tidy import term_key
from mcbi_tui.errors import McbiError
from mcbi_tui.index.index import Index
from mcbi_tui.progress import SILENT, Progress

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_STAGE = "Training word2vec"
_FASTTEXT_MAGIC = struct.pack("<i", 793712314)
_PICKLE = re.compile(rb"\x80[\x02-\x05]")
_HEADER = re.compile(rb"\d+ \d+\s*")
_TEXT_ROW = re.compile(rb"[^ ]*( [-+.\deE]+)+\s*")


class TermSentences:
    """Sentences as lists of terms, which can be read any number of times."""

    def __init__(self, corpora: list[Corpus], lexicon: Lexicon) -> None:
        self._shards: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []
        for corpus in corpora:
            own = corpus.lexicon.terms
            names = np.array(
                [t if (row := lexicon.row(t)) is None else lexicon.terms[row] for t in own], object
            )
            for shard in corpus.shards:
                kept = shard.tokens < len(names)
                sizes = np.bincount(shard.sentence_of_token()[kept])
                bounds = np.r_[0, np.cumsum(sizes[sizes > 0])]
                self._shards.append((names, shard.tokens[kept], bounds))

    def __iter__(self) -> Iterator[list[str]]:
        for names, tokens, bounds in self._shards:
            terms = names[tokens].tolist()
            yield from (terms[start:end] for start, end in pairwise(bounds.tolist()))


def term_sentences(index: Index, outside_texts: Iterable[str] = ()) -> TermSentences:
    """The corpus, then any outside text. A term is spelled as in `index.lexicon.terms`."""
    language = index.lexicon.language
    corpora = [analyse(index.documents.texts(), language)]
    outside = filter(str.strip, outside_texts)
    if (first := next(outside, None)) is not None:
        corpora.append(analyse(chain([first], outside), language))
    return TermSentences(corpora, index.lexicon)


def train_word2vec(
    sentences: Iterable[list[str]], progress: Progress = SILENT, **gensim_params: Any
) -> "KeyedVectors":
    """The same vectors every time, which takes one worker. Rare terms are kept by default."""
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    class Reporter(CallbackAny2Vec):
        done = 0

        def on_epoch_end(self, model: Word2Vec) -> None:
            self.done += 1
            progress.step(_STAGE, self.done, model.epochs)

    model = Word2Vec(**{"min_count": 1, "seed": 0, "workers": 1, **gensim_params})
    progress.step(_STAGE, 0, model.epochs)
    model.build_vocab(sentences)
    if not len(model.wv):
        raise McbiError("No term is frequent enough to train word2vec. Give more text.")
    model.train(
        sentences, total_words=model.corpus_total_words, epochs=model.epochs, callbacks=[Reporter()]
    )
    return model.wv


def read_vectors(path: str | os.PathLike[str], index: Index) -> np.ndarray:
    """Terms by dimensions, from a word2vec, GloVe or fastText file. A missing term gets zeros."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise McbiError(f"{path} is not a file. Give a word2vec, GloVe or fastText file.")
    try:
        vectors = _load(path)
    except (ValueError, EOFError, OSError, AssertionError, struct.error, zlib.error) as error:
        raise McbiError(
            f"Cannot read {path} as word vectors ({str(error)[:80]}). "
            "Give a whole word2vec, GloVe or fastText file, plain or as .gz or .bz2."
        ) from error
    found = term_vectors(vectors, index.lexicon)
    if not found.any():
        raise McbiError(f"{path} has none of the corpus's terms. Give vectors for its language.")
    return found


def term_vectors(vectors: "KeyedVectors", lexicon: Lexicon) -> np.ndarray:
    """Each term's vector: under its own name, any form or case, or else the mean of its words."""
    exact = vectors.key_to_index
    # Files list the commonest spelling first, so the earliest wins.
    loose = {term_key(key.replace("_", " ")): at for key, at in reversed(exact.items())}

    def find(names: list[str]) -> int | None:
        places = chain(
            (exact.get(name.replace(" ", "_")) for name in names),
            (loose.get(term_key(name)) for name in names),
        )
        return next((at for at in places if at is not None), None)

    found = np.zeros((len(lexicon), vectors.vector_size), np.float32)
    for row, (term, forms) in enumerate(zip(lexicon.terms, lexicon.forms, strict=True)):
        if (whole := find([term, *forms])) is not None:
            found[row] = vectors.vectors[whole]
        elif words := [at for w in re.split("[ -]", term) if (at := find([w])) is not None]:
            found[row] = vectors.vectors[words].mean(axis=0)
    found[~np.isfinite(found).all(axis=1)] = 0
    return found


def _load(path: Path) -> "KeyedVectors":
    from gensim import utils
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    # gensim takes some relative names for addresses, and would fetch them.
    name = str(path.absolute())
    with utils.open(name, "rb") as file:
        first, second = file.readline(1 << 20), file.readline(1 << 20)
    if _PICKLE.match(first):
        raise McbiError(
            f"{path} is a pickle, which can run code, so mcbi never loads one. "
            "Save the vectors with gensim's save_word2vec_format."
        )
    if first.startswith(_FASTTEXT_MAGIC):
        return load_facebook_vectors(name)
    has_header = bool(_HEADER.fullmatch(first))
    if not has_header and not _TEXT_ROW.fullmatch(first):
        raise ValueError("it does not start like them")
    return KeyedVectors.load_word2vec_format(
        name,
        binary=has_header and not _TEXT_ROW.fullmatch(second),
        no_header=not has_header,
        unicode_errors="replace",
    )
