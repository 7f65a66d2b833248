"""Clustering by Intent (Forman, Nachlieli and Keshet 2015), as the MCBI slides state it."""

from mcbi_tui.index.index import Index
from mcbi_tui.learning.strategies import equations
from mcbi_tui.learning.strategies.bags import KEYWORDS, check_share, get_bags
from mcbi_tui.learning.strategies.base import Answers, Pick


class Cbi:
    """Words that tell the documents hardest to assign from those that hold an accepted term."""

    def __init__(self, index: Index, *, set_share: float = 0.005, keywords: int = KEYWORDS) -> None:
        self._set_share = check_share("set_share", set_share)
        self._bags = get_bags(index, keywords)

    def rank(self, answers: Answers, count: int) -> list[Pick]:
        if not answers.accepted:
            return []
        words, members = self._bags.words, self._bags.members(answers.accepted)
        residual = equations.residual_set(words, members, self._set_share)
        scores = equations.discscore(words, residual, equations.labelled(members))
        held = equations.document_frequency(words, residual)

        def explain(row: int) -> tuple[str, ...]:
            return (f"in {held[row]} of the {len(residual)} documents hardest to assign",)

        return self._bags.picks(answers, count, scores, held > 0, explain)
