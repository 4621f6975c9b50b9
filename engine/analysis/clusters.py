"""Clusters in the full space of members' vectors, and whether they are really there."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy.cluster.vq import vq
from scipy.optimize import linear_sum_assignment
from scipy.special import bdtr
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

MAX_CLUSTERS = 8
_RESAMPLES = 10
_STEPS = 5


def split(vectors: np.ndarray, k: int) -> np.ndarray:
    """Each member's cluster by k-means, counted from 0. There are fewer than `k` only if members coincide."""
    k = min(k, len(np.unique(vectors, axis=0)))
    return KMeans(k, n_init=10, random_state=0).fit_predict(vectors)


def is_clear(vectors: np.ndarray, labels: np.ndarray) -> bool:
    """Whether a valley parts every two clusters. k-means cuts a smooth spread too, and as stably, but leaves none."""
    groups = [vectors[labels == label] for label in np.unique(labels)]
    return len(groups) > 1 and all(_has_valley(*pair) for pair in combinations(groups, 2))


def suggest(vectors: np.ndarray) -> int | None:
    """Of the clear splits, the simplest whose silhouette is near the best. None if no split is clear."""
    splits = {k: split(vectors, k) for k in range(2, min(MAX_CLUSTERS, len(vectors) // 5) + 1)}
    scores = {k: silhouette_score(vectors, labels) for k, labels in splits.items() if is_clear(vectors, labels)}
    return next((k for k, score in scores.items() if score >= max(scores.values()) - 0.05), None)


def matched(labels: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """`labels` renumbered so that as many members as possible have their number in `reference`."""
    overlap = np.zeros((max(labels.max(), reference.max()) + 1,) * 2)
    np.add.at(overlap, (labels, reference), 1)
    return linear_sum_assignment(overlap, maximize=True)[1][labels]


def stability(fits: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """How often each member stays in their cluster of the first fit, over every fit and resamples of its members.

    A fit is one seed's vectors and their clusters.
    """
    rng, reference, stays = np.random.default_rng(0), fits[0][1], []
    for vectors, labels in fits:
        for weights in rng.exponential(size=(_RESAMPLES, len(vectors))):
            again = labels
            for _ in range(_STEPS):
                shares = (np.unique(again)[:, None] == again) * weights
                again = vq(vectors, shares @ vectors / shares.sum(axis=1, keepdims=True))[0]
            stays.append(matched(again, reference) == reference)
    return np.mean(stays, axis=0)


def explained(labels: np.ndarray, groups: pd.Series) -> float:
    """The share of the variance in cluster membership that lies between groups, less what chance would put there.

    This is the adjusted R², without which fifty states would seem to explain any split. Blanks are a group.
    """
    belongs, group = pd.get_dummies(labels).astype(float), pd.factorize(groups)[0]
    within = ((belongs - belongs.groupby(group).transform("mean")) ** 2).sum(axis=None)
    total, count = ((belongs - belongs.mean()) ** 2).sum(axis=None), len(set(group))
    if not total or count in (1, len(labels)):
        return 0.0
    return max(0.0, 1 - (within / (len(labels) - count)) / (total / (len(labels) - 1)))


def volume_bands(statements: pd.Series) -> pd.Series:
    """Fifths by number of statements, with the silent apart."""
    return np.ceil(statements.where(statements > 0).rank(pct=True) * 5)


def _has_valley(first: np.ndarray, second: np.ndarray) -> bool:
    """Along the line between two centres, whether the middle is far emptier than the same length around each."""
    if min(len(first), len(second)) < 2:
        return False
    along = np.concatenate([_toward(first, second), 1 - _toward(second, first)])
    at_first, middle, at_second = (np.sum(np.abs(along - point) <= 0.2) for point in (0, 0.5, 1))
    peak = min(at_first, at_second)
    return bool(middle <= 0.4 * peak and bdtr(middle, middle + peak, 0.5) < 0.04)


def _toward(own: np.ndarray, other: np.ndarray) -> np.ndarray:
    """How far each member is from their centre, 0, to the other, 1.

    Their centre is taken without them, or in many dimensions every member would pull the line their own way.
    """
    centres = (own.sum(axis=0) - own) / (len(own) - 1)
    lines = other.mean(axis=0) - centres
    return ((own - centres) * lines).sum(axis=1) / np.maximum((lines**2).sum(axis=1), 1e-12)
