from typing import Any, Self

import numpy as np
import scipy.sparse
from sklearn.base import clone
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from .. import _core, _runtime
from .._runtime import all_or_nothing
from .._storable import State, Storable
from ._clustering import patch_clusterer
from ._lenses import Function, colors_of, columns_among, functions_of, lens_of, names_of
from ._mapper_options import check_settings, distance_of, options_of, settings_of
from ._nodes import incidence_of, is_as_fitted, networkx_of, node_info_of, node_means
from ._questions import MapperQuestions
from ._released_mapper import migrated
from ._row_order import row_order_of
from ._simplex_tree import filtered_tree_of, simplex_tree_of
from ._tables import as_table, from_table, naming_columns


class Mapper(MapperQuestions, Storable):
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
    input_type : "point cloud" or "distance matrix"
        GUDHI's way to say ``metric="precomputed"``.
    filter_bnds : list of pairs, optional
        The ends of each lens's cover, which is then uniform; NaN means the lens's own end. As in GUDHI, the values
        below and above get an interval each, which overlaps no other.
    min_points_per_node : int
        A node of fewer rows is left out of the nerve. As in GUDHI, it keeps its entry in ``node_info_``.
    keep_rows : bool
        Whether the model, and so its pickle or file, holds the training rows. ``locate`` and ``confidence`` need them.
    n_jobs : int, optional
        The number of threads for the built-in clusterings and lenses; -1 means all.
    verbose : bool
        Whether to show a progress bar.

    Attributes
    ----------
    simplex_tree_ : gudhi.SimplexTree
        The nerve.
    node_info_ : dict
        For each node, its rows (``"indices"``), ``"size"``, mean ``"colors"``, and its interval in each
        lens, counting from 1, with 0 for the values below `filter_bnds` (``"patch"``).
    noise_ : array
        The rows that are in no vertex of the nerve.
    lenses_ : array of shape (rows, lenses)
        The values of the lenses.
    color_names_ : list of str
        What each of the ``"colors"`` shows.

    Examples
    --------
    >>> angles = np.random.default_rng(0).uniform(0, 2 * np.pi, 1000)
    >>> graph = Mapper().fit(np.column_stack([np.cos(angles), np.sin(angles)])).get_networkx()
    >>> {degree for _, degree in graph.degree}  # one loop
    {2}
    """

    _model_type = _core.MapperComplex
    _restored_attributes = (
        "simplex_tree_",
        "node_info_",
        "noise_",
        "lenses_",
        "color_names_",
        "_settings",
        "_rows",
        "_row_labels",
        "_row_order",
        "_lens_columns",
        "_clusterer",
        "_locator",
    )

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
        input_type: str = "point cloud",
        filter_bnds: Any = None,
        min_points_per_node: int = 0,
        keep_rows: bool = True,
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
        self.input_type = input_type
        self.filter_bnds = filter_bnds
        self.min_points_per_node = min_points_per_node
        self.keep_rows = keep_rows
        self.n_jobs = n_jobs
        self.verbose = verbose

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
            Functions to average over each node, as values or columns of `X`; NaN is skipped. By default they are the
            lenses; but where those are given as values, they are as in GUDHI: the first coordinate of dense points, or
            each row's greatest distance under ``input_type="distance matrix"``.
        """
        with naming_columns(X):
            points = validate_data(self, X, dtype=np.float64, accept_sparse="csr")
        rows = points.shape[0]
        settings = self._settings = settings_of(dict(vars(self)), points)
        options, distance = options_of(settings), distance_of(settings)
        lenses = [Function("pca1", None)] if filters is None else functions_of(filters, X, rows, "the lens (filters)")
        shades = None if colors is None else colors_of(colors, X, rows)
        clusterer = patch_clusterer(self.clustering, points, distance) if settings["clustering"] == "own" else None
        run = _runtime.run(self.n_jobs, self.verbose)
        self._adopt(_core.mapper(as_table(points), distance, list(map(lens_of, lenses)), options, clusterer, run))

        shades = self._default_colors(points, filters, lenses) if shades is None else shades
        self.color_names_ = names_of(shades, "colour")
        self._shade(np.array([function.values for function in shades]).reshape(-1, rows).T)
        self._clusterer = None if clusterer is None else clone(self.clustering, safe=False)
        self._row_labels = X.index.to_numpy() if self.keep_rows and hasattr(X, "iloc") else None
        self._row_order = row_order_of(X)
        self._lens_columns = columns_among(lenses, points, list(getattr(self, "feature_names_in_", [])))
        # A copy, since the caller may change theirs; but one of all the distances could exhaust the memory.
        self._rows = None if not self.keep_rows else points if distance.name == "precomputed" else points.copy()
        return self

    def _default_colors(self, points: Any, filters: Any, lenses: list[Function]) -> list[Function]:
        by_name = isinstance(filters, str) or (isinstance(filters, list | tuple) and isinstance(filters[0], str))
        if filters is not None and not by_name:
            if self.input_type == "distance matrix":
                return [Function("greatest distance", points.max(axis=0))]
            if not scipy.sparse.issparse(points) and self._settings and self._settings["metric"] != "precomputed":
                return [Function(getattr(self, "feature_names_in_", ["x0"])[0], points[:, 0])]
        return list(map(Function, names_of(lenses, "lens"), self.lenses_.T))

    def _first_interval(self) -> int:
        """Under bounds, the values below them have the interval 0."""
        return 0 if self._settings and self._settings["filter_bnds"] is not None else 1

    def _shade(self, values: _runtime.Floats) -> None:
        incidence = incidence_of([members for _, members in self._model.nodes()], len(values))
        self.node_info_ = node_info_of(self._model, node_means(incidence, values), self._first_interval())

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.metric == "precomputed" or self.input_type == "distance matrix"
        tags.input_tags.sparse = not tags.input_tags.pairwise
        return tags

    def get_networkx(self, set_attributes_from_colors: bool = False) -> Any:
        """The vertices and edges as a NetworkX graph, which it can write as GraphML or GEXF.

        A node carries its ``size``, and its colours as ``color_0``, ``color_1``, ... On request it also has them as an
        array under GUDHI's ``attr_name``, which those formats cannot hold.
        """
        check_is_fitted(self)
        graph = networkx_of(self.simplex_tree_, self.node_info_)
        if set_attributes_from_colors:
            graph.add_nodes_from((node, {"attr_name": self.node_info_[node]["colors"]}) for node in list(graph))
        return graph

    def _adopt(self, model: _core.MapperComplex) -> None:
        self._model = model
        self._locator = None
        self.simplex_tree_ = simplex_tree_of(model.simplices())
        self.noise_ = model.noise().astype(np.intp)
        self.lenses_ = model.lenses()

    def _to_pickled(self) -> tuple[_core.MapperComplex, State]:
        model, state = self._to_stored()
        return model, state | {"clusterer": self._clusterer, "row_labels": self._row_labels}

    def _to_stored(self) -> tuple[_core.MapperComplex, State]:
        """GUDHI's users give the tree a filtration and prune nodes in place, so such changes are kept too."""
        check_is_fitted(self)
        state: State = {
            "n_features": getattr(self, "n_features_in_", None),
            "names": list(getattr(self, "feature_names_in_", [])),
            "color_names": self.color_names_,
            "settings": self._settings,
            "row_order": self._row_order,
            "lens_columns": list(self._lens_columns),
            "rows": None if self._rows is None else as_table(self._rows),
        }
        if is_as_fitted(self.node_info_, self._model, self._first_interval()):
            state["colors"] = np.array([info["colors"] for info in self.node_info_.values()])
        else:
            state["node_info"] = self.node_info_
        if self.simplex_tree_ != simplex_tree_of(self._model.simplices()):
            state["simplex_tree"] = [[simplex, value] for simplex, value in self.simplex_tree_.get_simplices()]
        return self._model, state

    def _restore_training(self, state: State) -> None:
        self._settings = dict(state["settings"])
        check_settings(self._settings)
        self._rows = None if state["rows"] is None else from_table(state["rows"])
        self._lens_columns = list(state["lens_columns"])
        if not all(own is None or (type(own) is int and 0 <= own < state["n_features"]) for own in self._lens_columns):
            raise ValueError("a lens is no column of the rows")
        if state["row_order"] is not None:
            as_set, in_order = state["row_order"]
            self._row_order = as_set, in_order
        self._clusterer, self._row_labels = state.get("clusterer"), state.get("row_labels")

    def _from_stored(self, model: _core.MapperComplex, state: State) -> None:
        self._adopt(model)
        self.color_names_ = list(map(str, state.get("color_names", [])))
        if state.get("settings") is not None:
            self._restore_training(state)
        if "node_info" in state:
            self.node_info_ = dict(state["node_info"])
        elif "colors" in state:
            self.node_info_ = node_info_of(model, np.array(state["colors"], dtype=float), self._first_interval())
        else:
            self._shade(self.lenses_)
        if "simplex_tree" in state:
            self.simplex_tree_ = filtered_tree_of(state["simplex_tree"])
        if state.get("n_features") is not None:
            self.n_features_in_ = _runtime.count(state["n_features"], "n_features")
        if state.get("names"):
            self.feature_names_in_ = np.array(state["names"], dtype=object).reshape(self.n_features_in_)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        super().__setstate__(migrated(attributes))
