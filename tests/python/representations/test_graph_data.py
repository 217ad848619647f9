"""GraphAtol loses none of a graph's data, and says what each column is."""

import pickle
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

from gudhi_ext.datasets import Graph, read_tu
from gudhi_ext.representations import GraphAtol, VertexMeasures, extended_persistence_pairs, heat_kernel_signature

seeds = st.integers(0, 10**6)


def ours(**parameters):
    return GraphAtol(**{"random_state": 0, **parameters})


def path(labels, **data):
    return Graph(nx.path_graph(len(labels)), labels=labels, **data)


def keyed(graph, on_nodes=None, on_edges=None):
    graph = graph.copy()
    for key, values in (on_nodes or {}).items():
        nx.set_node_attributes(graph, dict(zip(graph, values, strict=False)), key)
    for key, values in (on_edges or {}).items():
        nx.set_edge_attributes(graph, dict(zip(graph.edges, values, strict=False)), key)
    return graph


def rich_graph(rng, n_labels=30):
    """With every kind of data, and with isolated vertices."""
    size = rng.integers(4, 20)
    edges = Graph(nx.gnm_random_graph(size, size, int(rng.integers(999)))).edges
    return {
        "edges": edges,
        "weights": rng.choice([0.5, 1, 3], len(edges)),
        "labels": np.column_stack([rng.integers(2, size=size), rng.zipf(1.5, size) % n_labels]),
        "attributes": rng.normal(size=(size, 2)),
        "edge_labels": rng.integers(3, size=len(edges)),
        "edge_attributes": rng.integers(5, size=len(edges)),
    }


def rich_graphs(seed, count=6):
    rng = np.random.default_rng(seed)
    return [Graph.from_edges(**rich_graph(rng)) for _ in range(count)]


def accuracy(features, graphs, y):
    return cross_val_score(make_pipeline(features, ExtraTreesClassifier(random_state=0)), graphs, y, cv=3).mean()


def are_distinct(rows):
    return len(np.unique(rows.round(6), axis=0)) == len(rows)


def test_a_rare_label_decides_the_class():
    y = np.arange(30) % 2
    assert accuracy(ours(), [path([*range(15), *range(15), "XY"[label]]) for label in y], y) == 1


def test_a_labels_name_plays_no_part():
    rng = np.random.default_rng(0)
    orders, names = [rng.permutation(20) for _ in range(10)], rng.permutation(list("abcdefghijklmnopqrst"))
    rows = ours().fit_transform([path(order) for order in orders])
    assert_array_equal(ours().fit_transform([path(names[order]) for order in orders]), rows)


def test_a_label_that_is_no_text_is_refused():
    labels = ["C", b"\xe9".decode(errors="surrogateescape")]
    with pytest.raises(ValueError, match="lone surrogate"):
        path(labels)
    with pytest.raises(ValueError, match="graph 0: a label holds the lone surrogate"):
        ours().fit([keyed(nx.path_graph(2), {"label": labels})])


def test_rare_atoms_stay_apart():
    common = [path([f"atom {i}" for i in range(40)])] * 3
    ring = [(i, (i + 1) % 6) for i in range(6)]
    benzenes = [Graph.from_edges([*ring, (0, 6)], labels=["C"] * 6 + [halogen]) for halogen in ("F", "Br", "I")]
    assert are_distinct(ours().fit(common + benzenes).transform(benzenes))


def test_the_width_stops_growing_with_the_labels():
    def rows(n_labels):
        return ours().fit_transform([path(labels) for labels in np.arange(n_labels).reshape(-1, 50)])

    assert rows(2000).shape[1] == rows(10_000).shape[1]
    assert are_distinct(rows(2000))


@pytest.mark.parametrize("n_labels", [4, 24, 400])
def test_many_labels_score_as_their_counts_do(n_labels):
    rng, y = np.random.default_rng(0), np.arange(400) % 4
    topics = 0.3 * rng.dirichlet(np.full(n_labels, 0.3), 4) + 0.7 / n_labels
    graphs = [
        Graph(nx.gnm_random_graph(50, 120, number), labels=rng.choice(n_labels, 50, p=topics[label]))
        for number, label in enumerate(y)
    ]
    counts = accuracy(DictVectorizer(), [Counter(graph.labels) for graph in graphs], y)
    assert accuracy(ours(), graphs, y) >= counts - 0.01


