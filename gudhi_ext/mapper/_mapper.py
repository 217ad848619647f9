from typing import Any, Self

import numpy as np
import scipy.sparse
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from .. import _core, _runtime
from .._runtime import all_or_nothing
from .._storable import State, Storable
from ._clustering import patch_clusterer, size_options, takes_distances
from ._lenses import colors_of, lenses_of
from ._nodes import NodeInfo, is_as_fitted, node_info_of
from ._released_mapper import migrated
from ._simplex_tree import filtered_tree_of, simplex_tree_of
from ._tables import as_table


class Mapper(Storable):
    """The Mapper complex of a point cloud: cover the values of some lenses, cluster each patch, and take the nerve.

    The defaults need no tuning. With a clusterer of your own and the same lens and cover, it gives the complex of
    GUDHI's ``MapperComplex``.

    Parameters
    ----------
    resolutions : int or list of ints, optional
        The number of intervals for each lens. By default, for one lens, about 15, and more for shapes in a row; fewer
        for several lenses; and ``(8 n) ** 0.2``, rounded up, with any clustering but the default.
    gains : float or list of floats, optional
        The share of an interval that it has in common with the next, in [0, 1); by default 1/3.
    clustering : "hdbscan" or scikit-learn clusterer, optional
        By default, one neighbour graph of the whole cloud splits each patch. A patch too small for a clusterer of your
        own becomes one node.
    metric : "euclidean", "cosine", "correlation" or "precomputed"
        The distance between rows, for the clustering and for the lenses that go by name.
    cover : "auto", "uniform", "trimmed" or "quantile"
        Intervals of equal length; the same once outliers and wide gaps are out of the way; or with about equal
        numbers of points. "auto" is "trimmed" with the default clustering and "uniform", as in GUDHI, with any other.
    noise : "auto", "attach" or "drop"
        Whether a point that the clustering calls noise joins its nearest clustered point, or is left out. "auto"
        attaches with the built-in clusterings and drops, as GUDHI does, with any other.
    max_dimension : int, optional
        A cap on the dimension of the nerve. A built-in clustering under three lenses or more has 2 by default.
    min_cluster_size : int, optional
        For the built-in clusterings: a patch's clusters of fewer rows are noise. By default there is no such bound, but
        for "hdbscan" it is an eighth of the patch, kept between 5 and 100.
    min_samples : int
        For the built-in clusterings: the fewest points that make a group apart from the rest.
    n_jobs : int, optional
        The number of threads for the built-in clusterings and lenses; -1 means all.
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
    lenses_ : array of shape (rows, lenses)
        The values of the lenses.

    Examples
    --------
    >>> angles = np.random.default_rng(0).uniform(0, 2 * np.pi, 1000)
    >>> graph = Mapper().fit(np.column_stack([np.cos(angles), np.sin(angles)])).get_networkx()
    >>> {degree for _, degree in graph.degree}  # one loop
    {2}
    """

    _model_type = _core.MapperComplex
    _restored_attributes = ("simplex_tree_", "node_info_", "noise_", "lenses_")

    def __init__(
        self,
        *,
        resolutions: Any = None,
        gains: Any = None,
        clustering: Any = None,
        metric: str = "euclidean",
        cover: str = "auto",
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
        self.metric = metric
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
        options.hdbscan = size_options(self.min_cluster_size, self.min_samples)
        if isinstance(self.clustering, str) and self.clustering == "hdbscan":
            options.clustering = _core.Clustering.hdbscan
        return options

    def _distance(self, points: Any) -> _core.Distance:
        """A clusterer that takes distances says that a square matrix with a diagonal of zeros holds them."""
        distance = _runtime.choice(_core.Distance, self.metric, "metric")
        is_hollow = points.shape[0] == points.shape[1] and not points.diagonal().any()
        if distance == _core.Distance.euclidean and is_hollow and takes_distances(self.clustering):
            return _core.Distance.precomputed
        return distance

    @all_or_nothing
    def fit(self, X: Any, y: Any = None, filters: Any = None, colors: Any = None) -> Self:
        """Build the complex.

        Parameters
        ----------
        X : array, DataFrame or sparse matrix
            A row for each point, or their square matrix of distances.
        filters : str, array or list, optional
            The lenses; by default ``"pca1"``. A lens is a value for each row, or a name: that of a column of `X`, or
            else ``"pca1"``, ``"pca2"``, ..., ``"spectral1"``, ``"spectral2"``, ..., ``"eccentricity"`` or
            ``"density"``. Several are a list, or the columns of an array.
        colors : str, array or list, optional
            Functions to average over each node, as values or columns of `X`. By default they are the lenses; but
            where those are given as values on dense points, the first coordinate, as in GUDHI.
        """
        points = validate_data(self, X, dtype=np.float64, accept_sparse="csr")
        rows = points.shape[0]
        options, distance = self._options(), self._distance(points)
        shades = None if colors is None else colors_of(colors, X, rows)
        is_built_in = self.clustering is None or options.clustering == _core.Clustering.hdbscan
        model = _core.mapper(
            as_table(points),
            distance,
            lenses_of(filters, X, rows),
            options,
            None if is_built_in else patch_clusterer(self.clustering, points, distance),
            _runtime.run(self.n_jobs, self.verbose),
        )
        self._adopt(model)
        if shades is None:
            has_coordinates = not scipy.sparse.issparse(points) and distance != _core.Distance.precomputed
            by_name = isinstance(filters, str) or (isinstance(filters, list | tuple) and isinstance(filters[0], str))
            shades = points[:, :1] if has_coordinates and filters is not None and not by_name else self.lenses_
        self.node_info_: NodeInfo = node_info_of(model, [shades[members].mean(axis=0) for _, members in model.nodes()])
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.metric == "precomputed"
        tags.input_tags.sparse = not tags.input_tags.pairwise
        return tags

    def get_networkx(self, set_attributes_from_colors: bool = False) -> Any:
        """The vertices and edges as a NetworkX graph, on request with the colors under GUDHI's ``"attr_name"``."""
        import networkx

        check_is_fitted(self)
        graph = networkx.Graph()
        for node, info in self.node_info_.items():
            graph.add_node(node, **({"attr_name": info["colors"]} if set_attributes_from_colors else {}))
        graph.add_edges_from(simplex for simplex, _ in self.simplex_tree_.get_skeleton(1) if len(simplex) == 2)
        return graph

    def _adopt(self, model: _core.MapperComplex) -> None:
        self._model = model
        self.simplex_tree_ = simplex_tree_of(model.simplices())
        self.noise_ = model.noise().astype(np.intp)
        self.lenses_ = model.lenses()

    def _to_stored(self) -> tuple[_core.MapperComplex, State]:
        """GUDHI's users give the tree a filtration and prune nodes in place, so such changes are kept too."""
        check_is_fitted(self)
        state: State = {
            "n_features": getattr(self, "n_features_in_", None),
            "names": list(getattr(self, "feature_names_in_", [])),
        }
        if is_as_fitted(self.node_info_, self._model):
            state["colors"] = np.array([info["colors"] for info in self.node_info_.values()])
        else:
            state["node_info"] = self.node_info_
        if self.simplex_tree_ != simplex_tree_of(self._model.simplices()):
            state["simplex_tree"] = [[simplex, value] for simplex, value in self.simplex_tree_.get_simplices()]
        return self._model, state

    def _from_stored(self, model: _core.MapperComplex, state: State) -> None:
        self._adopt(model)
        if "node_info" in state:
            self.node_info_ = dict(state["node_info"])
        elif "colors" in state:
            self.node_info_ = node_info_of(model, np.array(state["colors"], dtype=float))
        else:
            self.node_info_ = node_info_of(model, [self.lenses_[members].mean(axis=0) for _, members in model.nodes()])
        if "simplex_tree" in state:
            self.simplex_tree_ = filtered_tree_of(state["simplex_tree"])
        if state.get("n_features") is not None:
            self.n_features_in_ = _runtime.count(state["n_features"], "n_features")
        if state.get("names"):
            self.feature_names_in_ = np.array(state["names"], dtype=object).reshape(self.n_features_in_)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        super().__setstate__(migrated(attributes))
