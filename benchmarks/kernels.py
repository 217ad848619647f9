"""How near the hot kernels come to the machine's limit. This is a part of benchmarks.speed.

The limit is the core's peak rate of multiply-adds. A kernel's count is of the lanes that go through the same pipes, in
multiplications and fused operations alike.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import networkx as nx
import numpy as np

from gudhi_ext.datasets import Graph
from gudhi_ext.mapper import SpineClassifier
from gudhi_ext.representations import Atol, heat_kernel_signature

from .graph_shapes import clustered_similarities
from .measuring import measure, measure_cpp


def kernels() -> Iterator[dict[str, Any]]:
    rng = np.random.default_rng(0)
    X, cloud = rng.normal(size=(20_000, 64)), rng.random((100_000, 2))
    spine = SpineClassifier(2000, metric="euclidean", use_edges=False).fit(X[:3000], np.arange(3000) % 2)
    atol, graph = Atol(n_centers=96).fit([cloud]), nx.to_scipy_sparse_array(nx.random_regular_graph(10, 1000, seed=0))
    dense, (_, peak) = Graph(clustered_similarities(1000)), measure_cpp(work="peak")
    # With their multiplications: a contrast takes 15, or 11 in single precision, and t = 10 takes 13 steps on 32 blocks
    # of 32 lanes, of which the first step reaches about 300 rows and the others all. The dense graph takes 7 products.
    calls = {
        "nearest vertex, 64-D": (partial(spine.predict, X), len(X) * 2000 * 64, np.float32),
        "Gaussian contrast": (partial(atol, cloud), len(cloud) * 96 * 15, np.float64),
        "the same in float32": (partial(atol, cloud.astype(np.float32)), len(cloud) * 96 * 11, np.float32),
        "signature, degree 10": (
            partial(heat_kernel_signature, graph, 10),
            (300 + 12 * 1000) * 1024 * (10 + 4),
            np.float64,
        ),
        "signature, dense": (partial(heat_kernel_signature, dense, 10), 7 * 1008 * 1032 // 2 * 1000, np.float64),
    }
    for name, (call, count, dtype) in calls.items():
        rate, limit = count / measure(call).seconds, peak * 8 / np.dtype(dtype).itemsize
        yield {"work": name, "billion a second": rate / 1e9, "limit": limit / 1e9, "share": rate / limit}
