"""What a term's letters say about its kind."""

from bisect import bisect_left
from typing import Any

import numpy as np
from scipy import sparse

from mcbi_tui.corpus.tidy import term_key
from mcbi_tui.index.matrices import marks

# `singular` is the same for "Latvian" and "Latvians", where the dictionary keeps them apart.
SPELLING = np.dtype(
    [("singular", np.int32), ("ending", np.int32), ("suffix", np.int32), ("is_phrase", bool)]
)
_SHORTEST_STEM = 4
_LONGEST_SUFFIX = 4


def spelling_parts(terms: list[str]) -> dict[str, Any]:
    keys = [term_key(term) for term in terms]
    spellings = np.zeros(len(keys), SPELLING)
    spellings["singular"] = _numbers([key.removesuffix("s") for key in keys])
    spellings["ending"] = _numbers([key[-3:] for key in keys])
    spellings["suffix"] = _numbers([key[-2:] for key in keys])
    spellings["is_phrase"] = [" " in term for term in terms]
    return {"spellings": spellings, "derivatives": _derivatives(keys)}


def _numbers(texts: list[str]) -> list[int]:
    numbers: dict[str, int] = {}
    return [numbers.setdefault(text, len(numbers)) for text in texts]


def _derivatives(keys: list[str]) -> sparse.csr_array:
    """Terms by the terms that may be made from them: Kenya and Kenyan, guitar and guitarist."""
    order = sorted(range(len(keys)), key=keys.__getitem__)
    ordered = [keys[row] for row in order]
    pairs = []
    for row, key in enumerate(keys):
        stem = key[: max(_SHORTEST_STEM, len(key) - 1 - len(key) // 8)]
        if len(stem) >= _SHORTEST_STEM:
            start = bisect_left(ordered, stem)
            pairs += [
                (row, other)
                for other in order[start : bisect_left(ordered, stem + "\uffff", start)][:50]
                if 0 < len(keys[other]) - len(key) <= _LONGEST_SUFFIX
                and " " not in keys[other][len(stem) :]
            ]
    return marks(pairs, (len(keys), len(keys)))
