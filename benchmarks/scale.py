"""How we grow with threads and with the input, and how soon Ctrl-C is obeyed. These are parts of benchmarks.speed."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import scipy.sparse
from sklearn.datasets import make_blobs, make_classification

from gudhi_ext.datasets import make_orbits, read_tu
from gudhi_ext.mapper import Mapper, SpineClassifier
from gudhi_ext.representations import (
    AlphaPersistence,
    Atol,
    HeatKernelPersistence,
    extended_persistence,
    heat_kernel_signature,
)

from .data import data_path, fold, graph_zip
from .measuring import Alarm, alarm_after, measure

Row = dict[str, Any]
LARGE_GRAPHS = ("CA-HepTh.txt", "CA-CondMat.txt", "email-Enron.txt.gz")


def large_graph(name: str) -> Any:
    ends = np.unique(np.loadtxt(data_path("graphs-large", name), dtype=int), return_inverse=True)[1].reshape(-1, 2)
    return scipy.sparse.csr_array((np.ones(len(ends)), ends.T))


def _workloads() -> dict[str, Callable[..., Any]]:
    reddit, collab = (read_tu(graph_zip(name)).graphs[::2] for name in ("REDDIT-MULTI-5K", "COLLAB"))
    orbits, blobs = make_orbits(random_state=0)[0], make_blobs(200_000, 20, centers=12, random_state=0)[0]
    X, y, *_ = fold("magic", 0)
    centers, spine, queries = Atol(n_centers=100).fit(orbits[:50]), SpineClassifier(0.4).fit(X, y), np.tile(X, (10, 1))
    condmat = large_graph(LARGE_GRAPHS[1])
    return {
        "diagrams, half of REDDIT-MULTI-5K": lambda n_jobs: HeatKernelPersistence(n_jobs=n_jobs).transform(reddit),
        "diagrams, half of COLLAB": lambda n_jobs: HeatKernelPersistence(n_jobs=n_jobs).transform(collab),
        "diagrams, CA-CondMat": lambda n_jobs: HeatKernelPersistence(n_jobs=n_jobs).transform([condmat]),
        "Atol fit, 5M points": lambda n_jobs: Atol(n_centers=100, random_state=0, n_jobs=n_jobs).fit(orbits).centers,
        "Atol transform, ORBIT5K": lambda n_jobs: centers.set_params(n_jobs=n_jobs).transform(orbits),
        "Atol transform, one measure": lambda n_jobs: centers.set_params(n_jobs=n_jobs)(orbits.reshape(-1, 2)),
        "alpha diagrams, 200 orbits": lambda n_jobs: AlphaPersistence(n_jobs=n_jobs).transform(orbits[:200]),
        "Mapper, 200,000 x 20": lambda n_jobs: Mapper(resolutions=20, n_jobs=n_jobs).fit(blobs).node_info_,
        "SPINE fit, magic, default budget": lambda n_jobs: (
            SpineClassifier(random_state=0, n_jobs=n_jobs).fit(X, y).vertices_
        ),
        "SPINE fit, magic": lambda n_jobs: SpineClassifier(0.4, random_state=0, n_jobs=n_jobs).fit(X, y).vertices_,
        "the paper's SPINE fit, magic": lambda n_jobs: (
            SpineClassifier(0.4, recipe="paper", random_state=0, n_jobs=n_jobs).fit(X, y).vertices_
        ),
        "SPINE predict, 171,000 rows": lambda n_jobs: spine.set_params(n_jobs=n_jobs).predict(queries),
    }


def threads() -> Iterator[Row]:
    for name, work in _workloads().items():
        one, two = (measure(partial(work, n_jobs), 1.5) for n_jobs in (1, 2))
        np.testing.assert_equal(one.result, two.result)
        yield {"work": name, "1 thread, s": one.seconds, "2 threads, s": two.seconds, "gain": one.seconds / two.seconds}


def _tenfold(name: str, size: int, call: Callable[[int], Any], input_bytes: int) -> Row:
    small, large = measure(partial(call, size // 10)), measure(partial(call, size))
    ratio = large.seconds / small.seconds
    times = {"a tenth, s": small.seconds, "all, s": large.seconds, "ratio": ratio, "slope": np.log10(ratio)}
    return {"work": name, **times, "input MB": input_bytes / 2**20, "added MB": large.megabytes}


def growth() -> Iterator[Row]:
    X, y = make_classification(10**6, 20, n_informative=10, n_clusters_per_class=8, random_state=0)
    X = np.ascontiguousarray(X)
    yield _tenfold(
        "SPINE, 1M x 20 to 1000 vertices",
        len(X),
        lambda n: SpineClassifier(1000, random_state=0).fit(X[:n], y[:n]),
        X.nbytes,
    )
    magic = fold("magic", 0)
    order = np.random.default_rng(0).permutation(len(magic.y_train))
    X, y = magic.X_train[order], magic.y_train[order]
    for recipe in ("default", "paper"):
        fit = partial(lambda name, n: SpineClassifier(0.42, recipe=name, random_state=0).fit(X[:n], y[:n]), recipe)
        yield _tenfold(f"SPINE, {recipe}, magic at 42%", len(X), fit, X.nbytes)
    X = make_orbits(20_000, random_state=0)[0]
    yield _tenfold(
        "Atol, 100M points, 100 centres",
        len(X),
        lambda n: Atol(n_centers=100, random_state=0).fit_transform(X[:n]),
        X.nbytes,
    )
    X = make_blobs(500_000, 3, centers=12, random_state=0)[0]
    yield _tenfold("Mapper, 500,000 x 3", len(X), lambda n: Mapper(resolutions=20).fit(X[:n]), X.nbytes)


def large_graphs() -> Iterator[Row]:
    for name in LARGE_GRAPHS:
        graph = large_graph(name)
        signature = measure(partial(heat_kernel_signature, graph, (0.1, 10)))
        parts = [measure(partial(extended_persistence, graph, values)) for values in signature.result.T]
        times = {"signature, s": signature.seconds, "persistence, s": sum(part.seconds for part in parts)}
        yield {
            "work": name,
            "vertices": graph.shape[0],
            **times,
            "added MB": max(one.megabytes for one in (signature, *parts)),
        }


def _delay_of_ctrl_c(call: Callable[[], Any], after: float) -> float:
    start = time.monotonic()
    try:
        with alarm_after(after):
            call()
    except Alarm:
        return time.monotonic() - start - after
    return np.nan


def interrupts() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    X, y, enron = rng.random((10**6, 20)), rng.integers(2, size=10**6), large_graph(LARGE_GRAPHS[2])
    calls: dict[str, Callable[[], Any]] = {
        "read_tu, COLLAB": lambda: [read_tu(graph_zip("COLLAB")) for _ in range(9)],
        "diagrams, Enron": partial(HeatKernelPersistence(n_jobs=2).transform, [enron]),
        "alpha diagrams, 100,000 x 3": partial(AlphaPersistence().transform, [X[:100_000, :3]]),
        "Atol fit, 1M x 20": partial(Atol(n_centers=5000, n_jobs=2).fit, [X]),
        "Mapper, 1M x 20": partial(Mapper(n_jobs=2).fit, X),
        "SPINE, 1M x 20": partial(SpineClassifier(20_000, n_jobs=2).fit, X, y),
        "the paper's SPINE, 1M x 20": partial(SpineClassifier(20_000, recipe="paper", n_jobs=2).fit, X, y),
    }
    for name, call in calls.items():
        yield {"work": name, **{f"delay after {after} s": _delay_of_ctrl_c(call, after) for after in (0.2, 1, 3)}}


PARTS = (threads, growth, large_graphs, interrupts)
