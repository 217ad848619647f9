"""Every estimator comes back whole, from a file and from a pickle."""

import copy
import json
import pickle
import subprocess
from pathlib import Path

import joblib
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal, assert_equal
from sklearn.base import BaseEstimator, clone
from sklearn.cluster import DBSCAN
from sklearn.datasets import make_circles
from sklearn.exceptions import NotFittedError

from benchmarks.data import write_tu
from gudhi_ext import load, mapper, representations, save
from gudhi_ext.datasets import Graph, read_tu
from gudhi_ext.mapper import Mapper, SpineClassifier, SpineSampler
from gudhi_ext.representations import (
    AlphaPersistence,
    Atol,
    DiagramAtol,
    ExtendedPersistence,
    GraphAtol,
    HeatKernelPersistence,
    ImagePersistence,
    VertexMeasures,
)

RNG = np.random.default_rng(0)
X, y = make_circles(400, noise=0.04, factor=0.4, random_state=0)
TABLE = pd.DataFrame(X, columns=["größe", "</b>"])
CLOUDS = np.split(X, 10)
RAW = [[(0, (0, np.inf)), (0, (0, 1 + i)), (1, (i, 2 * i + 1))] for i in range(9)]


def keyed_graph(seed):
    graph = nx.connected_watts_strogatz_graph(8 + seed, 4, 0.3, seed=seed)
    for node, data in graph.nodes.items():
        data.update({("atom", 1): "CNO"[node % 3], "charge": node % 2, 7: RNG.random(2)})
    for u, v, data in graph.edges(data=True):
        data.update({"bond": (u + v) % 2, "length": RNG.random(), "weight": 1 + RNG.random()})
    return graph


GRAPHS = [keyed_graph(seed) for seed in range(6)]
KEYS = {"label": [("atom", 1), "charge"], "attributes": 7}
EDGE_KEYS = {"edge_label": "bond", "edge_attributes": ["length"]}
SMALL = {"n_centers": 3, "n_diagram_centers": 2}

ESTIMATORS = {
    "Atol": (Atol(n_centers=[2, 3], weighting_method="persistence", persistence_power=2, bandwidth_scale=3), RAW),
    "Atol with a spare centre": (Atol(Atol(n_centers=3).fit([X[:2]]).centers), CLOUDS),
    "DiagramAtol": (DiagramAtol([1, 0], n_centers=2, scales=(1, 2, 5)), RAW),
    "GraphAtol": (GraphAtol(**KEYS, **EDGE_KEYS, **SMALL, times=(1, 3), n_hops=2), GRAPHS),
    "GraphAtol on a tuple key": (GraphAtol(label=("atom", 1), **EDGE_KEYS, **SMALL, weight=None), GRAPHS),
    "VertexMeasures": (VertexMeasures(2, max_labels=4, **KEYS), GRAPHS),
    "Mapper": (Mapper(), TABLE),
    "Mapper on sparse rows": (Mapper(metric="cosine", resolutions=np.array([6])), scipy.sparse.csr_array(X)),
    "Mapper of noise alone": (Mapper(min_cluster_size=999, noise="drop"), X),
    "SpineClassifier": (SpineClassifier({0: 6, 1: 7}, class_weight={0: 1, 1: 2.5}), TABLE),
    "SpineSampler": (SpineSampler(9), TABLE),
    "HeatKernelPersistence": (HeatKernelPersistence((2, 3)), GRAPHS),
    "ExtendedPersistence": (ExtendedPersistence(["degree", "charge"]), GRAPHS),
    "AlphaPersistence": (AlphaPersistence(1, output_squared_values=False), CLOUDS),
    "ImagePersistence": (ImagePersistence(["top"], threshold=0.4), RNG.random((2, 5, 5))),
}


def answers(estimator, samples):
    if isinstance(estimator, SpineSampler):
        return answers(estimator.spine_, samples)
    public = {name: value for name, value in vars(estimator).items() if name.endswith("_")}
    if isinstance(estimator, Mapper):
        return {**public, "simplex_tree_": list(estimator.simplex_tree_.get_simplices())}
    parts = {name: value.centers for name, value in public.items() if isinstance(value, Atol)}
    return {**public, **parts}, list(estimator.transform(samples)), estimator.get_feature_names_out()


