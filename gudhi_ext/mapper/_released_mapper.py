"""The Mapper of a 0.1.0 pickle. That holds GUDHI's pickle of the nerve, which other versions of GUDHI refuse."""

import io
import pickle
import struct
from collections.abc import Iterator
from typing import Any

import numpy as np

from .. import _core
from ._simplex_tree import filtered_tree_of

_NEW_PARAMETERS = {
    "metric": "euclidean",
    "input_type": "point cloud",
    "filter_bnds": None,
    "min_points_per_node": 0,
    "keep_rows": True,
}
_COUNT, _CHILD = struct.Struct("=i"), struct.Struct("=id")


class _TreeBytes:
    def __setstate__(self, state: Any) -> None:
        self.data = state.tobytes()


class _TreeUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return _TreeBytes if name == "SimplexTree" else super().find_class(module, name)


def _cofaces(simplex: list[int], stream: io.BytesIO) -> Iterator[tuple[list[int], float]]:
    """GUDHI writes the number of a simplex's children, then each one's vertex and value, then the same for each."""
    (count,) = _COUNT.unpack(stream.read(_COUNT.size))
    for vertex, value in _CHILD.iter_unpack(stream.read(count * _CHILD.size)):
        yield [*simplex, vertex], value
        yield from _cofaces([*simplex, vertex], stream)


def _simplices_in(pickled_tree: bytes) -> list[tuple[list[int], float]]:
    data = _TreeUnpickler(io.BytesIO(pickled_tree)).load().data
    header = (len(data) - _COUNT.size) % (_COUNT.size + _CHILD.size)  # none before GUDHI 3.12
    return list(_cofaces([], io.BytesIO(data[header:])))


def _complex_of(node_info: dict[int, Any], simplices: list[list[int]], noise: list[int]) -> _core.MapperComplex:
    """A node that the user had removed has no rows. The lenses were not kept."""
    infos = [node_info.get(node, {}) for node in range(max(node_info, default=-1) + 1)]
    nodes = [
        ([interval - 1 for interval in info.get("patch", ())], np.unique(info.get("indices", []))) for info in infos
    ]
    layers = {1: [[node] for node in range(len(nodes))]}
    for simplex in sorted(simplices):
        if len(simplex) > 1 and simplex[-1] < len(nodes):
            layers.setdefault(len(simplex), []).append(simplex)
    rows = 1 + int(max([-1, *noise, *(members[-1] for _, members in nodes if len(members))]))
    arrays = [np.reshape(layers[size], (-1, size)) for size in sorted(layers)]
    return _core.MapperComplex(nodes, arrays, noise, np.empty((rows, 0)))


def migrated(attributes: dict[str, Any]) -> dict[str, Any]:
    attributes = {**_NEW_PARAMETERS, **attributes}
    if "simplex_tree_" not in attributes:
        return attributes
    simplices = _simplices_in(attributes["simplex_tree_"])
    model = _complex_of(attributes["node_info_"], [simplex for simplex, _ in simplices], attributes["noise_"].tolist())
    restored = {"simplex_tree_": filtered_tree_of(simplices), "lenses_": model.lenses(), "color_names_": []}
    return {**attributes, **restored, "_model": model}
