"""Shapes whose Betti numbers are known, drawn at random."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .data import Array

Rng = np.random.Generator


class Shape(NamedTuple):
    draw: Callable[[Rng, int], Array]
    betti_numbers: tuple[int, int]

    def sample(self, size: int, noise: float, seed: int) -> Array:
        rng = np.random.default_rng(seed)
        points = self.draw(rng, size)
        return points + rng.normal(0, noise, points.shape)


def circle(rng: Rng, size: int) -> Array:
    angles = rng.uniform(0, 2 * np.pi, size)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _coin(rng: Rng, size: int, heads: Any, tails: Any) -> Array:
    return np.where(rng.random((size, 1)) < 0.5, heads, tails)


def _turned(rng: Rng, points: Array, dimension: int) -> Array:
    return points @ np.linalg.qr(rng.normal(size=(dimension, points.shape[1])))[0].T


def moon(rng: Rng, size: int) -> Array:
    angles = rng.uniform(0, np.pi, size)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def spiral(rng: Rng, size: int) -> Array:
    """A turn and a half. Its mirror image through the origin runs between its arms."""
    angles = np.sqrt(rng.uniform(0.25, 12.25, size)) * np.pi
    return angles[:, None] / (2 * np.pi) * np.column_stack([np.cos(angles), np.sin(angles)])


SHAPES = {
    "circle": Shape(circle, (1, 1)),
    "circle in 20-D": Shape(lambda rng, n: _turned(rng, circle(rng, n), 20), (1, 1)),
    "concentric circles": Shape(lambda rng, n: circle(rng, n) * _coin(rng, n, 1, 0.4), (2, 2)),
    "touching circles": Shape(lambda rng, n: circle(rng, n) + _coin(rng, n, [1, 0], [-1, 0]), (1, 2)),
    "cross": Shape(lambda rng, n: rng.uniform(-1, 1, (n, 1)) * _coin(rng, n, [1, 1], [1, -1]), (1, 0)),
    "square": Shape(lambda rng, n: rng.random((n, 2)), (1, 0)),
    "blob": Shape(lambda rng, n: rng.normal(size=(n, 3)), (1, 0)),
    "moons": Shape(lambda rng, n: _coin(rng, n, moon(rng, n), [1, 0.5] - moon(rng, n)), (2, 0)),
    "three blobs": Shape(lambda rng, n: rng.normal(size=(n, 5)) + 9 * np.eye(5)[rng.integers(1, 4, n)], (3, 0)),
}
NOISES = (0, 0.04)


def beside_a_blob(points: Array, gap: float, seed: int) -> tuple[Array, Array]:
    """Two classes: the points, and a Gaussian blob that lies `gap` times their width beyond them on the first axis."""
    width = np.ptp(points, axis=0).max()
    blob = np.random.default_rng(seed).normal(points.mean(axis=0), width / 8, points.shape)
    blob[:, 0] += points[:, 0].max() - points[:, 0].mean() + gap * width
    return np.vstack([points, blob]), np.repeat([0, 1], len(points))


def betti_numbers(tree: Any) -> tuple[int, int]:
    """The components and loops of a ``gudhi.SimplexTree``."""
    tree.compute_persistence(persistence_dim_max=True)
    numbers = [*tree.betti_numbers(), 0, 0]
    return numbers[0], numbers[1]
