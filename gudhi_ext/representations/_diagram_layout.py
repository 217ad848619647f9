"""Which diagram of a sample is which, in every form that DiagramAtol takes."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .. import _core, _runtime
from ._diagrams import Intervals, holds_raw_persistence, read_padded, read_raw_persistence

_EXTENDED_PARTS = ("ordinary", "relative", "extended+", "extended-")
_PLAUSIBLE_DIMENSIONS = 12


def read_diagrams(X: Any, n_positions: int = 1) -> _core.Samples | Intervals:
    """Intervals where the points say their own dimensions, and otherwise the arrays as they lie."""
    samples = _runtime.by_position(X)
    is_raw = holds_raw_persistence(samples)
    if is_raw:
        return read_raw_persistence(samples)
    if is_raw is None:
        samples = [[[]] * n_positions] * len(samples)
    batch = _core.Samples(samples, None, n_positions)
    return read_padded(batch) if batch.n_positions == 1 and batch.dimensions() == {3} else batch


class DiagramLayout(NamedTuple):
    n_positions: int
    #: The homology dimensions, once for all the parts of an extended diagram; empty if they are not known.
    dimensions: list[int]

    @classmethod
    def of(cls, diagrams: _core.Samples | Intervals, asked: list[int]) -> Self:
        if isinstance(diagrams, Intervals):
            if not asked and diagrams.n_dimensions > _PLAUSIBLE_DIMENSIONS:
                raise ValueError(
                    f"X has the homology dimension {diagrams.n_dimensions - 1}; rows of three numbers are (birth, "
                    "death, dimension), in that order. If that dimension is meant, give homology_dimensions"
                )
            dimensions = asked or list(range(diagrams.n_dimensions))
            return cls(diagrams.n_parts * len(dimensions), dimensions)
        if asked and diagrams.dimensions() and len(asked) != diagrams.n_positions:
            raise ValueError(
                f"homology_dimensions names {len(asked)} diagrams, but a sample has {diagrams.n_positions}; to pick "
                "some from lists of arrays, pass as_diagrams(X, homology_dimensions)"
            )
        return cls(diagrams.n_positions, asked)

    def samples(self, diagrams: _core.Samples | Intervals) -> _core.Samples:
        if not isinstance(diagrams, Intervals):
            return diagrams
        if not self.dimensions:
            raise ValueError(
                "the points of X carry their homology dimensions, but the fit had arrays, whose dimensions it cannot "
                "know; fit with homology_dimensions"
            )
        return _core.Samples(diagrams.split(diagrams.rows[:, :2], self.dimensions), None, self.n_positions)

    def rows_of(self, intervals: Intervals) -> NDArray[np.intp]:
        """For each point of the first sample, diagram after diagram, its row among the intervals."""
        return np.concatenate(intervals.split(np.arange(len(intervals.rows)), self.dimensions)[0])

    def names(self) -> list[str]:
        """Two or three arrays are taken for the dimensions from 0 on; more are likelier of several filtrations."""
        if not self.dimensions:
            prefix = "H" if self.n_positions in (2, 3) else "diagram "
            return [f"{prefix}{position}" for position in range(self.n_positions)]
        names = [f"H{dimension}" for dimension in self.dimensions]
        n_parts = self.n_positions // len(names)
        parts = _EXTENDED_PARTS if n_parts == len(_EXTENDED_PARTS) else [f"part {i}" for i in range(n_parts)]
        return names if n_parts == 1 else [f"{part} {name}" for part in parts for name in names]
