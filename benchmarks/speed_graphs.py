"""The timings on graphs. These are parts of benchmarks.speed."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.testing import assert_allclose
from rdkit.Chem import rdFingerprintGenerator

from gudhi_ext.datasets import read_tu
from gudhi_ext.representations import (
    Atol,
    GraphAtol,
    HeatKernelPersistence,
    extended_persistence,
    heat_kernel_signature,
)

from . import graph_shapes, peers
from .comparing import Row, compare, slopes
from .data import GRAPH_SETS, Array, graph_zip, write_tu
from .measuring import measure
from .molecules import molecules_of

TIMES = (0.1, 10)


def _graph_features(graphs: list[Any]) -> Array:
    atol = Atol(n_centers=10, contrast="laplacian", calibration_fraction=0.1, random_state=0)
    return atol.fit_transform(HeatKernelPersistence().transform(graphs))


def _check_graphs(matrices: list[Any], ours: Array, theirs: Array) -> str:
    """The codebooks differ, so the diagrams are compared: GUDHI's total persistence against ours, on a few graphs."""
    assert ours.shape == theirs.shape
    for matrix, diagrams in zip(matrices[:5], HeatKernelPersistence().transform(matrices[:5]), strict=True):
        lengths = [
            sum(np.abs(np.diff(part)).sum() for part in parts) for parts in (diagrams, peers.graph_diagrams(matrix))
        ]
        assert_allclose(lengths[0], lengths[1], atol=1e-6)
    return f"{len(matrices)} graphs"


def graphs() -> Iterator[Row]:
    for name in GRAPH_SETS:
        stride = {"COLLAB": 5, "REDDIT-MULTI-5K": 10}.get(name, 1)
        sample = read_tu(graph_zip(name)).graphs[::stride]
        matrices = [graph.to_scipy() for graph in sample]
        rivals = {"SciPy and GUDHI": partial(peers.graph_features, matrices)}
        request: Row = {"work": "graphs", "path": graph_zip(name), "stride": stride}
        row = compare(name, partial(_graph_features, matrices), rivals, partial(_check_graphs, matrices), **request)
        row["note"] += f"; {1e3 * measure(partial(_graph_features, sample)).seconds:.1f} ms from read_tu's graphs"
        yield row
    ours = partial(GraphAtol(random_state=0).fit_transform, read_tu(graph_zip("NCI1")).graphs)
    yield compare("GraphAtol, NCI1", ours, {}, print, work="graph_atol", path=graph_zip("NCI1"), stride=1)


def reading() -> Iterator[Row]:
    def check(ours: Any, theirs: list[Any]) -> None:
        edges = [(matrix.nnz - matrix.diagonal().sum()) // 2 for matrix in theirs]
        assert [graph.n_edges for graph in ours.graphs] == edges

    for path in map(graph_zip, ("MUTAG", "COLLAB")):
        rivals = {"pandas and SciPy": partial(peers.read_tu, path)}
        yield compare(
            path.stem, partial(read_tu, path), rivals, check, lambda data: len(data.graphs), work="read_tu", path=path
        )


def _edges_of(matrix: Any) -> Array:
    """For the C++ driver: a row (u, v, weight) for each edge."""
    starts, ends = matrix.nonzero()
    return np.column_stack([starts, ends, matrix[starts, ends]])[starts < ends]


def _total_length(parts: Any) -> float:
    return sum(np.abs(np.diff(part)).sum() for part in parts)


def _pairing(name: str, matrix: Any, values: Array) -> Row:
    def check(ours: Any, theirs: list[Array]) -> None:
        assert_allclose(_total_length(ours), _total_length(theirs), atol=1e-5)

    ours, theirs = (partial(find, matrix, values) for find in (extended_persistence, peers.extended_diagram))
    request: Row = {"work": "pairing", "edges": _edges_of(matrix), "values": values[:, None]}
    return compare(name, ours, {"GUDHI": theirs}, check, lambda diagram: diagram.ext1.sum(), **request)


def lattices() -> Iterator[Row]:
    for size, dimension in ((100, 2), (2500, 2), (40_000, 2), (8000, 3)):
        matrix = graph_shapes.lattice(size, dimension)
        for time, values in zip(TIMES, heat_kernel_signature(matrix, TIMES).T, strict=True):
            yield _pairing(f"{size} vertices in {dimension}-D, t = {time}", matrix, values)


def meshes() -> Iterator[Row]:
    matrices = {size: graph_shapes.mesh(size) for size in (10_000, 1_000_000)}
    for name, function in {
        "signatures": lambda matrix: heat_kernel_signature(matrix, 10)[:, 0],
        "random values": lambda matrix: np.random.default_rng(1).random(matrix.shape[0]),
        "a height": lambda matrix: np.random.default_rng(0).random((matrix.shape[0], 2))[:, 0],
    }.items():
        calls = {size: partial(extended_persistence, matrix, function(matrix)) for size, matrix in matrices.items()}
        yield slopes(f"persistence under {name}", calls)


def dense_graphs() -> Iterator[Row]:
    for make in (graph_shapes.correlations, graph_shapes.clustered_similarities):
        for size in (100, 300, 1000, 2000):
            matrix = make(size)
            yield compare(
                f"{make.__name__}, {size}",
                partial(heat_kernel_signature, matrix, TIMES),
                {"eigh": partial(peers.signatures, matrix)},
                partial(assert_allclose, rtol=0, atol=1e-10),
                work="signature",
                edges=_edges_of(matrix),
            )


def molecules() -> Iterator[Row]:
    counts = rdFingerprintGenerator.GetMorganGenerator(radius=2, fpSize=2048).GetCountFingerprintAsNumPy
    for name in ("bace", "bbbp", "hiv", "esol"):
        table = molecules_of(name)[:5000]
        graphs, own = list(table.graph), list(table.molecule)
        atol = GraphAtol(random_state=0).fit(graphs)
        rivals = {"Morgan counts": partial(lambda batch: np.array(list(map(counts, batch))), own)}
        with tempfile.TemporaryDirectory() as folder:
            write_tu(graphs, Path(folder))
            request: Row = {"work": "graph_atol_transform", "path": folder, "stride": 1}
            row = compare(name, partial(atol.transform, graphs), rivals, lambda *_: None, **request)
        converting = measure(partial(atol.transform, own)).seconds
        atoms = sum(graph.n_vertices for graph in graphs)
        per_atom = {f"{side}, µs an atom": 1e3 * row[f"{side} ms"] / atoms for side in ("Python", "C++")}
        yield row | per_atom | {"from RDKit's": row["peer ms"] / 1e3 / converting}


PARTS = (graphs, reading, lattices, meshes, dense_graphs, molecules)
