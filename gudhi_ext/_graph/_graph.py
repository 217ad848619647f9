from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Self

import numpy as np
import scipy.sparse
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._runtime import Floats, count, reals
from ._keys import DEFAULT_KEYS, NO_KEYS, Key, KeyCheck, Keys, rows_of
from ._labels import label_texts
from ._libraries import in_vertex_order, is_instance, reader_for
from ._matrices import from_dense, from_simplex_tree, from_sparse


def _texts(labels: Iterable[Any] | None) -> list[str] | None:
    if isinstance(labels, Mapping):
        raise ValueError("labels must be a list, in the order of the vertices or edges; got a dict")
    rows = labels.to_numpy(dtype=object) if hasattr(labels, "columns") else labels  # type: ignore[union-attr]
    return None if rows is None else label_texts(rows)


def _with_data(
    graph: _core.Graph, labels: Any, attributes: Any, edges: Any, edge_labels: Any, edge_attributes: Any
) -> _core.Graph:
    if all(data is None for data in (labels, attributes, edge_labels, edge_attributes)):
        return graph
    return graph.with_data(
        _texts(labels),
        None if attributes is None else rows_of(attributes, "attributes"),
        edges,
        _texts(edge_labels),
        None if edge_attributes is None else rows_of(edge_attributes, "edge_attributes"),
    )


class Graph:
    """A graph with its vertex and edge data, ready for every function that takes graphs.

    Parameters
    ----------
    adjacency : matrix, or any other kind of graph
        Another library's graph brings the data under its default keys. Converting it once saves time in a search;
        the ``Graph`` then has no keys.
    labels : list, optional
        A category for each vertex. A tuple, or a row of a 2-D array, is a label of several fields.
    attributes : array, optional
        A number or a row of numbers for each vertex.
    edge_labels, edge_attributes : optional
        The same for each edge, in the order of :attr:`edges`.

    Examples
    --------
    >>> formaldehyde = Graph.from_edges([(0, 1), (0, 2), (3, 0)], labels="CHHO", edge_labels=[1, 1, 2])
    >>> formaldehyde.edges.tolist(), formaldehyde.edge_labels
    ([[0, 1], [0, 2], [0, 3]], ['1', '1', '2'])
    """

    __slots__ = ("_graph",)

    def __init__(
        self,
        adjacency: Any,
        *,
        labels: Iterable[Any] | None = None,
        attributes: ArrayLike | None = None,
        edge_labels: Iterable[Any] | None = None,
        edge_attributes: ArrayLike | None = None,
    ) -> None:
        seen = KeyCheck()
        graph = as_graph(adjacency, DEFAULT_KEYS, seen)
        if reader_for(adjacency) and all(data is None for data in (labels, attributes, edge_labels, edge_attributes)):
            try:
                seen.check(DEFAULT_KEYS, [graph])
            except ValueError as error:
                raise ValueError(f"{error}, in Graph.from_keys") from None
        labels, attributes = in_vertex_order(labels, adjacency), in_vertex_order(attributes, adjacency)
        self._graph: _core.Graph = _with_data(graph, labels, attributes, None, edge_labels, edge_attributes)

    @classmethod
    def from_keys(
        cls,
        graph: Any,
        *,
        label: Key = "label",
        attributes: Key = "attributes",
        edge_label: Key = "label",
        edge_attributes: Key = "attributes",
        weight: Hashable = "weight",
    ) -> Self:
        """From another library's graph, with the data under these keys, which are as in ``GraphAtol``."""
        keys, seen = Keys(label, attributes, edge_label, edge_attributes, weight), KeyCheck()
        converted = as_graph(graph, keys, seen)
        seen.check(keys, [converted])
        return cls(converted)

    @classmethod
    def from_edges(
        cls,
        edges: ArrayLike,
        n_vertices: int | None = None,
        *,
        weights: ArrayLike | None = None,
        labels: Iterable[Any] | None = None,
        attributes: ArrayLike | None = None,
        edge_labels: Iterable[Any] | None = None,
        edge_attributes: ArrayLike | None = None,
    ) -> Self:
        """From an array (edges, 2) of vertex numbers from 0, which the weights and the edges' data follow.

        An edge may be listed any number of times, either way round, with one weight. By default, `n_vertices` is what
        the labels or attributes say, or else one more than the highest number.
        """
        ends = reals(edges, "edges") if np.size(edges) else np.empty((0, 2))
        if ends.shape[1:] != (2,):
            raise ValueError(f"edges must have the shape (edges, 2); got {ends.shape}")
        if not ((ends >= 0) & (ends < _core.Graph.max_vertices) & (ends == ends.round())).all():
            raise ValueError(f"edges must hold whole numbers from 0, below the limit of {_core.Graph.max_vertices}")
        texts = _texts(labels)
        if n_vertices is None:
            per_vertex: Any = attributes if texts is None else texts
            n_vertices = int(ends.max(initial=-1)) + 1 if per_vertex is None else len(per_vertex)
        values = np.empty(0) if weights is None else reals(weights, "weights")
        graph = _core.Graph.from_edges(count(n_vertices, "n_vertices"), ends, values)
        return cls(_with_data(graph, texts, attributes, ends, edge_labels, edge_attributes))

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

    @property
    def edges(self) -> NDArray[np.intp]:
        """Each edge once, with its lower end first, sorted."""
        return self._graph.edges().astype(np.intp)

    @property
    def edge_labels(self) -> list[str] | None:
        """The label of each edge as text, if there are any."""
        return self._graph.edge_labels or None

    @property
    def edge_attributes(self) -> Floats | None:
        """A row of numbers for each edge, if there are any."""
        attributes = self._graph.edge_attributes
        return attributes if attributes.shape[1] else None

    def to_scipy(self) -> scipy.sparse.csr_array:
        """The adjacency matrix."""
        row_starts, columns, values = self._graph.adjacency()
        return scipy.sparse.csr_array((values, columns, row_starts), shape=(self.n_vertices, self.n_vertices))

    def to_networkx(self) -> Any:
        """A NetworkX graph, whose nodes and edges carry ``label`` and ``attributes`` where there are any."""
        import networkx

        graph = networkx.from_scipy_sparse_array(self.to_scipy())
        for name, values in (("label", self.labels), ("attributes", self.attributes)):
            if values is not None:
                networkx.set_node_attributes(graph, dict(enumerate(values)), name)
        for name, values in (("label", self.edge_labels), ("attributes", self.edge_attributes)):
            if values is not None:
                networkx.set_edge_attributes(
                    graph, dict(zip(map(tuple, self.edges.tolist()), values, strict=True)), name
                )
        return graph

    def __repr__(self) -> str:
        return f"<Graph with {self.n_vertices} vertices and {self.n_edges} edges>"

    def __getstate__(self) -> tuple[Any, ...]:
        return *self._graph.adjacency(), self.labels, self.attributes, self.edge_labels, self.edge_attributes

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        labels, attributes, edge_labels, edge_attributes = (*state[3:], None, None)[:4]  # 0.1.0 had no edge data
        self._graph = _core.Graph(*state[:3]).with_data(labels, attributes, None, edge_labels, edge_attributes)


