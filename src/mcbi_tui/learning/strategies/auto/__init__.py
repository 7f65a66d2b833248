"""The default strategy. docs/method.md explains it, and what each part is worth."""

from functools import partial

import numpy as np

from mcbi_tui.errors import McbiError
from mcbi_tui.index.index import Index
from mcbi_tui.index.vectors import top
from mcbi_tui.learning.strategies.auto.evidence import Evidence
from mcbi_tui.learning.strategies.auto.explorer import Explorer, exploring_period
from mcbi_tui.learning.strategies.auto.model import Model
from mcbi_tui.learning.strategies.auto.shortlist import Shortlist
from mcbi_tui.learning.strategies.base import Answers, Pick

# The model's time grows with candidates times answers, so the shortlist starts long and shrinks.
_SHORTLIST, _PAIRS = (600, 2000), 240_000


class Auto:
    """A kernel model ranks a shortlist, and MCBI's documents supply a few bolder questions."""

    def __init__(
        self,
        index: Index,
        *,
        neighbours: bool = True,
        bag: bool = True,
        documents: bool = True,
        lists: bool = True,
        pretrained: bool = True,
        rejects: bool = True,
        spelling: bool = True,
        recency: bool = True,
        explore: bool = True,
        similarity_set: bool = True,
        topics: bool = True,
        suggestions: bool = True,
        punish: bool = True,
        ignore_common: bool = True,
    ) -> None:
        wanted = {
            "neighbours": neighbours, "bag": bag, "documents": documents, "lists": lists,
            "pretrained": pretrained,
        }  # fmt: skip
        views = [name for name in index.view_names if wanted.get(name, True)]
        if not views:
            raise McbiError("auto needs at least one view of the terms. Switch one back on.")
        self._index, self._model = index, Model(index, views, spelling)
        self._evidence = partial(
            Evidence, index, rejects=rejects, recency=recency, lists=lists, spelling=spelling
        )
        self._explorer = explore and Explorer(
            index, similarity_set, topics, suggestions, punish, ignore_common
        )

    def rank(self, answers: Answers, count: int) -> list[Pick]:
        if not answers.accepted:
            return []
        evidence = self._evidence(answers)
        rough = answers.without_closed(self._index.derived(Shortlist).scores(evidence))
        size = np.clip(_PAIRS // len(answers.history()), *_SHORTLIST)
        picks = self._model.rank(top(rough, size), evidence, count)
        if count > len(picks):
            floor = picks[-1].score if picks else 0
            rest = top(rough, count)[len(picks) :].tolist()
            picks += [Pick(row, floor, ("somewhat like the accepted terms",)) for row in rest]
        if self._explorer and (period := exploring_period(answers)):
            picks = _interleave(picks, self._explorer, answers, period)
        return picks


def _interleave(picks: list[Pick], explorer: Explorer, answers: Answers, period: int) -> list[Pick]:
    """Give the explorer its turns, counted from the start of the session."""
    bold, safe = explorer.picks(answers), iter(picks)
    merged: dict[int, Pick] = {}
    score = np.inf
    for place, rival in enumerate(picks):
        is_turn = (len(answers.closed) + place) % period == 0
        sources = (bold, safe) if is_turn else (safe,)
        pick = next(pick for source in sources for pick in source if pick.row not in merged)
        score = min(score, rival.score)
        merged[pick.row] = pick._replace(score=score)
    return list(merged.values())
