import pickle
from collections.abc import Callable
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from .. import _core, _runtime
from .._runtime import Floats, all_or_nothing
from ._simplex_tree import simplex_tree_of


def principal_lens(X: ArrayLike) -> Floats:
    """The first principal component of the standardised rows, signed so that its largest entry is positive."""
    return _core.principal_lens(check_array(X, dtype=np.float64), _runtime.run(None))


def _hdbscan_options(min_cluster_size: int | None, min_samples: int) -> _core.HdbscanOptions:
    size = 0 if min_cluster_size is None else _runtime.count(min_cluster_size, "min_cluster_size", 2)
    return _core.HdbscanOptions(size, _runtime.count(min_samples, "min_samples", 1))


def hdbscan(
    X: ArrayLike, min_cluster_size: int | None = None, min_samples: int = 5, *, n_jobs: int | None = None
) -> NDArray[np.intp]:
    """Mapper's default clustering: each row's cluster, or -1 for noise.

    It is scikit-learn's ``HDBSCAN(allow_single_cluster=True)``, but for ties: equal distances are crossed all at
    once, so the partition does not depend on the order of the rows. Unlike there, `min_cluster_size` is by default an
    eighth of the rows, kept between 5 and 100.
    """
    options = _hdbscan_options(min_cluster_size, min_samples)
    return _core.hdbscan(check_array(X, dtype=np.float64), options, _runtime.run(n_jobs)).astype(np.intp)


def _columns(values: Any, rows: int, name: str) -> Floats:
    """As in GUDHI, an array has a column for each function, and a list an item for each."""
    array = _runtime.reals(values, name)
    if isinstance(values, list | tuple) and array.ndim == 2 and array.shape[1] == rows:
        array = array.T
    if array.ndim not in (1, 2) or len(array) != rows:
        raise ValueError(f"{name} must have a value for each of the {rows} rows; got the shape {array.shape}")
    return array.reshape(rows, -1)


def _patch_clusterer(clustering: Any) -> Callable[[Floats], NDArray[np.intp]]:
    if not hasattr(clustering, "fit_predict"):
        raise ValueError(f"clustering must be None or have a fit_predict method; got {clustering!r}")
    clusterer = clone(clustering, safe=False)
    settings = clusterer.get_params() if hasattr(clusterer, "get_params") else vars(clusterer)
    counts = ("n_clusters", "n_components", "n_neighbors", "min_samples", "min_cluster_size")
    sizes = [int(size) for name, size in settings.items() if name.endswith(counts) and isinstance(size, Integral)]

    def cluster(points: Floats) -> NDArray[np.intp]:
        try:
            return clusterer.fit_predict(points)
        except ValueError as error:
            # scikit-learn's error for a bad parameter is a TypeError too.
            if len(points) >= max(sizes, default=0) or isinstance(error, TypeError):
                raise
            return np.zeros(len(points), dtype=np.intp)  # too few points for this clusterer to split

    return cluster


