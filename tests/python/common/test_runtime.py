"""Interruptions, threads, forks, progress and limits."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import joblib
import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from numpy.testing import assert_array_equal
from oracles import graph_families

from gudhi_ext import _runtime
from gudhi_ext.mapper import Mapper, SpineClassifier
from gudhi_ext.representations import AlphaPersistence, Atol, GraphAtol, HeatKernelPersistence, VertexMeasures

RNG = np.random.default_rng(0)
X, y = RNG.random((200_000, 20)), RNG.integers(2, size=200_000)
GRAPHS, _ = graph_families(5)


def random_graph(size):
    edges = sp.coo_array((np.ones(5 * size), RNG.integers(size, size=(2, 5 * size))), shape=(size, size))
    return (edges + edges.T).tocsr()


# Each would run for minutes.
ENDLESS = {
    "Atol": lambda: Atol(n_centers=20_000, tol=0, n_jobs=2).fit([X]),
    "Atol's transform": lambda: Atol(X[:20_000], bandwidth=1, n_jobs=2).fit([X[:1]]).transform([X] * 100),
    "signature": lambda: HeatKernelPersistence([1000], n_jobs=2).transform([random_graph(30_000)]),
    "alpha": lambda: AlphaPersistence(n_jobs=2).transform([X[:3, :3], *[X[:, :3]] * 50]),
    "Mapper": lambda: Mapper(resolutions=3, gains=0.9, n_jobs=2).fit(X),
    "SPINE": lambda: SpineClassifier(0.7, n_jobs=2).fit(X, y),
    "the paper's SPINE": lambda: SpineClassifier(0.7, recipe="paper").fit(X, y),
}


@pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)
def test_ctrl_c_stops_a_long_call(call):
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    start = time.monotonic()
    signal.setitimer(signal.ITIMER_REAL, 0.5)
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert time.monotonic() - start < 15  # loose, for busy machines; `make bench` measures the delay


def test_an_interrupted_fit_changes_nothing():
    def interrupt(rows):
        raise KeyboardInterrupt

    spine = SpineClassifier().fit(X[:200], y[:200])
    before = spine.transform(X[:50])
    with pytest.raises(KeyboardInterrupt):
        spine.set_params(lens=interrupt).fit(X[:200, :3], y[:200])
    assert_array_equal(spine.transform(X[:50]), before)


def fitted_estimators():
    clouds = X[:3000, :2].reshape(30, 100, 2)
    return [
        (Atol(n_centers=9, n_jobs=2).fit(clouds), clouds),
        (AlphaPersistence(n_jobs=2), clouds[:4]),
        (HeatKernelPersistence(n_jobs=2), GRAPHS),
        (VertexMeasures(n_jobs=2).fit(GRAPHS), GRAPHS),
        (GraphAtol(n_jobs=2).fit(GRAPHS), GRAPHS),
        (SpineClassifier(n_jobs=2).fit(X[:300], y[:300]), X[:3000]),
    ]


def transform(pair):
    return pair[0].transform(pair[1])


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_threads_pickles_and_forks_agree():
    pairs = fitted_estimators()
    expected = [transform(pair) for pair in pairs]
    with ThreadPoolExecutor(4) as threads:
        np.testing.assert_equal(list(threads.map(transform, pairs * 6)), expected * 6)
    np.testing.assert_equal([transform(pair) for pair in pickle.loads(pickle.dumps(pairs))], expected)
    with multiprocessing.get_context("fork").Pool(2) as children:
        np.testing.assert_equal(children.map_async(transform, pairs).get(timeout=120), expected)


def test_no_forked_child_hangs():
    script = Path(__file__).parents[3] / "benchmarks/forks.py"
    output = subprocess.check_output([sys.executable, script, "--forks", "500"], text=True, timeout=600)
    assert output.count("500 forks, 0 hung, 0 wrong") == 2


def test_no_thread_outlives_a_call():
    """So Python 3.12 has no reason to warn of a fork."""
    before = len(os.listdir("/proc/self/task"))
    Atol(X[:500], bandwidth=1, n_jobs=2).fit([X[:1]]).transform([X[:2000]] * 8)
    time.sleep(0.1)  # the system lists a thread for a moment after it has been joined
    assert len(os.listdir("/proc/self/task")) <= before


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="there is one core")
def test_a_second_thread_takes_a_share_of_the_work():
    atol = Atol(X[:500], bandwidth=1).fit([X[:1]])

    def share_of_other_threads(n_jobs):
        everyone, own = time.process_time(), time.thread_time()
        atol.set_params(n_jobs=n_jobs).transform([X[:20_000]] * 40)
        return 1 - (time.thread_time() - own) / (time.process_time() - everyone)

    alone = share_of_other_threads(None)
    assert share_of_other_threads(2) > alone + 0.1
    with joblib.parallel_config(n_jobs=2):
        assert share_of_other_threads(None) > alone + 0.1


def test_no_n_jobs_means_joblibs_setting():
    with joblib.parallel_config(n_jobs=2):
        assert [_runtime.run(n_jobs)[0] for n_jobs in (None, 1)] == [2, 1]
        assert joblib.Parallel(backend="threading")(joblib.delayed(_runtime.run)(None) for _ in "ab") == [(1, None)] * 2


def test_all_threads_means_joblibs_share(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert [_runtime.run(n_jobs)[0] for n_jobs in (None, -1, 2)] == [1, 1, 2]


@pytest.mark.parametrize(
    ("estimator", "arguments"),
    [
        (SpineClassifier(), (X[:200], y[:200])),
        (SpineClassifier(recipe="paper"), (X[:200], y[:200])),
        (Mapper(), (X[:200],)),
        (GraphAtol(), (GRAPHS,)),
        (VertexMeasures(), (GRAPHS,)),
        (Atol(), ([X[:9]],)),
    ],
)
def test_progress_is_shown_only_on_request(estimator, arguments, capfd):
    estimator.fit(*arguments)
    assert capfd.readouterr() == ("", "")
    estimator.set_params(verbose=True).fit(*arguments)
    assert "100%" in capfd.readouterr().err


def test_limits_are_refused_under_a_cap_on_memory_and_time():
    code = """
import resource, networkx as nx, numpy as np, pytest, scipy.sparse as sp
from gudhi_ext.datasets import make_orbits
from gudhi_ext.mapper import Mapper
from gudhi_ext.representations import Atol, heat_kernel_signature
X = np.random.default_rng(0).random((1000, 30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
for call in (
    lambda: heat_kernel_signature(sp.coo_array((10**9, 10**9)), 1),
    lambda: heat_kernel_signature(nx.random_regular_graph(8, 20_000, 0), 1e7),
    lambda: Atol(n_centers=10**10).fit([X]),
    lambda: Mapper(resolutions=10**10).fit(X),
    lambda: Mapper(resolutions=50, gains=0.7).fit(X, filters=X),
    lambda: Mapper(resolutions=200, gains=0.99).fit(X),
    lambda: make_orbits(10**6, 10**6),
):
    with pytest.raises(ValueError, match="limit"):
        call()
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_callers_graph_is_not_changed():
    graph = nx.Graph([(0, 1, {"weight": 2}), (1, 1)])
    copy = graph.copy()
    GraphAtol().fit_transform([graph])
    assert nx.utils.graphs_equal(graph, copy)
