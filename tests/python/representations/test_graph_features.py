import networkx as nx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import graph_families
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from gudhi_ext.datasets import read_tu
from gudhi_ext.representations import GraphAtol, HeatKernelPersistence, VertexMeasures

GRAPHS, y = graph_families()


def decorated(graph, labels, key="label"):
    graph = graph.copy()
    nx.set_node_attributes(graph, dict(zip(graph, labels, strict=False)), key)
    return graph


@pytest.mark.parametrize("aggregation", ["sum", "diffusion"])
def test_measures_follow_their_definition(aggregation):
    rng = np.random.default_rng(0)
    labels, attributes = rng.permutation([0] * 12 + [1] * 9 + [2, 2, 3]), rng.normal(5, 3, (24, 2))
    graph = decorated(decorated(GRAPHS[-1], labels), attributes, "attributes")
    *_, two_hops, with_attributes = VertexMeasures(2, max_labels=2, aggregation=aggregation).fit_transform([graph])[0]
    x, A = np.eye(3)[np.minimum(labels, 2)], nx.to_numpy_array(graph)
    degrees = A.sum(axis=1, keepdims=True)
    walk = A / degrees
    parts = (
        [2 * x, A @ x, A @ A @ x / 2] if aggregation == "sum" else [x, np.log1p(degrees), walk @ x, 2 * walk @ walk @ x]
    )
    assert_allclose(two_hops, np.hstack(parts))
    assert_allclose(with_attributes, np.hstack([parts[0], (attributes - attributes.mean(0)) / attributes.std(0)]))


def test_unseen_labels_count_as_other():
    measures = VertexMeasures(0, label="atom").fit([decorated(nx.path_graph(2), ["C", 1], "atom")])
    assert measures.labels_ == ["1", "C"]
    assert_array_equal(
        measures.transform([decorated(nx.path_graph(3), [1.0, "Xe", "C"], "atom")])[0][0], 2 * np.eye(3)[[0, 2, 1]]
    )


def test_structure_stands_in_for_labels():
    measures = VertexMeasures(1).fit(GRAPHS)
    assert measures.get_feature_names_out().tolist() == ["degrees hops=0", "degrees hops=1", "structure"]
    assert [len(points) for points in measures.transform([nx.star_graph(300)])[0]] == [301] * 3


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (nx.path_graph(2), "graph 1: it has no vertex labels"),
        (decorated(nx.path_graph(2), "a"), "node 1 has no 'label'"),
        (decorated(nx.path_graph(2), "ab"), "graph 1: it has 0 attributes"),
        (decorated(decorated(nx.path_graph(2), "ab"), [1, np.nan], "attributes"), "NaN"),
    ],
)
def test_graphs_that_lack_what_the_others_have(graph, message):
    whole = decorated(decorated(nx.path_graph(2), "ab"), [1, 2], "attributes")
    with pytest.raises(ValueError, match=message):
        GraphAtol().fit([whole, graph])
    with pytest.raises(ValueError, match=message):
        GraphAtol().fit([whole]).transform([whole, graph])


def test_graph_atol_is_its_parts():
    graphs = [*GRAPHS, nx.Graph()]
    model = GraphAtol(random_state=0, n_jobs=2).fit(graphs)
    diagrams = model.diagram_atol_.transform(HeatKernelPersistence().transform(graphs))
    vertices = model.vertex_atol_.transform(VertexMeasures().fit_transform(graphs))
    assert_allclose(model.transform(graphs)[:, :946], np.hstack([diagrams, vertices]), atol=1e-9)
    assert_array_equal(model.transform(graphs), GraphAtol(random_state=0).fit_transform(graphs))


def test_graph_atol_ignores_numbering():
    graphs = [decorated(graph, "CCCNO" * 5) for graph in GRAPHS]
    shuffled = [nx.Graph() for _ in graphs]
    for copy, graph in zip(shuffled, graphs, strict=True):
        copy.update(graph.edges, list(graph.nodes(data=True))[::-1])
    model = GraphAtol(random_state=0).fit(graphs)
    assert_allclose(model.transform(shuffled), model.transform(graphs), atol=1e-6)


def test_graph_atol_with_pandas():
    column = pd.Series(GRAPHS, index=np.arange(30) + 100)
    table = GraphAtol().set_output(transform="pandas").fit_transform(column)
    assert (table.index[0], table.columns[0], table.columns[945]) == (
        100,
        "ord0 t=0.1 Atol Center 1",
        "structure Atol Center 100",
    )
    assert cross_val_score(make_pipeline(GraphAtol(), ExtraTreesClassifier(30)), column, y, cv=3).mean() > 0.85


def test_tu_graphs_and_their_networkx_copies_agree(data_folder):
    graphs = read_tu(data_folder / "graphs" / "COX2.zip").graphs[:40]
    model = GraphAtol(random_state=0).fit(graphs)
    assert model.get_feature_names_out()[846].startswith("attributes")
    assert_array_equal(model.transform([graph.to_networkx() for graph in graphs]), model.transform(graphs))


def test_labels_go_by_value_and_not_by_type():
    graph = decorated(nx.path_graph(4), [True, np.True_, 2**60 + 1, 2**60 + 2])
    assert VertexMeasures().fit([graph]).labels_ == ["1", str(2**60 + 1), str(2**60 + 2)]


@pytest.mark.parametrize(
    ("typed", "forms"),
    [
        ("6, 0", [(6, 0), (np.int64(6), np.int64(0)), [6.0, False], np.array([6.0, 0]), "6,0"]),
        ("0.0001", [0.0001, np.float32(0.0001), np.float64(1e-4)]),
        ("1.0", [1, 1.0, True, np.True_, np.uint8(1), "1"]),
        ("-0", [0, -0.0]),
        ("1e6", [10**6, 1e6]),
        ("9007199254740993", [2**53 + 1]),
    ],
)
def test_a_label_is_spelt_one_way_by_either_route(typed, forms, tmp_path):
    for part, text in {"A": "1, 2", "graph_indicator": "1\n1", "node_labels": f"{typed}\n7"}.items():
        (tmp_path / f"T_{part}.txt").write_text(text + "\n")
    graphs = read_tu(tmp_path).graphs
    model = VertexMeasures().fit(graphs)
    for form in forms:
        graph = nx.path_graph(2)
        nx.set_node_attributes(graph, {0: form, 1: 7}, "label")
        np.testing.assert_equal(model.transform([graph]), model.transform(graphs))
