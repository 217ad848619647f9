from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .. import _core, _runtime
from .._runtime import Floats, RandomState


def make_orbits(
    n_per_class: int = 1000,
    n_points: int = 1000,
    *,
    rates: Sequence[float] = (2.5, 3.5, 4.0, 4.1, 4.3),
    random_state: RandomState = None,
    n_jobs: int | None = None,
) -> tuple[Floats, NDArray[np.intp]]:
    """Orbits of the linked twist map in the unit square, one class per rate. The defaults make ORBIT5K.

    From a uniform start, ``x += r y (1 - y)`` and then ``y += r x (1 - x)``, both modulo 1.

    Returns
    -------
    X : array of shape (orbits, n_points, 2)
    y : array of shape (orbits,)
        The number of each orbit's rate.

    Examples
    --------
    >>> X, y = make_orbits(2, 100, random_state=0)
    >>> X.shape, y.tolist()
    ((10, 100, 2), [0, 0, 1, 1, 2, 2, 3, 3, 4, 4])
    """
    points, target = _core.make_orbits(
        _runtime.count(n_per_class, "n_per_class", 1),
        _runtime.count(n_points, "n_points", 1),
        _runtime.number_list(rates, "rates"),
        _runtime.seed(random_state),
        _runtime.run(n_jobs),
    )
    return points.reshape(-1, n_points, 2), target.astype(np.intp)
