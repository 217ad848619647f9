"""Slow and obvious restatements, on SciPy and GUDHI."""

import gudhi
import networkx as nx
import numpy as np
import scipy.linalg
from hypothesis import strategies as st
from scipy.spatial.distance import cdist


def dense_signature(adjacency, times):
    adjacency = np.array(adjacency, dtype=float)
    np.fill_diagonal(adjacency, 0)
    degrees = adjacency.sum(axis=1)
    scales = np.divide(1, np.sqrt(degrees), out=np.zeros_like(degrees), where=degrees > 0)
    values, vectors = scipy.linalg.eigh(np.diag(1.0 * (degrees > 0)) - scales[:, None] * adjacency * scales)
    values[values < 1e-13] = 0
    return vectors**2 @ np.exp(-np.outer(values, times))


def gudhi_diagram(adjacency, values):
    """GUDHI's four parts on the whole graph. It gets ranks, which survive its rescaling, in place of the values."""
    levels, ranks = np.unique(values, return_inverse=True)
    tree = gudhi.SimplexTree()
    tree.insert_batch(np.arange(len(ranks))[None], ranks.astype(float))
    edges = np.array(np.nonzero(np.triu(adjacency, 1)))
    tree.insert_batch(edges, ranks[edges].max(axis=0, initial=0).astype(float))
    tree.extend_filtration()
    ordinary, relative, *extended = tree.extended_persistence(min_persistence=-1)
    extended = extended[0] + extended[1]

    def rows(pairs, keeps_flat):
        ends = np.sort(np.rint([pair for _, pair in pairs]).astype(int).reshape(-1, 2), axis=1)
        return levels[
            np.array(sorted(end for end in ends.tolist() if keeps_flat or end[0] < end[1]), dtype=int).reshape(-1, 2)
        ]

    by_dimension = [[pair for pair in extended if pair[0] == dimension] for dimension in (0, 1)]
    return rows(ordinary, False), rows(relative, False), rows(by_dimension[0], True), rows(by_dimension[1], True)


def distortion(points, centers):
    return cdist(points, centers, "sqeuclidean").min(axis=1).mean()


def assert_same_diagrams(actual, expected, atol=0.0):
    for ours, theirs in zip(actual, expected, strict=True):
        theirs = np.reshape(theirs, (-1, 2))
        assert ours.shape == theirs.shape
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=atol)


@st.composite
def adjacency_matrices(draw, max_size=40):
    """Random graphs, trees with a few more edges, subdivided graphs, and graphs full of twins."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    size, kind = draw(st.integers(1, max_size)), draw(st.sampled_from(["random", "tree", "chains", "twins"]))
    upper = np.triu(rng.random((size, size)) < (rng.random() if kind in ("random", "twins") else 0.6 / size), 1)
    if kind in ("tree", "chains"):
        for vertex in range(1, size):
            upper[vertex - 1 if kind == "chains" and rng.random() < 0.8 else rng.integers(vertex), vertex] = True
    adjacency = upper | upper.T
    if kind == "twins":
        classes = rng.integers(max(1, size // 3), size=size)
        np.fill_diagonal(adjacency, rng.random(size) < 0.5)
        adjacency = adjacency[classes][:, classes]
        np.fill_diagonal(adjacency, False)
    return adjacency.astype(float)


def graph_families(count=15):
    makers = (lambda seed: nx.gnm_random_graph(24, 46, seed), lambda seed: nx.watts_strogatz_graph(24, 4, 0.1, seed))
    return [make(seed) for make in makers for seed in range(count)], np.repeat([0, 1], count)