@pytest.mark.parametrize(
    "pair",
    [
        [path("CCO", edge_labels=[1, 1]), path("CCO", edge_labels=[1, 2])],
        [path("OCN", edge_labels=[2, 1]), path("OCN", edge_labels=[1, 2])],
        [Graph(nx.cycle_graph(6), labels="C" * 6, edge_labels=[bond] * 6) for bond in ("aromatic", "single")],
        [Graph(nx.path_graph(4), edge_labels=labels) for labels in ("aab", "aba")],
        [path("OCN", edge_attributes=[1.2, 1.5]), path("OCN", edge_attributes=[1.5, 1.2])],
        [path([(6, 0), (7, 1)]), path([(6, 1), (7, 0)])],
    ],
)
def test_pairs_that_only_their_data_tells_apart(pair):
    assert are_distinct(ours().fit_transform(pair))


def test_the_strength_of_the_edges_counts():
    A = nx.to_numpy_array(nx.lollipop_graph(4, 3))
    assert_allclose(heat_kernel_signature(10 * A, 1), heat_kernel_signature(A, 1))
    for training in ([A], [10 * A], [A, 10 * A]):
        assert are_distinct(ours().fit(training).transform([A, 10 * A]))


def test_where_the_heavy_edges_lie_counts():
    rng, y = np.random.default_rng(0), np.arange(40) % 2
    graphs = []
    for label in y:
        weights = rng.uniform(0.9, 1.1, 4) * np.roll([9, 1, 9, 1], label)
        graphs.append(Graph.from_edges([(0, 1), (1, 2), (2, 3), (3, 0)], weights=weights, labels="aabb"))
    assert accuracy(ours(), graphs, y) == 1


def test_wide_attributes_count_beyond_their_means():
    rng, y = np.random.default_rng(0), np.arange(200) % 2
    directions = rng.normal(size=(2, 40)) / 1.5
    attributes = rng.normal(size=(200, 20, 40)) + np.resize([1, -1], (20, 1)) * directions[y, None]
    assert accuracy(ours(), [Graph(nx.cycle_graph(20), attributes=rows) for rows in attributes], y) > 0.95


@given(seeds)
def test_numbering_plays_no_part(seed):
    rng = np.random.default_rng(seed)
    data = rich_graph(rng)
    atol = ours(n_centers=20).fit([Graph.from_edges(**data), *rich_graphs(seed, 2)])
    order = rng.permutation(len(data["labels"]))
    moved = data | {
        "edges": np.argsort(order)[data["edges"]],
        "labels": data["labels"][order],
        "attributes": data["attributes"][order],
    }
    assert_allclose(*atol.transform([Graph.from_edges(**data), Graph.from_edges(**moved)]), atol=1e-6)


@pytest.mark.parametrize("weight", [1, 0.1])
@pytest.mark.parametrize(
    "graph",
    [
        nx.grid_2d_graph(3, 5),
        nx.grid_2d_graph(7, 7),
        nx.hypercube_graph(4),
        nx.balanced_tree(3, 3),
        nx.wheel_graph(12),
        nx.barbell_graph(7, 3),
    ],
)
def test_numbering_plays_no_part_where_distances_tie(graph, weight):
    A, rng = weight * nx.to_numpy_array(graph), np.random.default_rng(0)
    renumbered = [A[np.ix_(order, order)] for order in (rng.permutation(len(A)) for _ in range(5))]
    for training in ([A], [A, *renumbered[:2]]):
        atol = ours().fit(training)
        assert_allclose(atol.transform(renumbered), atol.transform([A] * 5), atol=1e-6)


ELEMENTS = keyed(nx.path_graph(3), {"element": "CCO", "charge": [0, 0, -1]})
BONDS = keyed(nx.path_graph(3), on_edges={"bond": [1, 2]})


@pytest.mark.parametrize(
    ("estimator", "graph", "message"),
    [
        (GraphAtol(label="elemnt"), ELEMENTS, r"label names 'elemnt'.*\['charge', 'element'\]"),
        (VertexMeasures(label=["element", "mass"]), ELEMENTS, "node 0 has no 'mass'"),
        (GraphAtol(attributes="mass"), nx.path_graph(2), "no nodes have; they carry no data"),
        (GraphAtol(edge_label="bnd"), BONDS, r"edge_label names 'bnd'.*\['bond'\]"),
        (GraphAtol(), ELEMENTS, "label='charge'.*decline them with attributes=None"),
        (VertexMeasures(), ELEMENTS, "would not be used"),
        (GraphAtol(), BONDS, "edge_label='bond'.*edge_attributes=None"),
        (GraphAtol(label=None, attributes="element"), ELEMENTS, "'element' must be numbers"),
        (GraphAtol(), keyed(nx.path_graph("abc"), on_edges={"label": [1]}), r"edge \('b', 'c'\) has no 'label'"),
        (GraphAtol(label="element"), path("CO"), "they carry no data by key"),
        (GraphAtol(weight="strength"), BONDS, "weight names 'strength'"),
        (GraphAtol(times=[]), BONDS.subgraph([0]), "at least one"),
        (GraphAtol(times=[1, 1]), BONDS.subgraph([0]), "twice"),
        (GraphAtol(n_hops=99), BONDS.subgraph([0]), "limit"),
    ],
)
def test_data_is_never_passed_over_in_silence(estimator, graph, message):
    with pytest.raises(ValueError, match=message):
        estimator.fit([graph])


