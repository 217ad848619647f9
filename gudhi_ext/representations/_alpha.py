from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core, _runtime
from .._runtime import Floats
from ._base import StatelessMeasureMaker


class AlphaPersistence(StatelessMeasureMaker):
    """Turns each point cloud in 2 or 3 dimensions into the persistence diagrams of GUDHI's alpha complex.

    Parameters
    ----------
    homology_dimensions : int or list of ints
        With an int a cloud gives one diagram, and with a list a list of diagrams.
    output_squared_values : bool
        Squared radii, as GUDHI gives by default, or radii.
    n_jobs : int, optional
        The number of threads; -1 means all.
    verbose : bool
        Whether to show a progress bar.

    Examples
    --------
    >>> square = [[0, 0], [2, 0], [0, 2], [2, 2]]
    >>> AlphaPersistence(1).transform([square])[0].tolist()
    [[1.0, 2.0]]
    """

    def __init__(
        self,
        homology_dimensions: int | Sequence[int] = (0, 1),
        *,
        output_squared_values: bool = True,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.homology_dimensions = homology_dimensions
        self.output_squared_values = output_squared_values
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _dimensions(self) -> list[int]:
        return [_runtime.count(value, "a homology dimension") for value in np.ravel(self.homology_dimensions)]

    def transform(self, X: Any) -> list[Floats] | list[list[Floats]]:
        """The diagrams of each cloud, as sorted (birth, death) rows. A class that never dies has an infinite death."""
        diagrams = _core.alpha_persistence(
            _core.Samples(_runtime.by_position(X), None, 1),
            [min(dimension, 3) for dimension in self._dimensions()],
            bool(self.output_squared_values),
            self._run(),
        )
        return self._named(diagrams if np.ndim(self.homology_dimensions) else [only for (only,) in diagrams])

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """A name for each diagram in a cloud's list."""
        return np.array([f"H{dimension}" for dimension in self._dimensions()], dtype=object)
