import os
import signal
import subprocess
import sys

import dask.array
import dask.bag
import joblib
import networkx as nx
import numpy as np
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal
from oracles import distortion, graph_families
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import normalize

import gudhi_ext.dask
from gudhi_ext.datasets import Graph, make_orbits
from gudhi_ext.mapper import SpineClassifier
from gudhi_ext.representations import (
    AlphaPersistence,
    Atol,
    DiagramAtol,
    GraphAtol,
    HeatKernelPersistence,
    VertexMeasures,
)

ORBITS = list(make_orbits(8, 100, random_state=0)[0])
X, y = make_blobs(400, 3, cluster_std=4, random_state=0)


@pytest.fixture(scope="module", autouse=True)
def client():
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster, Client(cluster) as connected:
        yield connected


def bag_of(items):
    return dask.bag.from_sequence(items, npartitions=10)


def test_graphs_to_diagrams_to_features():
    graphs, _ = graph_families(10)
    diagrams = gudhi_ext.dask.transform(HeatKernelPersistence(), bag_of(graphs)).persist()
    expected = HeatKernelPersistence().transform(graphs)
    np.testing.assert_equal(diagrams.compute(), expected)
    start = Atol(n_centers=3, max_iter=0, random_state=0).fit(expected).centers
    atol = Atol(n_centers=3, init=[centers[np.isfinite(centers[:, 0])] for centers in start])
    features = gudhi_ext.dask.transform(gudhi_ext.dask.fit(clone(atol), diagrams), diagrams).compute()
    assert_allclose(features, atol.fit_transform(expected), atol=1e-8)


CLOUDS = [orbit[: 2 * i] for i, orbit in enumerate(ORBITS)]
# Too many points for a sketch to hold, with a few outliers, and sorted so that no partition is like another.
LARGE = np.split(np.sort(np.random.default_rng(0).lognormal(size=(120_000, 2)), axis=1), 60)
LARGE = [cloud + number / 10 for number, cloud in enumerate(LARGE)]

OPTIONS = {
    "default": {"n_centers": 5},
    "iidproba": {"weighting_method": "iidproba", "n_centers": [4], "bandwidth_scale": 2, "contrast": "laplacian"},
    "persistence": {"weighting_method": "persistence", "persistence_power": 2},
    "function": {"weighting_method": lambda cloud: cloud[:, 0]},
    "fraction": {"n_centers": 4, "calibration_fraction": 0.4},
    "bandwidths": {"n_centers": 3, "bandwidth": [3, 1, 2]},
    "lone centre": {"n_centers": 1},
    "given": {"quantiser": [[1, 2], [0, 0], [3, 3]]},
    "one given": {"quantiser": [[1, 2]]},
    "grid": {"quantiser": "grid", "n_centers": 9},
    "clusterer": {"quantiser": KMeans(3, n_init=1), "calibration_fraction": 0.5},
    "macqueen": {"quantiser": "macqueen", "n_centers": 4},
}


@pytest.mark.parametrize("options", OPTIONS.values(), ids=OPTIONS)
def test_a_small_bag_gives_the_model_of_fit(options):
    atol = Atol(**options, random_state=0)
    spread = gudhi_ext.dask.fit(clone(atol), bag_of(CLOUDS).filter(lambda cloud: not 10 < len(cloud) < 30))
    atol.fit([cloud for cloud in CLOUDS if not 10 < len(cloud) < 30])
    assert_array_equal(spread.transform(ORBITS), atol.transform(ORBITS))


@pytest.mark.parametrize("name", [name for name in OPTIONS if name != "macqueen"])
def test_a_large_bag_reaches_the_codebook_of_fit_from_the_same_start(name):
    atol = Atol(**OPTIONS[name], max_iter=6, random_state=0)
    if atol.quantiser is None:
        atol.set_params(init=np.array(LARGE)[::10, 0][: np.max(atol.n_centers)])
    spread = gudhi_ext.dask.fit(clone(atol), bag_of(LARGE))
    assert_allclose(spread.centers, atol.fit(LARGE).centers, rtol=1e-9)
    assert_allclose(spread.inertias, atol.inertias, rtol=1e-9)


@pytest.mark.parametrize("dimension", [2, 12])
def test_a_lone_centre_gets_the_exact_diameter(dimension):
    points = normalize(np.random.default_rng(0).normal(size=(40_000, dimension))).astype(np.float32)
    spread = gudhi_ext.dask.fit(Atol(n_centers=1), bag_of(np.split(points, 20)))
    assert_allclose(spread.inertias, Atol(n_centers=1).fit([points]).inertias, rtol=1e-12)


def test_sample_weights():
    weights = [cloud[:, 0] for cloud in CLOUDS]
    atol = Atol(n_centers=4, random_state=0)
    spread = gudhi_ext.dask.fit(clone(atol), bag_of(CLOUDS), bag_of(weights))
    assert_array_equal(spread.centers, atol.fit(CLOUDS, sample_weight=weights).centers)


