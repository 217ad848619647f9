"""Atol's parameters, as the options of the C++ class."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.utils.validation import has_fit_parameter

from .. import _core, _runtime
from .._runtime import Floats, RandomState

_NAMED_QUANTISERS = ("lloyd", "macqueen", "grid")
_NAMED_WEIGHTINGS = ("cloud", "iidproba", "persistence")


class Parameters(Protocol):
    quantiser: Any
    weighting_method: Any
    persistence_power: float
    contrast: str
    n_centers: Any
    calibration_fraction: float
    bandwidth: Any
    bandwidth_scale: float
    init: Any
    max_iter: int
    tol: float
    random_state: RandomState


def _by_position(value: Any, ndim: int, name: str) -> list[Floats]:
    """One array of `ndim` dimensions for all the positions, or a list of one for each."""
    is_list = (isinstance(value, list | tuple) or np.ndim(value) > 0) and len(value) > 0
    arrays = [_runtime.reals(item, name) for item in (value if is_list and np.ndim(value[0]) == ndim else [value])]
    if any(array.ndim != ndim for array in arrays):
        raise ValueError(f"{name} must be a {ndim}-D array, or a list of one for each measure of a sample")
    return arrays


def _is_estimator(quantiser: Any) -> bool:
    return hasattr(quantiser, "fit")


def _set_quantiser(options: _core.AtolOptions, quantiser: Any, init: Any) -> None:
    if quantiser is None or (isinstance(quantiser, str) and quantiser in _NAMED_QUANTISERS):
        options.quantiser = _core.Quantiser[quantiser or "lloyd"]
    elif _is_estimator(quantiser):
        if isinstance(quantiser, BaseEstimator) and not has_fit_parameter(quantiser, "sample_weight"):
            raise ValueError(f"the quantiser's fit must take sample_weight, as KMeans's does; got {quantiser!r}")
        if options.n_centers_by_position:
            raise ValueError("a clusterer has one n_clusters for all positions, so n_centers cannot be a list with it")
        options.quantiser = _core.Quantiser.custom
        options.n_centers = _runtime.count(getattr(quantiser, "n_clusters", None), "the quantiser's n_clusters", 1)
    elif isinstance(quantiser, str) or not np.iterable(quantiser):
        raise ValueError(
            f"quantiser must be None, one of {', '.join(map(repr, _NAMED_QUANTISERS))}, an array of centres or a "
            f"scikit-learn clusterer; got {quantiser!r}"
        )
    elif init is not None:
        raise ValueError("init is a start for learning centres, but quantiser already gives them")
    else:
        options.quantiser = _core.Quantiser.given
        init = quantiser
    if init is not None:
        for centers in _by_position(init, 2, "the given centres"):
            options.give_centers(centers)


def weighting_of(weighting_method: Any) -> _core.Weighting:
    """None stands for a function that a model file could not hold."""
    if weighting_method is None or callable(weighting_method):
        return _core.Weighting.custom
    if isinstance(weighting_method, str) and weighting_method in _NAMED_WEIGHTINGS:
        return _core.Weighting[weighting_method]
    names = ", ".join(map(repr, _NAMED_WEIGHTINGS))
    raise ValueError(f"weighting_method must be one of {names} or a function; got {weighting_method!r}")


def weighting_function(weighting_method: Any) -> Callable[[Floats], Any] | None:
    """The user's own function, or None for a weighting that has a name."""
    if weighting_method is None:
        raise ValueError(
            f"set weighting_method to one of {', '.join(map(repr, _NAMED_WEIGHTINGS))} or a function. It is None, "
            "which is also what loading leaves in place of a function, since a model file cannot hold one"
        )
    return weighting_method if callable(weighting_method) else None


def _set_center_counts(options: _core.AtolOptions, n_centers: Any) -> None:
    if isinstance(n_centers, str) or not np.iterable(n_centers):
        options.n_centers = _runtime.count(n_centers, "n_centers", 1)
        return
    options.n_centers_by_position = [_runtime.count(count, "each of n_centers", 1) for count in n_centers]
    if not options.n_centers_by_position:
        raise ValueError("n_centers is empty; give one number, or one for each measure of a sample")


def options_of(atol: Parameters) -> _core.AtolOptions:
    options = _core.AtolOptions()
    options.contrast = _runtime.choice(_core.Contrast, atol.contrast, "contrast")
    options.weighting = weighting_of(atol.weighting_method)
    options.persistence_power = _runtime.number(atol.persistence_power, "persistence_power")
    _set_center_counts(options, atol.n_centers)
    options.bandwidth_scale = _runtime.number(atol.bandwidth_scale, "bandwidth_scale")
    options.calibration_fraction = _runtime.number(atol.calibration_fraction, "calibration_fraction")
    options.max_iterations = _runtime.count(atol.max_iter, "max_iter")
    options.tolerance = _runtime.number(atol.tol, "tol")
    options.seed = _runtime.seed(atol.random_state)
    _set_quantiser(options, atol.quantiser, atol.init)
    if atol.bandwidth is not None:
        bandwidth = atol.bandwidth if np.iterable(atol.bandwidth) else [atol.bandwidth]
        options.bandwidths = [values.tolist() for values in _by_position(bandwidth, 1, "bandwidth")]
    return options


def custom_quantiser(atol: Parameters, seed: int) -> Callable[[Floats, Floats], Floats] | None:
    """A function that fits a fresh clone of the user's quantiser, which takes Atol's seed if it has none."""
    if not _is_estimator(atol.quantiser):
        return None

    def quantise(points: Floats, weights: Floats) -> Floats:
        quantiser = clone(atol.quantiser, safe=False)
        if atol.random_state is not None and getattr(quantiser, "random_state", 0) is None:
            quantiser.random_state = seed % 2**32
        quantiser.fit(X=points, sample_weight=weights)
        return quantiser.cluster_centers_

    return quantise