_HINTS: dict[type, str] = {
    type(None): "; RDKit gives None for a SMILES that it cannot read, so leave those out",
    str: "; turn a SMILES into a molecule with rdkit.Chem.MolFromSmiles",
}


def as_graph(graph: Any, keys: Keys = NO_KEYS, seen: KeyCheck | None = None) -> _core.Graph:
    converted = _read(graph, keys, seen)
    return converted.without_weights() if keys.weight is None else converted


def _read(graph: Any, keys: Keys, seen: KeyCheck | None) -> _core.Graph:
    if isinstance(graph, Graph):
        return graph._graph
    if isinstance(graph, _core.Graph):
        return graph
    if scipy.sparse.issparse(graph):
        return from_sparse(graph, keys.weight is not None)
    if read := reader_for(graph):
        keyed = read(graph, keys.weight)
        if seen:
            seen.add(keyed)
        return keys.read(keyed)
    if is_instance(graph, "gudhi", "SimplexTree"):
        return from_simplex_tree(graph)
    if isinstance(graph, list | tuple) or (hasattr(graph, "__array__") and not np.isscalar(graph)):
        return from_dense(graph, keys.weight is not None)
    raise ValueError(
        "a graph must be a square adjacency matrix, a Graph, a SimplexTree, an RDKit molecule, or a graph of NetworkX, "
        f"igraph or PyTorch Geometric; got a {type(graph).__name__}{_HINTS.get(type(graph), '')}"
    )
