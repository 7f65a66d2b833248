import numpy as np
import pytest

from mcbi_tui import Document
from mcbi_tui.evaluation.noise import eleven_points, labelled_major, precision_and_recall
from mcbi_tui.topics.clusters import Cluster


def masks(*rows):
    return [np.array(row, bool) for row in rows]


def test_micro_pools_the_clusters_and_macro_weighs_them_alike():
    chosen = masks([1, 1, 1, 1], [1, 0, 0], [0, 0])
    truths = masks([1, 0, 0, 0], [1, 1, 1], [0, 0])
    result = precision_and_recall(chosen, truths)
    assert result["micro"] == pytest.approx({"precision": 2 / 5, "recall": 2 / 4})
    assert result["macro"] == pytest.approx({"precision": 5 / 8, "recall": 2 / 3})


def test_choosing_nothing_has_no_precision():
    assert precision_and_recall(masks([0]), masks([1]))["micro"] == {"precision": None, "recall": 0}


def test_eleven_points_interpolate_and_end_with_the_recall():
    points = [(None, 0), (0.7, 0.1), (0.9, 0.3), (0.5, 0.75)]
    curve = eleven_points([{"precision": p, "recall": r} for p, r in points])
    assert curve == [0.9] * 4 + [0.5] * 4 + [None] * 3


def test_any_label_that_three_share_makes_a_document_major():
    cluster = Cluster(1, "", [Document(f"dir/{name}.txt", "") for name in "abcde"], np.arange(5))
    labels = {"a": ["x"], "b.txt": ["x", "x"], "dir/c.txt": ["y", "x"], "d": ["y", "y"]}
    assert labelled_major(cluster, labels, 3).tolist() == [True, True, True, False, False]
    assert labelled_major(cluster, {"z": ["x"]}, 3) is None
