"""A classifier's labels and column names, as a model file holds them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core


def _is_storable(label: Any) -> bool:
    if isinstance(label, str):
        return not any("\ud800" <= character <= "\udfff" for character in label)  # UTF-8 has no lone surrogates
    return isinstance(label, bool | float) or (isinstance(label, int) and -(2**63) <= label < 2**63)


def names_of(classes: NDArray[Any]) -> tuple[list[Any], str]:
    """The labels, and the name of their NumPy type."""
    labels = [label.item() if isinstance(label, np.generic) else label for label in classes.tolist()]
    if classes.dtype.kind in "Mm" or not all(map(_is_storable, labels)):
        raise ValueError(
            "a model file holds labels that are booleans, signed 64-bit integers, floats or UTF-8 text; pickle others"
        )
    return labels, "str" if classes.dtype.kind in "UT" else classes.dtype.name


def column_names_of(names: Any) -> list[str]:
    if unfit := [name for name in names if not _is_storable(name)]:
        raise ValueError(f"a model file holds UTF-8 text, which the column name {unfit[0]!r} is not; pickle the model")
    return list(names)


def classes_in(model: _core.SpineModel, label_type: Any) -> NDArray[Any]:
    """`label_type` is None for a file that C++ has saved."""
    if label_type not in (None, "str") and not str(label_type).startswith(("bool", "int", "uint", "float", "object")):
        raise ValueError(f"the labels have the type {label_type!r}")
    labels = model.class_names or list(range(len(model.graphs)))
    classes = np.array(labels, dtype=label_type)
    if classes.tolist() != labels:
        raise ValueError(f"the labels are not of the type {label_type!r}")
    return classes
