"""Atol's input, as the samples of the C++ class."""

from typing import Any, NamedTuple

import numpy as np

from .. import _core, _runtime
from .._runtime import Floats
from ._diagrams import Intervals, holds_raw_persistence, read_raw_persistence


class Layout(NamedTuple):
    """What the samples of a fitted Atol look like."""

    n_measures: int
    #: The homology dimensions, if it was fitted on GUDHI's raw lists; otherwise 0.
    n_dimensions: int


def _weights_by_row(weights: list[Any], intervals: Intervals) -> Floats:
    """Each list of pairs has a list of weights."""
    sizes = np.bincount(intervals.parts, minlength=intervals.n_samples * intervals.n_parts)
    try:
        lists = weights if intervals.n_parts == 1 else [part for sample in weights for part in sample]
        arrays = [
            _runtime.reals(values, "sample_weight").reshape(size) for values, size in zip(lists, sizes, strict=True)
        ]
    except (TypeError, ValueError):
        raise ValueError(
            "sample_weight must hold a weight for each (dimension, (birth, death)) pair, in the shape of X"
        ) from None
    return np.concatenate([np.empty(0), *arrays])


def read_samples(
    X: Any, sample_weight: Any = None, fitted: Layout | None = None, *, is_training: bool = False
) -> tuple[_core.Samples, int]:
    """The samples, and the homology dimensions of their layout."""
    samples = _runtime.by_position(X)
    weights = None if sample_weight is None else _runtime.by_position(sample_weight, "sample_weight")
    n_measures, n_dimensions = fitted or (1, 0)
    is_raw = holds_raw_persistence(samples)
    if not (is_raw or (is_raw is None and n_dimensions)):
        return _core.Samples(samples, weights, n_measures), n_dimensions
    if fitted and not n_dimensions:
        raise ValueError(
            "X holds GUDHI's (dimension, (birth, death)) pairs, but Atol was fitted on arrays, whose homology "
            "dimensions it cannot know; pass as_diagrams(X, homology_dimensions)"
        )
    intervals = read_raw_persistence(samples)
    if fitted and is_raw and intervals.n_parts * n_dimensions != n_measures:
        raise ValueError(
            f"a sample has {intervals.n_parts} lists of pairs, but those that Atol was fitted on had "
            f"{n_measures // n_dimensions}; persistence() gives one, and extended_persistence() four"
        )
    if not is_raw:
        return _core.Samples([[[]] * n_measures] * len(samples), None, n_measures), n_dimensions
    n_dimensions = n_dimensions or intervals.n_dimensions
    if is_training and intervals.n_dimensions > n_dimensions:
        raise ValueError(
            f"this part has the homology dimension {intervals.n_dimensions - 1}, which the first part lacked; pass "
            "every part as as_diagrams(part, homology_dimensions)"
        )
    diagrams = intervals.split(intervals.rows[:, :2], range(n_dimensions))
    if weights is not None:
        weights = intervals.split(_weights_by_row(weights, intervals), range(n_dimensions))
    return _core.Samples(diagrams, weights, n_measures), n_dimensions


def layout_of(samples: list[Any]) -> tuple[int, int, bool]:
    """The measures and the homology dimensions of a sample, and whether it is a list of measures."""
    batch, n_dimensions = read_samples(samples)
    return batch.n_positions, n_dimensions, batch.is_nested
