"""The forms in which other libraries give persistence, as samples for Atol."""

from collections.abc import Sequence
from itertools import pairwise
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core, _runtime
from .._runtime import Floats

_MAX_DIMENSION = 1000


def _is_labelled_pair(item: Any) -> bool:
    """Whether it looks like ``(dimension, (birth, death))``."""
    return type(item) in (tuple, list) and len(item) == 2 and isinstance(item[0], Real) and np.ndim(item[1]) == 1


def _depth_of_pairs(value: Any, levels: int = 3) -> int | None:
    """How many lists deep the labelled pairs lie: 0 if the first thing found is another, None if there is nothing."""
    if not isinstance(value, list | tuple) or levels == 0:
        return 0
    for item in value:
        if _is_labelled_pair(item):
            return 1
        depth = _depth_of_pairs(item, levels - 1)
        if depth is not None:
            return depth and depth + 1
    return None


def holds_raw_persistence(samples: list[Any]) -> bool | None:
    """Whether the samples are results of ``persistence()`` or ``extended_persistence()``; None if all are empty."""
    depth = _depth_of_pairs(samples)
    if depth == 1:
        raise ValueError("X must be a list of samples; for one sample, pass [persistence]")
    return None if depth is None else depth > 1


class Intervals(NamedTuple):
    """The intervals of many samples. Each sample has the same number of parts: four if extended, and otherwise one."""

    #: A (birth, death, dimension) row for each, part after part and sample after sample.
    rows: Floats
    #: The number of the part that each row is in.
    parts: NDArray[np.intp]
    n_samples: int
    n_parts: int
    n_dimensions: int

    def split(self, values: NDArray[Any], dimensions: Sequence[int], kept: Any = True) -> list[list[Any]]:
        """For each sample, the values of the kept rows, in an array for each part and dimension."""
        columns = []
        for dimension in dimensions:
            chosen = np.flatnonzero((self.rows[:, 2] == dimension) & kept)
            bounds = np.searchsorted(self.parts[chosen], np.arange(self.n_samples * self.n_parts + 1))
            own = values[chosen]
            columns.append([own[begin:end] for begin, end in pairwise(bounds.tolist())])
        return [
            [column[part] for part in range(first, first + self.n_parts) for column in columns]
            for first in range(0, self.n_samples * self.n_parts, self.n_parts)
        ]


