"""How often Mapper and SPINE, with their defaults, find the Betti numbers of random shapes, beside other Mappers."""

import warnings
from collections.abc import Callable
from typing import Any

import gudhi
import numpy as np
import pandas as pd
from gudhi.cover_complex import MapperComplex
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

from gudhi_ext.mapper import Mapper, SpineClassifier

from .data import Array
from .experiment import parser, run_all, show
from .shapes import NOISES, SHAPES, beside_a_blob, betti_numbers

SEEDS = range(10)
# Each takes the points and the lenses, and returns the rows of each node.
Method = Callable[[Array, Array], list[Any]]


def _ours(X: Array, lenses: Array, **parameters: Any) -> list[Any]:
    return [info["indices"] for info in Mapper(**parameters).fit(X, filters=lenses).node_info_.values()]


def _gudhi(X: Array, lenses: Array) -> list[Any]:
    return [info["indices"] for info in MapperComplex().fit(X, filters=lenses).node_info_.values()]


def _kmapper(X: Array, lenses: Array) -> list[Any]:
    import kmapper

    return list(kmapper.KeplerMapper().map(lenses, X)["nodes"].values())


def _tda_mapper(X: Array, lenses: Array) -> list[Any]:
    from tdamapper.learn import MapperAlgorithm

    return [rows for _, rows in MapperAlgorithm(verbose=False).fit_transform(X, lenses).nodes(data="ids")]


MAPPERS: dict[str, Method] = {
    "ours": _ours,
    "ours, hdbscan": lambda X, lenses: _ours(X, lenses, clustering="hdbscan"),
    "GUDHI": _gudhi,
    "kmapper": _kmapper,
    "tda-mapper": _tda_mapper,
}


def _nodes(method: str, X: Array, n_lenses: int) -> list[Any]:
    """Under the first principal components. A method that raises has no nodes."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return MAPPERS[method](X, PCA(n_lenses).fit_transform(X))
        except Exception as error:
            print(f"{method} raised {error!r}")
            return []


def _nerve(nodes: list[Any]) -> Any:
    nodes_at: dict[int, list[int]] = {}
    for node, rows in enumerate(nodes):
        for row in rows:
            nodes_at.setdefault(row, []).append(node)
    tree = gudhi.SimplexTree()
    for simplex in set(map(tuple, nodes_at.values())):
        tree.insert(simplex)
    return tree


def _trial(name: str, size: int, noise: float, seed: int) -> dict[str, Any]:
    shape = SHAPES[name]
    X = shape.sample(size, noise, seed)
    found = {method: betti_numbers(_nerve(_nodes(method, X, 1))) for method in MAPPERS}
    found["ours, first coordinate"] = betti_numbers(_nerve(_ours(X, X[:, :1])))
    for title, gap in (("SPINE, near", 0.2), ("SPINE, far", 10)):
        found[title] = tuple(SpineClassifier(random_state=seed).fit(*beside_a_blob(X, gap, seed + 1)).betti_numbers_[0])
    return {"shape": name, "size": size, **{key: 100 * (value == shape.betti_numbers) for key, value in found.items()}}


def _purity(method: str) -> dict[str, float]:
    X, y = load_digits(return_X_y=True)
    counts = [np.bincount(y[rows]) for rows in _nodes(method, X, 2)]
    return {"nodes": len(counts), "purity": 100 * sum(map(max, counts)) / max(1, sum(map(sum, counts)))}


def main() -> None:
    cases = [
        (name, size, noise, seed) for name in SHAPES for size in (300, 1000, 5000) for noise in NOISES for seed in SEEDS
    ]
    trials = pd.DataFrame(run_all(_trial, cases, parser(__doc__).parse_args().jobs))
    show("Right Betti numbers, %, by shape", trials.drop(columns="size").groupby("shape").mean(), 1)
    show("Right Betti numbers, %, by size", trials.drop(columns="shape").groupby("size").mean().T, 1)
    show("The digits under two principal components", pd.DataFrame({name: _purity(name) for name in MAPPERS}).T, 1)


if __name__ == "__main__":
    main()
