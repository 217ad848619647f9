"""The SPINE paper's competitors that are quick enough to run. Each returns prototypes and their labels."""

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

from .data import Array

Prototypes = tuple[Array, Array]


def _farthest_pair(points: Array) -> tuple[int, int]:
    """Exact, and the first in lexicographic order. Only points far enough from the mean can be in it."""
    radii = np.linalg.norm(points - points.mean(axis=0), axis=1)
    reach = np.linalg.norm(points - points[radii.argmax()], axis=1).max()
    rows = np.flatnonzero(radii + radii.max() >= reach * (1 - 1e-9))
    best = (-1.0, 0, 0)
    for start in range(0, len(rows), 1000):
        block = cdist(points[rows[start : start + 1000]], points[rows[start:]], "sqeuclidean")
        i, j = np.unravel_index(block.argmax(), block.shape)
        if block[i, j] > best[0]:
            best = (block[i, j], rows[start + i], rows[start + j])
    return best[1:]


def rsp3(X: Array, y: Array) -> Prototypes:
    prototypes, groups = [], [np.arange(len(X))]
    while groups:
        rows = groups.pop()
        points, labels = X[rows], y[rows]
        if (labels == labels[0]).all() or (points == points[0]).all():
            prototypes += [(points.mean(axis=0), label) for label in np.unique(labels)]
            continue
        to_first, to_second = cdist(points[list(_farthest_pair(points))], points, "sqeuclidean")
        groups += [rows[to_first <= to_second], rows[to_first > to_second]]
    return np.array([point for point, _ in prototypes]), np.array([label for _, label in prototypes])


def quotas(y: Array, budget: int) -> Array:
    """The paper's split of a budget: by class size and largest remainder, with at least one for each class."""
    sizes = np.bincount(y)
    remainders, shares = np.modf(budget * sizes / len(y))
    counts = np.clip(shares.astype(int), 1, sizes)
    while step := np.sign(budget - counts.sum()):
        chosen = np.where(counts != (sizes if step > 0 else 1), step * remainders, -np.inf).argmax()
        counts[chosen] += step
        remainders[chosen] = -1 if step > 0 else 2
    return counts


def random_selection(X: Array, y: Array, budget: int, seed: int) -> Prototypes:
    rng, counts = np.random.default_rng(seed), quotas(y, budget)
    rows = np.concatenate([rng.choice(np.flatnonzero(y == c), count, replace=False) for c, count in enumerate(counts)])
    return X[rows], y[rows]


def per_class_kmeans(X: Array, y: Array, budget: int, seed: int) -> Prototypes:
    counts = quotas(y, budget)
    centers = [KMeans(count, random_state=seed).fit(X[y == c]).cluster_centers_ for c, count in enumerate(counts)]
    return np.vstack(centers), np.repeat(np.arange(len(counts)), counts)
