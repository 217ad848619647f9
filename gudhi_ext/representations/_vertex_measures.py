from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from .. import _core, _runtime
from .._graph import Key
from .._runtime import Floats
from .._storable import State
from ._base import MeasureMaker
from ._graph_atol import GraphAtol  # noqa: F401 - the pickles of 0.1.0 look for it here
from ._graph_reader import GraphReader


class VertexMeasures(MeasureMaker, GraphReader):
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
    label, attributes : key, list of keys or None
        As in :class:`GraphAtol`. The edges' data plays no part here.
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

    _model: _core.VertexMeasures
    _model_type = _core.VertexMeasures
    _restored_attributes = ("_spells_labels", "labels_")

    def __init__(
        self,
        n_hops: int = 3,
        *,
        max_labels: int = 15,
        aggregation: str = "auto",
        label: Key = "label",
        attributes: Key = "attributes",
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
        return self._fit(self._training_graphs(X))

    def _fit(self, graphs: list[_core.Graph]) -> Self:
        model = _core.VertexMeasures.fit(
            graphs,
            _runtime.count(self.n_hops, "n_hops"),
            _runtime.count(self.max_labels, "max_labels", 1),
            _runtime.choice(_core.Aggregation, self.aggregation, "aggregation"),
            self.label is not None,
            self.attributes is not None,
            self._run(),
        )
        self._from_stored(model, {})
        return self

    def transform(self, X: Any) -> list[list[Floats]]:
        """For each graph, its list of measures."""
        graphs = self._graphs(X)
        return self._model.transform(graphs, self._run())

    def fit_transform(self, X: Any, y: Any = None) -> list[list[Floats]]:
        """:meth:`fit`, then :meth:`transform`."""
        graphs = self._training_graphs(X)
        return self._fit(graphs).transform(graphs)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """A name for each measure in a graph's list."""
        check_is_fitted(self)
        return np.array(self._model.names(), dtype=object)

    @staticmethod
    def _parameters_in(model: _core.VertexMeasures) -> dict[str, Any]:
        return {"n_hops": model.hops, "aggregation": "sum" if model.sums else "diffusion"}

    def _from_stored(self, model: _core.VertexMeasures, state: State) -> None:
        super()._from_stored(model, state)
        self.labels_ = model.labels
