"""Lenses and colours, as the user gives them: values, or names."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_array

from .. import _core, _runtime
from .._runtime import Floats
from ._row_order import require_order, row_order_of
from ._tables import dense_column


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


class Function(NamedTuple):
    """A column has both a name and values. A lens that Mapper computes has only a name."""

    name: str | None
    values: Floats | None


def _functions_in(values: Any, X: Any, rows: int, parameter: str) -> list[Function]:
    """A Series or a DataFrame brings its names."""
    columns = _columns(values, rows, parameter)
    if hasattr(values, "iloc"):
        require_order(values, row_order_of(X), parameter)
    names = list(getattr(values, "columns", [getattr(values, "name", None)] * len(columns)))
    return [Function(name if isinstance(name, str) else None, own) for name, own in zip(names, columns, strict=True)]


def functions_of(given: Any, X: Any, rows: int, parameter: str) -> list[Function]:
    items = [given] if isinstance(given, str) else given
    if not (isinstance(items, list | tuple) and any(isinstance(item, str) or hasattr(item, "iloc") for item in items)):
        return _functions_in(given, X, rows, parameter)
    functions: list[Function] = []
    for item in items:
        if not isinstance(item, str):
            functions += _functions_in(item, X, rows, parameter)
        elif item in list(getattr(X, "columns", [])):
            functions += _functions_in(X[item], None, rows, parameter)
        else:
            functions.append(Function(item, None))
    return functions


def names_of(functions: list[Function], kind: str) -> list[str]:
    several = len(functions) > 1
    return [own.name or (f"{kind} {number}" if several else kind) for number, own in enumerate(functions)]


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


def lens_of(function: Function) -> _core.Lens:
    return _named_lens(str(function.name)) if function.values is None else _core.Lens.of(function.values)


def colors_of(colors: Any, X: Any, rows: int) -> list[Function]:
    functions = functions_of(colors, X, rows, "colors")
    if unknown := [function.name for function in functions if function.values is None]:
        raise ValueError(f"colors names {unknown[0]!r}, which is no column of X")
    return functions


def columns_among(functions: list[Function], points: Any, column_names: list[str]) -> list[int | None]:
    """For each function, the column of the points that it is, if any."""

    def column_of(function: Function) -> int | None:
        if function.values is None or function.name not in column_names:
            return None
        column = column_names.index(function.name)
        return column if np.array_equal(dense_column(points, column), function.values) else None

    return list(map(column_of, functions))


def known_values(functions: list[Function], rows: int) -> Floats:
    """A column for each function, with NaN for those that Mapper computes."""
    for function in functions:
        lens_of(function)  # refuses a name that means nothing
        if function.values is not None and not np.isfinite(function.values).all():
            raise ValueError("the lens (filters) contains NaN or infinity")
    return (
        np.array([np.full(rows, np.nan) if own.values is None else own.values for own in functions]).reshape(-1, rows).T
    )
