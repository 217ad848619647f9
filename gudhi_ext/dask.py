"""Atol and SPINE on Dask collections. This module needs the ``dask`` extra."""

import copy
from typing import Any, TypeVar

from sklearn.utils.validation import check_is_fitted
from tqdm.auto import tqdm

from ._runtime import Floats
from .mapper import SpineClassifier
from .representations import Atol, DiagramAtol, GraphAtol, VertexMeasures

try:
    import dask
    import dask.array
    import dask.bag
except ImportError as error:
    raise ImportError("gudhi_ext.dask needs Dask: pip install 'gudhi-ext[dask]'") from error

from ._bag_parts import BagParts, in_lists, scheduling

__all__ = ["fit", "predict", "transform"]

_Estimator = TypeVar("_Estimator", Atol, DiagramAtol, GraphAtol, VertexMeasures)


def _as_it_is_now(estimator: Any) -> Any:
    """A lazy result must not follow a later fit."""
    check_is_fitted(estimator)
    return dask.delayed(copy.deepcopy(estimator), traverse=False)


def _transform_partition(samples: list[Any], estimator: Any) -> list[Any]:
    output: Any = estimator.transform(samples) if samples else []
    return output if isinstance(output, list) else list(output.to_numpy() if hasattr(output, "columns") else output)


def transform(estimator: Any, bag: dask.bag.Bag) -> dask.bag.Bag:
    """A lazy bag with the transform of each item: the diagrams of a graph, say, or a row of features.

    `estimator` is a fitted transformer or pipeline. The result holds it as it is now, and each partition is a batch.
    """
    return in_lists(bag, "the samples").map_partitions(_transform_partition, _as_it_is_now(estimator))


def _predict_block(rows: Floats, classifier: SpineClassifier) -> Any:
    return classifier.predict(rows) if len(rows) else classifier.classes_[:0]


def predict(classifier: SpineClassifier, array: dask.array.Array) -> dask.array.Array:
    """A lazy array with the class of each row, by the classifier as it is now."""
    model = _as_it_is_now(classifier)
    if not isinstance(array, dask.array.Array):
        raise ValueError(f"the rows must be a Dask array; got a {type(array).__name__}")
    if array.ndim != 2 or array.shape[1] != classifier.n_features_in_:
        raise ValueError(f"expected an array of shape (rows, {classifier.n_features_in_}); got {array.shape}")
    return array.rechunk({1: -1}).map_blocks(_predict_block, model, drop_axis=1, meta=classifier.classes_[:0])


def fit(atol: _Estimator, bag: dask.bag.Bag, sample_weight: dask.bag.Bag | None = None) -> _Estimator:
    """Fit an ``Atol``, ``DiagramAtol``, ``GraphAtol`` or ``VertexMeasures`` on a bag of samples, and return it.

    Every option means what it does in ``fit``, and a small bag gives the same model. The bag is read several times, so
    persist one that is random or costly to compute. With no cluster or scheduler chosen, Dask's threads read it.

    `sample_weight` is for ``Atol``: a bag with the weights of each sample, in the same partitions.
    """
    if not isinstance(atol, Atol | DiagramAtol | GraphAtol | VertexMeasures):
        raise ValueError(
            f"gudhi_ext.dask.fit takes an Atol, a DiagramAtol, a GraphAtol or a VertexMeasures; got a "
            f"{type(atol).__name__}. Fit a pipeline step by step, with gudhi_ext.dask.transform in between."
        )
    if sample_weight is not None and not isinstance(atol, Atol):
        raise ValueError(f"a {type(atol).__name__} takes no sample_weight")
    bag = in_lists(bag, "the samples")
    weights = None if sample_weight is None else in_lists(sample_weight, "sample_weight")
    if weights is not None and weights.npartitions != bag.npartitions:
        raise ValueError(f"sample_weight has {weights.npartitions} partitions, but the samples have {bag.npartitions}")
    with scheduling() as settings, tqdm(desc="passes over the bag", disable=not atol.verbose) as bar:
        return atol._fit_in_parts(BagParts(bag, weights, settings, bar))
