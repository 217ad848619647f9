"""Dense and sparse tables as the C++ library takes them, and errors that name the column."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_array

from .._runtime import Floats

Table = Floats | tuple[ArrayLike, ArrayLike, ArrayLike, int]

# What scikit-learn's validation is to give.
FORM: dict[str, Any] = {"dtype": np.float64, "order": "C", "accept_sparse": "csr"}
_MAX_VALUE = 1e120


def as_table(points: Any) -> Table:
    if not scipy.sparse.issparse(points):
        return points
    if not points.has_canonical_format:
        points = points.copy()
        points.sum_duplicates()
    return points.indptr, points.indices, points.data, points.shape[1]


def dense_column(points: Any, column: int) -> Floats:
    values = points[:, [column]]
    return (values.toarray() if scipy.sparse.issparse(values) else values)[:, 0]


def from_table(table: Table) -> Any:
    """Checks what may have come from a file."""
    if not isinstance(table, tuple):
        return check_array(table, dtype=np.float64)
    row_starts, columns, values, width = table
    points = scipy.sparse.csr_array((values, columns, row_starts), (np.size(row_starts) - 1, width), np.float64)
    points.check_format()
    return points


def within_ranges(values: Floats, columns: NDArray[np.intp], table: Any) -> Any:
    """Rows of the table's kind that have these values in these columns, each clipped to the table's range."""
    if not scipy.sparse.issparse(table):
        return values.clip(table.min(axis=0), table.max(axis=0))
    low, high = (ends.toarray().ravel() for ends in (table[:, columns].min(axis=0), table[:, columns].max(axis=0)))
    rows = scipy.sparse.csr_array(values.clip(low, high))
    return type(table)((rows.data, columns[rows.indices], rows.indptr), shape=(len(values), table.shape[1]))


@contextmanager
def naming_columns(X: Any) -> Iterator[None]:
    """Where the validation of `X` fails because of one column, says which and what to do."""
    try:
        yield
    except (TypeError, ValueError) as error:
        for name, column in _suspect_columns(X):
            if fault := _fault_in(column):
                raise ValueError(f"the column {name!r} {fault}") from error
        raise


def _suspect_columns(X: Any) -> Iterator[tuple[Any, Any]]:
    if hasattr(X, "iloc") and X.ndim == 2:
        for number, name in enumerate(X.columns):
            column = X.iloc[:, number]
            if column.dtype.kind in "mM" or column.dtype.name.startswith("period"):
                yield name, np.empty(0, "M8[s]")
            else:
                yield name, column.to_numpy(float if column.dtype.kind in "fiub" else object, na_value=np.nan)
    elif scipy.sparse.issparse(X) and X.ndim == 2:
        entries = X.tocoo()
        for number in entries.col[~(abs(entries.data.astype(float)) <= _MAX_VALUE)][:1].tolist():
            yield number, X.tocsc()[:, [number]].toarray()[:, 0]
    elif (cells := np.asarray(X, dtype=getattr(X, "dtype", object))).ndim == 2:
        yield from zip(getattr(X, "columns", range(cells.shape[1])), cells.T, strict=True)


def _fault_in(column: Any) -> str | None:
    if column.dtype.kind in "mM":
        return "holds dates or durations; turn them into numbers, or drop the column"
    rows = (
        np.flatnonzero(~(abs(column.astype(float)) <= _MAX_VALUE))
        if column.dtype.kind in "fiub"
        else range(len(column))
    )
    for row, cell in zip(rows, column[rows].tolist(), strict=True):
        try:
            value = np.nan if cell is None else float(cell)
        except ValueError:
            return f"holds text, such as {cell!r} in row {row}; encode it, as OneHotEncoder does, or drop the column"
        except TypeError:
            return None
        if not np.isfinite(value):
            kind = "NaN" if np.isnan(value) else "infinity"
            return f"contains {kind}, first in row {row}; impute such cells, as SimpleImputer does, or drop their rows"
        if abs(value) > _MAX_VALUE:
            return f"holds {value} in row {row}, past the limit of {_MAX_VALUE}; impute such cells, or rescale it"
    return None
