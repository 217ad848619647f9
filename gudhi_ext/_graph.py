"""Every kind of graph that users hold, turned into the C++ library's."""

import sys
from collections.abc import Callable, Hashable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse

from . import _core
from ._runtime import Floats, by_position, reals


class Graph:
    """A graph of a TU data set, ready for every function that takes graphs."""

    __slots__ = ("_graph",)

    def __init__(self, graph: _core.Graph) -> None:
        self._graph = graph

    @property
    def n_vertices(self) -> int:
        """The number of vertices."""
        return self._graph.n_vertices

    @property
    def n_edges(self) -> int:
        """The number of edges."""
        return self._graph.n_edges

    @property
    def labels(self) -> list[str] | None:
        """The label of each vertex as text, if there are any."""
        return self._graph.labels or None

    @property
    def attributes(self) -> Floats | None:
        """A row of numbers for each vertex, if there are any."""
        attributes = self._graph.attributes
        return attributes if attributes.shape[1] else None

    def to_scipy(self) -> scipy.sparse.csr_array:
        """The adjacency matrix."""
        row_starts, columns, values = self._graph.adjacency()
        return scipy.sparse.csr_array((values, columns, row_starts), shape=(self.n_vertices, self.n_vertices))

    def to_networkx(self) -> Any:
        """A NetworkX graph, whose nodes carry ``label`` and ``attributes`` where there are any."""
        import networkx

        graph = networkx.from_scipy_sparse_array(self.to_scipy())
        for name, values in (("label", self.labels), ("attributes", self.attributes)):
            if values is not None:
                networkx.set_node_attributes(graph, dict(enumerate(values)), name)
        return graph

    def __repr__(self) -> str:
        return f"<Graph with {self.n_vertices} vertices and {self.n_edges} edges>"

    def __getstate__(self) -> tuple[Any, ...]:
        return *self._graph.adjacency(), self._graph.labels, self.attributes

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._graph = _core.Graph(*state)


def _require_square(shape: Sequence[int]) -> None:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(
            "a graph must be a square adjacency matrix, a NetworkX graph, a SimplexTree or an item of "
            f"read_tu(...).graphs; got an array of shape {tuple(shape)}"
        )
    if shape[0] > _core.Graph.max_vertices:
        raise ValueError(f"the graph has {shape[0]} vertices, past the limit of {_core.Graph.max_vertices}")


def _from_sparse(matrix: Any) -> _core.Graph:
    _require_square(matrix.shape)
    matrix = matrix.tocsr()
    if matrix.dtype == bool and not matrix.has_canonical_format:
        matrix = matrix.tocoo().tocsr()  # True twice is still True
    return _core.Graph(matrix.indptr, matrix.indices, reals(matrix.data, "an adjacency matrix"), [], None)


def _from_dense(values: Any) -> _core.Graph:
    if hasattr(values, "columns") and hasattr(values, "loc") and set(values.columns) == set(values.index):
        values = values.loc[:, values.index] if values.index.is_unique else values
    matrix = np.asarray(values)
    _require_square((0, 0) if matrix.shape == (0,) else matrix.shape)
    if matrix.dtype.kind not in "fiub" or matrix.size == 0:
        matrix = reals(matrix, "an adjacency matrix").reshape(len(matrix), len(matrix))
    rows, columns = np.nonzero(matrix)
    return _core.Graph(np.searchsorted(rows, np.arange(len(matrix) + 1)), columns, matrix[rows, columns], [], None)


def _as_number(field: Any) -> float | None:
    """None for anything but a number that a float holds."""
    if isinstance(field, float):
        return field
    if isinstance(field, np.floating):
        return float(field if field.is_integer() else str(field))  # float32's 0.1 is 0.1
    return float(field) if isinstance(field, int | np.integer | np.bool_) and abs(int(field)) < 2**53 else None


def _label_text(label: Any) -> str:
    """Numbers are spelt as in a TU file, so that 1, 1.0, True and "1" are one label, and so are (6, 0) and "6,0"."""
    fields = label if isinstance(label, tuple | list) else label.ravel() if isinstance(label, np.ndarray) else [label]
    numbers = [number for number in map(_as_number, fields) if number is not None]
    return _core.spell_label(numbers) if 0 < len(numbers) == len(fields) else str(label)


