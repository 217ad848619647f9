"""One codebook of any of the Atol estimators, in the terms that a picture needs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._runtime import Floats
from ..representations import Atol, DiagramAtol, GraphAtol
from ..representations._atol_samples import read_samples


class Centers(NamedTuple):
    places: Floats
    #: The narrowest, of a centre that is read at several scales.
    bandwidths: Floats
    #: The sum over a centre's columns.
    importances: Floats


class CodebookView(NamedTuple):
    name: str
    centers: Centers
    #: Those of the births of essential classes.
    births: Centers
    #: The finite ones.
    points: Floats


def _centers(features: Sequence[Any], importances: Floats, columns: list[int]) -> Centers:
    if not columns:
        return Centers(np.empty((0, 2)), np.empty(0), np.empty(0))
    places, numbers = np.unique([features[i].center for i in columns], axis=0, return_inverse=True)
    bandwidths = np.full(len(places), np.inf)
    np.minimum.at(bandwidths, numbers.ravel(), [features[i].bandwidth for i in columns])
    return Centers(places, bandwidths, np.bincount(numbers.ravel(), importances[columns]))


def _samples(model: Atol | DiagramAtol | GraphAtol, X: Any) -> list[list[Floats]]:
    if isinstance(model, GraphAtol):
        return model._persistence().transform(X)
    if isinstance(model, DiagramAtol):
        return model._read(X).arrays()
    return read_samples(X, None, model._layout())[0].arrays()


def codebook_view(model: Any, X: Any, position: int | str, importances: ArrayLike | None) -> CodebookView:
    if not isinstance(model, Atol | DiagramAtol | GraphAtol):
        raise ValueError(f"expected an Atol, a DiagramAtol or a GraphAtol; got a {type(model).__name__}")
    features: Sequence[Any] = model.describe_features()
    shades = np.zeros(len(features)) if importances is None else np.asarray(importances, dtype=float)
    if shades.shape != (len(features),):
        raise ValueError(f"expected {len(features)} importances, one a column; got the shape {shades.shape}")
    names = list(dict.fromkeys(str(feature.source) for feature in features))
    if isinstance(model, GraphAtol):
        names = names[: model.diagram_atol_.n_measures_]
    if position not in (*names, *range(len(names))):
        raise ValueError(f"position must be below {len(names)}, or one of {names}; got {position!r}")
    number = names.index(position) if isinstance(position, str) else position
    used = [i for i, feature in enumerate(features) if str(feature.source) == names[number] and feature.bandwidth > 0]
    essential = [i for i in used if getattr(features[i], "statistic", None) == "essential"]
    centers = _centers(features, shades, sorted(set(used) - set(essential)))
    width = centers.places.shape[1]
    measures = [] if X is None else [sample[number] for sample in _samples(model, X) if number < len(sample)]
    points = np.vstack([np.empty((0, width)), *(measure for measure in measures if measure.shape[1] == width)])
    name = "" if len(names) == 1 and names[0] in ("0", "diagram 0") else names[number]
    return CodebookView(
        f"measure {name}" if name.isdecimal() else name,
        centers,
        _centers(features, shades, essential),
        points[np.isfinite(points).all(axis=1)],
    )
