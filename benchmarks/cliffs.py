"""Every feature on awkward inputs, at a size and at ten times that. A slope well above 1 is a cliff.

This is a part of benchmarks.speed.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import scipy.sparse

from gudhi_ext.datasets import Graph
from gudhi_ext.mapper import Mapper, SpineClassifier, hdbscan
from gudhi_ext.representations import (
    AlphaPersistence,
    Atol,
    DiagramAtol,
    GraphAtol,
    ImagePersistence,
    extended_persistence,
    heat_kernel_signature,
)

from .comparing import Row, slopes
from .data import Array
from .graph_shapes import SPARSE_SHAPES

# A name, the larger size, and what prepares the call for a size.
Case = tuple[str, int, Callable[[int], Callable[[], Any]]]


def _random(*shape: int) -> Array:
    return np.random.default_rng(0).random(shape)


def _on(work: Callable[[Any], Any], make: Callable[[int], Any]) -> Callable[[int], Callable[[], Any]]:
    return lambda size: partial(work, make(size))


def _graph_atol(matrix: Any, labels: int = 5) -> Any:
    return GraphAtol(random_state=0).fit_transform([Graph(matrix, labels=np.arange(matrix.shape[0]) % labels)])


def _persistence(matrix: Any) -> Any:
    return extended_persistence(matrix, _random(matrix.shape[0]))


def _clique(entries: int) -> Array:
    return np.ones((round(entries**0.5),) * 2)


def _graph_cases() -> Iterator[Case]:
    for name, make in {**SPARSE_SHAPES, "clique, by its entries": _clique}.items():
        size = 1_000_000 if make is _clique else 100_000
        yield f"signatures, {name}", size, _on(partial(heat_kernel_signature, times=(0.1, 10)), make)
        yield f"persistence, {name}", size, _on(_persistence, make)
        yield f"GraphAtol, {name}", size // 2, _on(_graph_atol, make)
    yield "signatures at t = 1e6, mesh", 20_000, _on(partial(heat_kernel_signature, times=1e6), SPARSE_SHAPES["mesh"])
    yield "GraphAtol, every label distinct", 50_000, _on(partial(_graph_atol, labels=10**6), SPARSE_SHAPES["path"])
    tiny = Graph.from_edges([(0, 1)], labels="CO")
    yield "GraphAtol, many tiny graphs", 50_000, _on(GraphAtol().fit_transform, lambda size: [tiny] * size)


def _measure_cases() -> Iterator[Case]:
    diagrams: dict[str, Callable[[int], Any]] = {
        "many tiny diagrams": lambda size: list(_random(size // 3, 3, 2)),
        "one repeated point": lambda size: [np.tile([0.0, 1], (size, 1))],
        "points on a line": lambda size: [_random(size, 2) * [0, 1]],
        "heavy tails": lambda size: [_random(size, 2) ** -3],
        "many positions": lambda size: list(map(list, _random(10, size // 100, 10, 2))),
    }
    for name, make in diagrams.items():
        yield f"Atol, {name}", 300_000, _on(Atol(n_centers=20, random_state=0).fit_transform, make)
        yield f"DiagramAtol, {name}", 300_000, _on(DiagramAtol(random_state=0).fit_transform, make)
    atol = Atol(n_centers=20, random_state=0)
    yield "Atol, by columns", 5000, _on(atol.fit_transform, lambda size: [_random(1000, size)])
    yield "Atol, by centres", 3000, lambda size: partial(Atol(n_centers=size).fit_transform, [_random(20_000, 2)])
    yield "Atol, a lone centre on a sphere", 50_000, _on(Atol(n_centers=1).fit, lambda size: [_sphere(size)])
    yield "alpha diagrams, a grid", 10_000, _on(AlphaPersistence().transform, lambda size: [_grid(size)])
    images = ImagePersistence().transform
    yield "image diagrams, noise", 100_000, _on(images, lambda size: [_random(round(size**0.5), round(size**0.5))])
    yield "image diagrams, flat", 100_000, _on(images, lambda size: [_clique(size)])


def _sphere(rows: int) -> Array:
    points = np.random.default_rng(0).normal(size=(rows, 3))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def _grid(rows: int) -> Array:
    return np.argwhere(_clique(rows)).astype(float)


def _words(rows: int, columns: int = 5000) -> Any:
    words = (columns * _random(20 * rows) ** 3).astype(int)
    return scipy.sparse.csr_array((np.ones(20 * rows), (np.arange(20 * rows) // 20, words)), shape=(rows, columns))


def _spine(X: Any, classes: int = 2) -> Any:
    y = np.random.default_rng(1).integers(classes, size=X.shape[0])
    return SpineClassifier(random_state=0).fit(X, y).predict(X)


def _table_cases() -> Iterator[Case]:
    tables: dict[str, tuple[int, Callable[[int], Any]]] = {
        "one column": (200_000, lambda rows: _random(rows, 1)),
        "repeated rows": (200_000, lambda rows: np.floor(3 * _random(rows, 4))),
        "a grid": (100_000, _grid),
        "far, tiny clusters": (
            100_000,
            lambda rows: np.repeat(_random(rows // 10, 3), 10, 0) + 1e-5 * _random(rows, 3),
        ),
        "heavy tails": (100_000, lambda rows: _random(rows, 5) ** -2),
        "yes/no columns": (50_000, lambda rows: _random(rows, 30).round()),
        "by columns": (10_000, lambda columns: _random(500, columns)),
        "sparse rows": (10_000, _words),
        "sparse, by columns": (1_000_000, partial(_words, 1000)),
    }
    for name, (size, make) in tables.items():
        yield f"Mapper, {name}", size, _on(Mapper().fit, make)
        yield f"SPINE, {name}", size, _on(_spine, make)
    for lens in ("spectral1", "eccentricity", "density"):
        yield f"Mapper, {lens}", 100_000, _on(partial(Mapper().fit, filters=lens), _sphere)
    yield "Mapper, by intervals", 5000, lambda size: partial(Mapper(resolutions=size).fit, _sphere(20_000))
    yield "hdbscan, a grid", 100_000, _on(hdbscan, _grid)
    yield "SPINE, by classes", 1000, lambda classes: partial(_spine, _random(10 * classes, 10), classes)


def cliffs() -> Iterator[Row]:
    for name, size, prepare in (*_graph_cases(), *_measure_cases(), *_table_cases()):
        yield slopes(name, {own: prepare(own) for own in (size // 10, size)})
