"""Mapper's nodes, in the form of GUDHI's ``node_info_``."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .. import _core

NodeInfo = dict[int, dict[str, Any]]


def node_info_of(model: _core.MapperComplex, colors: Iterable[Any]) -> NodeInfo:
    return {
        node: {
            "indices": members.astype(np.intp),
            "size": len(members),
            "colors": color,
            "patch": tuple(interval + 1 for interval in patch),
        }
        for node, ((patch, members), color) in enumerate(zip(model.nodes(), colors, strict=True))
    }


def is_as_fitted(node_info: NodeInfo, model: _core.MapperComplex) -> bool:
    """Whether the model and a table of colours say all that `node_info` does."""
    fitted = node_info_of(model, [None] * len(model.nodes()))
    if list(node_info) != list(fitted) or any(node_info[node].keys() != info.keys() for node, info in fitted.items()):
        return False
    colors = [info["colors"] for info in node_info.values()]
    if not all(isinstance(row, np.ndarray) and row.dtype == float and row.shape == colors[0].shape for row in colors):
        return False
    return all(
        np.array_equal(node_info[node][key], info[key])
        for node, info in fitted.items()
        for key in info.keys() - {"colors"}
    )
