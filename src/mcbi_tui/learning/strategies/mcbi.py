"""Multitopic Clustering by Intent. docs/mcbi.md gives the measurements behind the defaults."""

from math import inf

import numpy as np

from mcbi_tui.errors import McbiError
from mcbi_tui.index.index import Index
from mcbi_tui.index.vectors import top
from mcbi_tui.learning.strategies import equations
from mcbi_tui.learning.strategies.bags import KEYWORDS, check_share, get_bags
from mcbi_tui.learning.strategies.base import Answers, Pick


class Mcbi:
    """Words of the documents most like the accepted terms', less those met with rejects."""

    def __init__(
        self,
        index: Index,
        *,
        set_share: float = 0.01,
        set_growth: float = 1.0,
        keywords: int = KEYWORDS,
        per_word: bool = True,
        punishment: float = 2.0,
        ignore_share: float = 0.5,
        ignore_by_rank: bool = False,
        topics: bool = False,
    ) -> None:
        if not (0 <= punishment < inf and 0 <= set_growth < inf):
            raise McbiError("punishment or set_growth is out of range. Give 0 or more.")
        self._index = index
        self._set_share = check_share("set_share", set_share)
        self._set_growth = set_growth
        self._per_word = per_word
        self._punishment = punishment
        self._ignore_share = check_share("ignore_share", ignore_share)
        self._ignore_by_rank = ignore_by_rank
        self._topics = topics
        self._bags = get_bags(index, keywords)
        self._company = equations.Company(self._bags.holders, self._bags.words)

    def rank(self, answers: Answers, count: int) -> list[Pick]:
        if not answers.accepted:
            return []
        words, members = self._bags.words, self._bags.members(answers.accepted)
        in_l = equations.labelled(members)
        within = self._relevant(answers, in_l)
        # A broad topic soon has a large L, and needs a large set; a narrow one would drown in it.
        share = min(self._set_share + self._set_growth * in_l.sum() / max((~in_l).sum(), 1), 1)
        similar = equations.similarity_set(words, members, share, within, self._per_word)
        suggested = self._suggested(similar)
        punished = self._punishment * self._company.rejscore(answers.rejected)
        scores = equations.discscore(words, similar, in_l) + suggested - punished
        held = equations.document_frequency(words, similar)
        candidates = (held > 0) | (suggested > 0)
        candidates[self._common(in_l)] = False

        def explain(row: int) -> tuple[str, ...]:
            reasons = {
                f"in {held[row]} of the {len(similar)} documents most like yours": held[row],
                "in or near the suggestions of similar documents": suggested[row],
                "but it occurs with rejected terms": punished[row] >= 1,
            }
            return tuple(reason for reason, holds in reasons.items() if holds)

        return self._bags.picks(answers, count, scores, candidates, explain)

    def _common(self, in_l: np.ndarray) -> np.ndarray:
        frequency = equations.document_frequency(self._bags.words, in_l)
        if self._ignore_by_rank:
            return top(frequency, round(self._ignore_share * np.count_nonzero(frequency)))
        return equations.common_words(frequency, in_l.sum(), self._ignore_share)

    def _relevant(self, answers: Answers, in_l: np.ndarray) -> np.ndarray | None:
        """The major documents of the accepted terms' clusters, while any is unlabelled."""
        if not self._topics:
            return None
        from mcbi_tui.topics.relevance import relevant_documents

        relevant = relevant_documents(self._index, answers.accepted)
        return relevant if (relevant & ~in_l).any() else None

    def _suggested(self, similar: np.ndarray) -> np.ndarray:
        if not self._topics:
            return np.zeros(len(self._index.lexicon))
        from mcbi_tui.topics.relevance import suggested_terms

        return suggested_terms(self._index, similar)
