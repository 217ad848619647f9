"""Labels of any type, as text. Commas divide a label into fields."""

from collections.abc import Callable, Iterable
from numbers import Integral, Real
from typing import Any

import numpy as np

from .. import _core


def _as_number(field: Any) -> float | None:
    """None for anything but a number that a float holds."""
    if isinstance(field, float):
        return field
    if isinstance(field, np.floating):
        return float(field if field.is_integer() else str(field))  # float32's 0.1 is 0.1
    return float(field) if isinstance(field, int | np.integer | np.bool_) and abs(int(field)) < 2**53 else None


def label_text(label: Any) -> str:
    """Numbers are spelt as in a TU file, so that 1, 1.0, True and "1" are one label, and so are (6, 0) and "6,0"."""
    if type(label) is str:
        return label
    if label is np.ma.masked:
        raise ValueError("a label is masked; give missing labels a value of their own")
    if isinstance(label, tuple | list | np.ndarray):
        return ",".join(map(label_text, label.ravel() if isinstance(label, np.ndarray) else label))
    number = _as_number(label)
    return str(label) if number is None else _core.spell_label([number])


def label_texts(labels: Iterable[Any], spell: Callable[[Any], str] = label_text) -> list[str]:
    """As C++ takes them, in UTF-8."""
    texts = list(map(spell, labels))
    try:
        "".join(texts).encode()
    except UnicodeEncodeError as error:
        raise ValueError(
            f"a label holds the lone surrogate {error.object[error.start]!r}; decode its text with the right encoding"
        ) from None
    return texts


def printed_label(label: Any) -> str:
    """How the models that 0.1.0 stored know their labels."""
    is_whole = isinstance(label, Integral | np.bool_) or (isinstance(label, Real) and float(label).is_integer())
    return str(int(label) if is_whole else label)
