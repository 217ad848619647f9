"""Model files. C++ owns the format; an estimator's parameters travel in the file's notes."""

import inspect
import json
import os
from typing import Any

from . import _core
from ._plain import from_plain, to_plain


def _estimators_by_kind() -> dict[str, list[Any]]:
    """The first of a kind serves a file that names none."""
    from . import mapper, representations  # slow to import

    return {
        "atol": [representations.Atol],
        "diagram_atol": [representations.DiagramAtol],
        "graph_atol": [representations.GraphAtol],
        "vertex_measures": [representations.VertexMeasures],
        "mapper": [mapper.Mapper],
        "spine": [mapper.SpineClassifier, mapper.SpineSampler],
        "settings": [
            representations.HeatKernelPersistence,
            representations.ExtendedPersistence,
            representations.AlphaPersistence,
            representations.ImagePersistence,
        ],
    }


def _plain_values(values: dict[str, Any], vital: Any) -> dict[str, Any]:
    plain: dict[str, Any] = dict.fromkeys(values)
    for name, value in values.items():
        try:
            plain[name] = to_plain(value)
        except TypeError as error:
            if name in vital:
                raise ValueError(f"{error}, which the estimator needs for its {name}; pickle it") from None
    return plain


def save(estimator: Any, path: str | os.PathLike[str]) -> None:
    """Store any estimator of gudhi-ext, once it is fitted.

    The file is JSON that C++ programs can open too. It is replaced in one step, so a failure leaves the old file whole.
    Parameters that are code, such as a scikit-learn clusterer or a lens, are stored as ``None``. A weighting function
    must then be given back before ``transform``, and a clusterer before ``confidence``. A ``Mapper``'s file holds its
    training rows, unless it was fitted with ``keep_rows=False``.
    """
    ours = [own for types in _estimators_by_kind().values() for own in types if isinstance(estimator, own)]
    if not ours:
        raise ValueError(
            f"save takes an estimator of gudhi-ext; got a {type(estimator).__name__}. Pickle that, or save the steps "
            "of a pipeline one by one."
        )
    model, state = estimator._to_stored()
    known = inspect.signature(ours[0]).parameters  # a subclass may have more
    parameters = {name: value for name, value in estimator._stored_parameters().items() if name in known}
    notes = {
        "estimator": ours[0].__name__,
        "parameters": _plain_values(parameters, vital=estimator._vital_parameters),
        "state": _plain_values(state, vital=state),
    }
    _core.write_model_text(path, model.to_json(json.dumps({"python": notes})))


def load(path: str | os.PathLike[str]) -> Any:
    """Open a model that :func:`save`, or its C++ twin, has stored. This runs no code from the file."""
    text = _core.read_model_text(path)
    kind, notes = _core.read_model_header(text)
    types = _estimators_by_kind().get(kind)
    if not types:
        raise ValueError(f"the file holds a model of the unknown kind {kind!r}; upgrade gudhi-ext")
    model = types[0]._model_type.from_json(text)
    try:
        stored = json.loads(notes).get("python", {"parameters": {}, "state": {}})
        estimator_type = {own.__name__: own for own in types}[stored.get("estimator", types[0].__name__)]
        parameters, state = (
            {name: from_plain(value) for name, value in stored[part].items()} for part in ("parameters", "state")
        )
        estimator = estimator_type(**(estimator_type._parameters_in(model) | parameters))
        estimator._from_stored(model, state)
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise ValueError(f"the model file is damaged: its notes are malformed ({error})") from error
    return estimator
