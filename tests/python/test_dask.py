import os
import signal

import dask.array
import dask.bag
import joblib
import numpy as np
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal
from oracles import graph_families
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.datasets import make_blobs
from sklearn.model_selection import GridSearchCV

import gudhi_ext.dask
from gudhi_ext.datasets import make_orbits
from gudhi_ext.mapper import SpineClassifier
from gudhi_ext.representations import Atol, HeatKernelPersistence, as_diagrams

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


@pytest.mark.parametrize("weighting", ["cloud", "iidproba", "persistence", lambda cloud: cloud[:, 0]])
def test_fit_reaches_the_single_machine_codebook(weighting):
    clouds = [orbit[: 2 * i] for i, orbit in enumerate(ORBITS)]
    atol = Atol(weighting_method=weighting, init=ORBITS[0][:5], tol=1e-3, n_centers=[5], bandwidth_scale=2)
    spread = gudhi_ext.dask.fit(clone(atol), bag_of(clouds).filter(lambda cloud: not 10 < len(cloud) < 30))
    atol.fit([cloud for cloud in clouds if not 10 < len(cloud) < 30])
    assert_allclose(spread.centers, atol.centers, rtol=1e-12)
    assert_allclose(spread.inertias, atol.inertias, rtol=1e-12)


def test_a_partition_may_hold_infinite_points_alone():
    essential = [[[0, np.inf]]] * 9
    assert gudhi_ext.dask.fit(Atol(), bag_of([*essential, [[0, 1], [2, 3]]])).centers.tolist() == [[0, 1], [2, 3]]
    with pytest.raises(ValueError, match="as_diagrams"):
        gudhi_ext.dask.fit(Atol(), bag_of(essential))


def test_raw_persistence_needs_its_dimensions_named():
    bag = bag_of([[(0, (0, 1))], [(1, (2, 3))]])
    with pytest.raises(ValueError, match="as_diagrams"):
        gudhi_ext.dask.fit(Atol(), bag)
    atol = gudhi_ext.dask.fit(Atol(n_centers=1, bandwidth=1), bag.map_partitions(as_diagrams, [0, 1]))
    assert_array_equal(atol.centers, [[[0, 1]], [[2, 3]]])


def test_fit_without_a_start_is_as_good():
    atol = Atol(n_centers=12, tol=1e-2, random_state=0)
    fits = gudhi_ext.dask.fit(clone(atol), bag_of(ORBITS)), atol.fit(ORBITS)
    spread, single = (cdist(np.vstack(ORBITS), fit.centers, "sqeuclidean").min(axis=1).mean() for fit in fits)
    assert spread < 1.08 * single


def test_a_killed_worker_changes_nothing(client, tmp_path):
    def die_once_in_the_second_step(part):
        with open(tmp_path / "calls", "ab", buffering=0) as calls:
            calls.write(b".")
            if calls.tell() == 25:
                os.kill(os.getpid(), signal.SIGKILL)
        return part

    atol = Atol(n_centers=6, max_iter=4, tol=0, random_state=0)
    before = set(client.run(os.getpid).values())
    shaken = gudhi_ext.dask.fit(clone(atol), bag_of(ORBITS).map_partitions(die_once_in_the_second_step))
    client.wait_for_workers(2, timeout=60)
    assert len(before - set(client.run(os.getpid).values())) == 1
    assert_array_equal(shaken.centers, gudhi_ext.dask.fit(atol, bag_of(ORBITS)).centers)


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
        (Atol("grid"), ORBITS, "default quantiser"),
        (Atol(), [], "empty bag"),
        (Atol(n_centers=1), ORBITS, "give a bandwidth"),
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
