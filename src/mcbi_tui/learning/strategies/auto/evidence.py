"""The answers, in the shapes that the parts of `auto` learn from."""

import numpy as np

from mcbi_tui.index.index import Index
from mcbi_tui.learning.strategies.base import Answers

# The neighbourhood of an old accept is used up, so its target sinks towards a floor.
_OLD_TARGET, _HALF_LIFE = 0.6, 30
_MATES_HALF_LIFE = 100
# How many answers on a suffix it takes to half trust them.
_SUFFIX_DOUBT = 4


class Evidence:
    """`accepted` and `rejected` are rows, oldest first. `mates` and votes cover all terms."""

    def __init__(
        self,
        index: Index,
        answers: Answers,
        rejects: bool,
        recency: bool,
        lists: bool,
        spelling: bool,
    ) -> None:
        history = np.array(answers.history(), int)
        is_yes = np.isin(history, answers.accepted)
        self.accepted, self.rejected = history[is_yes], history[~is_yes & rejects]
        ages = np.arange(len(history))[::-1][is_yes] * recency
        targets = _OLD_TARGET + (1 - _OLD_TARGET) * 0.5 ** (ages / _HALF_LIFE)
        self.targets = targets.astype(np.float32)

        size = len(index.counts)
        # How many accepted terms each term is listed with; and the same with the older ones faded.
        listed = index.coordination[self.accepted].sign()
        self.mates = np.bincount(listed.indices, minlength=size) * lists
        self.recent_mates = 0.5 ** (ages / _MATES_HALF_LIFE) @ listed * lists
        # For a term made from an accepted one, how such terms with its suffix have fared: -1 to 1.
        self.suffix_votes = np.zeros(size)
        if spelling:
            self._learn_suffixes(index)

    def _learn_suffixes(self, index: Index) -> None:
        made = np.unique(index.derivatives[self.accepted].indices)
        suffixes = index.spellings["suffix"]
        yes, no = (
            np.bincount(suffixes[np.intersect1d(made, rows)], minlength=len(suffixes))[
                suffixes[made]
            ]
            for rows in (self.accepted, self.rejected)
        )
        self.suffix_votes[made] = (yes - no) / (yes + no + _SUFFIX_DOUBT)
        self.suffix_votes[second_forms(index, np.r_[self.accepted, self.rejected])] = -1


def second_forms(index: Index, rows: np.ndarray) -> np.ndarray:
    """Flags for the terms that differ from one of `rows` by a final s at most."""
    singulars = index.spellings["singular"]
    return (np.bincount(singulars[rows], minlength=len(singulars)) > 0)[singulars]
