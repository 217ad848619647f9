"""The graphs that people hold, against their own libraries."""

import gudhi
import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal, assert_equal
from rdkit import Chem

from gudhi_ext.datasets import Graph
from gudhi_ext.representations import DiagramAtol, ExtendedPersistence, GraphAtol, extended_persistence

EDGES = np.array([[2, 0], [0, 1], [1, 2], [3, 2]])
DATA = {"labels": [6, 6, 7, 8, 1], "attributes": np.arange(10).reshape(5, 2) / 4}
EDGE_DATA = {"weights": [1, 2, 0.5, 1], "edge_labels": [1, 2, 2, 3], "edge_attributes": [0.5, 1.5, 2.5, 3.5]}
WHOLE = Graph.from_edges(EDGES, **DATA, **EDGE_DATA)


def assert_same(graph, expected):
    assert_equal(Graph(graph).__getstate__(), expected.__getstate__())


def test_arrays():
    assert (WHOLE.n_vertices, WHOLE.edges.tolist()) == (5, [[0, 1], [0, 2], [1, 2], [2, 3]])
    assert (WHOLE.edge_labels, WHOLE.edge_attributes.ravel().tolist()) == (list("2123"), [1.5, 0.5, 2.5, 3.5])
    by_matrix = Graph(WHOLE.to_scipy(), **DATA, edge_labels="2123", edge_attributes=WHOLE.edge_attributes)
    assert_same(by_matrix, WHOLE)
    both_ways = {name: list(values) * 2 for name, values in EDGE_DATA.items()}
    assert_same(Graph.from_edges(pd.DataFrame(np.vstack([EDGES, EDGES[:, ::-1]])), **DATA, **both_ways), WHOLE)
    assert Graph.from_edges([], 3).n_vertices == 3
    assert Graph(np.zeros((1, 1)), labels=pd.DataFrame({"element": ["C"], "charge": [0.0]})).labels == ["C,0"]


def test_an_edge_that_is_listed_twice_keeps_all_its_data():
    graph = Graph.from_edges([(0, 1), (1, 1), (1, 0)], edge_labels="bxa", edge_attributes=[1, 9, 2])
    assert (graph.edge_labels, graph.edge_attributes.tolist()) == (["a+b"], [[1.5]])


def test_networkx():
    assert_same(WHOLE.to_networkx(), WHOLE)
    assert_same(nx.MultiGraph(WHOLE.to_networkx()), WHOLE)


def test_igraph():
    graph = igraph.Graph(5, EDGES.tolist())
    graph.vs["label"], graph.vs["attributes"], graph.vs["name"] = (
        DATA["labels"],
        list(DATA["attributes"]),
        list("abcde"),
    )
    graph.es["weight"], graph.es["label"], graph.es["attributes"] = EDGE_DATA.values()
    assert_same(graph, WHOLE)
    assert_array_equal(
        GraphAtol(random_state=0).fit_transform([graph]), GraphAtol(random_state=0).fit_transform([WHOLE])
    )
    assert Graph(igraph.Graph(2)).n_edges == 0


def test_rdkit():
    glycine = Graph(Chem.MolFromSmiles("[NH3+]CC(=O)[O-]"))
    assert glycine.labels == ["N,H3,+1", "C,H2,+0", "C,H0,+0", "O,H0,+0", "O,H0,-1"]
    assert glycine.edge_labels == ["single,chain", "single,chain", "double,chain", "single,chain"]
    smiles = ["CCO", "CC=O", "c1ccccc1", "C1CCCCC1", "Fc1ccccc1", "Brc1ccccc1", "Ic1ccccc1", "C", "[Na+].[Cl-]", ""]
    molecules = list(map(Chem.MolFromSmiles, smiles))
    for atol in (GraphAtol(), GraphAtol(label=["element", "aromatic"], edge_label="type", attributes="charge")):
        rows = atol.fit_transform(molecules)
        assert len(np.unique(rows, axis=0)) == len(smiles)
        np.testing.assert_allclose(atol.transform([Chem.MolFromSmiles("c1cc(Br)ccc1")]), rows[[5]], atol=1e-9)
    assert GraphAtol().fit(molecules).transform([Chem.MolFromSmiles("N->[Pt]")]).any()


@pytest.fixture
def geometric():
    return pytest.importorskip("torch_geometric.data"), pytest.importorskip("torch").tensor


