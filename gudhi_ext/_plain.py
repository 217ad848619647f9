"""Python's values in JSON's types, for the notes of a model file."""

import base64
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

# By NumPy's letter for the kind of an array.
_ITEM_TYPES: dict[str, type] = {"b": bool, "i": int, "u": int, "f": float, "U": str, "O": object}
# From this size on, numbers are stored as bytes, which take half the room and a small part of the time.
_LARGE_ARRAY = 1000
_BYTE_TYPES = {"i": "<i8", "f": "<f8"}


def to_plain(value: Any) -> Any:
    """Raises ``TypeError`` for a value that only code could bring back."""
    if isinstance(value, np.bool_ | np.integer | np.floating | np.str_):
        value = float(value) if isinstance(value, np.floating) else value.item()
    if type(value) is float and not math.isfinite(value):
        return {"float": str(value)}
    if value is None or type(value) in (bool, float, str) or (type(value) is int and -(2**63) <= value < 2**64):
        return value
    if isinstance(value, list | range):
        return [to_plain(item) for item in value]
    if isinstance(value, tuple):
        return {"tuple": to_plain(list(value))}
    if isinstance(value, Mapping):
        return {"items": [to_plain(list(item)) for item in value.items()]}
    if hasattr(value, "__array__") and (array := np.asarray(value)).dtype.kind in _ITEM_TYPES:
        if array.size >= _LARGE_ARRAY and array.dtype.kind in _BYTE_TYPES:
            text = base64.b64encode(np.ascontiguousarray(array, _BYTE_TYPES[array.dtype.kind]).data).decode()
            return {"base64": text, "shape": array.shape, "kind": array.dtype.kind}
        return {"array": to_plain(array.ravel().tolist()), "shape": array.shape, "kind": array.dtype.kind}
    raise TypeError(f"a model file cannot hold {value!r}")


def from_plain(value: Any) -> Any:
    if isinstance(value, list):
        return [from_plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "float" in value:
        return float(value["float"])
    if "tuple" in value:
        return tuple(from_plain(value["tuple"]))
    if "base64" in value:
        data = bytearray(base64.b64decode(value["base64"], validate=True))
        return np.frombuffer(data, _BYTE_TYPES[value["kind"]]).reshape(value["shape"])
    if "array" in value:
        return np.array(from_plain(value["array"]), _ITEM_TYPES[value.get("kind", "f")]).reshape(value["shape"])
    return dict(from_plain(value["items"]))
