import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import TransformerMixin
from sklearn.exceptions import NotFittedError

from .. import _core, _runtime
from .._runtime import Floats, RandomState, all_or_nothing
from .._storable import State
from ._atol_options import custom_quantiser, options_of, weighting_function, weighting_of
from ._atol_samples import Layout, layout_of, read_samples
from ._base import MeasureReader
from ._parts import Part, Parts


class Feature(NamedTuple):
    """What one column of Atol's output measures."""

    name: str
    #: The measure of the sample that it looks at: its place in the list, or the given source for that place.
    source: Any
    #: Infinite for an unused column.
    center: Floats
    #: 0 for an unused column.
    bandwidth: float


def _contrast_values(contrast: _core.Contrast, measure: ArrayLike, centers: ArrayLike, inertias: ArrayLike) -> Floats:
    points, centers, inertias = (_runtime.reals(array, "the input") for array in (measure, centers, inertias))
    used = inertias.ravel() > 0
    values = np.zeros((len(points), len(used)))
    if used.any() and points.size:
        codebook = _core.Codebook(int(used.sum()), centers[used], inertias.ravel()[used].tolist())
        values[:, used] = codebook.contrast_values(points, contrast)
    return values


def _point_weights(weighting: _core.Weighting, power: float, measure: Sequence[Any]) -> Floats:
    if weighting == _core.Weighting.persistence and np.shape(measure)[1:] == (2,):
        return np.abs(np.diff(measure)[:, 0]) ** power
    return np.ones(len(measure)) / (max(len(measure), 1) if weighting == _core.Weighting.iidproba else 1)