def test_a_fraction_with_too_few_points_looks_at_all():
    diagrams = [[]] * 60 + [[[i, 2 * i + 1]] for i in range(10)]
    atol = Atol(n_centers=6, calibration_fraction=0.1, random_state=0)
    spread = gudhi_ext.dask.fit(clone(atol), bag_of(diagrams))
    assert np.isfinite(spread.centers).all()
    assert_array_equal(spread.centers, atol.fit(diagrams).centers)


@pytest.mark.parametrize("size", [1, 20_000])
def test_a_partition_may_hold_infinite_points_alone(size):
    essential = [np.tile([0, np.inf], (size, 1))] * 9
    assert gudhi_ext.dask.fit(Atol(), bag_of([*essential, [[0, 1], [2, 3]]])).centers.tolist() == [[0, 1], [2, 3]]
    with pytest.raises(ValueError, match="as_diagrams"):
        gudhi_ext.dask.fit(Atol(), bag_of(essential))


@pytest.mark.parametrize("estimator", [Atol(random_state=0), DiagramAtol(random_state=0)])
def test_partitions_of_raw_persistence_may_lack_dimensions(estimator):
    results = [[], [(0, (0, 1))], [(2, (2, 3)), (0, (0, np.inf))], [(1, (4, 6)), (0, (0, 2))]]
    spread = gudhi_ext.dask.fit(clone(estimator), bag_of(results))
    assert_array_equal(spread.transform(results), estimator.fit_transform(results))


def test_diagram_atol_on_a_large_bag_keeps_rare_and_long_bars():
    samples = [[cloud, np.empty((0, 2))] for cloud in LARGE]
    samples[37] = [np.vstack([LARGE[37], [[0, 5000], [0, 1e20], [1, np.inf]]]), np.array([[1.0, 2], [3, 7]])]
    centers = {}
    for feature in gudhi_ext.dask.fit(DiagramAtol(random_state=0), bag_of(samples)).describe_features():
        centers.setdefault((feature.position, feature.statistic), set()).add(tuple(feature.center))
    assert (centers[1, "count"], centers[0, "essential"]) == ({(1, 2), (3, 7)}, {(1,)})
    deaths = sorted(death for _, death in centers[0, "count"])
    assert len(deaths) == 12
    assert np.median(deaths) < 30  # the bulk, which a fill value must not rob of its centres
    assert deaths[-1] > 1000


@pytest.mark.parametrize("estimator", [GraphAtol(random_state=0), VertexMeasures()])
def test_a_small_bag_of_graphs_gives_the_model_of_fit(estimator):
    graphs, _ = graph_families(10)
    spread = gudhi_ext.dask.fit(clone(estimator), bag_of(graphs))
    np.testing.assert_equal(spread.transform(graphs), list(estimator.fit_transform(graphs)))


def test_graph_atol_samples_a_large_bag_but_knows_every_label(monkeypatch):
    def path_number(number):
        return Graph.from_edges(
            [(i, i + 1) for i in range(999)], labels=["C"] * 999 + [f"X{number}" if number % 100 == 7 else "O"]
        )

    fit, sizes = GraphAtol._fit, []
    monkeypatch.setattr(GraphAtol, "_fit", lambda self, graphs: sizes.append(len(graphs)) or fit(self, graphs))
    atol = gudhi_ext.dask.fit(GraphAtol(random_state=0), dask.bag.range(600, npartitions=6).map(path_number))
    assert 150 <= sizes[0] < 160
    descriptions = {feature.description for feature in atol.describe_features()}
    assert {f"vertices X{number}" for number in range(7, 600, 100)} <= descriptions


def test_partitions_may_be_generators():
    bag = bag_of(ORBITS).map_partitions(lambda part: (orbit for orbit in part))
    for _ in range(3):
        atol = gudhi_ext.dask.fit(Atol(), bag)
        assert_array_equal(gudhi_ext.dask.transform(atol, bag).compute(), atol.transform(ORBITS))


@pytest.mark.parametrize("persists", [False, True])
def test_diagrams_keep_their_names(persists):
    diagrams = gudhi_ext.dask.transform(AlphaPersistence([1, 0]), bag_of(ORBITS))
    atol = gudhi_ext.dask.fit(DiagramAtol(), diagrams.persist() if persists else diagrams)
    assert atol.get_feature_names_out()[0].startswith("H1 ")


def test_a_lazy_result_keeps_the_model_that_it_was_given():
    spine, pipeline = SpineClassifier().fit(X, y), make_pipeline(Atol()).fit(ORBITS)
    labels, features = spine.predict(X), pipeline.transform(ORBITS)
    lazy = gudhi_ext.dask.predict(spine, dask.array.from_array(X)), gudhi_ext.dask.transform(pipeline, bag_of(ORBITS))
    spine.fit(X, 2 - y)
    pipeline.fit(LARGE[:1])
    for scheduler in (None, "threads"):
        np.testing.assert_equal(dask.compute(*lazy, scheduler=scheduler), (labels, list(features)))


