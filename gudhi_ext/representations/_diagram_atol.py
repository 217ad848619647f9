import functools
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import TransformerMixin, clone
from sklearn.utils.validation import check_is_fitted

from .. import _core, _runtime
from .._runtime import Floats, RandomState, all_or_nothing
from .._storable import State
from ._base import MeasureReader, NamedSamples
from ._diagram_layout import DiagramLayout, read_diagrams
from ._diagrams import Intervals, dimension_list
from ._parts import Part, Parts


class DiagramFeature(NamedTuple):
    """What one column of :class:`DiagramAtol` measures."""

    name: str
    #: Its diagram's name, or the given source for it.
    source: Any
    #: Its diagram's place in a sample.
    position: int
    #: "count", "persistence", "share", "longest", "essential" or "unused".
    statistic: str
    #: (birth, death), or a birth alone for essential classes. Empty for an unused column.
    center: Floats
    #: The multiple of the centre's adaptive bandwidth.
    scale: float
    #: With the scale in it; 0 for an unused column.
    bandwidth: float


def _place_names(centers: set[tuple[float, ...]]) -> dict[tuple[float, ...], str]:
    """With the fewest digits, from three, that tell the centres apart."""
    for digits in range(3, 18):
        names = {center: ", ".join(f"{value:.{digits}g}" for value in center) for center in centers}
        if len(set(names.values())) == len(centers):
            break
    return names


def _describe(columns: list[_core.DiagramFeature], source: Any) -> list[DiagramFeature]:
    places = _place_names({tuple(column.center) for column in columns})
    features = []
    for number, column in enumerate(columns):
        statistic, place = column.statistic.name, places[tuple(column.center)]
        name = {"unused": f"unused {number}", "essential": f"essential born near {place}"}.get(
            statistic, f"{statistic} near ({place}) at scale {column.scale:.15g}"
        )
        center = np.array(column.center)
        features.append(
            DiagramFeature(
                f"{source} {name}", source, column.position, statistic, center, column.scale, column.bandwidth
            )
        )
    return features


def _layout_of_part(asked: list[int], samples: list[Any]) -> tuple[DiagramLayout, list[str]]:
    return DiagramLayout.of(read_diagrams(samples), asked), getattr(samples, "names", [])


def _summarise(settings: "DiagramAtol", layout: DiagramLayout, part: Part) -> _core.Summary:
    samples = layout.samples(read_diagrams(part.samples, layout.n_positions))
    return settings._unfitted_model().summarise(samples, settings._run())


