"""SpineClassifier's parameters and targets, in the terms of the C++ class."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets

from .. import _core, _runtime
from .._runtime import Floats, RandomState

Budget = int | float | Mapping[Any, int] | None


class Parameters(Protocol):
    recipe: str
    metric: str
    class_weight: Any
    lens: Any
    use_edges: bool
    random_state: RandomState


def budget_of(budget: Budget, classes: NDArray[Any]) -> _core.Budget:
    if budget is None:
        return _core.Budget()
    if isinstance(budget, Mapping):
        if lacking := [label for label in classes.tolist() if label not in budget]:
            raise ValueError(f"the budget has no entry for the class {lacking[0]!r}")
        counts = [_runtime.count(budget[label], f"the budget of {label!r}", 1) for label in classes.tolist()]
        return _core.Budget.per_class(counts)
    if isinstance(budget, bool) or not isinstance(budget, Real):
        raise ValueError(f"budget must be a count, a share of the rows, or a dict of counts by label; got {budget!r}")
    if isinstance(budget, Integral):
        return _core.Budget.count(_runtime.count(budget, "budget"))
    return _core.Budget.share(float(budget))


def sample_weights(sample_weight: ArrayLike | None, rows: int) -> Floats:
    weights = np.ones(rows) if sample_weight is None else _runtime.reals(sample_weight, "sample_weight")
    if weights.shape != (rows,):
        raise ValueError(f"sample_weight must have the shape ({rows},), one weight a row; got {weights.shape}")
    if not (np.isfinite(weights).all() and weights.min() >= 0):
        raise ValueError("sample weights must be finite and not negative")
    if not weights.any():
        raise ValueError("the sample weights are all zero")
    return weights


def numbered_classes(target: NDArray[Any], weights: Floats) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The classes that have weight, and each row's number among them; 0 for a row without weight."""
    check_classification_targets(target)
    labels = np.zeros(len(target), dtype=np.intp)
    classes, labels[weights > 0] = np.unique(target[weights > 0], return_inverse=True)
    return classes, labels


def _class_weights(class_weight: Any, classes: NDArray[Any], labels: NDArray[np.intp], weights: Floats) -> list[float]:
    if class_weight is None:
        return []
    if not isinstance(class_weight, Mapping | str):
        raise ValueError(f"class_weight must be a dict, 'balanced' or None; got a {type(class_weight).__name__}")
    if class_weight == "balanced":
        totals = np.bincount(labels, weights)
        return (totals.mean() / totals).tolist()
    return compute_class_weight(class_weight, classes=classes, y=classes).tolist()


def options_of(
    spine: Parameters, classes: NDArray[Any], labels: NDArray[np.intp], weights: Floats
) -> _core.SpineOptions:
    """All but the budget."""
    if spine.lens is not None and not callable(spine.lens):
        raise ValueError(f"lens must be None or a function of an array of rows; got {spine.lens!r}")
    options = _core.SpineOptions()
    options.recipe = _runtime.choice(_core.Recipe, spine.recipe, "recipe")
    options.metric = _runtime.choice(_core.Metric, spine.metric, "metric")
    options.seed = _runtime.seed(spine.random_state)
    options.use_edges = bool(spine.use_edges)
    options.class_titles = [repr(label) for label in classes.tolist()]
    options.class_weights = _class_weights(spine.class_weight, classes, labels, weights)
    return options