@pytest.mark.parametrize(("scheduler", "most"), [(None, 1), ("processes", 2)])
def test_without_a_cluster_no_step_starts_processes(scheduler, most, tmp_path):
    code = f"""
import os, pathlib, dask, dask.bag, numpy as np, gudhi_ext.dask
from gudhi_ext.representations import Atol
def cloud(seed):
    with open({str(tmp_path / "readers")!r}, "a") as readers:
        print(os.getpid(), file=readers)
    return np.random.default_rng(seed).random((20_000, 2))
with dask.config.set(scheduler={scheduler!r}, num_workers=2):
    gudhi_ext.dask.fit(Atol(max_iter=5, tol=0), dask.bag.range(4, npartitions=4).map(cloud))
"""
    subprocess.run([sys.executable, "-c", code], check=True)
    readers = (tmp_path / "readers").read_text().split()
    assert len(readers) == 4 * 7
    assert len(set(readers)) <= most


@pytest.mark.parametrize("quantiser", ["lloyd", "macqueen"])
def test_a_large_bag_without_a_start_is_as_good(quantiser):
    clouds = [*LARGE, np.array([[0, 1e3], [0, 1e20]])]
    atol = Atol(quantiser, n_centers=12, tol=1e-2, random_state=0)
    fits = gudhi_ext.dask.fit(clone(atol), bag_of(clouds)), atol.fit(clouds)
    spread, single = (distortion(np.vstack(clouds), fit.centers) for fit in fits)
    assert spread < 1.15 * single


@pytest.mark.parametrize("fatal_call", [15, 35], ids=["while sketching", "in the second step"])
def test_a_killed_worker_changes_nothing(client, tmp_path, fatal_call):
    def die_once(part):
        with open(tmp_path / "calls", "ab", buffering=0) as calls:
            calls.write(b".")
            if calls.tell() == fatal_call:
                os.kill(os.getpid(), signal.SIGKILL)
        return part

    atol = Atol(n_centers=6, max_iter=4, tol=0, random_state=0)
    before = set(client.run(os.getpid).values())
    shaken = gudhi_ext.dask.fit(clone(atol), bag_of(LARGE).map_partitions(die_once))
    client.wait_for_workers(2, timeout=60)
    assert len(before - set(client.run(os.getpid).values())) == 1
    assert_array_equal(shaken.centers, gudhi_ext.dask.fit(atol, bag_of(LARGE)).centers)


def test_predict():
    spine = SpineClassifier().fit(X, np.array(["a", "bb", "c"])[y])
    labels = gudhi_ext.dask.predict(spine, dask.array.from_array(X, chunks=((150, 0, 250), 2)))
    assert_array_equal(labels.compute(), spine.predict(X), strict=True)


def test_grid_search_under_joblibs_dask_backend():
    search = GridSearchCV(SpineClassifier(random_state=0, n_jobs=-1), {"budget": [3, 12]}, cv=3, n_jobs=-1)
    with joblib.parallel_config("dask"):
        scores = search.fit(X, y).cv_results_["mean_test_score"]
    assert_array_equal(scores, search.set_params(n_jobs=1).fit(X, y).cv_results_["mean_test_score"])


@pytest.mark.parametrize(
    ("atol", "items", "message"),
    [
        (SpineClassifier(), ORBITS, "takes an Atol"),
        (Atol(), [], "empty bag"),
        (Atol(n_centers=0), ORBITS, "n_centers"),
        (Atol(), [[[0, 1]], [[0, 1, 2]]], "dimension 2, and those of a later part 3"),
        (Atol(), [[[0, 1]], [[0, np.nan]]], "partition 1: sample 0 has a NaN"),
        (DiagramAtol(), [[[[0, 1]], [[0, 1]]], [[0, 1]]], "differ in their number of measures"),
        (GraphAtol(label="element"), [nx.path_graph(2)], "no nodes have"),
    ],
)
def test_what_fit_refuses(atol, items, message):
    with pytest.raises(ValueError, match=message):
        gudhi_ext.dask.fit(atol, dask.bag.from_sequence(items))


def test_pandas_output_and_a_partition_of_empty_diagrams():
    samples = [[[], []], *([orbit, orbit[:5]] for orbit in ORBITS[:4])]
    bag = dask.bag.from_sequence(samples, partition_size=1)
    atol = gudhi_ext.dask.fit(Atol(max_iter=2), bag).set_output(transform="pandas")
    assert_array_equal(gudhi_ext.dask.transform(atol, bag).compute(), atol.transform(samples))
