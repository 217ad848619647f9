from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from .. import _core, _runtime
from .._graph import Key, Keys
from .._runtime import Floats, RandomState
from .._storable import State
from ._atol import fitted_atol
from ._graph_reader import GraphReader
from ._persistence import HeatKernelPersistence


class GraphFeature(NamedTuple):
    """What one column of :class:`GraphAtol` measures."""

    name: str
    #: Its diagram's part and time, its vertex measure, or its kind of count.
    source: Any
    #: Infinite for an unused column, and empty for a count.
    center: Floats
    #: 0 for an unused column or a count.
    bandwidth: float
    #: In words, such as the commonest neighbourhood in its cell.
    description: str


class GraphAtol(TransformerMixin, GraphReader):
    """From graphs to a feature matrix in one step, with no tuning. The features suit tree ensembles.

    They are Atol's on the heat kernel diagrams and on the neighbourhoods of the vertices, and counts of labels, edges
    and neighbourhoods. Weights, and the labels and attributes of vertices and edges, are used where the graphs have
    them.

    Parameters
    ----------
    label, attributes : key, list of keys or None
        Where the nodes of another library's graph keep a category, and a number or vector. Several keys make a label of
        several fields. None declines the data, in every kind of graph. Nodes that carry data under other keys alone are
        refused until it is named or declined.
    edge_label, edge_attributes : key, list of keys or None
        The same for the edges.
    weight : key or None
        Where the edges keep their weights. None declines those, and a matrix's too.
    times : list of floats
        The diffusion times of the diagrams.
    n_hops : int
        How far around a vertex its neighbourhoods reach.
    n_centers : int, optional
        For each vertex measure. By default 16, 150 and then 300 by the hop, and up to 100 for the other measures; but
        only 4 a hop where labels are so varied that neighbourhoods seldom recur.
    n_diagram_centers : int
        For each diagram.
    random_state : int or RandomState, optional
        Fixes every random choice.
    n_jobs : int, optional
        The number of threads; -1 means all.
    verbose : bool
        Whether to show a progress bar.

    Attributes
    ----------
    diagram_atol_, vertex_atol_ : Atol
        The fitted codebooks behind the first columns, and behind the next. The counts come last.

    Examples
    --------
    >>> from gudhi_ext.datasets import Graph
    >>> ethanol = Graph.from_edges([(0, 1), (1, 2)], labels="CCO", edge_labels=["single", "single"])
    >>> ethanal = Graph.from_edges([(0, 1), (1, 2)], labels="CCO", edge_labels=["single", "double"])
    >>> atol = GraphAtol().fit([ethanol, ethanal])
    >>> column = atol.get_feature_names_out().tolist().index("edge label count 2")
    >>> atol.describe_features()[column].description, atol.contributions(ethanal)[:, column].tolist()
    ('edges double', [0.0, 0.5, 0.5])
    """

    _model: _core.GraphAtol
    _model_type = _core.GraphAtol
    _restored_attributes = ("_spells_labels", "diagram_atol_", "vertex_atol_")
    # For pickles from before these parameters.
    times: Sequence[float] = (0.1, 10)
    n_hops = 3
    n_centers: int | None = None
    n_diagram_centers = 10

    def __init__(
        self,
        *,
        label: Key = "label",
        attributes: Key = "attributes",
        edge_label: Key = "label",
        edge_attributes: Key = "attributes",
        weight: Hashable = "weight",
        times: Sequence[float] = (0.1, 10),
        n_hops: int = 3,
        n_centers: int | None = None,
        n_diagram_centers: int = 10,
        random_state: RandomState = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.label = label
        self.attributes = attributes
        self.edge_label = edge_label
        self.edge_attributes = edge_attributes
        self.weight = weight
        self.times = times
        self.n_hops = n_hops
        self.n_centers = n_centers
        self.n_diagram_centers = n_diagram_centers
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the labels from all the graphs, and the rest from at most about 150,000 vertices' worth of them."""
        return self._fit(self._training_graphs(X))

    def _fit(self, graphs: list[_core.Graph]) -> Self:
        model = _core.GraphAtol.fit(
            graphs,
            _runtime.number_list(self.times, "times"),
            _runtime.count(self.n_hops, "n_hops"),
            None if self.n_centers is None else _runtime.count(self.n_centers, "n_centers", 1),
            _runtime.count(self.n_diagram_centers, "n_diagram_centers", 1),
            [key is not None for key in self._keys()[:5]],
            _runtime.seed(self.random_state),
            self._run(),
        )
        self._from_stored(model, {})
        return self

    def transform(self, X: Any) -> Floats:
        """A row of features for each graph."""
        graphs = self._graphs(X)
        return self._model.transform(graphs, self._run())

    def fit_transform(self, X: Any, y: Any = None) -> Floats:
        """:meth:`fit`, then :meth:`transform`."""
        graphs = self._training_graphs(X)
        return np.asarray(self._fit(graphs).transform(graphs))  # set_output then takes the index from X

    def contributions(self, graph: Any) -> Floats:
        """An array (vertices, features) whose columns add up to the graph's row.

        An edge or a diagram's point is shared between its two vertices; where signatures tie, those are one choice
        among equals.
        """
        (converted,) = self._graphs([graph])
        return self._model.contributions(converted, self._run())

    def describe_features(self) -> list[GraphFeature]:
        """What each column measures."""
        check_is_fitted(self)
        cells = self.diagram_atol_.describe_features(self._persistence().sources())
        cells += self.vertex_atol_.describe_features(self._model.vertex_measures.names())
        columns = self._model.features()
        return [GraphFeature(*cell, column.description) for cell, column in zip(cells, columns, strict=False)] + [
            GraphFeature(f"{column.source} {column.number}", column.source, np.empty(0), 0.0, column.description)
            for column in columns[len(cells) :]
        ]

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The name of each column."""
        return np.array([feature.name for feature in self.describe_features()], dtype=object)

    def _persistence(self) -> HeatKernelPersistence:
        return HeatKernelPersistence(self._model.times)

    @staticmethod
    def _parameters_in(model: _core.GraphAtol) -> dict[str, Any]:
        declined = [key for key, is_used in zip(Keys._fields, model.used_data(), strict=False) if not is_used]
        return {
            **dict.fromkeys(declined),
            "times": tuple(model.times),
            "n_hops": model.vertex_measures.hops,
            "n_diagram_centers": model.atols()[0].options.n_centers,
        }

    def _from_stored(self, model: _core.GraphAtol, state: State) -> None:
        super()._from_stored(model, state)
        self.diagram_atol_, self.vertex_atol_ = map(fitted_atol, model.atols())
