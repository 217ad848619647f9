"""Atol and SPINE on Dask collections. This module needs the ``dask`` extra."""

import functools
import operator
from collections.abc import Iterable
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils.validation import check_is_fitted

from . import _core, _runtime
from ._runtime import Floats
from .mapper import SpineClassifier
from .representations import Atol
from .representations._atol_options import options_of
from .representations._diagrams import holds_raw_persistence

try:
    import dask
    import dask.array
    import dask.bag
except ImportError as error:
    raise ImportError("gudhi_ext.dask needs Dask: pip install 'gudhi-ext[dask]'") from error

__all__ = ["fit", "predict", "transform"]

# For each position, a few weighted points that stand for many samples.
_Summary = tuple[list[Floats], list[Floats]]


def _transform_partition(samples: Iterable[Any], estimator: Any) -> list[Any]:
    samples = list(samples)
    output: Any = estimator.transform(samples) if samples else []
    return list(output.to_numpy() if hasattr(output, "columns") else output)


def transform(estimator: Any, bag: dask.bag.Bag) -> dask.bag.Bag:
    """A lazy bag with the transform of each item: the diagrams of a graph, say, or a row of features.

    `estimator` is a fitted transformer or pipeline.
    """
    check_is_fitted(estimator)
    return bag.map_partitions(_transform_partition, dask.delayed(estimator, traverse=False))


def _predict_block(rows: Floats, classifier: SpineClassifier) -> Any:
    return classifier.predict(rows) if len(rows) else classifier.classes_[:0]


def predict(classifier: SpineClassifier, array: dask.array.Array) -> dask.array.Array:
    """A lazy array with the class of each row."""
    check_is_fitted(classifier)
    if array.ndim != 2 or array.shape[1] != classifier.n_features_in_:
        raise ValueError(f"expected an array of shape (rows, {classifier.n_features_in_}); got {array.shape}")
    model = dask.delayed(classifier, traverse=False)
    return array.rechunk({1: -1}).map_blocks(_predict_block, model, drop_axis=1, meta=classifier.classes_[:0])


def _cell_sums(samples: Iterable[Any], model: _core.Atol, atol: Atol, weights: Any = None) -> list[_core.CellSums]:
    batch = _core.Samples(list(samples), weights, len(model.codebooks))
    return model.cell_sums(atol._weighed(batch), _runtime.run(atol.n_jobs))


def _for_summaries(atol: Atol) -> Atol:
    """A summary's masses hold the weights already."""
    return clone(atol).set_params(weighting_method="cloud")


def _add_sums(parts: Iterable[list[_core.CellSums]]) -> list[_core.CellSums]:
    return [functools.reduce(operator.add, position) for position in zip(*parts, strict=True)]


def _summarise(samples: Iterable[Any], sketcher: Atol, weights: Any = None) -> tuple[_Summary, bool] | None:
    samples = list(samples)
    if not samples:
        return None
    if holds_raw_persistence(samples):
        raise ValueError(
            "partitions of GUDHI's raw lists may differ in their homology dimensions; pass "
            "bag.map_partitions(as_diagrams, homology_dimensions)"
        )
    try:
        fitted = clone(sketcher).fit(samples, sample_weight=weights)
    except _core.OnlyInfinitePoints:
        return None  # other partitions may have finite ones
    masses = [np.array(sums.masses) for sums in _cell_sums(samples, fitted._model, sketcher, weights)]
    return ([codebook.centers for codebook in fitted._model.codebooks], masses), fitted._is_nested


def _merge_summaries(parts: Iterable[tuple[_Summary, bool] | None], sketcher: Atol) -> tuple[_Summary, bool] | None:
    known = [part for part in parts if part is not None]
    merged = _summarise(
        [points for (points, _), _ in known], _for_summaries(sketcher), [masses for (_, masses), _ in known]
    )
    return merged and (merged[0], any(is_nested for _, is_nested in known))


def fit(atol: Atol, bag: dask.bag.Bag) -> Atol:
    """Calibrate `atol` on a bag of samples by Lloyd's iteration, and return it. Only sums over cells travel.

    With ``init`` it reaches the codebook that ``atol.fit`` does. Without, it starts from k-means on a few centres of
    each partition. Every step reads the bag again, so persist a bag that is costly to compute.
    """
    options = options_of(atol)
    if options.quantiser != _core.Quantiser.lloyd:
        raise ValueError("gudhi_ext.dask.fit runs Lloyd's iteration, so it needs the default quantiser")
    local = clone(atol).set_params(random_state=options.seed, verbose=False)
    sketcher = clone(local).set_params(
        n_centers=np.minimum(np.multiply(8, atol.n_centers), 100_000).tolist(),
        calibration_fraction=1.0,
        init=None,
        bandwidth=1.0,
        max_iter=5,
    )
    if options.calibration_fraction < 1:
        chosen = bag.random_sample(options.calibration_fraction, options.seed % 2**32)
        bag = chosen if chosen.count().compute() else bag
    summary = bag.reduction(
        functools.partial(_summarise, sketcher=sketcher), functools.partial(_merge_summaries, sketcher=sketcher)
    ).compute()
    if summary is None:
        raise ValueError(
            "cannot fit Atol on an empty bag, or on infinite points alone; as_diagrams(X, essential=True) gives "
            "essential classes a position of their own"
        )
    (points, masses), is_nested = summary

    def fit_summary(**parameters: Any) -> _core.Atol:
        return _for_summaries(local).set_params(**parameters).fit([points], sample_weight=[masses])._model

    start = fit_summary(max_iter=atol.max_iter if atol.init is None else 0).codebooks
    centers = [codebook.centers for codebook in start]
    if atol.bandwidth is None and any(len(own) == 1 < len(seen) for own, seen in zip(centers, points, strict=True)):
        raise ValueError("a single centre's bandwidth needs all the points in one place; give a bandwidth")
    settled = [False] * len(centers)
    for _ in range(atol.max_iter):
        codebooks = [_core.Codebook(max(len(own), 1), own, [1.0] * len(own)) for own in centers]
        step = functools.partial(_cell_sums, model=_core.Atol(options, codebooks), atol=local)
        for position, sums in enumerate(bag.reduction(step, _add_sums).compute()):
            if not settled[position]:
                centers[position], settled[position] = sums.move(centers[position], options.tolerance)
        if all(settled):
            break
    return atol._adopt(_core.Atol(options, fit_summary(init=centers, max_iter=0).codebooks), is_nested)