def test_keys_beside_the_default_ones_are_pointed_out():
    with pytest.warns(UserWarning, match="colour"):
        ours().fit([keyed(nx.path_graph(2), {"label": "ab", "colour": "cd"})])


def test_data_may_be_named_or_declined():
    named = ours(label=["element", "charge"]).fit_transform([ELEMENTS])
    assert_array_equal(named, ours().fit_transform([path([("C", 0), ("C", 0), ("O", -1)])]))
    bare = ours().fit_transform([nx.path_graph(3)])
    assert_array_equal(ours(attributes=None).fit_transform([ELEMENTS]), bare)
    whole = path("CCO", attributes=[1, 2, 3], edge_labels="ab", edge_attributes=[4, 5])
    assert_array_equal(
        ours(label=None, attributes=None, edge_label=None, edge_attributes=None).fit_transform([whole]), bare
    )


def test_weights_may_be_named_or_declined():
    A = np.array([[0, -2, 0], [-2, 0, 3], [0, 3, 0]])
    signed, bare = [A, csr_array(A), nx.from_numpy_array(A), Graph(abs(A))], ours().fit_transform([A != 0] * 4)
    assert_array_equal(ours(weight=None).fit_transform(signed), bare)
    assert_array_equal(
        ours(weight="bond").fit_transform([BONDS]), ours().fit_transform([nx.to_numpy_array(BONDS, weight="bond")])
    )


def test_converting_once_drops_nothing_either():
    with pytest.raises(ValueError, match=r"element.*Graph\.from_keys"):
        Graph(ELEMENTS)
    assert Graph.from_keys(ELEMENTS, label="element").labels == list("CCO")
    assert Graph(nx.Graph([(2, 0), (0, 1)]), labels={0: "a", 1: "b", 2: "c"}).labels == list("cab")


def test_an_error_names_the_graph_and_not_its_place_in_the_sample():
    extreme = Graph.from_edges([(0, 1), (1, 2)], weights=[1e100, 1e-320])
    with pytest.raises(ValueError, match="graph 3: "):
        ours().fit([nx.path_graph(3)] * 3 + [extreme] + [nx.path_graph(3)] * 20)


def test_networkxs_generators_need_no_keys():
    graphs = [
        nx.karate_club_graph(),
        nx.random_geometric_graph(9, 0.5, seed=0),
        nx.geographical_threshold_graph(9, 5, seed=0),
        nx.planted_partition_graph(2, 4, 0.9, 0.1, seed=0),
        nx.complete_bipartite_graph(2, 3),
        nx.turan_graph(6, 3),
        nx.hexagonal_lattice_graph(2, 2, periodic=True),
        nx.triangular_lattice_graph(2, 2),
        nx.les_miserables_graph(),
    ]
    assert are_distinct(ours().fit_transform(graphs))


@pytest.mark.parametrize(
    ("training", "later", "message"),
    [
        (path("CO"), path([6, 8]), 'no vertex label is known.*"8".*"C"'),
        (path([("C", 0), ("O", 0)]), path("CO"), "no vertex label is known"),
        (path("CO", edge_labels=["single"]), path("CO", edge_labels=[1]), "no edge label is known"),
        (path("CO", edge_labels=[1]), path("CO"), "no edge labels, though"),
        (path("CO"), path("CO", edge_attributes=[1]), "fit with edge_attributes=None"),
        (nx.path_graph(2), path("CO"), "fit with label=None"),
        (path("CO", edge_attributes=[1]), path("CO", edge_attributes=[np.nan]), "NaN"),
    ],
)
def test_later_graphs_must_be_like_those_of_training(training, later, message):
    atol = ours().fit([training])
    for use, argument in ((atol.transform, [later]), (atol.contributions, later)):
        with pytest.raises(ValueError, match=message):
            use(argument)


def test_vertex_measures_refuse_another_spelling_too():
    with pytest.raises(ValueError, match="no vertex label is known"):
        VertexMeasures().fit([path("CO")]).transform([path([6, 8])])


