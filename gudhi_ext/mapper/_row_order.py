"""Rows are matched by position. pandas' labels can show that two tables hold the same rows in different orders."""

from typing import Any

import numpy as np

#: A hash of a table's labels as a set, and one of their order. A model file can hold these and name no row.
RowOrder = tuple[int, int] | None


def row_order_of(table: Any) -> RowOrder:
    if not hasattr(table, "iloc"):
        return None
    from pandas.util import hash_pandas_object

    hashes = hash_pandas_object(table.index).to_numpy()
    return int(hashes.sum()), int(hashes @ np.arange(len(hashes), dtype=np.uint64))


def require_order(table: Any, expected: RowOrder, name: str) -> None:
    order = expected and row_order_of(table)
    if order and expected and order[0] == expected[0] and order[1] != expected[1]:
        raise ValueError(
            f"{name} has the index labels of X in another order; use .loc[X.index] to match the rows by label, or "
            ".set_axis(X.index) to match them by position"
        )
