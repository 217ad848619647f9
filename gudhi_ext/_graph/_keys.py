"""Which of a graph's data to take, and that none is passed over in silence."""

import warnings
from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np

from .. import _core
from .._runtime import Floats, reals
from ._labels import label_text, label_texts
from ._libraries import INCIDENTAL_KEYS, KeyedGraph

#: One key, a list of keys, or None for no data.
Key = Hashable | list[Hashable]


def _listed(key: Key) -> list[Hashable]:
    return [] if key is None else key if isinstance(key, list) else [key]


def _columns(data: Mapping[Hashable, Any], key: Key, name_of: Callable[[int], str]) -> list[Any]:
    """A column for each key, or none if the graph has none of them."""
    keys = _listed(key)
    columns = [data.get(own, []) for own in keys]
    lacking = [[i for i, value in enumerate(column) if value is None] for column in columns]
    if all(len(gaps) == len(column) for gaps, column in zip(lacking, columns, strict=True)):
        return []
    for own, gaps, column in zip(keys, lacking, columns, strict=True):
        if gaps or not len(column):
            raise ValueError(f"{name_of(gaps[0] if gaps else 0)} has no {own!r}, though its graph has such data")
    return columns


def rows_of(values: Any, name: str) -> Floats:
    """A row of numbers for each value."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} have masked values; fill them")
    try:
        rows = reals(values, name)
    except ValueError as error:
        raise ValueError(f"{name} must be numbers, as many for each item") from error
    return rows.reshape(len(rows), rows[:1].size)


class Keys(NamedTuple):
    """Where the vertices and edges of other libraries' graphs keep their data."""

    label: Key = None
    attributes: Key = None
    edge_label: Key = None
    edge_attributes: Key = None
    weight: Hashable = "weight"
    spell: Callable[[Any], str] = label_text

    def read(self, graph: KeyedGraph) -> _core.Graph:
        def node(number: int) -> str:
            return f"the node {graph.nodes[number]!r}"

        def edge(number: int) -> str:
            return f"the edge {tuple(graph.nodes[end] for end in graph.edges[number])!r}"

        def labels(columns: list[Any]) -> list[str] | None:
            return label_texts(columns[0] if len(columns) == 1 else zip(*columns, strict=True), self.spell) or None

        def attributes(columns: list[Any], name: str) -> Floats | None:
            return np.hstack([rows_of(column, name) for column in columns]) if columns else None

        on_nodes = (
            labels(_columns(graph.vertex_data, self.label, node)),
            attributes(_columns(graph.vertex_data, self.attributes, node), f"the nodes' {self.attributes!r}"),
        )
        on_edges = (
            labels(_columns(graph.edge_data, self.edge_label, edge)),
            attributes(_columns(graph.edge_data, self.edge_attributes, edge), f"the edges' {self.edge_attributes!r}"),
        )
        if all(data is None for data in on_nodes + on_edges):
            return graph.structure
        return graph.structure.with_data(*on_nodes, graph.edges, *on_edges)


NO_KEYS = Keys()
DEFAULT_KEYS = Keys("label", "attributes", "label", "attributes")


def _check_named(parameter: str, key: Key, default: Key, items: str, present: set[Hashable]) -> None:
    if key != default and (absent := [own for own in _listed(key) if own not in present]):
        known = f"their keys are {sorted(present, key=repr)}" if present else "they carry no data by key"
        raise ValueError(f"{parameter} names {absent[0]!r}, which no {items} have; {known}")


def _check_taken(prefix: str, items: str, present: set[Hashable], spoken_for: set[Hashable]) -> None:
    defaults = set(DEFAULT_KEYS[:2])
    unused = sorted(present - spoken_for - defaults, key=repr)
    if not unused:
        return
    message = (
        f"the {items} carry {unused}, which would not be used. Name categories as in {prefix}label={unused[0]!r} and "
        f"numbers as in {prefix}attributes={unused!r}, or decline them with {prefix}attributes=None"
    )
    if not present & defaults:
        raise ValueError(message)
    warnings.warn(message, stacklevel=2)


class KeyCheck:
    """Gathers the keys of some graphs, and then refuses keys that find nothing and data that no key takes."""

    def __init__(self) -> None:
        self._on_nodes: set[Hashable] = set()
        self._on_edges: set[Hashable] = set()
        self._spoken_for: set[Hashable] = set(INCIDENTAL_KEYS)

    def add(self, graph: KeyedGraph) -> None:
        self._on_nodes.update(graph.vertex_data)
        self._on_edges.update(graph.edge_data)
        self._spoken_for.update(graph.spoken_for)

    def check(self, keys: Keys, graphs: list[_core.Graph]) -> None:
        for parameter, key, default in zip(Keys._fields[:5], keys, DEFAULT_KEYS, strict=False):
            if parameter in ("label", "attributes") and any(graph.n_vertices for graph in graphs):
                _check_named(parameter, key, default, "nodes", self._on_nodes)
            elif any(graph.n_edges for graph in graphs):
                _check_named(parameter, key, default, "edges", self._on_edges)
        if keys[:2] == DEFAULT_KEYS[:2]:
            _check_taken("", "nodes", self._on_nodes, self._spoken_for)
        if keys[2:4] == DEFAULT_KEYS[2:4]:
            _check_taken("edge_", "edges", self._on_edges, self._spoken_for | {keys.weight})
