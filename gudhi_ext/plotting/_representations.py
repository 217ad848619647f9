from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .._graph import Graph, as_graph
from ..representations import heat_kernel_signature
from ._drawing import add_legend, axes_or_new, draw_diagonal, draw_graph

_PARTS = {"Ord0: downward branches": "v", "Rel1: upward branches": "^", "Ext0: components": "s", "Ext1: cycles": "o"}


def plot_extended_diagram(diagram: Sequence[ArrayLike], *, axes: Axes | None = None) -> Axes:
    """The four parts of a graph's extended persistence. A marker's area grows with the number of points on it."""
    if len(diagram) != len(_PARTS):
        raise ValueError(f"expected the four parts of one extended diagram; got {len(diagram)} arrays")
    axes = axes_or_new(axes)
    handles = []
    for number, (part, marker) in enumerate(zip(diagram, _PARTS.values(), strict=True)):
        points, counts = np.unique(np.reshape(part, (-1, 2)), axis=0, return_counts=True)
        axes.scatter(points[:, 0], points[:, 1], s=45 * np.sqrt(counts), marker=marker, color=f"C{number}", alpha=0.7)
        handles += axes.plot([], [], marker, color=f"C{number}")
    draw_diagonal(axes, "low", "high")
    add_legend(axes, handles, list(_PARTS))
    return axes


def plot_signature(
    graph: Any, time: float = 10, *, positions: ArrayLike | None = None, axes: Axes | None = None
) -> Axes:
    """A graph coloured by its heat kernel signature. `positions` has a row per vertex; by default it is laid out."""
    converted = Graph(as_graph(graph))
    signature = heat_kernel_signature(converted, [time])[:, 0]
    size = np.clip(4000 / max(len(signature), 1), 8, 120)
    return draw_graph(
        axes_or_new(axes), converted.to_networkx(), positions, signature, size, f"signature at t = {time:g}"
    )
