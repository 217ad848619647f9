"""A table of any types as numbers, and those numbers as text again."""

import math
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy.sparse

from .._runtime import Floats

_NUMBERS_AS_OBJECTS = ("integer", "floating", "mixed-integer-float", "decimal")


class Columns(NamedTuple):
    names: list[Any]
    #: Dense or sparse. NaN is a missing cell, a category is its place in `categories`, and a time is in seconds.
    values: Any
    categories: dict[int, list[str]]
    #: For a column of dates or durations, the one that its seconds count from.
    origins: dict[int, Any]
    row_labels: Any

    def dense(self, column: int) -> Floats:
        values = self.values[:, [column]]
        return (values.toarray() if scipy.sparse.issparse(values) else values)[:, 0]

    def is_number(self, column: int) -> bool:
        return column not in self.categories and column not in self.origins

    def text_of(self, column: int, value: float, digits: int = 15) -> str:
        if math.isnan(value):
            return ""
        if column in self.categories:
            return self.categories[column][int(value)]
        if column in self.origins:
            return str(self.origins[column] + pd.Timedelta(microseconds=round(value * 1e6))).removesuffix(" 00:00:00")
        return f"{value:.{15 if value.is_integer() else digits}g}"


def _as_frame(table: Any) -> Any:
    if isinstance(table, pd.DataFrame | pd.Series | dict):
        return pd.DataFrame(table)
    if hasattr(table, "columns"):  # another library's frame
        return pd.DataFrame({name: table[name].to_numpy() for name in table.columns})
    if np.ndim(table) not in (1, 2):
        raise ValueError(f"the table must have rows and columns; got a {type(table).__name__}")
    return pd.DataFrame(table).rename(columns=lambda name: f"x{name}" if isinstance(name, int) else name)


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
    for number, (_, column) in enumerate(frame.items()):
        if column.dtype.kind in "mM":
            columns.origins[number] = origin = column.dt.floor("D").min()
            column = (column - origin).dt.total_seconds()
        elif column.dtype.kind == "O" and pd.api.types.infer_dtype(column) in _NUMBERS_AS_OBJECTS:
            column = pd.to_numeric(column)
        elif column.dtype.kind not in "fiu":
            categorical = _as_categorical(column)
            columns.categories[number] = list(map(str, categorical.categories))
            column = pd.Series(categorical.codes).where(categorical.codes >= 0)
        columns.values[:, number] = column.to_numpy(float, na_value=np.nan)
    return columns


def is_reordered(index: Any, labels: Any) -> bool:
    own, other = index.to_flat_index(), pd.Index(labels, tupleize_cols=False)
    return not own.astype(object).equals(other.astype(object)) and bool(other.isin(own).all())
