"""The graphs of other libraries, whose vertices and edges carry data by key. None of the libraries is imported."""

import sys
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from .. import _core
from .._runtime import reals
from ._matrices import from_arcs


class Columns(Mapping[Hashable, Any]):
    """For each key, a value for each vertex or for each listed edge. A column is read only when it is asked for."""

    def __init__(self, keys: Collection[Hashable], read: Callable[[Any], Any]) -> None:
        self._keys, self._read = keys, read

    def __getitem__(self, key: Hashable) -> Any:
        if key not in self._keys:
            raise KeyError(key)
        return self._read(key)

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


class KeyedGraph(NamedTuple):
    structure: _core.Graph
    #: How messages name the vertices.
    nodes: Any
    #: The pairs of vertex numbers that the edges' columns follow.
    edges: Any
    vertex_data: Mapping[Hashable, Any]
    edge_data: Mapping[Hashable, Any]
    #: Keys whose data is read anyway, or is not the user's but only something that the library can compute.
    spoken_for: Collection[Hashable] = ()


def is_instance(value: Any, module: str, name: str) -> bool:
    """Whoever holds an instance has imported its module, so we need not."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def is_molecule(graph: Any) -> bool:
    return reader_for(graph) is _from_rdkit


def _columns_of(rows: Collection[Mapping[Hashable, Any]]) -> Columns:
    return Columns(set[Hashable]().union(*rows), lambda key: [row.get(key) for row in rows])


def _from_networkx(graph: Any, weight: Hashable) -> KeyedGraph:
    if graph.is_directed():
        raise ValueError("the graph is directed; pass graph.to_undirected()")
    numbers = {node: number for number, node in enumerate(graph)}
    adjacency = dict(graph.adjacency())
    is_multigraph = graph.is_multigraph()
    row_starts, columns, rows = [0], [], []
    for node in numbers:
        edges = adjacency[node].items()
        if is_multigraph:
            edges = [(other, data) for other, parallel in edges for data in parallel.values()]
        for other, data in edges:
            columns.append(numbers[other])
            rows.append(data)
        row_starts.append(len(columns))
    targets, edge_data = np.array(columns, dtype=np.int64), _columns_of(rows)
    weights = reals([data.get(weight, 1) for data in rows], "the edge weights")
    arcs = np.column_stack([np.repeat(np.arange(len(numbers)), np.diff(row_starts)), targets]) if edge_data else None
    structure = _core.Graph(np.array(row_starts), targets, weights)
    return KeyedGraph(structure, list(numbers), arcs, _columns_of(graph.nodes.values()), edge_data)


def _from_igraph(graph: Any, weight: Hashable) -> KeyedGraph:
    if graph.is_directed():
        raise ValueError("the graph is directed; pass graph.as_undirected()")
    edges = np.reshape(graph.get_edgelist(), (-1, 2))
    edge_data = Columns(graph.es.attributes(), graph.es.__getitem__)
    weights = [1 if value is None else value for value in edge_data[weight]] * 2 if weight in edge_data else None
    structure = from_arcs(graph.vcount(), np.vstack([edges, edges[:, ::-1]]), weights)
    vertex_data = Columns(graph.vs.attributes(), graph.vs.__getitem__)
    return KeyedGraph(structure, range(graph.vcount()), edges, vertex_data, edge_data)


_ATOM_KEYS: dict[Hashable, Callable[[Any], Any]] = {
    "label": lambda atom: f"{atom.GetSymbol()},H{atom.GetTotalNumHs()},{atom.GetFormalCharge():+}",
    "element": lambda atom: atom.GetSymbol(),
    "hydrogens": lambda atom: atom.GetTotalNumHs(),
    "charge": lambda atom: atom.GetFormalCharge(),
    "aromatic": lambda atom: atom.GetIsAromatic(),
    "in_ring": lambda atom: atom.IsInRing(),
    "hybridization": lambda atom: atom.GetHybridization().name,
    "isotope": lambda atom: atom.GetIsotope(),
}
_BOND_KEYS: dict[Hashable, Callable[[Any], Any]] = {
    "label": lambda bond: bond.GetBondType().name.lower() + (",ring" if bond.IsInRing() else ",chain"),
    "type": lambda bond: bond.GetBondType().name.lower(),
    "order": lambda bond: bond.GetBondTypeAsDouble(),
    "in_ring": lambda bond: bond.IsInRing(),
    "conjugated": lambda bond: bond.GetIsConjugated(),
    "stereo": lambda bond: bond.GetStereo().name,
}
_RDKIT_KEYS = {*_ATOM_KEYS, *_BOND_KEYS}


def _from_rdkit(molecule: Any, weight: Hashable) -> KeyedGraph:
    if molecule.NeedsUpdatePropertyCache():
        raise ValueError("the molecule is not sanitised, so its hydrogens are unknown; call Chem.SanitizeMol on it")
    # By index, which takes a third of the time of RDKit's own iterators.
    atoms = list(map(molecule.GetAtomWithIdx, range(molecule.GetNumAtoms())))
    bonds = list(map(molecule.GetBondWithIdx, range(molecule.GetNumBonds())))
    edges = np.array([(bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()) for bond in bonds], dtype=np.uint32)
    atom_data = Columns(_ATOM_KEYS, lambda key: list(map(_ATOM_KEYS[key], atoms)))
    bond_data = Columns(_BOND_KEYS, lambda key: list(map(_BOND_KEYS[key], bonds)))
    structure = _core.Graph.from_edges(len(atoms), edges, reals(bond_data.get(weight, []), "the edge weights"))
    return KeyedGraph(structure, range(len(atoms)), edges, atom_data, bond_data, _RDKIT_KEYS)


def _tensor_columns(data: Any, main: str, keys: list[str]) -> dict[Hashable, Any]:
    """The main tensor is labels if it holds integers or one-hot blocks, and otherwise attributes."""
    values = {key: data[key] for key in keys}
    columns: dict[Hashable, Any] = {
        key: tensor.detach().cpu().numpy() if hasattr(tensor, "detach") else tensor for key, tensor in values.items()
    }
    if main in columns and len(rows := columns[main]):
        rows = np.reshape(rows, (len(rows), -1))
        if rows.dtype.kind != "f":
            columns.setdefault("label", rows)
        elif rows.shape[1] > 1 and np.isin(rows, (0, 1)).all() and rows.any(axis=1).all():
            columns.setdefault("label", [np.flatnonzero(row) for row in rows])
        else:
            columns.setdefault("attributes", rows)
    return columns


def _from_pytorch_geometric(data: Any, weight: Hashable) -> KeyedGraph:
    if is_instance(data, "torch_geometric.data", "Batch"):
        raise ValueError("a Batch holds many graphs; pass batch.to_data_list() as X")
    if data.edge_index is None:
        raise ValueError("the Data has no edge_index")
    if not data.validate(raise_on_error=False):
        raise ValueError("the Data's edge_index must have two rows of vertex numbers below num_nodes")
    arcs = data.edge_index.cpu().numpy().T
    if {(u, v) for u, v in arcs.tolist()} != {(v, u) for u, v in arcs.tolist()}:
        raise ValueError("the graph is directed; apply torch_geometric.transforms.ToUndirected()")
    # Sizes alone tell what a tensor is about, so the target of a graph of one vertex looks like vertex data.
    vertex_data = _tensor_columns(data, "x", [key for key in data.node_attrs() if key != "y"])
    edge_data = _tensor_columns(data, "edge_attr", [key for key in data.edge_attrs() if key not in ("y", "edge_index")])
    structure = from_arcs(data.num_nodes, arcs, edge_data.get("edge_weight" if weight == "weight" else weight))
    return KeyedGraph(structure, range(data.num_nodes), arcs, vertex_data, edge_data, ("x", "edge_attr", "edge_weight"))


_READERS = {
    ("networkx", "Graph"): _from_networkx,
    ("rdkit.Chem.rdchem", "Mol"): _from_rdkit,
    ("igraph", "Graph"): _from_igraph,
    ("torch_geometric.data", "Data"): _from_pytorch_geometric,
}

#: Keys that need not be named or declined: weights, names, and what NetworkX's generators leave behind.
INCIDENTAL_KEYS = {
    *("weight", "name", "id", "_nx_name", "_nx_multiedge_key"),
    *("pos", "block", "bipartite", "club", "community", "contraction", "radius", "subset"),
}


def reader_for(graph: Any) -> Callable[[Any, Hashable], KeyedGraph] | None:
    return next((read for (module, name), read in _READERS.items() if is_instance(graph, module, name)), None)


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
