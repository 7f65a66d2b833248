"""Clusters split into subtopics, with each document major or noise."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from mcbi_tui.corpus.document import Document
from mcbi_tui.errors import McbiError
from mcbi_tui.index.index import Index
from mcbi_tui.topics import FEATURES
from mcbi_tui.topics.clusters import Cluster, field_clusters, lda_clusters
from mcbi_tui.topics.ensemble import Neighbourhoods, Space, Vectors, choose_bound
from mcbi_tui.topics.features import paper_vectors
from mcbi_tui.topics.linkage import SingleLinkage
from mcbi_tui.topics.names import distinct_terms, seed_terms, telling_terms
from mcbi_tui.topics.suggestions import Suggestions

MIN_SIZE = 3
_DEFAULT_RANK = 20
_NAME_TERMS = 3


@dataclass(frozen=True, eq=False)
class Subtopic:
    name: str
    places: np.ndarray  # of its documents in the cluster
    terms: np.ndarray  # the most telling first


class _Ranks:
    """The baseline, which trusts the cluster's order and knows no subtopics."""

    def __init__(self, size: int) -> None:
        self.scores = -np.arange(1.0, size + 1)

    def labels(self, bound: float) -> np.ndarray:
        return np.zeros(len(self.scores), int)


class Analysis:
    """Scores are fixed, and `bound` may be changed at any time. Get one from `analyse_topics`."""

    def __init__(
        self,
        index: Index,
        clusters: list[Cluster],
        suggestions: Suggestions,
        space: Space,
        feature: str = "ensemble",
        min_size: int = MIN_SIZE,
    ) -> None:
        self.index, self.clusters, self.suggestions = index, clusters, suggestions
        self.feature, self.min_size, self._space = feature, min_size, space
        self._judged: dict[Cluster, Neighbourhoods | SingleLinkage | _Ranks]
        if feature == "rank":
            self._judged = {cluster: _Ranks(len(cluster.rows)) for cluster in clusters}
            self.bound = float(_DEFAULT_RANK)
            return
        vectors: Vectors = space
        if feature == "ensemble":
            self._judged = {c: Neighbourhoods(partial(space, c), min_size) for c in clusters}
        else:
            vectors = paper_vectors(index, feature, suggestions)
            self._judged = {c: SingleLinkage(vectors(c), min_size) for c in clusters}
        self.bound = choose_bound(
            clusters, vectors, np.concatenate(list(map(self.scores, clusters)))
        )

    def scores(self, cluster: Cluster) -> np.ndarray:
        """The highest bound at which each document is major; under `rank`, minus its rank."""
        return self._judged[cluster].scores

    def major(self, cluster: Cluster, bound: float | None = None) -> np.ndarray:
        bound = self.bound if bound is None else bound
        return self.scores(cluster) >= (-bound if self.feature == "rank" else bound)

    def subtopics(self, cluster: Cluster) -> list[Subtopic]:
        """Of the major documents, largest first."""
        bound = self.bound
        labels, major = self._judged[cluster].labels(bound), self.major(cluster, bound)
        groups = [np.flatnonzero(major & (labels == label)) for label in np.unique(labels[major])]
        groups.sort(key=lambda group: (-len(group), group[0]))
        seen: Counter[str] = Counter()
        subtopics = []
        telling = telling_terms(self._space.weights(cluster.rows), groups)
        for group, terms in zip(groups, telling, strict=True):
            name = self._shared_suggestion(cluster.rows[group], seen) or ", ".join(
                distinct_terms(self.index.lexicon, terms, _NAME_TERMS) or ["unnamed"]
            )
            seen[name] += 1
            subtopics.append(Subtopic(name + f" ({seen[name]})" * (seen[name] > 1), group, terms))
        return subtopics

    def _shared_suggestion(self, rows: np.ndarray, taken: Counter[str]) -> str | None:
        """A real suggestion that leads to most of these documents is their best name."""
        if self.suggestions.kind != "imported":
            return None
        counts = self.suggestions.of_documents[rows].sum(axis=0)
        text = self.suggestions.texts[counts.argmax()]
        return text if 2 * counts.max() > len(rows) and text not in taken else None

    def seeds(self, subtopic: Subtopic) -> list[str]:
        return seed_terms(self.index, subtopic.terms)

    def document(self, cluster: Cluster, at: int) -> Document:
        """The document at this place of the cluster, with its text."""
        return replace(cluster.documents[at], text=self.index.documents.text(cluster.rows[at]))

    def records(self, cluster: Cluster) -> list[dict[str, Any]]:
        """One for each document, by rank. Noise has no subtopic; s_max leads the suggestions."""
        names = {at: s.name for s in self.subtopics(cluster) for at in s.places.tolist()}
        described = zip(
            cluster.documents, self.suggestions.ranked(cluster), self.scores(cluster), strict=True
        )
        return [
            {
                "id": document.id,
                "topic": cluster.key,
                "rank": at + 1,
                "subtopic": names.get(at),
                "suggestions": [self.suggestions.texts[column] for column in suggestions],
                "major": at in names,
                "major_score": float(score),
            }
            for at, (document, suggestions, score) in enumerate(described)
        ]

    def cleaned_corpus(self, clusters: list[Cluster]) -> Iterator[str]:
        """The major documents as JSON Lines, which `mcbi build` reads."""
        for cluster in clusters:
            for subtopic in self.subtopics(cluster):
                for at in subtopic.places:
                    yield self._line(cluster, subtopic, at)

    def _line(self, cluster: Cluster, subtopic: Subtopic, at: int) -> str:
        document = self.document(cluster, at)
        own: dict[str, Any] = {"id": document.id, "title": document.title, "url": document.url}
        own["text"] = document.text
        if self.suggestions.kind == "imported":
            columns = self.suggestions.of_documents[cluster.rows[[at]]].indices
            own["suggestions"] = [self.suggestions.texts[column] for column in columns]
        found = {"mcbi_topic": cluster.name, "mcbi_subtopic": subtopic.name}
        record = document.fields | {key: value for key, value in own.items() if value} | found
        return json.dumps(record, ensure_ascii=False) + "\n"


def analyse_topics(
    index: Index,
    feature: str = "ensemble",
    *,
    group_by: str | None = None,
    top: int | None = None,
    min_size: int = MIN_SIZE,
    bound: float | None = None,
) -> Analysis:
    """Judge LDA's clusters, or those of the field `group_by`; whole, or their `top` documents."""
    if feature not in FEATURES:
        raise McbiError(f"There is no feature '{feature}'. Choose from: {', '.join(FEATURES)}.")
    if min_size < 1 or (top is not None and top < 1):
        raise McbiError("A subtopic and a cluster need a document. Give sizes of 1 or more.")
    if feature == "rank" and bound is not None and not bound >= 1:
        raise McbiError("Under the feature rank, the bound is the last major rank. Give 1 or more.")
    if feature != "rank" and bound is not None and not -1 <= bound <= 1:
        raise McbiError(f"The bound {bound:g} is no cosine. Give a number from -1 to 1.")
    entries = index.documents.entries()
    clusters = (
        lda_clusters(index, entries, top)
        if group_by is None
        else field_clusters(entries, group_by, top)
    )
    suggestions = Suggestions.stored(index)
    space = Space(index, suggestions, index.parts)
    analysis = Analysis(index, clusters, suggestions, space, feature, min_size)
    if bound is not None:
        analysis.bound = bound
    return analysis
