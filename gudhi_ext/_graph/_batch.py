from collections.abc import Collection, Hashable, Mapping
from typing import Any

import scipy.sparse

from .. import _core
from .._runtime import by_position
from ._graph import Graph, as_graph
from ._keys import Keys, check_use
from ._libraries import INCIDENTAL_KEYS, is_instance, reader_for

_NO_KEYS = Keys()


class _SeenKeys:
    """The keys on the vertices, or on the edges, of a batch."""

    def __init__(self) -> None:
        self.has_items = False
        self.present: set[Hashable] = set()
        self.spare: set[Hashable] = set()

    def add(self, n_items: int, data: Mapping[Hashable, Any], spoken_for: Collection[Hashable]) -> None:
        self.has_items |= n_items > 0
        self.present.update(data)
        self.spare.update(key for key in data if key not in INCIDENTAL_KEYS and key not in spoken_for)


def has_keys(graph: Any) -> bool:
    return reader_for(graph) is not None


def graph_list(graphs: Any) -> list[Any]:
    if is_instance(graphs, "torch_geometric.data", "Batch"):
        return graphs.to_data_list()
    if isinstance(graphs, Graph) or scipy.sparse.issparse(graphs) or has_keys(graphs):
        raise ValueError("X must be a list of graphs; for one graph, pass [graph]")
    return by_position(graphs)


def as_graphs(graphs: Any, keys: Keys = _NO_KEYS, *, check_keys: bool = False) -> list[_core.Graph]:
    """With `check_keys`, as in a fit, keys that find nothing and data that no key takes are refused."""
    converted: list[_core.Graph] = []
    on_nodes, on_edges = _SeenKeys(), _SeenKeys()
    for graph in graph_list(graphs):
        try:
            read = reader_for(graph) if check_keys and not isinstance(graph, Graph) else None
            if read is None:
                converted.append(as_graph(graph, keys))
                continue
            keyed = read(graph)
            on_nodes.add(keyed.structure.n_vertices, keyed.vertex_data, keyed.spoken_for)
            on_edges.add(keyed.structure.n_edges, keyed.edge_data, keyed.spoken_for)
            converted.append(keys.read(keyed))
        except ValueError as error:
            raise ValueError(f"graph {len(converted)}: {error}") from error
    if on_nodes.has_items:
        check_use("nodes", {"label": keys.label, "attributes": keys.attributes}, on_nodes.present, on_nodes.spare)
    if on_edges.has_items:
        asked = {"edge_label": keys.edge_label, "edge_attributes": keys.edge_attributes}
        check_use("edges", asked, on_edges.present, on_edges.spare)
    return converted


def in_vertex_order(values: Any, graph: Any) -> Any:
    """A NetworkX graph's values may be a dict by node."""
    if not is_instance(graph, "networkx", "Graph"):
        return values
    if isinstance(values, Mapping):
        if lacking := [node for node in graph if node not in values]:
            raise ValueError(f"values has no entry for the node {lacking[0]!r}")
        return [values[node] for node in graph]
    if hasattr(values, "iloc") and set(values.index) == set(graph) and list(values.index) != list(graph):
        raise ValueError("values is indexed by the nodes in another order; pass values.to_dict(), or .to_numpy()")
    return values
