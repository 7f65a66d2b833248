"""What a term's letters say about its kind."""

from bisect import bisect_left
from typing import Any

import numpy as np
from scipy import sparse

from mcbi_tui.corpus.tidy import term_key

SPELLING = np.dtype([("ending", np.int32), ("suffix", np.int32), ("is_phrase", bool)])
_SHORTEST_STEM = 4
_LONGEST_SUFFIX = 4


def spelling_parts(terms: list[str]) -> dict[str, Any]:
    keys = [term_key(term) for term in terms]
    spellings = np.zeros(len(keys), SPELLING)
    spellings["ending"] = np.unique([key[-3:] for key in keys], return_inverse=True)[1]
    spellings["suffix"] = np.unique([key[-2:] for key in keys], return_inverse=True)[1]
    spellings["is_phrase"] = [" " in term for term in terms]
    return {"spellings": spellings, "derivatives": _derivatives(keys)}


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
    rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(rows), np.uint8), (rows, columns)), (len(keys),) * 2)
