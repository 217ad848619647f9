from typing import Any

import scipy.sparse

from .. import _core
from .._runtime import by_position
from ._graph import Graph, as_graph
from ._keys import NO_KEYS, KeyCheck, Keys
from ._libraries import is_instance, reader_for


def graph_list(graphs: Any) -> list[Any]:
    if is_instance(graphs, "torch_geometric.data", "Batch"):
        return graphs.to_data_list()
    if isinstance(graphs, Graph) or scipy.sparse.issparse(graphs) or reader_for(graphs):
        raise ValueError("X must be a list of graphs; for one graph, pass [graph]")
    return by_position(graphs)


def as_graphs(graphs: Any, keys: Keys = NO_KEYS, *, check_keys: bool = False) -> list[_core.Graph]:
    """With `check_keys`, as in a fit, keys that find nothing and data that no key takes are refused."""
    converted: list[_core.Graph] = []
    seen = KeyCheck() if check_keys else None
    for graph in graph_list(graphs):
        try:
            converted.append(as_graph(graph, keys, seen))
        except ValueError as error:
            raise ValueError(f"graph {len(converted)}: {error}") from error
    if seen:
        seen.check(keys, converted)
    return converted