class Atol(TransformerMixin, MeasureReader):
    """Turns measures, such as persistence diagrams or point clouds, into the mass near each of a few learnt centres.

    A sample is one measure, an array of shape (points, dimension), or a list of measures with a codebook for each
    position, or a result of GUDHI's ``persistence()``, which has a position for each homology dimension. Points with an
    infinite coordinate add to no feature. It replaces ``gudhi.representations.Atol``. For diagrams, start with
    :class:`DiagramAtol`.

    Parameters
    ----------
    quantiser : None, "lloyd", "macqueen", "grid", array or scikit-learn clusterer
        How to find the centres: our k-means (the default), one pass of mini-batch updates, a regular grid, or a clone
        of a clusterer that has ``n_clusters`` and ``cluster_centers_`` and takes ``sample_weight``. An array, or a list
        of one for each position, gives the centres themselves.
    weighting_method : "cloud", "iidproba", "persistence" or callable
        The weight of a point, alike in ``fit`` and ``transform``: 1; an equal share of its measure, in which infinite
        points take part as in GUDHI; its persistence to the `persistence_power`; or what a function gives, from the
        array of a measure's finite points to a weight for each. ``sample_weight`` replaces the first two, and
        multiplies the others.
    contrast : "gaussian", "laplacian" or "indicator"
        ``exp(-u**2)``, ``exp(-u)``, or ``2 - u`` clipped to [0, 1], where ``u`` is distance over bandwidth.
    n_centers : int or list of ints
        Features per position, or for each position, unless the quantiser says otherwise. The default is GUDHI's; 10 to
        100 is usual.
    persistence_power : float
        For ``weighting_method="persistence"``.
    calibration_fraction : float
        The share of the samples that ``fit`` looks at. Where that share holds too few points, it looks at all.
    bandwidth : float, array or list of arrays, optional
        One value, one a centre, or an array for each position. By default, half the gap to the nearest other centre.
    bandwidth_scale : float
        Multiplies the bandwidths.
    init : array or list of arrays, optional
        Starting centres for Lloyd's or MacQueen's quantiser. k-means++ adds any that `n_centers` lacks. With a
        `bandwidth` for each centre they keep their order; otherwise the centres are sorted.
    max_iter : int
        The most steps of Lloyd's iteration.
    tol : float
        Lloyd's iteration stops when the centres' squared moves in a step are this small twice over: their sum as a
        share of the points' variance, and their mean as a share of the variance within the cells. On many points it
        also stops once a step gains little, in proportion to `tol`. 0 asks for a fixed point.
    random_state : int or RandomState, optional
        Fixes every random choice.
    n_jobs : int, optional
        The number of threads; -1 means all.
    verbose : bool
        Whether to show a progress bar.

    Examples
    --------
    >>> diagrams = [[[0, 1], [0, 1]], [[0, 1], [4, 9]], []]
    >>> atol = Atol(n_centers=2, contrast="indicator").fit(diagrams)
    >>> atol.centers.tolist()
    [[0.0, 1.0], [4.0, 9.0]]
    >>> atol.transform(diagrams).round(6).tolist()
    [[2.0, 0.0], [1.0, 1.0], [0.0, 0.0]]
    """

    _model: _core.Atol
    _model_type = _core.Atol
    _restored_attributes = ("_settings", "_is_nested", "_n_dimensions", "n_measures_")
    # The homology dimensions, after a fit on GUDHI's raw lists.
    _n_dimensions = 0
    # For pickles from before these parameters.
    persistence_power = bandwidth_scale = 1.0

    def __init__(
        self,
        quantiser: Any = None,
        weighting_method: str | Callable[[Floats], ArrayLike] | None = "cloud",
        contrast: str = "gaussian",
        *,
        n_centers: int | Sequence[int] = 2,
        persistence_power: float = 1.0,
        calibration_fraction: float = 1.0,
        bandwidth: Any = None,
        bandwidth_scale: float = 1.0,
        init: Any = None,
        max_iter: int = 300,
        tol: float = 1e-4,
        random_state: RandomState = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.quantiser = quantiser
        self.weighting_method = weighting_method
        self.contrast = contrast
        self.n_centers = n_centers
        self.persistence_power = persistence_power
        self.calibration_fraction = calibration_fraction
        self.bandwidth = bandwidth
        self.bandwidth_scale = bandwidth_scale
        self.init = init
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Learn the centres and bandwidths. `sample_weight` holds one weight for each point, in the shape of `X`."""
        return self._fit(X, *read_samples(X, sample_weight))

    @all_or_nothing
    def _fit(self, X: Any, samples: _core.Samples, n_dimensions: int) -> Self:
        options = options_of(self)
        model = _core.Atol.fit(options, custom_quantiser(self, options.seed), self._weighed(samples), self._run())
        return self._adopt(model, samples.is_nested, X, n_dimensions)

    @all_or_nothing
    def partial_fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Move the centres by one more part of a stream, in constant memory. Each stays in its column."""
        self._check_columns(X)
        codebooks = self._model.codebooks if self.__sklearn_is_fitted__() else []
        layout = self._layout() if codebooks else None
        samples, n_dimensions = read_samples(X, sample_weight, layout, is_training=True)
        options = options_of(self)
        options.needs_weights = bool(codebooks) and self._model.options.needs_weights
        model = _core.Atol.partial_fit(options, codebooks, self._weighed(samples), self._run())
        return self._adopt(model, samples.is_nested, X, n_dimensions)

    def transform(self, X: Any, sample_weight: Any = None) -> Floats:
        """A row for each sample, with the features of its first measure, then of the next."""
        self._check_columns(X)
        model = self._fitted_model()
        return model.transform(self._weighed(read_samples(X, sample_weight, self._layout())[0]), self._run())

    def fit_transform(self, X: Any, y: Any = None, sample_weight: Any = None) -> Floats:
        """:meth:`fit`, then :meth:`transform`, with the same weights.

        After a call with `sample_weight`, :meth:`transform` needs weights too: a ``Pipeline`` would otherwise train
        with them and predict without.
        """
        samples, n_dimensions = read_samples(X, sample_weight)
        self._fit(X, samples, n_dimensions)
        if sample_weight is not None:
            options = self._model.options
            options.needs_weights = True
            self._model = _core.Atol(options, self._model.codebooks)
        return self._model.transform(self._weighed(samples), self._run())

    def __call__(self, measure: Any, sample_weight: Any = None) -> Floats:
        """The features of one sample."""
        model = self._fitted_model()
        weights = None if sample_weight is None else [sample_weight]
        is_array = type(measure) is np.ndarray
        if is_array:  # a look for raw lists would add a third to the time of a small diagram
            samples = _core.Samples([measure], weights, self.n_measures_)
        else:
            samples, _ = read_samples([measure], weights, self._layout())
        run = _runtime.run(self.n_jobs, is_tiny=is_array and measure.size < 1000)
        return model.transform(self._weighed(samples), run)[0]

    @property
    def centers_(self) -> Any:
        """The centres, or a list of them for each position. An unused column has a centre at infinity."""
        return self._by_position([centers for centers, _ in self._padded_codebooks()])

    @property
    def bandwidths_(self) -> Any:
        """The bandwidth of each centre, or a list of them for each position. An unused column has 0."""
        return self._by_position([bandwidths for _, bandwidths in self._padded_codebooks()])

    centers = property(centers_.fget, doc="GUDHI's name for :attr:`centers_`.")  # type: ignore[attr-defined]
    inertias = property(bandwidths_.fget, doc="GUDHI's name for :attr:`bandwidths_`.")  # type: ignore[attr-defined]

    def get_contrast(self) -> Callable[[ArrayLike, ArrayLike, ArrayLike], Floats]:
        """The function from ``(measure, centers, inertias)`` to each point's contrast with each centre."""
        return functools.partial(_contrast_values, _runtime.choice(_core.Contrast, self.contrast, "contrast"))

    def get_weighting_method(self) -> Callable[[Any], Any]:
        """The function from a measure to the weights of its points."""
        if (function := weighting_function(self.weighting_method)) is not None:
            return function
        return functools.partial(_point_weights, weighting_of(self.weighting_method), self.persistence_power)

    def describe_features(self, sources: Sequence[Any] | None = None) -> list[Feature]:
        """What each column measures.

        `sources` says what each measure of a sample is, for example ``HeatKernelPersistence.sources()``.
        """
        codebooks = self._padded_codebooks()
        sources = self._sources(sources)
        features = []
        for position, (centers, bandwidths) in enumerate(codebooks):
            source = position if sources is None else sources[position]
            prefix = "" if len(codebooks) == 1 else f"Measure {position} " if sources is None else f"{source} "
            for i, center in enumerate(centers):
                features.append(Feature(f"{prefix}Atol Center {i + 1}", source, center, float(bandwidths[i])))
        return features

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The name of each column. `input_features` names the measures of a sample."""
        self._fitted_model()
        sources = self._sources_among(input_features)
        return np.array([feature.name for feature in self.describe_features(sources)], dtype=object)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    @all_or_nothing
    def _fit_in_parts(self, parts: Parts) -> Self:
        options = options_of(self)
        # Some parts may lack the higher dimensions, or have no point to show how their samples are nested.
        n_measures, n_dimensions, is_nested = max(parts.survey(layout_of))
        layout, reader = Layout(n_measures, n_dimensions), Atol(None, self.weighting_method, n_jobs=self.n_jobs)
        fitting = _core.AtolFitting(options, custom_quantiser(self, options.seed), parts.n_samples, n_measures)
        while not fitting.is_done:
            total = parts.summarise(functools.partial(reader._summarise, fitting.round, layout))
            fitting.advance(total, _runtime.run(self.n_jobs))
        return self._adopt(_core.Atol(options, fitting.codebooks()), is_nested, None, n_dimensions)

    def _summarise(self, question: _core.AtolRound, layout: Layout, part: Part) -> _core.Summary:
        samples, _ = read_samples(part.samples, part.weights, layout)
        return question.summarise(self._weighed(samples), part.first, self._run())

    def _weighed(self, samples: _core.Samples) -> _core.Samples:
        samples.weighting = weighting_function(self.weighting_method)
        return samples

    def _layout(self) -> Layout:
        return Layout(self.n_measures_, self._n_dimensions)

    def _adopt(self, model: _core.Atol, is_nested: bool, X: Any = None, n_dimensions: int = 0) -> Self:
        self._model = model
        self._settings = (self.contrast, self.weighting_method)
        self._is_nested = is_nested
        self._n_dimensions = n_dimensions
        self.n_measures_ = len(model.codebooks)
        self._note_columns(X)
        return self

    def _fitted_model(self) -> _core.Atol:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError("This Atol instance is not fitted yet. Call 'fit' before using it.")
        if self._settings == (self.contrast, self.weighting_method):
            return self._model
        # As in GUDHI, these two may change after fitting.
        options = options_of(self)
        options.needs_weights = self._model.options.needs_weights
        return _core.Atol(options, self._model.codebooks)

    def _padded_codebooks(self) -> list[tuple[Floats, Floats]]:
        padded = []
        for codebook in self._fitted_model().codebooks:
            unused = codebook.columns - len(codebook.bandwidths)
            centers = np.vstack([codebook.centers, np.full((unused, codebook.centers.shape[1]), np.inf)])
            padded.append((centers, np.pad(codebook.bandwidths, (0, unused))))
        return padded

    def _by_position(self, arrays: list[Floats]) -> Floats | list[Floats]:
        return arrays if self._is_nested else arrays[0]

    def _stored_parameters(self) -> dict[str, Any]:
        return {**self.get_params(deep=False), "n_centers": getattr(self.quantiser, "n_clusters", self.n_centers)}

    @staticmethod
    def _parameters_in(model: _core.Atol) -> dict[str, Any]:
        options = model.options
        return {
            "contrast": options.contrast.name,
            "weighting_method": None if options.weighting == _core.Weighting.custom else options.weighting.name,
            "persistence_power": options.persistence_power,
            "n_centers": options.n_centers_by_position or options.n_centers,
            "bandwidth": options.bandwidths or None,
            "bandwidth_scale": options.bandwidth_scale,
        }

    def _to_stored(self) -> tuple[_core.Atol, State]:
        model, names = self._fitted_model(), list(getattr(self, "feature_names_in_", []))
        return model, {"is_nested": self._is_nested, "names": names, "n_dimensions": self._n_dimensions}

    def _from_stored(self, model: _core.Atol, state: State) -> None:
        self._adopt(model, bool(state.get("is_nested")) or len(model.codebooks) > 1)
        self._n_dimensions = _runtime.count(state.get("n_dimensions", 0), "n_dimensions")
        if self._n_dimensions > self.n_measures_:
            raise ValueError(f"{self._n_dimensions} homology dimensions do not fit in {self.n_measures_} codebooks")
        self._restore_columns(state.get("names"))


def fitted_atol(model: _core.Atol) -> Atol:
    """The estimator for a model of several positions that C++ has fitted."""
    return Atol(None, model.options.weighting.name, model.options.contrast.name)._adopt(model, is_nested=True)