def printed_label(label: Any) -> str:
    """How the models that 0.1.0 stored know their labels."""
    is_whole = isinstance(label, Integral | np.bool_) or (isinstance(label, Real) and float(label).is_integer())
    return str(int(label) if is_whole else label)


class NodeData(NamedTuple):
    """What to take from the nodes of a NetworkX graph."""

    label: Hashable = None
    attributes: Hashable = None
    spell: Callable[[Any], str] = _label_text


_NO_DATA = NodeData()


def _node_values(graph: Any, key: Hashable) -> list[Any]:
    values = [data.get(key) for data in graph.nodes.values()] if key is not None else []
    lacking = [node for node, value in zip(graph, values, strict=False) if value is None]
    if lacking and len(lacking) < len(values):
        raise ValueError(f"the node {lacking[0]!r} has no {key!r}, though other nodes of its graph do")
    return [] if lacking else values


def _from_networkx(graph: Any, node_data: NodeData) -> _core.Graph:
    label, attributes, spell = node_data
    if graph.is_directed():
        raise ValueError("the graph is directed; pass graph.to_undirected()")
    numbers = {node: number for number, node in enumerate(graph)}
    adjacency = dict(graph.adjacency())
    is_multigraph = graph.is_multigraph()
    row_starts, columns, weights = [0], [], []
    for node in numbers:
        edges = adjacency[node].items()
        if is_multigraph:
            edges = [(other, data) for other, parallel in edges for data in parallel.values()]
        for other, data in edges:
            columns.append(numbers[other])
            weights.append(data.get("weight", 1))
        row_starts.append(len(columns))
    rows = _node_values(graph, attributes)
    return _core.Graph(
        np.array(row_starts),
        np.array(columns, dtype=np.int64),
        reals(weights, "the edge weights"),
        [spell(value) for value in _node_values(graph, label)],
        reals(rows, f"the nodes' {attributes!r}").reshape(len(rows), -1) if rows else None,
    )


def _from_simplex_tree(tree: Any) -> _core.Graph:
    if tree.dimension() > 1:
        raise ValueError(f"the SimplexTree has dimension {tree.dimension()}; prune_above_dimension(1) leaves its graph")
    simplices = [simplex for simplex, _ in tree.get_simplices()]
    vertices = sorted(simplex[0] for simplex in simplices if len(simplex) == 1)
    edges = np.searchsorted(vertices, [simplex for simplex in simplices if len(simplex) == 2]).reshape(-1, 2)
    ends = (edges.ravel(), edges[:, ::-1].ravel())
    return _from_sparse(scipy.sparse.coo_array((np.ones(edges.size), ends), shape=(len(vertices), len(vertices))))


def _is_instance(value: Any, module: str, name: str) -> bool:
    """Whoever holds an instance has imported its module, so we need not."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def as_graph(graph: Any, node_data: NodeData = _NO_DATA) -> _core.Graph:
    if isinstance(graph, Graph):
        return graph._graph
    if scipy.sparse.issparse(graph):
        return _from_sparse(graph)
    if _is_instance(graph, "networkx", "Graph"):
        return _from_networkx(graph, node_data)
    if _is_instance(graph, "gudhi", "SimplexTree"):
        return _from_simplex_tree(graph)
    return _from_dense(graph)


def in_vertex_order(values: Any, graph: Any) -> Any:
    """A NetworkX graph's values may be a dict by node."""
    if not _is_instance(graph, "networkx", "Graph"):
        return values
    if isinstance(values, Mapping):
        if lacking := [node for node in graph if node not in values]:
            raise ValueError(f"values has no entry for the node {lacking[0]!r}")
        return [values[node] for node in graph]
    if hasattr(values, "iloc") and set(values.index) == set(graph) and list(values.index) != list(graph):
        raise ValueError("values is indexed by the nodes in another order; pass values.to_dict(), or .to_numpy()")
    return values


def as_graphs(graphs: Any, node_data: NodeData = _NO_DATA) -> list[_core.Graph]:
    if isinstance(graphs, Graph) or scipy.sparse.issparse(graphs) or _is_instance(graphs, "networkx", "Graph"):
        raise ValueError("X must be a list of graphs; for one graph, pass [graph]")
    converted: list[_core.Graph] = []
    for graph in by_position(graphs):
        try:
            converted.append(as_graph(graph, node_data))
        except ValueError as error:
            raise ValueError(f"graph {len(converted)}: {error}") from error
    return converted
