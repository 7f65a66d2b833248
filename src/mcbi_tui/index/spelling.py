"""What a term's letters say about its kind."""

import numpy as np

from mcbi_tui.corpus.tidy import term_key

SPELLING = np.dtype([("stem", np.int32), ("ending", np.int32), ("is_phrase", bool)])


def spellings(terms: list[str]) -> np.ndarray:
    """Terms that start alike (Kenya, Kenyan) share a stem; those that end alike, an ending."""
    keys = [term_key(term) for term in terms]
    found = np.zeros(len(keys), SPELLING)
    found["stem"] = np.unique([key[:4] for key in keys], return_inverse=True)[1]
    found["ending"] = np.unique([key[-3:] for key in keys], return_inverse=True)[1]
    found["is_phrase"] = [" " in term for term in terms]
    return found
