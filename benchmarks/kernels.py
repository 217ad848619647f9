"""How near the hot kernels come to the machine's limit. This is a part of benchmarks.speed.

The limit is the rate of multiply-adds in a large BLAS product.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import networkx as nx
import numpy as np

from gudhi_ext.mapper import SpineClassifier
from gudhi_ext.representations import Atol, heat_kernel_signature

from .measuring import measure


def _limit(dtype: type) -> float:
    matrix: Any = np.ones((1500, 1500), dtype)
    return 1500**3 / measure(lambda: matrix @ matrix).seconds


def kernels() -> Iterator[dict[str, Any]]:
    rng = np.random.default_rng(0)
    X, cloud = rng.normal(size=(20_000, 64)), rng.random((100_000, 2))
    spine = SpineClassifier(2000, metric="euclidean", use_edges=False).fit(X[:3000], np.arange(3000) % 2)
    atol, graph = Atol(n_centers=96).fit([cloud]), nx.to_scipy_sparse_array(nx.random_regular_graph(10, 1000, seed=0))
    # With their multiplications: a contrast takes 15, or 11 in single precision, and t = 10 takes 13 steps.
    calls = {
        "nearest vertex, 64-D": (partial(spine.predict, X), len(X) * 2000 * 64, np.float32),
        "Gaussian contrast": (partial(atol, cloud), len(cloud) * 96 * 15, np.float64),
        "the same in float32": (partial(atol, cloud.astype(np.float32)), len(cloud) * 96 * 11, np.float32),
        "signature, degree 10": (partial(heat_kernel_signature, graph, 10), 13 * 1000 * 1000 * (10 + 4), np.float64),
    }
    for name, (call, count, dtype) in calls.items():
        rate, limit = count / measure(call).seconds, _limit(dtype)
        yield {"work": name, "billion a second": rate / 1e9, "limit": limit / 1e9, "share": rate / limit}
