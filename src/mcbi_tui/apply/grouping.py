"""The corpus in groups of documents that share subtopics."""

import warnings
from dataclasses import dataclass

import numpy as np

from mcbi_tui.apply.subtopics import subtopics_of
from mcbi_tui.errors import McbiError
from mcbi_tui.export.usage import ids_by_row
from mcbi_tui.project import Project
from mcbi_tui.topics.lda import default_topic_count

_TERMS_SHOWN = 8


@dataclass(frozen=True)
class Group:
    """The ids of `documents`, the most typical first, and the `terms` that weigh most in them."""

    terms: list[str]
    documents: list[str]


def group_documents(
    project: Project, vocabulary: str | None = None, *, count: int | None = None
) -> list[Group]:
    """Up to `count` groups, largest first. Documents with no subtopic follow, with no terms."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    if count is not None and count < 1:
        raise McbiError(f"Cannot make {count} groups. Ask for 1 or more.")
    subtopics = subtopics_of(project, vocabulary)
    weights = subtopics.weights
    holding = np.diff(weights.indptr) > 0
    rows = np.flatnonzero(holding)
    ids = ids_by_row(project.index)

    def named(members: np.ndarray) -> list[str]:
        return [name for row in members.tolist() for name in ids[row]]

    groups = []
    if len(rows):
        wanted = count or min(default_topic_count(len(rows)), len(subtopics.names))
        model = KMeans(min(wanted, len(rows)), n_init=3, random_state=0)
        # Documents with the same subtopics cannot be parted, which only means fewer groups.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            distances = model.fit_transform(subtopics.points()[rows]).min(axis=1)
        order = np.argsort(distances, kind="stable")
        for label in np.unique(model.labels_):
            members = rows[order[model.labels_[order] == label]]
            terms = subtopics.strongest(weights[members].sum(axis=0), _TERMS_SHOWN)
            groups.append(Group(terms, named(members)))
    groups.sort(key=lambda group: -len(group.documents))
    return groups if holding.all() else [*groups, Group([], named(np.flatnonzero(~holding)))]
