"""A table of any types as numbers, and those numbers as text again."""

import math
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy.sparse


class Columns(NamedTuple):
    names: list[Any]
    #: Dense or sparse. NaN is a missing cell, a category is its place in `categories`, and a time is in seconds.
    values: Any
    categories: dict[int, list[str]]
    #: For a column of dates or durations, the one that its seconds count from.
    origins: dict[int, Any]
    row_labels: Any

    def is_number(self, column: int) -> bool:
        return column not in self.categories and column not in self.origins

    def text_of(self, column: int, value: float, digits: int = 15) -> str:
        if math.isnan(value):
            return ""
        if column in self.categories:
            return self.categories[column][int(value)]
        if column in self.origins:
            return str(self.origins[column] + np.timedelta64(round(value * 1e6), "us")).removesuffix(" 00:00:00")
        return f"{value:.{max(digits, min(len(f'{abs(value):.2f}') - 1, 16))}g}"  # at least to the hundredths


def _as_frame(table: Any) -> Any:
    if isinstance(table, pd.DataFrame | pd.Series | dict):
        return pd.DataFrame(table)
    if hasattr(table, "columns"):  # another library's frame
        return pd.DataFrame({name: table[name].to_numpy() for name in table.columns})
    if np.ndim(table) not in (1, 2):
        raise ValueError(f"the table must have rows and columns; got a {type(table).__name__}")
    return pd.DataFrame(table).rename(columns=lambda name: f"x{name}" if isinstance(name, int) else name)


def _in_plain_type(column: Any) -> Any:
    """Numbers and times that are held as objects or periods. A time in a zone becomes what its clocks showed."""
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        return column.dt.tz_localize(None)
    if isinstance(column.dtype, pd.PeriodDtype):
        return column.dt.to_timestamp()
    kind = pd.api.types.infer_dtype(column) if column.dtype == object else None
    if kind in ("integer", "floating", "mixed-integer-float", "decimal"):
        return pd.to_numeric(column)
    return pd.to_datetime(column, utc=True).dt.tz_localize(None) if kind in ("date", "datetime") else column


def _holds_quantities(column: Any) -> bool:
    """Integers that a float would round are identifiers."""
    return column.dtype.kind == "f" or (column.dtype.kind in "iu" and not (column.abs() > 2**53).any())


def _as_categorical(column: Any) -> Any:
    try:
        return pd.Categorical(column)
    except TypeError:  # cells such as lists
        return pd.Categorical(column.map(str, na_action="ignore"))


def columns_of(table: Any) -> Columns:
    if scipy.sparse.issparse(table):
        names = [f"x{column}" for column in range(table.shape[1])]
        return Columns(names, scipy.sparse.csc_array(table, dtype=float), {}, {}, range(table.shape[0]))
    frame = _as_frame(table).infer_objects()
    if not frame.shape[1]:
        raise ValueError("the table has no columns")
    columns = Columns(list(frame.columns), np.empty(frame.shape), {}, {}, frame.index)
    for number, (_, given) in enumerate(frame.items()):
        column = _in_plain_type(given)
        if column.dtype.kind in "mM":
            columns.origins[number] = origin = column.min().floor("D")
            column = (column - origin).dt.total_seconds()
        elif not _holds_quantities(column):
            categorical = _as_categorical(column)
            columns.categories[number] = list(map(str, categorical.categories))
            column = pd.Series(categorical.codes).where(categorical.codes >= 0)
        columns.values[:, number] = column.to_numpy(float, na_value=np.nan)
    return columns
