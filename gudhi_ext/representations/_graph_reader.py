from collections.abc import Hashable
from typing import Any

from sklearn.utils.validation import check_is_fitted

from .. import _core
from .._graph import Key, Keys, as_graphs, printed_label
from ._base import RaggedEstimator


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

    def _keys(self) -> Keys:
        return Keys(self.label, self.attributes, self.edge_label, self.edge_attributes, self.weight)

    def _training_graphs(self, X: Any) -> list[_core.Graph]:
        return as_graphs(X, self._keys(), check_keys=True)

    def _graphs(self, X: Any) -> list[_core.Graph]:
        check_is_fitted(self)
        return as_graphs(X, self._keys() if self._spells_labels else self._keys()._replace(spell=printed_label))
