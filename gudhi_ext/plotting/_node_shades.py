"""The columns of a table, summed up for each node of a Mapper graph."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse

from .._runtime import Floats
from ..mapper import Mapper
from ..mapper._columns import Columns
from ..mapper._nodes import incidence_of, node_means
from ..mapper._tables import dense_column
from ._styles import MAX_STYLES, MISSING_COLOR, Marker, style_of, usual_range


class Category(NamedTuple):
    name: str
    color: str
    marker: Marker


class Shades(NamedTuple):
    name: str
    #: For each node a mean, or else the place of its commonest category in `legend`.
    values: Floats
    legend: Sequence[Category] = ()
    #: Of each node's rows that are in its commonest category.
    shares: Floats | None = None
    #: For dates and durations: turns a mean into text.
    spell: Callable[[float], str] | None = None
    #: Says what the means leave out.
    note: str = ""


def graph_of(mapper: Mapper) -> Any:
    if not isinstance(mapper, Mapper):
        raise ValueError(f"expected a fitted Mapper; got a {type(mapper).__name__}")
    graph = mapper.get_networkx()
    graph.remove_nodes_from(graph.nodes - mapper.node_info_.keys())
    if not graph:
        raise ValueError("the Mapper has no nodes: its clustering called every row noise, or every node is too small")
    return graph


def relative_diameters(sizes: Any) -> Floats:
    """Area follows size, above a floor that keeps the smallest in sight."""
    return np.sqrt(0.12 + 0.88 * np.divide(sizes, max(sizes)))


def fitted_shades(mapper: Mapper, nodes: list[int]) -> list[Shades]:
    """The colours of the fit."""
    values = np.array([np.ravel(mapper.node_info_[node]["colors"]) for node in nodes], dtype=float).T
    names = mapper.color_names_ if len(mapper.color_names_) == len(values) else ["colour"] * len(values)
    return list(map(Shades, names, values))


def _fill_values(values: Floats) -> list[float]:
    """The least or greatest few values, where they lie twenty times the range of the others away from those."""
    levels = np.unique(values[np.isfinite(values)])
    if len(levels) < 3:
        return []
    for low, high in sorted(itertools.product(range(3), repeat=2), key=sum, reverse=True):
        inner = levels[low : len(levels) - high]
        fills = np.r_[levels[:low], levels[len(levels) - high :]]
        if len(inner) > 1 and (np.maximum(inner[0] - fills, fills - inner[-1]) > 20 * (inner[-1] - inner[0])).all():
            return fills.tolist()
    return []


class NodeRows:
    def __init__(self, mapper: Mapper, nodes: list[int]) -> None:
        self.members = [np.asarray(mapper.node_info_[node]["indices"]) for node in nodes]
        self.sizes = np.array([len(rows) for rows in self.members])
        self._incidence = incidence_of(self.members, len(mapper.lenses_))

    def _commonest(self, name: str, codes: Floats, categories: list[str]) -> Shades:
        missing = len(categories)
        numbers = np.nan_to_num(codes, nan=missing).astype(int)
        counts = self._incidence @ scipy.sparse.csr_array((np.ones(len(numbers)), numbers, np.arange(len(numbers) + 1)))
        winners: Any = np.ravel(counts.argmax(axis=1))
        shares = np.ravel(counts.max(axis=1).toarray()) / self.sizes

        # The legend has the categories that win most rows. While styles last, each keeps its own in every picture.
        won = np.bincount(winners, self.sizes, missing + 1)[:missing]
        listed = sorted(code for code in np.argsort(-won, kind="stable")[:MAX_STYLES].tolist() if won[code])
        styles = map(style_of, listed if missing <= MAX_STYLES else range(len(listed)))
        legend = [Category(categories[code], *style) for code, style in zip(listed, styles, strict=True)]
        places = np.full(missing + 1, -1)
        places[listed] = range(len(listed))
        is_other = (places[winners] < 0) & (winners != missing)
        for label, color, is_such in (
            ("(other)", "#000000", is_other),
            ("(missing)", MISSING_COLOR, winners == missing),
        ):
            if is_such.any():
                places[winners[is_such]] = len(legend)
                legend.append(Category(label, color, style_of(0)[1]))
        return Shades(name, places[winners].astype(float), legend, shares)

    def shades(self, columns: Columns, column: int) -> Shades:
        name, values = str(columns.names[column]), dense_column(columns.values, column)
        if column in columns.categories:
            return self._commonest(name, values, columns.categories[column])
        fills = _fill_values(values)
        means = node_means(self._incidence, np.where(np.isin(values, fills) | np.isinf(values), np.nan, values))
        note = f" without {', '.join(columns.text_of(column, fill) for fill in fills)}" if fills else ""
        if column not in columns.origins:
            return Shades(name, means, note=note)
        # Whole days, unless the means lie within a few.
        unit = 86400 if np.ptp(usual_range(means)) > 10 * 86400 else 1
        return Shades(
            name, means, note=note, spell=lambda mean: columns.text_of(column, float(np.round(mean / unit)) * unit)
        )