@pytest.mark.filterwarnings("ignore")
def test_pytorch_geometric(geometric):
    module, tensor = geometric
    arcs = tensor(np.vstack([EDGES, EDGES[:, ::-1]]).T)
    labels, bonds = np.array([0, 0, 1, 2, 3]), [0, 1, 1, 2]
    labelled = Graph.from_edges(EDGES, labels=labels, edge_labels=bonds)
    integers = module.Data(tensor(labels[:, None]), arcs, tensor(bonds * 2), y=tensor([1]))
    assert_same(integers, labelled)
    assert_same(module.Data(tensor(np.eye(4)[labels]), arcs, tensor(np.eye(3)[bonds * 2])), labelled)
    numbers = module.Data(
        tensor(DATA["attributes"], requires_grad=True), arcs, edge_weight=tensor(EDGE_DATA["weights"] * 2)
    )
    assert_same(numbers, Graph.from_edges(EDGES, attributes=DATA["attributes"], weights=EDGE_DATA["weights"]))
    expected = GraphAtol(random_state=0).fit_transform([labelled] * 2)
    assert_array_equal(GraphAtol(random_state=0).fit_transform(module.Batch.from_data_list([integers] * 2)), expected)
    by_key = module.Data(z=tensor(labels), edge_index=arcs, edge_attr=tensor(bonds * 2), num_nodes=5)
    assert_array_equal(GraphAtol(label="z", random_state=0).fit_transform([by_key] * 2), expected)
    for data, message in ((by_key, "label='z'"), (module.Data(edge_index=arcs[:, :4], num_nodes=5), "directed")):
        with pytest.raises(ValueError, match=message):
            GraphAtol().fit([data])


def torus():
    tree = gudhi.SimplexTree()
    for i, j in np.ndindex(4, 4):
        corners = [(i + a) % 4 * 4 + (j + b) % 4 for a, b in ((0, 1), (0, 0), (1, 1), (1, 0))]
        tree.insert(corners[:3])
        tree.insert(corners[1:])
    return tree


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (np.ma.masked_equal([[0, 9], [9, 0]], 9), "masked"),
        (torus(), "would have the cycles that its triangles fill"),
        ({"edges": []}, "got a dict"),
        (object(), "got a object"),
        ("CCO", "got a str; .*MolFromSmiles"),
        (None, "SMILES that it cannot read"),
        (Chem.MolFromSmiles("CC", sanitize=False), "SanitizeMol"),
        (igraph.Graph([(0, 1)], directed=True), "as_undirected"),
        (EDGES, "Graph.from_edges"),
    ],
)
def test_what_is_no_graph(graph, message):
    with pytest.raises(ValueError, match=f"graph 0: .*{message}"):
        GraphAtol().fit([graph])


@pytest.mark.parametrize(
    ("edges", "data", "message"),
    [
        (EDGES.T, {}, r"shape \(edges, 2\)"),
        ([[0, -1]], {}, "whole numbers"),
        ([[0, 0.5]], {}, "whole numbers"),
        ([[0, 2]], {"labels": "ab"}, "outside a graph of 2"),
        ([[0, 1]], {"labels": {0: "a", 1: "b"}}, "got a dict"),
        ([[0, 1]], {"labels": np.ma.masked_equal([1, 2], 1)}, "masked"),
        ([[0, 1]], {"attributes": np.ma.masked_equal([1, 2], 1)}, "masked"),
        ([[0, 1]], {"edge_labels": "ab"}, "2 edge labels for 1 edges"),
        ([[0, 1]], {"attributes": [[1], [2, 3]]}, "as many for each"),
    ],
)
def test_bad_arrays(edges, data, message):
    with pytest.raises(ValueError, match=message):
        Graph.from_edges(edges, **data)


def test_any_vertex_function():
    graphs = [nx.gnm_random_graph(12, 20, seed) for seed in range(5)] + [nx.Graph()]
    for graph in graphs:
        nx.set_node_attributes(graph, {node: np.sin(node) for node in graph}, "height")
    persistence = ExtendedPersistence(["degree", "height", nx.clustering], n_jobs=2)
    for graph, diagrams in zip(graphs, persistence.transform(graphs), strict=True):
        functions = dict(graph.degree), dict(graph.nodes("height")), nx.clustering(graph)
        assert_equal(diagrams, [part for values in functions for part in extended_persistence(graph, values)])
    assert DiagramAtol().fit(persistence.transform(graphs)).get_feature_names_out()[-100].startswith("ext1 clustering")
    by_attribute = ExtendedPersistence("attributes").transform([Graph(graphs[0], attributes=np.sin(range(12)))])
    assert_equal(by_attribute, ExtendedPersistence("height").transform(graphs[:1]))


@pytest.mark.parametrize(
    ("function", "graph", "message"),
    [
        ("degre", WHOLE, "neither 'degree' nor a key"),
        ("height", nx.karate_club_graph(), "'height'.*club"),
        ("attributes", WHOLE, "graph 0: .*one number a vertex"),
        (lambda graph: [1], WHOLE, "graph 0: got 1 values for 5"),
        (lambda graph: [np.nan] * 5, WHOLE, "graph 0: .*(NaN|finite)"),
        ([], WHOLE, "function must be"),
    ],
)
def test_bad_vertex_functions(function, graph, message):
    with pytest.raises(ValueError, match=message):
        ExtendedPersistence(function).transform([graph])
