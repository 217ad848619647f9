"""Model files. C++ owns the format; an estimator's parameters travel in the file's notes."""

import json
import os
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core

if TYPE_CHECKING:
    from .mapper import SpineClassifier
    from .representations import Atol, DiagramAtol


def _kinds() -> dict[str, tuple[Any, Any]]:
    """The estimator and the C++ model of each kind of file."""
    from .mapper import SpineClassifier
    from .representations import Atol, DiagramAtol

    return {
        "atol": (Atol, _core.Atol),
        "diagram_atol": (DiagramAtol, _core.DiagramAtol),
        "spine": (SpineClassifier, _core.Spine),
    }


def _to_plain(value: Any) -> Any:
    """The value in JSON's types, or None for one that only code could bring back."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "iu":
        return value.tolist()
    if isinstance(value, np.ndarray):
        return {"array": value.ravel().tolist(), "shape": value.shape}
    if isinstance(value, np.generic):
        return _to_plain(value.item())
    if isinstance(value, dict):
        return {"items": [_to_plain(item) for item in value.items()]}
    if isinstance(value, list | tuple | range):
        return [_to_plain(item) for item in value]
    return value if isinstance(value, bool | int | float | str) else None


def _from_plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_from_plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "array" in value:
        return np.array(value["array"], dtype=float).reshape(value["shape"])
    return dict(_from_plain(value["items"]))


def save(estimator: "Atol | DiagramAtol | SpineClassifier", path: str | os.PathLike[str]) -> None:
    """Store a fitted ``Atol``, ``DiagramAtol`` or ``SpineClassifier``.

    The file is JSON that C++ programs can open too. It is replaced in one step, so a failure leaves the old file whole.
    Parameters that are code, such as a scikit-learn quantiser or a lens, are stored as ``None``; the fitted model does
    not need them.
    """
    if not isinstance(estimator, tuple(estimator_type for estimator_type, _ in _kinds().values())):
        raise ValueError(
            f"save takes an Atol, a DiagramAtol or a SpineClassifier; got a {type(estimator).__name__}. Pickle others."
        )
    model, parameters, state = estimator._to_stored()
    notes = {"parameters": {name: _to_plain(value) for name, value in parameters.items()}, "state": state}
    _core.write_model_text(path, model.to_json(json.dumps({"python": notes})))


def load(path: str | os.PathLike[str]) -> "Atol | DiagramAtol | SpineClassifier":
    """Open a model that :func:`save`, or its C++ twin, has stored. This runs no code from the file."""
    text = _core.read_model_text(path)
    kind, notes = _core.read_model_header(text)
    if kind not in _kinds():
        raise ValueError(f"the file holds a model of the unknown kind {kind!r}; upgrade gudhi-ext")
    estimator_type, model_type = _kinds()[kind]
    model = model_type.from_json(text)
    try:
        stored = json.loads(notes).get("python", {"parameters": {}, "state": {}})
        estimator = estimator_type(**{name: _from_plain(value) for name, value in stored["parameters"].items()})
        estimator._from_stored(model, dict(stored["state"]))
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
        raise ValueError(f"the model file is damaged: its notes are malformed ({error})") from error
    return estimator
