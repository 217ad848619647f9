"""Every kind of graph that users hold, turned into the C++ library's."""

from ._batch import as_graphs, graph_list
from ._graph import Graph, as_graph
from ._keys import Key, Keys
from ._labels import printed_label
from ._libraries import in_vertex_order, is_molecule

__all__ = [
    "Graph",
    "Key",
    "Keys",
    "as_graph",
    "as_graphs",
    "graph_list",
    "in_vertex_order",
    "is_molecule",
    "printed_label",
]
