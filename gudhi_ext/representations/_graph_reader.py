import functools
from abc import abstractmethod
from collections.abc import Hashable
from typing import Any, Self

from sklearn.utils.validation import check_is_fitted

from .. import _core, _runtime
from .._graph import Key, Keys, as_graphs, printed_label
from .._storable import State
from ._base import RaggedEstimator
from ._graph_sample import choose_graphs, survey_graphs
from ._parts import Parts


class GraphReader(RaggedEstimator):
    """Takes graphs of any kind, with the data under its keys."""

    label: Key
    attributes: Key
    # VertexMeasures reads no edge data, and nor does a model that 0.1.0 stored.
    edge_label: Key = None
    edge_attributes: Key = None
    weight: Hashable = "weight"
    # Each fit sets this, so it is false only for a model that 0.1.0 stored.
    _spells_labels = False
    _model: Any
    _vital_parameters = Keys._fields

    @abstractmethod
    def _fit(self, graphs: list[_core.Graph]) -> Self: ...

    def _fit_in_parts(self, parts: Parts) -> Self:
        surveys = parts.survey(functools.partial(survey_graphs, self._keys()))
        chosen = choose_graphs(surveys, _runtime.seed(getattr(self, "random_state", 0)))
        return self._fit(self._training_graphs(parts.take(chosen)))

    def _to_stored(self) -> tuple[Any, State]:
        check_is_fitted(self)
        return self._model, {} if self._spells_labels else {"prints_labels": True}

    def _from_stored(self, model: Any, state: State) -> None:
        self._model = model
        self._spells_labels = not state.get("prints_labels")

    def _keys(self) -> Keys:
        return Keys(self.label, self.attributes, self.edge_label, self.edge_attributes, self.weight)

    def _training_graphs(self, X: Any) -> list[_core.Graph]:
        return as_graphs(X, self._keys(), check_keys=True)

    def _graphs(self, X: Any) -> list[_core.Graph]:
        check_is_fitted(self)
        return as_graphs(X, self._keys() if self._spells_labels else self._keys()._replace(spell=printed_label))
