from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, check_is_fitted, check_X_y, validate_data

from .. import _core, _runtime
from .._runtime import Floats, RandomState, all_or_nothing
from .._storable import State, Storable
from ._spine_labels import classes_in, column_names_of, names_of
from ._spine_options import Budget, budget_of, numbered_classes, options_of, sample_weights
from ._spine_results import BudgetCurve, ClassGraph, Explanation, class_graphs
from ._tables import FORM, Table, as_table, naming_columns, within_ranges

# Dense copies of the model's parts, made on request.
_CACHED = ("graphs_", "vertices_")


class SpineClassifier(ClassifierMixin, TransformerMixin, Storable):
    """Replaces the training set by one small embedded graph per class, and classifies by the nearest graph.

    Every method takes arrays, DataFrames and SciPy sparse matrices.

    Parameters
    ----------
    budget : int, float or dict, optional
        The number of vertices: a count, a share of the rows, or a count for each label. By default about
        ``2 sqrt(n)``, and more where small classes need it.
    recipe : "default" or "paper"
        Ours, or the published one, which expects standardised features and ignores `metric`.
    metric : "learnt", "standardised" or "euclidean"
        With "learnt", the fit chooses each feature's units and warp, a linear map and a scale for each class. The
        others measure Euclidean distances, after standardising or in the user's units.
    class_weight : dict or "balanced", optional
        What an error on each class costs. It multiplies `sample_weight`.
    lens : callable, optional
        Gets rows of one class and returns Mapper's lens on them. Without one, the paper's recipe takes their first
        principal component, and ours needs none.
    use_edges : bool
        With ``False``, predictions look at the vertices alone. It may be changed after fitting.
    keep_phases : bool
        Whether to keep the graphs after each phase, in ``phases_``.
    random_state : int or RandomState, optional
        Fixes every random choice.
    n_jobs : int, optional
        The number of threads; -1 means all.
    verbose : bool
        Whether to show a progress bar.

    Attributes
    ----------
    classes_ : array of shape (classes,)
        The labels.
    vertex_labels_ : array of shape (budget,)
        The class of each vertex.
    edges_ : array of shape (edges, 2)
        Pairs of rows of ``vertices_``.
    exemplars_ : array of shape (budget,)
        The training row of its class that is nearest to each vertex.
    betti_numbers_, screened_betti_numbers_ : arrays of shape (classes, 2)
        Each class's components and cycles, now and once edges were screened and cut. Only a forced removal makes them
        differ.
    n_fallback_insertions_ : int
        Vertices inserted where no row was misclassified.
    n_forced_removals_ : int
        Vertices removed at the cost of a Betti number.
    phases_ : dict
        With `keep_phases`, what ``graphs_`` was after each phase.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> spine = SpineClassifier(budget=9, random_state=0).fit(X, y)
    >>> spine.vertices_.shape, spine.score(X, y) > 0.95
    ((9, 4), True)
    """

    _model_type = _core.Spine
    _restored_attributes = (
        *_CACHED,
        *("_first_vertices", "vertex_labels_", "edges_", "exemplars_", "betti_numbers_", "screened_betti_numbers_"),
        *("n_fallback_insertions_", "n_forced_removals_", "n_features_in_"),
    )

    def __init__(
        self,
        budget: Budget = None,
        *,
        recipe: str = "default",
        metric: str = "learnt",
        class_weight: Mapping[Any, float] | str | None = None,
        lens: Callable[[Floats], ArrayLike] | None = None,
        use_edges: bool = True,
        keep_phases: bool = False,
        random_state: RandomState = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.budget = budget
        self.recipe = recipe
        self.metric = metric
        self.class_weight = class_weight
        self.lens = lens
        self.use_edges = use_edges
        self.keep_phases = keep_phases
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn the graphs. A row's weight counts as so many copies of it would, and a weight of 0 leaves it out."""
        with naming_columns(X):
            points, target = validate_data(self, X, y, **FORM)
        weights = sample_weights(sample_weight, len(target))
        classes, labels = numbered_classes(target, weights)
        options = options_of(self, classes, labels, weights)
        options.budget = budget_of(self.budget, classes)
        phases = {}

        def keep(name: str, graphs: list[_core.SpineGraph]) -> None:
            phases[name] = class_graphs(classes, graphs)

        on_phase = keep if self.keep_phases else None
        run = _runtime.run(self.n_jobs, self.verbose)
        with naming_columns(X):
            model = _core.Spine.fit(as_table(points), labels, weights, options, self.lens, on_phase, run)
        self.__dict__.pop("phases_", None)
        if self.keep_phases:
            self.phases_ = phases
        return self._adopt(model, classes)

    def fit_resample(self, X: Any, y: Any, sample_weight: ArrayLike | None = None) -> tuple[Any, Any]:
        """Fit, and return the vertices and their labels as a smaller training set, within each column's range.

        pandas and sparse input give output of their kind. In a pipeline, use :class:`SpineSampler`.
        """
        self.fit(X, y, sample_weight)
        points = check_array(X, **FORM)
        points = points[sample_weights(sample_weight, points.shape[0]) > 0]
        vertices = np.vstack([graph.vertices for graph in self._model.model.graphs])
        vertices, labels = within_ranges(vertices, self._used_columns(), points), self.vertex_labels_.copy()
        if hasattr(X, "iloc"):
            vertices = type(X)(vertices, columns=X.columns)
        if hasattr(y, "iloc") and y.ndim == 1:
            labels = type(y)(labels, name=y.name, dtype=y.dtype)
        return vertices, labels

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of the nearest graph."""
        query = self._query(X)
        return self.classes_[self._model.predict(*query)]

    def transform(self, X: ArrayLike) -> Floats:
        """The distance to each class, in the model's metric."""
        query = self._query(X)
        return self._model.distances(*query)

    def decision_function(self, X: ArrayLike) -> Floats:
        """Minus the distance to each class. With two, ``(D0 - D1) / (D0 + D1)``: positive for ``classes_[1]``.

        Where training rows repeat, the shares of the classes are mixed in, as for :meth:`predict_proba`.
        """
        query = self._query(X)
        scores = self._model.decision_function(*query)
        return scores if len(self.classes_) > 2 else scores[:, 0]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """A softmax of the relative distances, as sharp as makes confidence match accuracy on held-out rows.

        Where training rows repeat, the shares of the classes among them are mixed in.
        """
        query = self._query(X)
        return self._model.probabilities(*query)

    def explain(self, X: ArrayLike) -> Explanation:
        """The place on a graph behind each prediction, its training rows, and the columns that favoured it."""
        query = self._query(X)
        cells, measures, point, evidence = self._model.explain(*query)
        label, runner_up = self.classes_[cells[:, :2].T]
        vertices = cells[:, 2:] + self._first_vertices[cells[:, :1]]
        position, distance = measures.T
        point, evidence = self._widened(point), self._widened(evidence)
        return Explanation(label, vertices, position, point, distance, self.exemplars_[vertices], runner_up, evidence)

    def embed(self, X: ArrayLike, *, as_vertices: bool = False) -> Floats:
        """The rows in the space where the model measures Euclidean distances.

        A row far outside the training range is clipped first, unless the rows are a dense array of vertices.
        """
        check_is_fitted(self)
        if as_vertices:
            return self._model.embed_vertices(self._narrowed(check_array(X)))
        return self._model.embed(self._query(X)[0])

    def budget_curve(
        self, X: ArrayLike, y: ArrayLike, budgets: Sequence[Budget] = (0.005, 0.01, 0.02, 0.05, 0.1, 0.25), cv: int = 3
    ) -> BudgetCurve:
        """The accuracy of these settings at each budget, on `cv` stratified folds. The estimator does not change.

        A budget applies to a fold's training rows, which are ``1 - 1 / cv`` of all.
        """
        with naming_columns(X):
            points, target = check_X_y(X, y, **FORM)
        weights = np.ones(len(target))
        classes, labels = numbered_classes(target, weights)
        options = options_of(self, classes, labels, weights)
        sizes = [budget_of(budget, classes) for budget in budgets]
        n_folds, run = _runtime.count(cv, "cv", 2), _runtime.run(self.n_jobs, self.verbose)
        folds = _core.accuracy_by_budget(as_table(points), labels, sizes, options, self.lens, n_folds, run)
        return BudgetCurve(list(budgets), folds.mean(axis=1), folds)

    @cached_property
    def graphs_(self) -> dict[Any, ClassGraph]:
        """The :class:`ClassGraph` of each label."""
        check_is_fitted(self)
        graphs = class_graphs(self.classes_, self._model.model.graphs)
        return {label: ClassGraph(self._widened(vertices), edges) for label, (vertices, edges) in graphs.items()}

    @cached_property
    def vertices_(self) -> Floats:
        """The vertices in the user's units, a row each, class after class."""
        check_is_fitted(self)
        return self._widened(np.vstack([graph.vertices for graph in self._model.model.graphs]))

    @property
    def metric_(self) -> Floats:
        """The linear part of :meth:`embed`, with a row for each feature: all of it, but for clipping and warps."""
        check_is_fitted(self)
        scales, linear_map, unit = self._model.model.metric
        metric = unit * np.array(scales)[:, None] * (linear_map if len(linear_map) else np.eye(len(scales)))
        return self._widened(metric.T).T

    @property
    def class_scales_(self) -> Floats:
        """The factor from the distance to each class's graph, after :meth:`embed`, to the distance to the class."""
        check_is_fitted(self)
        return np.array([graph.scale for graph in self._model.model.graphs])

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """A name for each column of :meth:`transform`."""
        check_is_fitted(self)
        if input_features is not None:
            if not np.array_equal(input_features, getattr(self, "feature_names_in_", input_features)):
                raise ValueError("input_features is not equal to feature_names_in_")
            if len(input_features) != self.n_features_in_:
                raise ValueError(
                    f"input_features should have length equal to the number of features ({self.n_features_in_}); got "
                    f"{len(input_features)}"
                )
        return np.array([f"distance_to_{label}" for label in self.classes_], dtype=object)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _used_columns(self) -> NDArray[np.intp]:
        return np.array(self._model.used_columns or range(self.n_features_in_))

    def _narrowed(self, rows: Floats) -> Floats:
        if rows.shape[1] != self.n_features_in_:
            raise ValueError(f"X has {rows.shape[1]} features, but the model has {self.n_features_in_}")
        return rows[:, self._used_columns()]

    def _widened(self, rows: Floats) -> Floats:
        """With zeros in the columns that the model has left out."""
        if rows.shape[1] == self.n_features_in_:
            return rows
        wide = np.zeros((len(rows), self.n_features_in_))
        wide[:, self._used_columns()] = rows
        return wide

    def _adopt(self, model: _core.Spine, classes: NDArray[Any]) -> Self:
        parts = model.model
        graphs = parts.graphs
        self._model, self.classes_ = model, classes
        for name in _CACHED:
            self.__dict__.pop(name, None)
        drawn = list(class_graphs(classes, graphs).values())
        sizes = [len(graph.vertices) for graph in drawn]
        self._first_vertices = np.cumsum([0, *sizes[:-1]])
        self.vertex_labels_ = np.repeat(classes, sizes)
        self.edges_ = np.vstack([graph.edges + first for graph, first in zip(drawn, self._first_vertices, strict=True)])
        self.exemplars_ = np.concatenate([graph.exemplars or [-1] * len(graph.vertices) for graph in graphs])
        self.betti_numbers_ = np.array([graph.betti_numbers for graph in graphs])
        self.screened_betti_numbers_ = np.array([graph.screened_betti_numbers for graph in graphs])
        self.n_fallback_insertions_, self.n_forced_removals_ = parts.fallback_insertions, parts.forced_removals
        self.n_features_in_ = model.columns
        return self

    def _query(self, X: Any) -> tuple[Table, bool, _runtime.Run]:
        # scikit-learn's checks cost a hundred times what one prediction does, and C++ checks the values anyway.
        is_plain = type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size > 0
        if not (is_plain and X.shape[1] == getattr(self, "n_features_in_", 0)) or hasattr(self, "feature_names_in_"):
            check_is_fitted(self)
            with naming_columns(X):
                X = as_table(validate_data(self, X, reset=False, **FORM))
        run = _runtime.run(self.n_jobs, self.verbose, is_tiny=is_plain and len(X) < 32)
        return X, bool(self.use_edges), run

    @staticmethod
    def _parameters_in(model: _core.Spine) -> dict[str, Any]:
        return {"use_edges": model.model.use_edges}

    def _to_stored(self) -> tuple[_core.Spine, State]:
        check_is_fitted(self)
        parts = self._model.model
        parts.class_names, label_type = names_of(self.classes_)
        parts.feature_names = column_names_of(getattr(self, "feature_names_in_", []))
        parts.use_edges = bool(self.use_edges)
        return _core.Spine(parts), {"label_type": label_type}

    def _to_pickled(self) -> tuple[_core.Spine, State]:
        """A pickle also keeps ``classes_`` as it is, so its labels may be of a type that the text cannot hold."""
        try:
            return self._to_stored()
        except ValueError:
            return self._model, {}

    def _from_stored(self, model: _core.Spine, state: State) -> None:
        parts = model.model
        self._adopt(model, self.classes_ if hasattr(self, "classes_") else classes_in(parts, state.get("label_type")))
        if parts.feature_names:
            self.feature_names_in_ = np.array(parts.feature_names, dtype=object)
