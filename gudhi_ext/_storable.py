from typing import Any, ClassVar

from sklearn.base import BaseEstimator

from . import _core

#: What a fit has learnt beside the C++ model, in values that a model file can hold.
State = dict[str, Any]


class Storable(BaseEstimator):
    """An estimator that is its parameters, the text of a C++ model and a little state, in a file and a pickle alike."""

    _model_type: ClassVar[Any] = _core.SettingsOnly
    #: What `_from_stored` sets, and so a pickle leaves out.
    _restored_attributes: ClassVar[tuple[str, ...]] = ()
    #: What a fitted estimator still reads, and so a file cannot leave out where it is code.
    _vital_parameters: ClassVar[tuple[str, ...]] = ()

    def _to_stored(self) -> tuple[Any, State]:
        return _core.SettingsOnly(), {}

    def _to_pickled(self) -> tuple[Any, State]:
        return self._to_stored()

    def _from_stored(self, model: Any, state: State) -> None:
        """The state is empty for a file that C++ has saved."""

    def _stored_parameters(self) -> dict[str, Any]:
        return self.get_params(deep=False)

    @staticmethod
    def _parameters_in(model: Any) -> dict[str, Any]:
        """Those that the model itself shows, for a file that C++ has saved."""
        return {}

    def __getstate__(self) -> dict[str, Any]:
        attributes = super().__getstate__()
        if "_model" not in attributes:
            return attributes
        model, state = self._to_pickled()
        kept = {name: value for name, value in attributes.items() if name not in ("_model", *self._restored_attributes)}
        return {**kept, "_stored": (model.to_json("{}"), state)}

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        """A pickle of 0.1.0 has all the attributes as they were, and no "_stored"."""
        super().__setstate__({name: value for name, value in attributes.items() if name != "_stored"})
        if "_stored" in attributes:
            text, state = attributes["_stored"]
            self._from_stored(self._model_type.from_json(text), state)
