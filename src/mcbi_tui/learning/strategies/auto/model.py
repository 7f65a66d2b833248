"""Kernel ridge regression on the answers, over all views of a term."""

from functools import cached_property

import numpy as np

from mcbi_tui.index.index import Index
from mcbi_tui.index.vectors import top, unit
from mcbi_tui.index.views import join
from mcbi_tui.learning.strategies.auto.evidence import Evidence
from mcbi_tui.learning.strategies.base import Pick

_SHARPNESS = 3.3
_RIDGE = 0.2
_REJECT_TARGET = -0.3
# Random terms, taken as wrong, keep the model from liking everything before the first reject.
_BACKGROUND = 120
# With fewer terms than this the views are mostly noise.
_TINY_LEXICON = 500
# Beyond this many answers of one kind, the older ones are thinned, which bounds the time.
_MOST_EXAMPLES = 350

# What each sign adds to the logarithm of the regression's estimate.
_TYPICAL = 0.8  # used as the accepted terms are on average
_REJECTED = -0.5  # or as the rejected ones are
_RARE = 1.0  # a rare term's similarities are diluted by noise
_TWIN = -0.7  # close to one accepted term only: its other name, or something that it has
_SPREAD = 0.1  # in more than a document or two
_LIST_SHARE, _LIST_MATES = 0.18, 0.13  # listed with accepted terms, and with few others
_ENDING = 0.04  # ends as accepted terms do
_SUFFIX = 0.45  # made from an accepted term by a suffix that has done well
_PHRASE = -0.35  # a phrase among single words
_STANDALONE = 0.15  # no mere fragment of a phrase


def _views(index: Index) -> dict[str, np.ndarray]:
    return {name: index.view(name) for name in index.view_names}


def _thin(size: int) -> np.ndarray:
    if size <= _MOST_EXAMPLES:
        return np.arange(size)
    recent = _MOST_EXAMPLES // 2
    return np.r_[np.linspace(0, size - recent - 1, recent).astype(int), size - recent : size]


class Model:
    def __init__(self, index: Index, views: list[str], spelling: bool) -> None:
        self._index, self._spelling = index, spelling
        self._view_names = views
        self._background = np.random.default_rng(0).permutation(len(index.counts))[:_BACKGROUND]

    @cached_property
    def _views(self) -> dict[str, np.ndarray]:
        return {name: self._index.derived(_views)[name] for name in self._view_names}

    def rank(self, rows: np.ndarray, evidence: Evidence, count: int) -> list[Pick]:
        """The best `count` of `rows`."""
        kept = _thin(len(evidence.accepted))
        accepted, targets = evidence.accepted[kept], evidence.targets[kept]
        rejected = evidence.rejected[_thin(len(evidence.rejected))]
        # In a tiny lexicon, the background would drown the answers.
        background = self._background[: len(self._index.counts) // 20]
        known = np.r_[accepted, rejected, np.setdiff1d(background, np.r_[accepted, rejected])]
        # A reject says much where most answers are yes, and little where most are no.
        surprise = _REJECT_TARGET * len(accepted) / (len(accepted) + len(rejected) + 30)
        estimates, similarities = self._regress(
            rows, known, np.r_[targets, np.full(len(rejected), surprise, np.float32)]
        )
        to_accepted = similarities[:, : len(accepted)]
        weights = targets / targets.sum()

        mates, all_mates = evidence.mates[rows], np.diff(self._index.coordination.indptr)[rows]
        # Added before the logarithm, lists count most where the vectors know least.
        trust = _LIST_SHARE * np.clip(_TINY_LEXICON / len(self._index.counts), 1, 5)
        scores = np.log(estimates.clip(0) + 0.05 + trust * mates / (all_mates + 3))
        scores += estimates.clip(max=0) + _LIST_MATES * np.log1p(evidence.recent_mates[rows])
        scores += _TWIN * to_accepted.max(axis=1) * (1 - 1 / len(accepted))
        scores += _RARE * (to_accepted @ weights) / (1 + self._index.counts[rows] / 15)
        scores += _SPREAD * np.log(self._index.spread[rows].clip(max=10))
        scores += self._typicality(rows, accepted, weights, rejected)
        scores += _SUFFIX * evidence.suffix_votes[rows]
        if self._spelling:
            scores += self._spelling_signs(rows, accepted)
        return [
            Pick(
                int(rows[at]),
                np.exp(scores[at]),
                self._reasons(rows[at], accepted, to_accepted[at]),
            )
            for at in top(scores, count)
        ]

    def _regress(
        self, rows: np.ndarray, known: np.ndarray, targets: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The estimate for each of `rows`, and their similarities to `known`.

        `targets` are those of the first known terms; the others' are zero.
        """
        both = np.r_[rows, known]
        vectors = join(self._views, both)
        similarities = vectors @ vectors[len(rows) :].T
        capitalised = self._index.capitalised * self._spelling
        kernel = _SHARPNESS * (similarities - 1)
        kernel -= np.square(capitalised[both, None] - capitalised[known])
        np.exp(kernel, out=kernel)
        gram = kernel[len(rows) :]
        np.fill_diagonal(gram, 1 + _RIDGE)
        coefficients = np.linalg.solve(gram, np.pad(targets, (0, len(known) - len(targets))))
        return kernel[: len(rows)] @ coefficients, similarities[: len(rows)]

    def _typicality(
        self, rows: np.ndarray, accepted: np.ndarray, weights: np.ndarray, rejected: np.ndarray
    ) -> np.ndarray:
        scores = np.zeros(len(rows))
        for name in sorted(self._views.keys() & {"neighbours", "bag"}):
            view = self._views[name]
            direction = _TYPICAL * weights @ unit(view[accepted])
            if name == "neighbours":
                direction += _REJECTED * unit(view[rejected]).sum(axis=0) / (len(rejected) + 5)
            scores += unit(view[rows]) @ direction
        return scores

    def _spelling_signs(self, rows: np.ndarray, accepted: np.ndarray) -> np.ndarray:
        spellings = self._index.spellings
        endings, phrases = spellings["ending"], spellings["is_phrase"]
        alike = np.bincount(endings[accepted], minlength=len(endings))[endings[rows]]
        scores = _ENDING * np.log1p(alike)
        scores += _PHRASE * phrases[rows] * (1 - phrases[accepted].mean())
        return scores + _STANDALONE * np.log(self._index.standalone[rows] + 0.05)

    def _reasons(self, row: int, accepted: np.ndarray, similarities: np.ndarray) -> tuple[str, ...]:
        terms, lists = self._index.lexicon.terms, self._index.coordination
        closest = accepted[np.argsort(-similarities, kind="stable")].tolist()
        listed = set(lists.indices[lists.indptr[row] : lists.indptr[row + 1]].tolist())
        mates = [other for other in closest if other in listed]
        reasons = ["used like " + " and ".join(terms[other] for other in closest[:2])]
        if mates:
            more = f" and {len(mates) - 2} more" if len(mates) > 2 else ""
            names = (", " if more else " and ").join(terms[other] for other in mates[:2])
            reasons.append(f"listed with {names}{more}")
        return tuple(reasons)
