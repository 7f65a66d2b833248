"""Major and noise documents against people's subtopic labels, as Zhao et al. measure them."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mcbi_tui.errors import McbiError
from mcbi_tui.evaluation.plots import Panel, Series
from mcbi_tui.topics.analysis import MIN_SIZE, Analysis, analyse_topics
from mcbi_tui.topics.clusters import Cluster
from mcbi_tui.topics.ensemble import HEAD
from mcbi_tui.topics.features import available_features
from mcbi_tui.topics.importing import read_by_document
from mcbi_tui.topics.suggestions import Table, look_up

if TYPE_CHECKING:
    from mcbi_tui.project import Project

AVERAGES = ("micro", "macro")
RECALLS = [step / 10 for step in range(11)]
BOUNDS = [step / 50 for step in range(-50, 51)]

_LABEL_COLUMNS = ("subtopic", "label", "category", "class", "intent")


def read_labels(
    project: "Project", path: str | os.PathLike[str], encoding: str | None = None
) -> Table:
    """From a table of document ids and subtopic labels. A document may have several rows."""
    return read_by_document(project.index, path, _LABEL_COLUMNS, encoding)


def evaluate_noise(
    project: "Project",
    labels: Table,
    features: Sequence[str] = (),
    *,
    group_by: str | None = None,
    top: int = HEAD,
    min_size: int = MIN_SIZE,
) -> list[dict[str, Any]]:
    """A result for each feature, by default all that are at hand, and for the rank baseline."""
    index = project.index

    def analyse(feature: str) -> Analysis:
        return analyse_topics(index, feature, group_by=group_by, top=top, min_size=min_size)

    baseline = analyse("rank")
    truths = {
        cluster.key: truth
        for cluster in baseline.clusters
        if (truth := labelled_major(cluster, labels, min_size)) is not None
    }
    if len({major for truth in truths.values() for major in truth}) < 2:
        raise McbiError(
            f"The labels must make some of the clusters' first {top} documents major and some "
            f"noise. Label whole clusters; a label makes documents major when {min_size} share it."
        )
    names = [
        name for name in dict.fromkeys(features or available_features(index)) if name != "rank"
    ]
    return [_result(analysis, truths) for analysis in (*map(analyse, names), baseline)]


def labelled_major(cluster: Cluster, labels: Table, min_size: int) -> np.ndarray | None:
    """Which documents share a label with enough others. None for a cluster with no labels."""
    own = [set(look_up(labels, document)) for document in cluster.documents]
    counts = Counter(label for each in own for label in each)
    if not counts:
        return None
    return np.array([any(counts[label] >= min_size for label in each) for each in own])


def precision_and_recall(
    chosen: Sequence[np.ndarray], truths: Sequence[np.ndarray]
) -> dict[str, dict[str, float | None]]:
    """By average. A ratio over nothing is left out of a macro average, and is None alone."""
    hits = np.array([(c & t).sum() for c, t in zip(chosen, truths, strict=True)])
    result: dict[str, dict[str, float | None]] = {average: {} for average in AVERAGES}
    for name, sets in (("precision", chosen), ("recall", truths)):
        sizes = np.array([each.sum() for each in sets])
        some = sizes > 0
        result["micro"][name] = float(hits.sum() / sizes.sum()) if some.any() else None
        result["macro"][name] = float((hits[some] / sizes[some]).mean()) if some.any() else None
    return result


def eleven_points(points: Sequence[dict[str, Any]]) -> list[float | None]:
    """The best precision at each tenth of recall or more. None is a recall out of reach."""
    known = [point for point in points if point["precision"] is not None]
    return [
        max((p["precision"] for p in known if p["recall"] >= recall - 1e-9), default=None)
        for recall in RECALLS
    ]


def _result(analysis: Analysis, truths: dict[int | str, np.ndarray]) -> dict[str, Any]:
    from sklearn.metrics import average_precision_score, roc_auc_score

    clusters = [cluster for cluster in analysis.clusters if cluster.key in truths]
    truth = [truths[cluster.key] for cluster in clusters]

    def at(bound: float) -> dict[str, Any]:
        chosen = [analysis.major(cluster, bound) for cluster in clusters]
        return {"bound": bound, **precision_and_recall(chosen, truth)}

    ranks = range(1, max(map(len, truth)) + 1)
    sweep = [at(bound) for bound in (ranks if analysis.feature == "rank" else BOUNDS)]
    is_noise = ~np.concatenate(truth)
    suspicion = -np.concatenate([analysis.scores(cluster) for cluster in clusters])
    return {
        "feature": analysis.feature,
        "clusters": len(clusters),
        "documents": len(is_noise),
        "noise_share": float(is_noise.mean()),
        "auc": float(roc_auc_score(is_noise, suspicion)),
        "noise_ap": float(average_precision_score(is_noise, suspicion)),
        "default": at(analysis.bound),
        "eleven_points": {a: eleven_points([point[a] for point in sweep]) for a in AVERAGES},
        "sweep": sweep,
    }


def noise_panels(results: Sequence[dict[str, Any]]) -> list[Panel]:
    """The 11-point curves, for `plots.line_chart`."""

    def curve(result: dict[str, Any], average: str) -> Series:
        reached = [value for value in result["eleven_points"][average] if value is not None]
        return Series(result["feature"], RECALLS[: len(reached)], reached)

    return [
        Panel(
            f"Major documents, {a} average", "recall", "precision", [curve(r, a) for r in results]
        )
        for a in AVERAGES
    ]
