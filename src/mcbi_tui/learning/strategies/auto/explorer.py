"""Questions about kinds of term that no answer has covered, from MCBI's documents.

The model only finds more of what was accepted: countries, but never their languages.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from mcbi_tui.index.index import Index
from mcbi_tui.index.vectors import top, unit
from mcbi_tui.learning.strategies import equations
from mcbi_tui.learning.strategies.auto.evidence import second_forms
from mcbi_tui.learning.strategies.base import Answers, Pick
from mcbi_tui.topics.relevance import relevant_documents, suggested_terms

# A large vocabulary often has several kinds of term, and a stalled one has little to lose.
_LARGE, _FIRST_PERIOD = 100, 3
_WINDOW, _STALLED, _STALLED_PERIOD = 30, 1, 10
_MADE = 10  # a term made from an accepted one is that much more closely tied
_KIND_SIZE = 5
_CANDIDATES = 400
_MOST_DOCUMENTS = 1500
_MOST_SUBTOPICS = 300
_SET_SHARE = 0.05
_IGNORE_SHARE = 0.5


def exploring_period(answers: Answers) -> int | None:
    """One question in this many explores, or none does."""
    recent = answers.history()[-_WINDOW:]
    if len(recent) == _WINDOW and len(set(recent) & set(answers.accepted)) <= _STALLED:
        return _STALLED_PERIOD
    growth = len(answers.accepted) / _LARGE
    # A new kind needs a few accepts in a row to take hold, and later tries seldom find one.
    return round(_FIRST_PERIOD * growth**3) if growth >= 1 else None


def _holders(index: Index) -> sparse.csr_array:
    return index.keywords.T.tocsr()


def _company(index: Index) -> equations.Company:
    return equations.Company(index.derived(_holders), index.keywords)


def _usage(index: Index) -> np.ndarray:
    return index.view("neighbours")


def _evenly(rows: np.ndarray, most: int) -> np.ndarray:
    return rows[:: len(rows) // most + 1]


@dataclass(frozen=True)
class Explorer:
    index: Index
    similarity_set: bool
    topics: bool
    suggestions: bool
    punish: bool
    ignore_common: bool

    def picks(self, answers: Answers) -> Iterator[Pick]:
        """Terms that go with accepted ones but are used otherwise, each of another kind."""
        ties = answers.without_closed(self._ties(answers))
        rows = top(np.where(ties > 0, ties, -np.inf), _CANDIDATES)
        usage = self.index.derived(_usage)
        vectors = unit(usage[rows])
        # One reject closes a kind, while it takes several accepts for the model to take over.
        to_accepted, to_rejected = (
            vectors @ unit(usage[list(r)]).T for r in (answers.accepted, answers.rejected)
        )
        covered = np.sort(to_accepted)[:, -min(_KIND_SIZE, len(answers.accepted))]
        novelty = 1 - np.maximum(covered, to_rejected.max(axis=1, initial=0))
        alike = (vectors @ vectors.T).clip(0, 1)
        # A question is worth most when its answer speaks for many other candidates.
        scores = ties[rows] * novelty
        scores *= alike**3 @ scores
        for _ in rows:
            best = scores.argmax()
            yield Pick(int(rows[best]), 0, ("a new kind of term, from your terms' documents",))
            scores *= (1 - alike[best]) ** 2
            scores[best] = -1

    def _ties(self, answers: Answers) -> np.ndarray:
        """How closely each term belongs with an accepted one."""
        index, accepted = self.index, _evenly(np.array(answers.accepted), _MOST_SUBTOPICS)
        holders, company = index.derived(_holders), index.derived(_company)
        spread = np.diff(holders.indptr) + 1
        members = holders[accepted[spread[accepted] > 1]]
        if not members.nnz:
            return np.zeros(len(spread))
        in_l = equations.labelled(members)
        # Equation 6 measures company. Here it is taken for the accepted terms too.
        ties = company.rejscore(accepted.tolist()) / spread
        documents = np.flatnonzero(in_l)
        if self.similarity_set:
            similar = self._similar(members, in_l, answers)
            ties += 0.1 * equations.document_frequency(index.keywords, similar) / (spread + 3)
            documents = np.r_[documents, similar]
        if self.suggestions:
            ties += 0.1 * suggested_terms(index, documents)
        if self.punish and answers.rejected:
            rejected = _evenly(np.array(answers.rejected), _MOST_SUBTOPICS)
            ties *= 1 - 0.5 * company.rejscore(rejected.tolist()) / spread
        if self.ignore_common:
            frequency = equations.document_frequency(index.keywords, in_l)
            ties[equations.common_words(frequency, in_l.sum(), _IGNORE_SHARE)] = 0
        ties[index.derivatives[accepted].indices] *= _MADE
        ties[second_forms(index, np.array(answers.history()))] = 0
        same_case = 1 - np.abs(index.capitalised - index.capitalised[accepted].mean())
        return ties * same_case * np.log1p(index.counts)

    def _similar(self, members: sparse.csr_array, in_l: np.ndarray, answers: Answers) -> np.ndarray:
        """The similarity set, from a bounded sample of L and of the documents that may join it."""
        in_u = ~in_l & relevant_documents(self.index, answers.accepted) if self.topics else ~in_l
        sample = np.concatenate([_evenly(np.flatnonzero(f), _MOST_DOCUMENTS) for f in (in_l, in_u)])
        members = members[:, sample]
        members = members[np.flatnonzero(np.diff(members.indptr))]
        return sample[equations.similarity_set(self.index.keywords[sample], members, _SET_SHARE)]