def _intervals(tables: list[Floats], n_parts: int = 1, n_dimensions: int = 1) -> Intervals:
    rows = np.concatenate([np.empty((0, 3)), *tables])
    parts = np.repeat(np.arange(len(tables)), [len(table) for table in tables])
    dimensions = rows[:, 2]
    if len(bad := np.flatnonzero(np.isnan(rows).any(axis=1))):
        raise ValueError(f"sample {parts[bad[0]] // n_parts} has a NaN")
    is_dimension = (dimensions >= 0) & (dimensions <= _MAX_DIMENSION) & (dimensions == dimensions.round())
    if len(bad := np.flatnonzero(~is_dimension)):
        raise ValueError(
            f"sample {parts[bad[0]] // n_parts} has the homology dimension {dimensions[bad[0]]:g}; expected a whole "
            f"number from 0 to the limit of {_MAX_DIMENSION}. Rows of three numbers are (birth, death, dimension); "
            "of a point cloud, compute the persistence first"
        )
    n_dimensions = max(n_dimensions, int(dimensions.max(initial=0)) + 1)
    return Intervals(rows, parts, len(tables) // n_parts, n_parts, n_dimensions)


def read_raw_persistence(samples: list[Any]) -> Intervals:
    first = next((sample for sample in samples if not isinstance(sample, list | tuple) or sample), [])
    is_extended = isinstance(first, list | tuple) and len(first) > 0 and not _is_labelled_pair(first[0])
    n_parts = len(first) if is_extended else 1
    tables: list[Floats] = []
    for number, sample in enumerate(samples):
        try:
            tables += map(_core.persistence_rows, sample if is_extended else [sample])
        except TypeError:
            raise ValueError(f"sample {number} is not made of (dimension, (birth, death)) pairs") from None
        if len(tables) != (number + 1) * n_parts:
            raise ValueError(f"sample {number} has {len(sample)} lists of pairs, expected {n_parts}")
    return _intervals(tables, n_parts)


def read_padded(samples: _core.Samples) -> Intervals:
    """From an array of (birth, death, dimension) rows for each sample, padding and all."""
    return _intervals([array.reshape(-1, 3) for (array,) in samples.arrays()])


def _read_arrays(samples: list[Any], highest_asked: int) -> Intervals:
    """Padded arrays lose their padding. Diagrams that are arrays already get their position for a dimension."""
    batch = _core.Samples(samples, None, 1)
    widths = batch.dimensions()
    if widths == {3} and batch.n_positions == 1:
        padded = read_padded(batch)
        is_real = padded.rows[:, 0] != padded.rows[:, 1]
        return padded._replace(rows=padded.rows[is_real], parts=padded.parts[is_real])
    if not widths <= {2}:
        raise ValueError(
            "expected (birth, death) rows in every diagram, or one array of (birth, death, dimension) rows a sample; "
            f"got rows of {' and '.join(map(str, sorted(widths)))} numbers"
        )
    n_positions = batch.n_positions
    if highest_asked >= n_positions:
        raise ValueError(
            f"a sample has {n_positions} diagrams, whose places count as their dimensions, so there is no dimension "
            f"{highest_asked}; leave homology_dimensions out to keep them all"
        )
    tables = [
        np.concatenate([np.insert(array.reshape(-1, 2), 2, position, axis=1) for position, array in enumerate(arrays)])
        for arrays in batch.arrays()
    ]
    return _intervals(tables, n_dimensions=n_positions)


def dimension_list(homology_dimensions: Any) -> list[int]:
    """Empty for None."""
    asked = [] if homology_dimensions is None else np.ravel(homology_dimensions).tolist()
    if homology_dimensions is not None and not asked:
        raise ValueError("homology_dimensions is empty; give at least one dimension")
    return [_runtime.count(value, "a homology dimension") for value in asked]


def as_diagrams(
    X: Any, homology_dimensions: int | Sequence[int] | None = None, *, essential: bool = False
) -> list[list[Floats]]:
    """Samples for :class:`Atol`: for each, a list of (birth, death) arrays, one a homology dimension.

    Parameters
    ----------
    X : list or array of samples
        All in one of these forms:

        - the ``(dimension, (birth, death))`` pairs of GUDHI's ``persistence()``;
        - the four such lists of ``extended_persistence()``, which give the dimensions of the first, then of the next;
        - an array of (birth, death, dimension) rows, as from giotto-tda. Rows that die at birth are padding, and go;
        - a (birth, death) array or a list of them, as from GUDHI's transformers. Places count as dimensions.
    homology_dimensions : int or list of ints, optional
        By default, from 0 to the highest in `X`. Name them where batches are converted apart, such as those for
        training and for testing, so that all get the same positions.
    essential : bool
        Whether the classes that never die get positions of their own, after the others and in the same order. Each is
        a column of births. Otherwise they stay in their diagrams, where Atol passes over them.

    Examples
    --------
    >>> persistence = [(1, (2.0, 3.0)), (0, (0.5, np.inf)), (0, (0.0, 1.0))]
    >>> [diagram.tolist() for diagram in as_diagrams([persistence])[0]]
    [[[0.5, inf], [0.0, 1.0]], [[2.0, 3.0]]]
    >>> [diagram.tolist() for diagram in as_diagrams([persistence], 0, essential=True)[0]]
    [[[0.0, 1.0]], [[0.5]]]
    """
    asked = dimension_list(homology_dimensions)
    samples = _runtime.by_position(X)
    if holds_raw_persistence(samples) is False:
        intervals = _read_arrays(samples, max(asked, default=0))
    else:
        intervals = read_raw_persistence(samples)
    dimensions = asked or range(intervals.n_dimensions)
    points = intervals.rows[:, :2]
    if not essential:
        return intervals.split(points, dimensions)
    never_dies = np.isinf(points[:, 1])
    finite, births = (
        intervals.split(points, dimensions, ~never_dies),
        intervals.split(points[:, :1], dimensions, never_dies),
    )
    return [diagrams + columns for diagrams, columns in zip(finite, births, strict=True)]
