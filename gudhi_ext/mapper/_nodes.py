"""Mapper's nodes, in the form of GUDHI's ``node_info_``."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import scipy.sparse

from .. import _core
from .._runtime import Floats

NodeInfo = dict[int, dict[str, Any]]


def rows_in(members: Iterable[Any]) -> Any:
    """Those of any of some nodes, once each."""
    return np.unique(np.concatenate(list(members)))


def incidence_of(members: Sequence[Any], rows: int) -> Any:
    """A sparse matrix, with a row for each node and a 1 for each of its members."""
    sizes = list(map(len, members))
    nodes = np.repeat(np.arange(len(members)), sizes)
    columns = np.concatenate([np.empty(0, np.intp), *members])
    return scipy.sparse.csr_array((np.ones(len(nodes)), (nodes, columns)), shape=(len(members), rows))


def node_means(incidence: Any, values: Floats) -> Floats:
    """Over the cells that are not NaN."""
    is_known = ~np.isnan(values)
    counts = incidence @ is_known
    return incidence @ np.where(is_known, values, 0) / np.where(counts > 0, counts, np.nan)


def node_info_of(model: _core.MapperComplex, colors: Iterable[Any], first_interval: int) -> NodeInfo:
    return {
        node: {
            "indices": members.astype(np.intp),
            "size": len(members),
            "colors": color,
            "patch": tuple(interval + first_interval for interval in patch),
        }
        for node, ((patch, members), color) in enumerate(zip(model.nodes(), colors, strict=True))
    }


def is_as_fitted(node_info: NodeInfo, model: _core.MapperComplex, first_interval: int) -> bool:
    """Whether the model and a table of colours say all that `node_info` does."""
    fitted = node_info_of(model, [None] * len(model.nodes()), first_interval)
    if list(node_info) != list(fitted) or any(node_info[node].keys() != info.keys() for node, info in fitted.items()):
        return False
    colors = [info["colors"] for info in node_info.values()]
    if not all(isinstance(row, np.ndarray) and row.dtype == float and row.shape == colors[0].shape for row in colors):
        return False
    return all(
        np.array_equal(node_info[node][key], info[key])
        for node, info in fitted.items()
        for key in info.keys() - {"colors"}
    )


def networkx_of(simplex_tree: Any, node_info: NodeInfo) -> Any:
    """Attributes are plain numbers, which every file format of NetworkX can hold."""
    import networkx

    graph = networkx.Graph()
    simplices = [simplex for simplex, _ in simplex_tree.get_skeleton(1)]
    graph.add_nodes_from(sorted(simplex[0] for simplex in simplices if len(simplex) == 1))
    graph.add_edges_from(simplex for simplex in simplices if len(simplex) == 2)
    for node in graph.nodes & node_info.keys():
        colors = {f"color_{number}": float(value) for number, value in enumerate(np.ravel(node_info[node]["colors"]))}
        graph.add_node(node, size=int(node_info[node]["size"]), **colors)
    return graph
