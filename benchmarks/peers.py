"""The best plain use of other libraries for what we do."""

import contextlib
import io
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gudhi
import gudhi.representations
import numpy as np
import pandas as pd
import scipy.linalg
import scipy.sparse
from gudhi.cover_complex import MapperComplex
from sklearn.cluster import KMeans

from .data import Array


def read_tu(path: Path) -> list[Any]:
    with zipfile.ZipFile(path) as archive:
        edges, graph_of = (
            pd.read_csv(archive.open(f"{path.stem}/{path.stem}_{part}.txt"), header=None, dtype=np.int32).to_numpy() - 1
            for part in ("A", "graph_indicator")
        )
    whole = scipy.sparse.csr_array((np.ones(len(edges), bool), edges.T), shape=(len(graph_of), len(graph_of)))
    ends = np.cumsum(np.bincount(graph_of[:, 0]))
    return [whole[begin:end, begin:end] for begin, end in zip([0, *ends], ends, strict=False)]


def signatures(adjacency: Any) -> Array:
    dense = adjacency.toarray() if scipy.sparse.issparse(adjacency) else adjacency
    degrees = dense.sum(axis=1)
    scales = (degrees > 0) / np.sqrt(np.where(degrees > 0, degrees, 1))
    laplacian = np.diag(1.0 * (degrees > 0)) - scales[:, None] * dense * scales
    values, vectors = scipy.linalg.eigh(laplacian, driver="evd", check_finite=False)
    return vectors**2 @ np.exp(-np.outer(values, [0.1, 10]))


def _upper_edges(adjacency: Any) -> Array:
    edges = np.array(adjacency.nonzero())
    return edges[:, edges[0] < edges[1]]


def _diagram_from_edges(edges: Array, values: Array) -> list[Array]:
    tree = gudhi.SimplexTree()
    tree.insert_batch(np.arange(len(values))[None], values)
    tree.insert_batch(edges, values[edges].max(axis=0))
    tree.extend_filtration()
    return [np.array([pair for _, pair in part]).reshape(-1, 2) for part in tree.extended_persistence()]


def extended_diagram(adjacency: Any, values: Array) -> list[Array]:
    return _diagram_from_edges(_upper_edges(adjacency), values)


def graph_diagrams(adjacency: Any) -> list[Array]:
    edges = _upper_edges(adjacency)
    return [part for values in signatures(adjacency).T for part in _diagram_from_edges(edges, values)]


def faiss_centers(points: Array, count: int) -> Array:
    """With its defaults: 25 steps on a sample of 256 points a centre."""
    import faiss

    faiss.omp_set_num_threads(1)
    kmeans = faiss.Kmeans(points.shape[1], count)
    kmeans.train(points)
    return np.asarray(kmeans.centroids)


def fitted_atol(measures: Any, centers: int, contrast: str, fraction: float = 1) -> Any:
    chosen = np.random.default_rng(0).permutation(len(measures))[: max(1, round(fraction * len(measures)))]
    calibration = [measures[i] for i in chosen]
    if not any(map(len, calibration)):
        calibration = [np.zeros((1, 2))]  # GUDHI refuses measures that are all empty
    with contextlib.redirect_stdout(io.StringIO()):
        return gudhi.representations.Atol(KMeans(centers, n_init=1, random_state=0), contrast=contrast).fit(calibration)


def graph_features(matrices: list[Any]) -> Array:
    columns = zip(*map(graph_diagrams, matrices), strict=True)
    return np.hstack([fitted_atol(column, 10, "laplacian", 0.1).transform(column) for column in columns])


def alpha_diagrams(cloud: Array) -> list[Array]:
    tree = gudhi.AlphaComplex(points=cloud).create_simplex_tree()
    tree.compute_persistence(homology_coeff_field=2)
    return [tree.persistence_intervals_in_dimension(dimension) for dimension in (0, 1)]


def mappers(X: Array, resolution: int, gain: float, clusterer: Any) -> dict[str, Callable[[], int]]:
    """Each builds Mapper on the first coordinate, and returns its number of nodes."""
    import kmapper
    from tdamapper.cover import CubicalCover
    from tdamapper.learn import MapperAlgorithm

    lens = X[:, :1]
    complex_ = MapperComplex(resolutions=[resolution], gains=[gain], clustering=clusterer)
    algorithm = MapperAlgorithm(CubicalCover(resolution, gain), clusterer, verbose=False)
    cover = kmapper.Cover(resolution, gain)
    return {
        "GUDHI": lambda: len(complex_.fit(X, filters=lens).node_info_),
        "kmapper": lambda: len(kmapper.KeplerMapper().map(lens, X, clusterer=clusterer, cover=cover)["nodes"]),
        "tda-mapper": lambda: len(algorithm.fit_transform(X, lens)),
    }
