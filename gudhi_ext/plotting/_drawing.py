"""What the pictures share."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import networkx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.text import Text
from scipy.sparse.csgraph import shortest_path

from .._runtime import Floats


def axes_or_new(axes: Axes | None) -> Axes:
    return plt.subplots(layout="constrained")[1] if axes is None else axes


def keep_literal(*texts: Text) -> None:
    """Users' names are shown as they are, never read as mathematics or TeX."""
    for text in texts:
        text.set(parse_math=False, usetex=False)


def add_legend(axes: Axes, handles: Sequence[Any], names: Sequence[Any]) -> None:
    # The names go in afterwards, since Matplotlib would hide one that starts with an underscore.
    legend = axes.legend(handles, ["-"] * len(names), fontsize="small", ncols=1 + len(names) // 14)
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(str(name))
        keep_literal(text)


def add_colorbar(axes: Axes, shaded: Any, name: str) -> None:
    axes.figure.colorbar(shaded, ax=axes, label=name, shrink=0.8)


def draw_diagonal(axes: Axes, xlabel: str, ylabel: str) -> None:
    """Makes the axes those of a diagram: square around what they hold, and grey below the diagonal."""
    axes.autoscale_view()
    low, high = min(*axes.get_xlim(), *axes.get_ylim()), max(*axes.get_xlim(), *axes.get_ylim())
    limits = (low - (high - low) / 50, high + (high - low) / 50)
    axes.fill_between(limits, limits, limits[0], color="0.94", zorder=0)
    axes.plot(limits, limits, color="0.5", linewidth=1, zorder=0)
    axes.set(xlim=limits, ylim=limits, xlabel=xlabel, ylabel=ylabel, aspect="equal")


def draw_edges(axes: Axes, positions: Floats, edges: Any, **style: Any) -> None:
    axes.add_collection(LineCollection(list(positions[np.array(edges, dtype=int).reshape(-1, 2)]), **style))


def _layout(graph: Any) -> Floats:
    if not 2 < len(graph) <= 300:
        return np.array(list(networkx.spring_layout(graph, weight=None, seed=0).values())).reshape(-1, 2)
    hops = shortest_path(networkx.to_numpy_array(graph, weight=None), directed=False)
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() / 2 + 2
    start = networkx.spring_layout(graph, weight=None, seed=0)
    distances = {node: dict(enumerate(row)) for node, row in enumerate(hops)}
    return np.array(list(networkx.kamada_kawai_layout(graph, dist=distances, pos=start).values()))


def draw_graph(axes: Axes, graph: Any, positions: Any, shades: Any, sizes: Any, shade_name: str) -> Axes:
    """`graph` is a NetworkX graph on the nodes 0 to n - 1."""
    positions = _layout(graph) if positions is None else np.asarray(positions, dtype=float)
    if positions.shape != (len(graph), 2):
        raise ValueError(f"positions must have the shape ({len(graph)}, 2); got {positions.shape}")
    draw_edges(axes, positions, list(graph.edges), colors="0.65", linewidths=1, zorder=1)
    add_colorbar(
        axes,
        axes.scatter(positions[:, 0], positions[:, 1], c=shades, s=sizes, edgecolors="white", linewidths=0.6, zorder=2),
        shade_name,
    )
    axes.margins(0.1)
    axes.set_aspect("equal", adjustable="datalim")
    axes.set_axis_off()
    return axes


def thinned(count: int, most: int = 20_000) -> Any:
    """The rows to draw: more points than this only slow a picture down."""
    return slice(None) if count <= most else np.random.default_rng(0).choice(count, most, replace=False)
