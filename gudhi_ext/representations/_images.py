from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core, _runtime
from .._runtime import Floats
from ._base import StatelessMeasureMaker


def _grey_image(image: Any, number: int) -> Floats:
    if np.ma.is_masked(image):
        raise ValueError(f"image {number} has masked pixels; fill them")
    pixels = _runtime.reals(image, f"image {number}")
    if pixels.ndim != 2:
        raise ValueError(
            f"image {number} has the shape {pixels.shape}, expected (rows, columns); X must be a list of grey images, "
            "so reshape flat rows, and average or pick the channels of colour"
        )
    return pixels


class ImagePersistence(StatelessMeasureMaker):
    """Turns each grey image into GUDHI's cubical diagrams of dimensions 0 and 1, under each of several filtrations.

    Parameters
    ----------
    filtrations : str or list of str
        ``"sublevel"`` adds the pixels by value, and ``"superlevel"`` by minus the value. The others sweep the
        foreground, and so tell where a feature lies: from ``"top"``, ``"bottom"``, ``"left"``, ``"right"``, a corner
        such as ``"top_left"``, or ``"center"``. A pixel appears at its distance from there, which from a corner is rows
        plus columns, and the background one step after the sweep has crossed the image.
    threshold : float, optional
        Greater values are foreground, so negate dark shapes on a light ground. By default, midway between each image's
        least and greatest value, or 0 for a constant image.
    n_jobs : int, optional
        The number of threads; -1 means all.
    verbose : bool
        Whether to show a progress bar.

    Examples
    --------
    >>> ring = [[0, 0, 0], [1, 1, 1], [1, 0, 1], [1, 1, 1]]
    >>> [diagram.tolist() for diagram in ImagePersistence("top").transform([ring])[0]]
    [[[1.0, inf]], [[3.0, 4.0]]]
    """

    def __init__(
        self,
        filtrations: str | Sequence[str] = ("sublevel", "superlevel", "top", "bottom", "left", "right"),
        *,
        threshold: float | None = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.filtrations = filtrations
        self.threshold = threshold
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _filtrations(self) -> list[_core.Filtration]:
        return [_runtime.choice(_core.Filtration, name, "a filtration") for name in np.ravel(self.filtrations).tolist()]

    def transform(self, X: Any) -> list[list[Floats]]:
        """For each image, the two diagrams of the first filtration, then of the next, as sorted (birth, death) rows."""
        diagrams = _core.image_persistence(
            [_grey_image(image, number) for number, image in enumerate(_runtime.by_position(X))],
            self._filtrations(),
            None if self.threshold is None else _runtime.number(self.threshold, "threshold"),
            self._run(),
        )
        return self._named(diagrams)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """A name for each diagram in an image's list."""
        names = [f"{filtration.name} H{dimension}" for filtration in self._filtrations() for dimension in (0, 1)]
        return np.array(names, dtype=object)