@pytest.fixture(scope="module", params=ESTIMATORS)
def fitted(request):
    estimator, samples = ESTIMATORS[request.param]
    return clone(estimator).fit(samples, y), samples


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.json"


def assert_same(opened, estimator, samples):
    assert type(opened) is type(estimator)
    assert_equal(opened.get_params(), estimator.get_params())
    assert [type(value) is tuple for value in opened.get_params().values()] == [
        type(value) is tuple for value in estimator.get_params().values()
    ]
    assert_equal(answers(opened, samples), answers(estimator, samples))


def through_a_file(estimator, path):
    save(estimator, path)
    return load(path)


def test_every_estimator_is_listed():
    public = [getattr(module, name) for module in (mapper, representations) for name in module.__all__]
    estimators = {item for item in public if isinstance(item, type) and issubclass(item, BaseEstimator)}
    assert estimators == {type(estimator) for estimator, _ in ESTIMATORS.values()}


def test_a_file(fitted, path):
    assert_same(through_a_file(fitted[0], path), *fitted)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle(fitted, protocol):
    assert_same(pickle.loads(pickle.dumps(fitted[0], protocol)), *fitted)


def test_copies_and_memory_maps(fitted, path):
    joblib.dump(fitted[0], path)
    for opened in (copy.copy(fitted[0]), copy.deepcopy(fitted[0]), joblib.load(path, mmap_mode="r")):
        assert_same(opened, *fitted)


def test_a_pickle_holds_the_files_model_and_no_other_form_of_it(fitted, path):
    estimator = getattr(fitted[0], "spine_", fitted[0])
    attributes = dict(estimator.__getstate__())
    text, _ = attributes.pop("_stored", ('{"model": {}}', {}))
    save(estimator, path)
    assert json.loads(text)["model"] == json.loads(path.read_bytes())["model"]
    assert attributes.keys() - estimator.get_params() <= {"classes_", "feature_names_in_", "n_features_in_"}
    assert b"gudhi_ext._core" not in pickle.dumps(estimator)
    assert b"SimplexTree" not in pickle.dumps(estimator)


@pytest.mark.parametrize("protocol", [0, 1])
def test_a_graph_and_an_unfitted_estimator_under_old_protocols(protocol):
    graph, atol = pickle.loads(pickle.dumps((Graph.from_edges([(0, 1)], labels="CO"), Atol(n_centers=5)), protocol))
    assert (graph.labels, atol.n_centers) == (["C", "O"], 5)


@pytest.mark.parametrize("estimator", [GraphAtol(), VertexMeasures(), DiagramAtol(), Mapper(), SpineSampler()])
def test_an_unfitted_estimator_is_refused(estimator, path):
    with pytest.raises(NotFittedError):
        save(estimator, path)


def test_code_is_left_out_unless_the_model_needs_it(path):
    assert through_a_file(Mapper(clustering=DBSCAN()).fit(X), path).clustering is None
    with pytest.raises(ValueError, match="needs for its function; pickle"):
        save(ExtendedPersistence(nx.clustering), path)
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, "C", frozenset("k"))
    with pytest.raises(ValueError, match="needs for its label; pickle"):
        save(GraphAtol(label=frozenset("k")).fit([graph]), path)


def test_a_pickle_keeps_what_a_file_cannot():
    dates = np.array(["2020-01-01", "2021-01-01"], "datetime64[D]")[y]
    spine = SpineClassifier(8, keep_phases=True).set_output(transform="pandas").fit(X, dates)
    spine.note = "mine"
    opened = pickle.loads(pickle.dumps(spine))
    assert_array_equal(opened.predict(X), spine.predict(X), strict=True)
    assert (opened.note, list(opened.phases_)) == ("mine", list(spine.phases_))
    assert isinstance(opened.transform(X), pd.DataFrame)


