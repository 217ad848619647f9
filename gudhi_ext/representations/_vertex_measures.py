from collections.abc import Hashable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from .. import _core, _runtime
from .._graph import Graph, NodeData, as_graphs, printed_label
from .._runtime import Floats, RandomState
from ._atol import Feature, fitted_atol
from ._base import MeasureMaker, RaggedEstimator
from ._persistence import HeatKernelPersistence


class _NodeDataReader(RaggedEstimator):
    label: Hashable
    attributes: Hashable
    # Each fit sets this, so it is false only for a model that 0.1.0 stored.
    _spells_labels = False

    def _training_graphs(self, X: Any) -> list[Graph]:
        return [Graph(graph) for graph in as_graphs(X, NodeData(self.label, self.attributes))]

    def _graphs(self, X: Any) -> list[_core.Graph]:
        node_data = NodeData(self.label, self.attributes)
        return as_graphs(X, node_data if self._spells_labels else node_data._replace(spell=printed_label))


class VertexMeasures(MeasureMaker, _NodeDataReader):
    """Turns each graph into measures with one point per vertex, for :class:`Atol`.

    With ``x`` the one-hot label of each vertex, or its class of degree where graphs have no labels, the measures are:

    - for ``k`` from 0 to `n_hops`, ``x`` beside what the vertex gathers of ``x`` in 1 to ``k`` steps;
    - without labels, the degrees in and around the vertex, and its heat kernel signatures;
    - with attributes, ``x`` beside the standardised attributes.

    Parameters
    ----------
    n_hops : int
        The longest walk.
    max_labels : int
        Rarer labels count as one, together with those unseen in training.
    aggregation : "auto", "sum" or "diffusion"
        Counts over walks, or shares under a random walk; edge weights play no part. "auto" takes sums for labelled
        graphs with a mean degree up to 8, such as molecules.
    label, attributes : str
        Where the nodes of a NetworkX graph keep a category, and a number or vector, if they have any.
    n_jobs : int, optional
        The number of threads; -1 means all.
    verbose : bool
        Whether to show a progress bar.

    Attributes
    ----------
    labels_ : list of str
        The labels that have a coordinate of their own.

    Examples
    --------
    >>> import networkx as nx
    >>> water = nx.path_graph(3)
    >>> nx.set_node_attributes(water, {0: "H", 1: "O", 2: "H"}, "label")
    >>> own, with_neighbours = VertexMeasures(n_hops=1).fit_transform([water])[0]
    >>> with_neighbours[1].tolist()  # H, O and others: twice its own label, then its neighbours'
    [0.0, 2.0, 0.0, 2.0, 0.0, 0.0]
    """

    def __init__(
        self,
        n_hops: int = 3,
        *,
        max_labels: int = 15,
        aggregation: str = "auto",
        label: Hashable = "label",
        attributes: Hashable = "attributes",
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.n_hops = n_hops
        self.max_labels = max_labels
        self.aggregation = aggregation
        self.label = label
        self.attributes = attributes
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn which labels and attributes the graphs have."""
        self._model = _core.VertexMeasures.fit(
            as_graphs(X, NodeData(self.label, self.attributes)),
            _runtime.count(self.n_hops, "n_hops"),
            _runtime.count(self.max_labels, "max_labels", 1),
            _runtime.choice(_core.Aggregation, self.aggregation, "aggregation"),
            _runtime.run(self.n_jobs, self.verbose),
        )
        self._spells_labels = True
        self.labels_ = self._model.labels
        return self

    def transform(self, X: Any) -> list[list[Floats]]:
        """For each graph, its list of measures."""
        check_is_fitted(self)
        return self._model.transform(self._graphs(X), _runtime.run(self.n_jobs, self.verbose))

    def fit_transform(self, X: Any, y: Any = None) -> list[list[Floats]]:
        """:meth:`fit`, then :meth:`transform`."""
        graphs = self._training_graphs(X)
        return self.fit(graphs).transform(graphs)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """A name for each measure in a graph's list."""
        check_is_fitted(self)
        return np.array(self._model.names(), dtype=object)


class GraphAtol(TransformerMixin, _NodeDataReader):
    """From graphs to a feature matrix in one step: Atol on their heat kernel diagrams and on their vertex measures.

    Vertex labels and attributes are used where the graphs have them. The features suit tree ensembles.

    Parameters
    ----------
    label, attributes : str
        Where the nodes of a NetworkX graph keep a category, and a number or vector, if they have any.
    random_state : int or RandomState, optional
        Fixes every random choice.
    n_jobs : int, optional
        The number of threads; -1 means all.
    verbose : bool
        Whether to show a progress bar.

    Attributes
    ----------
    diagram_atol_, vertex_atol_ : Atol
        The fitted codebooks behind the first 80 columns, and behind the rest.

    Examples
    --------
    >>> import networkx as nx
    >>> GraphAtol(random_state=0).fit_transform([nx.cycle_graph(9), nx.star_graph(8)]).shape
    (2, 946)
    """

    def __init__(
        self,
        *,
        label: Hashable = "label",
        attributes: Hashable = "attributes",
        random_state: RandomState = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.label = label
        self.attributes = attributes
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the codebooks, from at most about 150,000 vertices' worth of the graphs."""
        graphs = as_graphs(X, NodeData(self.label, self.attributes))
        self._model = _core.GraphAtol.fit(
            graphs, _runtime.seed(self.random_state), _runtime.run(self.n_jobs, self.verbose)
        )
        self._spells_labels = True
        self.diagram_atol_, self.vertex_atol_ = map(fitted_atol, self._model.parts()[1:])
        return self

    def transform(self, X: Any) -> Floats:
        """A row of features for each graph."""
        check_is_fitted(self)
        return self._model.transform(self._graphs(X), _runtime.run(self.n_jobs, self.verbose))

    def fit_transform(self, X: Any, y: Any = None) -> Floats:
        """:meth:`fit`, then :meth:`transform`."""
        graphs = self._training_graphs(X)
        return np.asarray(self.fit(graphs).transform(graphs))  # set_output then takes the index from X

    def describe_features(self) -> list[Feature]:
        """What each column measures: its diagram's part and time, or its vertex measure, and its centre."""
        check_is_fitted(self)
        diagrams = self.diagram_atol_.describe_features(HeatKernelPersistence(_core.GraphAtol.times).sources())
        return diagrams + self.vertex_atol_.describe_features(self._model.parts()[0].names())

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The name of each column."""
        return np.array([feature.name for feature in self.describe_features()], dtype=object)
