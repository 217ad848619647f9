"""What sets groups of rows apart, in words and in a DataFrame."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse

from .. import _core
from .._runtime import Run
from ._columns import Columns
from ._tables import as_table


def contrasts_of(columns: Columns, groups: Sequence[Any], most: int, run: Run) -> list[list[_core.ColumnContrast]]:
    values = columns.values.tocsr() if scipy.sparse.issparse(columns.values) else columns.values
    return _core.contrast_columns(as_table(values), groups, list(columns.categories), most, run)


def _roundest(low: float, high: float) -> float:
    """The number with the fewest digits from `low` up to, not including, `high`."""
    candidates = (float(f"{value:.{digits}g}") for digits in range(1, 16) for value in (low, (low + high) / 2))
    return next((value for value in candidates if low <= value < high), low)


def condition_of(contrast: _core.ColumnContrast, columns: Columns) -> str:
    value = _roundest(contrast.value, contrast.next_value) if columns.is_number(contrast.column) else contrast.value
    words = {"none": "", "missing": "is missing", "present": "is not missing"}
    signs = {"above": ">", "at_most": "<=", "equal": "="}
    relation = contrast.relation.name
    return words[relation] if relation in words else f"{signs[relation]} {columns.text_of(contrast.column, value)}"


def description_of(columns: Columns, rows: Any, run: Run) -> Any:
    is_inside = np.zeros(len(columns.row_labels), dtype=bool)
    is_inside[rows] = True
    if is_inside.all():
        raise ValueError("these nodes hold every row, so there are no others to set them apart from")
    (contrasts,) = contrasts_of(columns, [rows], len(columns.names), run)
    order = [contrast.column for contrast in contrasts]
    description = pd.DataFrame(
        [(own.effect, condition_of(own, columns), own.share, own.share_elsewhere) for own in contrasts],
        index=pd.Index([columns.names[column] for column in order], name="column", tupleize_cols=False),
        columns=["effect", "condition", "share", "share_elsewhere"],
    )
    if not scipy.sparse.issparse(columns.values):
        is_number = [columns.is_number(column) for column in order]
        for name, side in (("median", is_inside), ("median_elsewhere", ~is_inside)):
            description[name] = np.where(
                is_number, pd.DataFrame(columns.values[side]).median().to_numpy()[order], np.nan
            )
    return description
