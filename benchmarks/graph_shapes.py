"""Graphs of awkward shapes, as sparse adjacency matrices of about so many vertices."""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.sparse
from scipy.spatial import Delaunay

from .data import Array


def _matrix(starts: Any, ends: Any, is_weighted: bool = False) -> Any:
    size = 1 + max(np.max(starts), np.max(ends))
    upper = scipy.sparse.csr_array((np.ones(len(starts)), np.sort([starts, ends], axis=0)), shape=(size, size))
    upper.data = np.random.default_rng(0).uniform(0.5, 2, upper.nnz) if is_weighted else np.ones(upper.nnz)
    return upper + upper.T


def path(size: int) -> Any:
    return _matrix(np.arange(size - 1), np.arange(1, size))


def star(size: int) -> Any:
    return _matrix(np.zeros(size - 1, int), np.arange(1, size), is_weighted=True)


def wheel(size: int) -> Any:
    rim = np.arange(1, size)
    return _matrix(np.r_[0 * rim, rim], np.r_[rim, np.roll(rim, 1)], is_weighted=True)


def tree(size: int) -> Any:
    """The early vertices are hubs."""
    children = np.arange(1, size)
    return _matrix((children * np.random.default_rng(0).random(size - 1) ** 4).astype(int), children, is_weighted=True)


def lattice(size: int, dimension: int = 2) -> Any:
    side = round(size ** (1 / dimension))
    grid = np.arange(side**dimension).reshape([side] * dimension)
    along = [np.moveaxis(grid, axis, 0) for axis in range(dimension)]
    return _matrix(np.ravel([rows[:-1] for rows in along]), np.ravel([rows[1:] for rows in along]))


def mesh(size: int) -> Any:
    triangles = Delaunay(np.random.default_rng(0).random((size, 2))).simplices
    return _matrix(triangles.ravel(), np.roll(triangles, 1, axis=1).ravel())


def tiny_components(size: int) -> Any:
    """Each is three paths between two vertices, which no rule peels."""
    firsts = np.arange(0, size, 5)[:, None]
    return _matrix((firsts + np.repeat([0, 1], 3)).ravel(), (firsts + np.tile([2, 3, 4], 2)).ravel(), is_weighted=True)


def two_hubs(size: int) -> Any:
    others = np.arange(2, size)
    return _matrix(np.repeat([0, 1], size - 2), np.tile(others, 2), is_weighted=True)


def correlations(size: int) -> Array:
    """The absolute correlations of series that share five factors, as a dense matrix."""
    rng = np.random.default_rng(0)
    series = rng.normal(size=(size, 5)) @ rng.normal(size=(5, 300)) + 2 * rng.normal(size=(size, 300))
    return np.abs(np.corrcoef(series)) * (1 - np.eye(size))


def clustered_similarities(size: int) -> Array:
    """A Gaussian kernel on ten blobs. Many of its eigenvalues are near 1, which is the dense series' worst case."""
    rng = np.random.default_rng(0)
    points = 3 * rng.normal(size=(10, 4))[np.arange(size) % 10] + rng.normal(size=(size, 4))
    return np.exp(-np.square(points[:, None] - points).sum(axis=2) / 4) * (1 - np.eye(size))


SPARSE_SHAPES: dict[str, Callable[[int], Any]] = {
    "path": path,
    "weighted star": star,
    "weighted wheel": wheel,
    "weighted tree": tree,
    "two weighted hubs": two_hubs,
    "lattice": lattice,
    "mesh": mesh,
    "tiny components": tiny_components,
}
