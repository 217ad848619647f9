"""Graphs that are structure alone: adjacency matrices, lists of edges and simplex trees."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import _core
from .._runtime import reals


def _require_square(shape: Sequence[int]) -> None:
    if len(shape) != 2 or shape[0] != shape[1]:
        hint = "; for a list of edges, use Graph.from_edges" if len(shape) == 2 and 2 in shape else ""
        raise ValueError(f"a graph must be a square adjacency matrix; got an array of shape {tuple(shape)}{hint}")
    if shape[0] > _core.Graph.max_vertices:
        raise ValueError(f"the graph has {shape[0]} vertices, past the limit of {_core.Graph.max_vertices}")


def from_sparse(matrix: Any, is_weighted: bool = True) -> _core.Graph:
    _require_square(matrix.shape)
    matrix = matrix.tocsr() if is_weighted else matrix.tocsr() != 0
    if matrix.dtype == bool and not matrix.has_canonical_format:
        matrix = matrix.tocoo().tocsr()  # True twice is still True
    return _core.Graph(matrix.indptr, matrix.indices, reals(matrix.data, "an adjacency matrix"))


def from_dense(values: Any, is_weighted: bool = True) -> _core.Graph:
    if np.ma.is_masked(values):
        raise ValueError("the adjacency matrix has masked values; pass matrix.filled(0) if they are no edges")
    if hasattr(values, "columns") and hasattr(values, "loc") and set(values.columns) == set(values.index):
        values = values.loc[:, values.index] if values.index.is_unique else values
    matrix = np.asarray(values)
    _require_square((0, 0) if matrix.shape == (0,) else matrix.shape)
    if matrix.dtype.kind not in "fiub" or matrix.size == 0:
        matrix = reals(matrix, "an adjacency matrix").reshape(len(matrix), len(matrix))
    if is_weighted and matrix.dtype.kind == "f":  # other types are far smaller than a copy in floats would be
        return _core.Graph.from_dense(matrix)
    rows, columns = np.nonzero(matrix)
    weights = matrix[rows, columns] if is_weighted else np.abs(np.sign(1.0 * matrix[rows, columns]))
    return _core.Graph(np.searchsorted(rows, np.arange(len(matrix) + 1)), columns, weights)


def from_arcs(n_vertices: int, arcs: Any, weights: Any = None) -> _core.Graph:
    """From both directions of each edge. Parallel edges add up."""
    sources, targets = np.reshape(arcs, (-1, 2)).astype(np.int64).T
    order = np.argsort(sources, kind="stable")
    values = np.ones(len(order)) if weights is None else reals(weights, "the edge weights").reshape(len(order))[order]
    return _core.Graph(np.searchsorted(sources[order], np.arange(n_vertices + 1)), targets[order], values)


def from_simplex_tree(tree: Any) -> _core.Graph:
    if tree.dimension() > 1:
        raise ValueError(
            f"the SimplexTree has dimension {tree.dimension()}, so it is no graph; its vertices and edges alone would "
            "have the cycles that its triangles fill. Use its own extended_persistence(), with DiagramAtol"
        )
    simplices = [simplex for simplex, _ in tree.get_simplices()]
    vertices = sorted(simplex[0] for simplex in simplices if len(simplex) == 1)
    edges = np.searchsorted(vertices, [simplex for simplex in simplices if len(simplex) == 2]).reshape(-1, 2)
    return _core.Graph.from_edges(len(vertices), edges, [])