def test_a_subclass_opens_as_its_base(path):
    class Named(Atol):
        def __init__(self, name="mine"):
            super().__init__()
            self.name = name

    atol = Named().fit(CLOUDS)
    assert_array_equal(through_a_file(atol, path).transform(CLOUDS), atol.transform(CLOUDS))


def test_changes_to_a_mappers_tree_and_nodes_are_kept(path):
    estimator = Mapper().fit(X)
    estimator.simplex_tree_.assign_filtration([0], np.inf)
    estimator.simplex_tree_.insert([99, 100, 101], -1)
    estimator.node_info_[1]["name"] = "outer"
    del estimator.node_info_[2]
    assert_same(through_a_file(estimator, path), estimator, X)
    assert_same(pickle.loads(pickle.dumps(estimator)), estimator, X)


def without_notes(estimator, path):
    """As if C++ had saved it."""
    save(estimator, path)
    path.write_text(json.dumps({**json.loads(path.read_bytes()), "notes": {}}))
    return load(path)


def test_files_without_notes(path):
    graphs = [Graph.from_keys(graph, **KEYS, **EDGE_KEYS) for graph in GRAPHS]
    atol = GraphAtol(attributes=None, weight=None, times=(1, 3), n_hops=1, n_diagram_centers=3).fit(graphs)
    assert_same(without_notes(atol, path), atol, graphs)
    measures = VertexMeasures(1, aggregation="sum").fit(graphs)
    assert_same(without_notes(measures, path), measures, graphs)
    estimator = Mapper().fit(X)
    assert_equal(without_notes(estimator, path).node_info_, estimator.node_info_)


@pytest.fixture(scope="module")
def documents(tmp_path_factory):
    path = tmp_path_factory.mktemp("documents") / "model.json"
    texts = {}
    for name in ("DiagramAtol", "GraphAtol", "VertexMeasures", "Mapper", "SpineSampler"):
        estimator, samples = ESTIMATORS[name]
        save(clone(estimator).fit(samples, y), path)
        texts[name] = path.read_text("utf-8")
    return texts, path


@settings(max_examples=400)
@given(st.randoms(), st.sampled_from([None, True, -1, 0, 3, 0.5, 1e300, "x", [], {}]))
def test_any_wrong_value_is_refused_or_harmless(documents, random, value):
    texts, path = documents
    name = random.choice(list(texts))
    node = document = json.loads(texts[name])
    while True:
        key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not isinstance(node[key], dict | list) or not node[key] or random.random() < 0.1:
            break
        node = node[key] if node is not document else document[random.choice(["model", "model", "notes"])]
    node[key] = value
    path.write_text(json.dumps(document))
    try:
        opened = load(path)
    except ValueError:
        return
    assert isinstance(opened, SpineClassifier | type(ESTIMATORS[name][0]))
    assert len(opened.get_networkx() if name == "Mapper" else vars(opened)) > 0


def test_a_cpp_program_classifies_graphs_from_our_files(tmp_path):
    program = Path(__file__).parents[3] / "build/dev/tests/cpp/classify_from_files"
    if not program.exists():
        pytest.skip("the C++ examples are not built")
    graphs = [keyed_graph(seed) for seed in range(40)]
    atol = GraphAtol(label=("atom", 1), edge_label="bond", weight=None, random_state=0)
    names = np.array(["small", "größer", "large"])[np.arange(40) // 14]
    spine = SpineClassifier(random_state=0).fit(atol.fit_transform(graphs[::2]), names[::2])
    save(atol, tmp_path / "atol.json")
    save(spine, tmp_path / "spine.json")
    write_tu([Graph.from_keys(graph, label=("atom", 1), edge_label="bond") for graph in graphs], tmp_path)
    arguments = [program, tmp_path / "atol.json", tmp_path / "spine.json", tmp_path]
    expected = spine.predict(atol.transform(graphs)).tolist()
    assert subprocess.check_output(arguments, encoding="utf-8").split() == expected
    assert spine.predict(atol.transform(read_tu(tmp_path).graphs)).tolist() == expected
    assert len(set(expected)) == 3
