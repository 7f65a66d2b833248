"""What the topics offer a session: the documents to draw on, and their suggestions."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from mcbi_tui.index.index import Index
from mcbi_tui.index.vectors import quantise, top
from mcbi_tui.topics.suggestions import Suggestions

# A cluster counts when it holds the accepted terms this strongly beside the one that does most.
_RELEVANT_SHARE = 0.3
_LEADING, _NEAR, _NEAR_WEIGHT = 10, 50, 1.0


def relevant_documents(index: Index, accepted_rows: Sequence[int] | np.ndarray) -> np.ndarray:
    """By document row: whether it is a major document of a cluster that holds accepted terms."""
    topics, major, homes = index.derived(_clusters)
    strength = homes[np.asarray(accepted_rows, int)].sum(axis=0)
    return major & ((strength > 0) & (strength >= _RELEVANT_SHARE * strength.max()))[topics]


def suggested_terms(index: Index, document_rows: Sequence[int] | np.ndarray) -> np.ndarray:
    """By term: of the documents that its suggestions lead to, the share that is among these.

    The terms nearest to the mean embedding of the leading suggestions get some weight too.
    `document_rows` holds rows, or is a mask like that of `relevant_documents`.
    """
    chosen = np.zeros(index.document_terms.shape[0], np.float32)
    chosen[document_rows] = 1
    weights = index.derived(_leads) @ chosen
    leading = top(np.where(weights > 0, weights, -np.inf), _LEADING)
    if len(leading):
        vectors, scales = index.sketch
        centre = quantise((weights[leading] * scales[leading])[None] @ vectors[leading])[0]
        cosines = vectors @ centre.astype(np.float32) * scales / max(np.linalg.norm(centre), 1)
        near = top(cosines, _NEAR)
        lent = _NEAR_WEIGHT * weights[leading].mean() * cosines[near].clip(0) ** 2
        weights[near] = np.maximum(weights[near], lent)
    return weights


def _clusters(index: Index) -> tuple[np.ndarray, np.ndarray, sparse.csr_array]:
    """Each document's cluster, whether it is major, and how each term spreads over clusters."""
    topics = index.parts["topics/topic"]
    members = sparse.eye_array(int(topics.max()) + 1, dtype=np.float32, format="csr")[topics]
    uses = (members.T.tocsr() @ index.document_terms).T
    return topics, index.parts["topics/major"], _row_shares(uses, 1e-9)


def _leads(index: Index) -> sparse.csr_array:
    suggestions = index.derived(Suggestions.stored)
    leads = suggestions.terms.T.astype(np.float32) @ suggestions.of_documents.T
    # The floor keeps a suggestion with one or two documents from looking certain.
    return _row_shares(leads, 5)


def _row_shares(matrix: sparse.sparray, floor: float) -> sparse.csr_array:
    return sparse.csr_array(sparse.diags_array(1 / matrix.sum(axis=1).clip(floor)) @ matrix)