class Mapper(BaseEstimator):
    """The Mapper complex of a point cloud: cover the values of some lenses, cluster each patch, and take the nerve.

    With the same cover and clusterer it gives the complex of GUDHI's ``MapperComplex``.

    Parameters
    ----------
    resolutions : int or list of ints, optional
        The number of intervals for each lens; by default ``(8 n) ** 0.2``, rounded up.
    gains : float or list of floats, optional
        The share of an interval that it has in common with the next, in [0, 1); by default 1/3.
    clustering : scikit-learn clusterer, optional
        By default :func:`hdbscan`, which needs no scale. A patch too small for the clusterer becomes one node.
    cover : "uniform" or "quantile"
        Intervals of equal length, or with about equal numbers of points.
    noise : "auto", "attach" or "drop"
        Whether a point that the clusterer calls noise joins the nearest cluster of its patch, or is left out. "auto"
        attaches with the default clustering and drops, as GUDHI does, with any other.
    max_dimension : int, optional
        A cap on the dimension of the nerve.
    min_cluster_size : int, optional
        For the default clustering; by default an eighth of the patch, kept between 5 and 100.
    min_samples : int
        For the default clustering.
    n_jobs : int, optional
        The number of threads for the default clustering; -1 means all.
    verbose : bool
        Whether to show a progress bar.

    Attributes
    ----------
    simplex_tree_ : gudhi.SimplexTree
        The nerve.
    node_info_ : dict
        For each vertex of the nerve, its rows (``"indices"``), ``"size"``, mean ``"colors"``, and its interval in each
        lens, counting from 1 (``"patch"``).
    noise_ : array
        The rows that are in no node.

    Examples
    --------
    >>> angles = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    >>> circle = np.column_stack([np.cos(angles), np.sin(angles)])
    >>> graph = Mapper(resolutions=5, gains=0.25).fit(circle).get_networkx()
    >>> graph.number_of_nodes(), graph.number_of_edges()
    (8, 8)
    """

    def __init__(
        self,
        *,
        resolutions: Any = None,
        gains: Any = None,
        clustering: Any = None,
        cover: str = "uniform",
        noise: str = "auto",
        max_dimension: int | None = None,
        min_cluster_size: int | None = None,
        min_samples: int = 5,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.resolutions = resolutions
        self.gains = gains
        self.clustering = clustering
        self.cover = cover
        self.noise = noise
        self.max_dimension = max_dimension
        self.min_cluster_size = min_cluster_size
        self.min_samples = min_samples
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _options(self) -> _core.MapperOptions:
        options = _core.MapperOptions()
        if self.resolutions is not None:
            if np.size(self.resolutions) == 0:
                raise ValueError("resolutions is empty; give a number of intervals for each lens")
            options.resolutions = [
                _runtime.count(value, "a resolution", 1) for value in np.ravel(self.resolutions).tolist()
            ]
        if self.gains is not None:
            options.gains = _runtime.number_list(self.gains, "gains")
        if self.max_dimension is not None:
            options.max_dimension = _runtime.count(self.max_dimension, "max_dimension")
        options.cover = _runtime.choice(_core.Cover, self.cover, "cover")
        options.noise = _runtime.choice(_core.Noise, self.noise, "noise")
        options.hdbscan = _hdbscan_options(self.min_cluster_size, self.min_samples)
        return options

    @all_or_nothing
    def fit(self, X: ArrayLike, y: Any = None, filters: Any = None, colors: Any = None) -> Self:
        """Build the complex.

        `filters` are the lenses, and `colors` are functions to average over each node. Each is an array with a row per
        point and a column per function, or a list of such columns, and by default the first coordinate.
        """
        points = validate_data(self, X, dtype=np.float64)
        lenses = points[:, :1] if filters is None else _columns(filters, len(points), "the lens (filters)")
        shades = points[:, :1] if colors is None else _columns(colors, len(points), "colors")
        clusterer = None if self.clustering is None else _patch_clusterer(self.clustering)
        run = _runtime.run(self.n_jobs, self.verbose)
        nodes, simplices, noise = _core.mapper(points, lenses, self._options(), clusterer, run)

        self.simplex_tree_ = simplex_tree_of(simplices)
        self.node_info_: dict[int, dict[str, Any]] = {
            node: {
                "indices": members.astype(np.intp),
                "size": len(members),
                "colors": shades[members].mean(axis=0),
                "patch": tuple(interval + 1 for interval in patch),
            }
            for node, (patch, members) in enumerate(nodes)
        }
        self.noise_ = noise.astype(np.intp)
        return self

    def __getstate__(self) -> dict[str, Any]:
        # GUDHI's own state is an array, which it cannot read back once joblib has memory-mapped it.
        state = dict(super().__getstate__())
        if "simplex_tree_" in state:
            state["simplex_tree_"] = pickle.dumps(self.simplex_tree_)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "simplex_tree_" in state:
            self.simplex_tree_ = pickle.loads(state["simplex_tree_"])

    def get_networkx(self, set_attributes_from_colors: bool = False) -> Any:
        """The vertices and edges as a NetworkX graph, on request with the colors under GUDHI's ``"attr_name"``."""
        import networkx

        check_is_fitted(self)
        graph = networkx.Graph()
        for node, info in self.node_info_.items():
            graph.add_node(node, **({"attr_name": info["colors"]} if set_attributes_from_colors else {}))
        graph.add_edges_from(simplex for simplex, _ in self.simplex_tree_.get_skeleton(1) if len(simplex) == 2)
        return graph
