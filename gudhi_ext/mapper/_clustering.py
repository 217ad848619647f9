"""HDBSCAN, and the user's clusterers as Mapper calls them."""

from collections.abc import Callable
from numbers import Integral
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.metrics import euclidean_distances
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_array

from .. import _core, _runtime


def size_options(min_cluster_size: int | None, min_samples: int) -> _core.HdbscanOptions:
    size = 0 if min_cluster_size is None else _runtime.count(min_cluster_size, "min_cluster_size", 2)
    return _core.HdbscanOptions(size, _runtime.count(min_samples, "min_samples", 1))


def hdbscan(
    X: ArrayLike, min_cluster_size: int | None = None, min_samples: int = 5, *, n_jobs: int | None = None
) -> NDArray[np.intp]:
    """HDBSCAN: each row's cluster, or -1 for noise.

    It is scikit-learn's ``HDBSCAN(allow_single_cluster=True)``, but for ties: equal distances are crossed all at
    once, so the partition does not depend on the order of the rows. Unlike there, `min_cluster_size` is by default an
    eighth of the rows, kept between 5 and 100, and `min_samples` is 5.
    """
    options = size_options(min_cluster_size, min_samples)
    return _core.hdbscan(check_array(X, dtype=np.float64), options, _runtime.run(n_jobs)).astype(np.intp)


def _settings(clusterer: Any) -> dict[str, Any]:
    is_estimator = hasattr(clusterer, "get_params") and not isinstance(clusterer, type)
    return clusterer.get_params() if is_estimator else getattr(clusterer, "__dict__", {})


def takes_distances(clusterer: Any) -> bool:
    return any(
        name.endswith("metric") and isinstance(value, str) and value == "precomputed"
        for name, value in _settings(clusterer).items()
    )


def patch_clusterer(clustering: Any, points: Any, distance: _core.Distance) -> Callable[[Any], NDArray[np.intp]]:
    """A function of what C++ hands over: a patch's points or distances, or the numbers of its sparse rows."""
    if not hasattr(clustering, "fit_predict") or isinstance(clustering, type):
        raise ValueError(f"clustering must be None, 'hdbscan' or an object with fit_predict; got {clustering!r}")
    is_sparse, is_precomputed = scipy.sparse.issparse(points), distance == _core.Distance.precomputed
    if is_sparse and distance == _core.Distance.correlation:
        raise ValueError("under the correlation, a clusterer of your own needs dense points")
    if is_sparse and distance == _core.Distance.cosine:
        points = normalize(points)
    clusterer = clone(clustering, safe=False)
    counts = ("n_clusters", "n_components", "n_neighbors", "min_samples", "min_cluster_size")
    sizes = [
        int(size) for name, size in _settings(clusterer).items() if name.endswith(counts) and isinstance(size, Integral)
    ]
    wants_distances = takes_distances(clusterer)
    if is_precomputed and not wants_distances and isinstance(clusterer, BaseEstimator):
        raise ValueError("the distances are precomputed, so the clusterer needs metric='precomputed' too")

    def cluster(patch: Any) -> NDArray[np.intp]:
        own = points[patch] if is_sparse else patch
        try:
            return clusterer.fit_predict(euclidean_distances(own) if wants_distances and not is_precomputed else own)
        except ValueError as error:
            # scikit-learn's error for a bad parameter is a TypeError too.
            if len(patch) >= max(sizes, default=0) or isinstance(error, TypeError):
                raise
            return np.zeros(len(patch), dtype=np.intp)  # too few points for this clusterer to split

    return cluster
