"""Text as arrays of token numbers, in shards small enough to work on one at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, count, islice

import numpy as np
from joblib import Parallel, cpu_count, delayed
from joblib.externals.loky import get_reusable_executor

from mcbi_tui.corpus.language import Language
from mcbi_tui.corpus.tidy import tidy

SHARD_CHARACTERS = 3_000_000
_FULL_STOPS = {".", "!", "?", "…", "।", "؟"}
_CLOSERS = {'"', "'", "”", "“", "»", ")"}
_ALWAYS_FINAL = {"\n", "\n\n", "。", "！", "？"}


@dataclass
class Shard:
    """Consecutive sentences. Each array but `tokens` has one entry a sentence."""

    tokens: np.ndarray
    lengths: np.ndarray
    documents: np.ndarray
    spans: np.ndarray  # start and end in the document's tidy text

    @property
    def starts(self) -> np.ndarray:
        return np.cumsum(self.lengths) - self.lengths

    def sentence_of_token(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)

    def fingerprints(self, values: np.ndarray) -> np.ndarray:
        """A number for each sentence, the same where its tokens have the same `values`."""
        places = np.arange(len(values)) - np.repeat(self.starts, self.lengths)
        return np.add.reduceat(values * (2 * places + 1), self.starts)

    def keep(self, sentences: np.ndarray) -> "Shard":
        tokens = self.tokens[np.repeat(sentences, self.lengths)]
        return Shard(
            tokens, self.lengths[sentences], self.documents[sentences], self.spans[sentences]
        )


def in_threads[T, R](work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """`map` on all cores, for NumPy and SciPy work, which releases the interpreter's lock."""
    # joblib's threads would still be in native code when Ctrl+C ends the process, which aborts it.
    with ThreadPoolExecutor(cpu_count()) as pool:
        yield from pool.map(work, items)


def flags[T](items: Sequence[T], test: Callable[[T], object]) -> np.ndarray:
    return np.fromiter(map(test, items), bool, len(items))


def count_tokens(streams: Iterable[np.ndarray], size: int) -> np.ndarray:
    return sum((np.bincount(s, minlength=size) for s in streams), np.zeros(size, np.int64))


def tokenise(
    texts: Iterable[str], language: Language, on_tidied: Callable[[list[str]], None]
) -> tuple[list[str], list[Shard]]:
    """The distinct pieces of `texts`, and shards that number them. Uses all cores."""
    batches = _batches(texts)
    first = list(islice(batches, 2))
    run = Parallel(n_jobs=-1 if len(first) > 1 else 1, return_as="generator", batch_size=1)
    numbers = _numbering()
    shards, documents = [], 0
    for tidied, pieces, shard in run(
        delayed(_tokenise)(b, language) for b in chain(first, batches)
    ):
        shard.tokens = _number(pieces, numbers)[shard.tokens]
        shard.documents += documents
        documents += len(tidied)
        shards.append(shard)
        on_tidied(tidied)
    if len(first) > 1:
        get_reusable_executor(reuse=True).shutdown()  # Idle workers would keep their memory.
    return list(numbers), shards


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text)
        if size >= SHARD_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _numbering() -> dict[str, int]:
    return defaultdict(count().__next__)


def _number(pieces: Iterable[str], numbers: dict[str, int]) -> np.ndarray:
    return np.fromiter(map(numbers.__getitem__, pieces), np.int32)


def _cut(texts: list[str], language: Language) -> tuple[list[str], np.ndarray]:
    """The distinct pieces and the tokens of `texts`, each between a space and a line end.

    What stands between two spaces is segmented once, however often it occurs.
    """
    runs, pieces = _numbering(), _numbering()
    stream = _number(chain.from_iterable(f"{text}\n".split(" ") for text in texts), runs)
    segmented = _number(language.pieces(" " + " ".join(runs)), pieces)
    starts = np.flatnonzero(flags(list(pieces), lambda piece: piece[0] == " ")[segmented])
    lengths = np.diff(starts, append=len(segmented))[stream]
    shifts = np.repeat(starts[stream] - (np.cumsum(lengths) - lengths), lengths)
    return list(pieces), segmented[shifts + np.arange(len(shifts))]


def _tokenise(texts: list[str], language: Language) -> tuple[list[str], list[str], Shard]:
    texts = [tidy(text) for text in texts]
    pieces, tokens = _cut(texts, language)
    last = _sentence_ends(tokens, pieces)
    ends = np.cumsum(np.fromiter(map(len, pieces), np.int64)[tokens])[last]
    starts = np.r_[0, ends[:-1]]
    offsets = np.cumsum([0] + [len(text) + 2 for text in texts])
    documents = np.digitize(starts, offsets) - 1
    spans = (np.c_[starts, ends] - offsets[documents, None] - 1).clip(0)
    lengths = np.diff(last, prepend=-1)
    lengths, documents, spans = (np.asarray(a, np.int32) for a in (lengths, documents, spans))
    return texts, pieces, Shard(tokens, lengths, documents, spans)


def _sentence_ends(tokens: np.ndarray, pieces: list[str]) -> np.ndarray:
    """Positions of the last token of each sentence."""
    opens = flags(pieces, lambda p: p[0] == " " and not p[1:2].islower())
    abbreviates = flags(pieces, lambda p: len(word := p.strip()) <= 2 and word.istitle())
    final = flags(pieces, _ALWAYS_FINAL.__contains__)[tokens]
    stops = flags(pieces, _FULL_STOPS.__contains__)[tokens]
    stops[1:] &= ~abbreviates[tokens[:-1]]
    stops[1:] |= stops[:-1] & flags(pieces, _CLOSERS.__contains__)[tokens[1:]]
    final[:-1] |= stops[:-1] & opens[tokens[1:]]
    return np.flatnonzero(final)