class DiagramAtol(TransformerMixin, MeasureReader):
    """From persistence diagrams to a feature matrix, with no tuning: 100 columns a diagram.

    It reads the bars around each of Atol's centres at two scales: their count, their persistence, their share of the
    diagram's persistence, and the longest of them. Points on the diagonal count for nothing.

    A sample is a (birth, death) array or a list of them, as from GUDHI's transformers; a result of ``persistence()`` or
    ``extended_persistence()``; or an array of (birth, death, dimension) rows, as from giotto-tda.

    Parameters
    ----------
    homology_dimensions : int or list of ints, optional
        Where points carry their dimensions, those to use; by default, from 0 to the highest in training. For plain
        arrays, which dimensions they are, for the columns' names.
    n_centers : int
        For each diagram.
    scales : list of floats
        Each centre is read at these multiples of its adaptive bandwidth.
    essential : bool
        Whether the classes that never die get four columns a diagram, by their births.
    random_state : int or RandomState, optional
        Fixes every random choice.
    n_jobs : int, optional
        The number of threads; -1 means all.
    verbose : bool
        Whether to show a progress bar.

    Examples
    --------
    >>> persistence = [[(0, (0, np.inf)), (0, (0, 1)), (1, (2, 5))], [(0, (0, np.inf)), (1, (4, 5))]]
    >>> atol = DiagramAtol()
    >>> atol.fit_transform(persistence).shape
    (2, 200)
    >>> atol.get_feature_names_out()[100]
    'H1 count near (2, 5) at scale 1.5'
    >>> atol.contributions(persistence[0])[:, 100].tolist()
    [0.0, 0.0, 1.0]
    """

    _model_type = _core.DiagramAtol
    _restored_attributes = ("_dimensions", "n_measures_")

    def __init__(
        self,
        homology_dimensions: int | Sequence[int] | None = None,
        *,
        n_centers: int = 12,
        scales: Sequence[float] = (1.5, 9),
        essential: bool = True,
        random_state: RandomState = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.homology_dimensions = homology_dimensions
        self.n_centers = n_centers
        self.scales = scales
        self.essential = essential
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the centres of each diagram of a sample."""
        return self._fit(X, *self._training_samples(X))

    def _training_samples(self, X: Any) -> tuple[_core.Samples, list[int]]:
        """With their homology dimensions."""
        asked = dimension_list(self.homology_dimensions)
        diagrams = read_diagrams(X)
        layout = DiagramLayout.of(diagrams, asked)
        return layout.samples(diagrams), layout.dimensions

    @all_or_nothing
    def _fit(self, X: Any, samples: _core.Samples, dimensions: list[int]) -> Self:
        self._adopt(self._unfitted_model().fitted(samples, self._run()), dimensions)
        self._note_columns(X)
        if isinstance(X, NamedSamples) and len(X.names) == self.n_measures_:
            self._restore_columns(X.names)
        return self

    def transform(self, X: Any) -> Floats:
        """A row for each sample, with the features of its first diagram, then of the next."""
        samples = self._read(X)
        return self._model.transform(samples, self._run())

    def fit_transform(self, X: Any, y: Any = None) -> Floats:
        """:meth:`fit`, then :meth:`transform`."""
        samples, dimensions = self._training_samples(X)
        return self._fit(X, samples, dimensions)._model.transform(samples, self._run())

    def contributions(self, sample: Any) -> Floats:
        """Which points of one sample fed each column: an array (points, features) whose columns add up to its row.

        The rows follow the points as given, diagram after diagram.
        """
        check_is_fitted(self)
        if hasattr(sample, "to_frame"):
            self._check_columns(sample.to_frame().T)
        diagrams = read_diagrams([sample], self.n_measures_)
        by_diagram = self._model.contributions(self._layout().samples(diagrams), self._run())
        if not isinstance(diagrams, Intervals):
            return by_diagram
        as_given = np.zeros((len(diagrams.rows), by_diagram.shape[1]))
        as_given[self._layout().rows_of(diagrams)] = by_diagram
        return as_given

    def describe_features(self, sources: Sequence[Any] | None = None) -> list[DiagramFeature]:
        """What each column measures. `sources` names the diagrams of a sample."""
        check_is_fitted(self)
        sources = self._sources(sources)
        columns = self._model.features()
        width = len(columns) // self.n_measures_
        return [
            feature
            for position, source in enumerate(self._layout().names() if sources is None else sources)
            for feature in _describe(columns[position * width : (position + 1) * width], source)
        ]

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The name of each column. `input_features` names the diagrams of a sample."""
        check_is_fitted(self)
        sources = self._sources_among(input_features)
        return np.array([feature.name for feature in self.describe_features(sources)], dtype=object)

    @all_or_nothing
    def _fit_in_parts(self, parts: Parts) -> Self:
        model = self._unfitted_model()
        # Some parts may lack the higher dimensions.
        layout, names = max(parts.survey(functools.partial(_layout_of_part, dimension_list(self.homology_dimensions))))
        total = parts.summarise(functools.partial(_summarise, clone(self).set_params(verbose=False), layout))
        self._adopt(model.fitted(total, self._run()), layout.dimensions)
        self._note_columns(None)
        self._restore_columns(names if len(names) == self.n_measures_ else None)
        return self

    def _unfitted_model(self) -> _core.DiagramAtol:
        return _core.DiagramAtol(
            _runtime.count(self.n_centers, "n_centers", 1),
            _runtime.number_list(self.scales, "scales"),
            bool(self.essential),
            _runtime.seed(self.random_state),
        )

    def _layout(self) -> DiagramLayout:
        return DiagramLayout(self.n_measures_, self._dimensions)

    def _read(self, X: Any) -> _core.Samples:
        check_is_fitted(self)
        self._check_columns(X)
        return self._layout().samples(read_diagrams(X, self.n_measures_))

    def _adopt(self, model: _core.DiagramAtol, dimensions: list[int]) -> None:
        self._model = model
        self._dimensions = dimensions
        self.n_measures_ = model.n_positions

    @staticmethod
    def _parameters_in(model: _core.DiagramAtol) -> dict[str, Any]:
        n_centers, scales, essential = model.options()
        return {"n_centers": n_centers, "scales": tuple(scales), "essential": essential}

    def _to_stored(self) -> tuple[_core.DiagramAtol, State]:
        check_is_fitted(self)
        return self._model, {"dimensions": self._dimensions, "names": list(getattr(self, "feature_names_in_", []))}

    def _from_stored(self, model: _core.DiagramAtol, state: State) -> None:
        self._adopt(model, dimension_list(state.get("dimensions") or None))
        if self.n_measures_ % max(len(self._dimensions), 1):
            raise ValueError(f"{len(self._dimensions)} homology dimensions do not fit {self.n_measures_} diagrams")
        self._restore_columns(state.get("names"))
