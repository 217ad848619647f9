"""Lenses and colours, as the user gives them: values, or names."""

import re
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_array

from .. import _core, _runtime
from .._runtime import Floats


def principal_lens(X: ArrayLike) -> Floats:
    """The first principal component of the standardised rows, signed so that its largest entry is positive."""
    return _core.principal_lens(check_array(X, dtype=np.float64), _runtime.run(None))


def _columns(values: Any, rows: int, name: str) -> list[Floats]:
    """As in GUDHI, an array has a column for each function, and a list an item for each."""
    array = _runtime.reals(values, name)
    if isinstance(values, list | tuple) and array.ndim == 2 and array.shape[1] == rows:
        array = array.T
    if array.ndim not in (1, 2) or len(array) != rows:
        raise ValueError(f"{name} must have a value for each of the {rows} rows; got the shape {array.shape}")
    return list(array.reshape(rows, -1).T)


def _functions(given: Any, X: Any, rows: int, name: str) -> list[Floats | str]:
    """The values of each function, or its name if that is no column of `X`."""
    items = [given] if isinstance(given, str) else given
    if not (isinstance(items, list | tuple) and any(isinstance(item, str) for item in items)):
        return [*_columns(given, rows, name)]
    functions: list[Floats | str] = []
    for item in items:
        if not isinstance(item, str):
            functions += _columns(item, rows, name)
        elif item in list(getattr(X, "columns", [])):
            functions += _columns(X[item], rows, name)
        else:
            functions.append(item)
    return functions


def _named_lens(name: str) -> _core.Lens:
    if name in ("eccentricity", "density"):
        return _core.Lens.eccentricity() if name == "eccentricity" else _core.Lens.density()
    if numbered := re.fullmatch(r"(pca|spectral)([1-9]\d{0,5})?", name):
        make = _core.Lens.principal if numbered[1] == "pca" else _core.Lens.spectral
        return make(int(numbered[2] or 1) - 1)
    raise ValueError(
        f"the lens {name!r} is no column of X, and none of 'pca1', 'pca2', ..., 'spectral1', 'spectral2', ..., "
        "'eccentricity' and 'density'"
    )


def lenses_of(filters: Any, X: Any, rows: int) -> list[_core.Lens]:
    if filters is None:
        return [_core.Lens.principal(0)]
    functions = _functions(filters, X, rows, "the lens (filters)")
    return [_named_lens(function) if isinstance(function, str) else _core.Lens.of(function) for function in functions]


def colors_of(colors: Any, X: Any, rows: int) -> Floats:
    functions = _functions(colors, X, rows, "colors")
    if unknown := [function for function in functions if isinstance(function, str)]:
        raise ValueError(f"colors names {unknown[0]!r}, which is no column of X")
    return np.array(functions).reshape(-1, rows).T