def test_a_search_over_times_hops_and_sizes():
    y = np.arange(12) % 2
    graphs = [path("abab" if label else "aabb") for label in y]
    grid = {
        "graphatol__times": [[1], [0.5, 2, 8]],
        "graphatol__n_hops": [1],
        "graphatol__n_centers": [5],
        "graphatol__n_diagram_centers": [3],
    }
    search = GridSearchCV(make_pipeline(ours(), ExtraTreesClassifier(5)), grid, cv=2, error_score="raise").fit(
        graphs, y
    )
    assert search.best_score_ == 1
    sources = Counter(str(feature.source) for feature in search.best_estimator_[0].describe_features())
    assert (sources["ext1 t=1"], sources["labels hops=1"], sources["labels hops=2"]) == (3, 5, 0)


@given(seeds)
def test_contributions_add_up(seed):
    graphs = [*rich_graphs(seed), Graph(np.zeros((0, 0)))]
    atol = ours(n_centers=10).fit(graphs[2:])
    for graph, row in zip(graphs, atol.transform(graphs), strict=True):
        assert_allclose(atol.contributions(graph).sum(axis=0), row, atol=1e-9)
    assert_array_equal(
        pickle.loads(pickle.dumps(atol)).transform(pickle.loads(pickle.dumps(graphs))), atol.transform(graphs)
    )


def test_a_diagrams_point_is_shared_between_its_vertices():
    graph = nx.lollipop_graph(3, 4)
    ((low, high),) = extended_persistence_pairs(graph, heat_kernel_signature(graph, 1)).ext0
    parts = ours(times=[1], n_diagram_centers=1).fit([graph]).contributions(graph)
    assert_allclose(parts[:, 2], np.isin(range(7), [low, high]) / 2)


@given(seeds)
def test_counts_follow_their_descriptions(seed):
    graphs = rich_graphs(seed)
    atol, graph = ours(n_centers=2), graphs[0]
    row = atol.fit_transform(graphs)[0]
    found = {feature.description: value for feature, value in zip(atol.describe_features(), row, strict=True)}
    assert (found["vertices"], found["edges"]) == (graph.n_vertices, graph.n_edges)
    assert found["total weight of the edges"] == graph.to_scipy().sum() / 2
    assert_allclose(found["sum of attribute 2, over the number of vertices"], graph.attributes[:, 1].mean())
    names = [f"vertices {label}" for label in graph.labels] + [f"edges {label}" for label in graph.edge_labels]
    names += [f"vertices with {label[0]} in field 1" for label in graph.labels]
    assert all(found[name] == count for name, count in Counter(names).items())
    types = Counter(
        (label, *sorted(graph.labels[end] for end in ends))
        for ends, label in zip(graph.edges, graph.edge_labels, strict=True)
    )
    for (label, u, v), count in types.items():
        spellings = {f"edges {a} -[{label}]- {b}, over the number of vertices" for a, b in ((u, v), (v, u))}
        assert [found[name] for name in spellings & set(found)] == [count / graph.n_vertices]


def test_a_cell_is_described_by_its_commonest_neighbourhood():
    acid = Graph.from_edges([(0, 1), (1, 2), (1, 3)], labels="CCOO", edge_labels=[1, 2, 1])
    atol = ours().fit([acid])
    fed_by = {
        feature.description: parts.tolist()
        for feature, parts in zip(atol.describe_features(), atol.contributions(acid).T, strict=True)
    }
    assert fed_by["vertices like C | 1 hop: C; 2 x O"] == [0, 1, 0, 0]
    assert fed_by["vertices like O | 1 hop: C | 2 hops: C; O"] == [0, 0, 1, 1]
    assert fed_by["vertices O with -[2]- C"] == [0, 0, 1, 0]
    assert len(set(names := atol.get_feature_names_out())) == len(names)


@pytest.mark.parametrize(
    ("typed", "label"), [("6, 0", (6, 0)), ("0.0001", 0.0001), ("6, 0", (np.int64(6), np.int64(0)))]
)
def test_a_files_label_is_a_nodes_label(typed, label, tmp_path):
    for part, text in {"A": "1, 2", "graph_indicator": "1\n1", "node_labels": f"{typed}\n{typed}"}.items():
        (tmp_path / f"T_{part}.txt").write_text(text + "\n")
    atol, graphs = ours(), read_tu(tmp_path).graphs
    assert_array_equal(atol.fit_transform(graphs), atol.transform([keyed(nx.path_graph(2), {"label": [label] * 2})]))
