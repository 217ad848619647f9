"""What the pictures share."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.lines import Line2D
from matplotlib.text import Text
from scipy.spatial import KDTree

from .._runtime import Floats
from ._layout import layout_of
from ._styles import MISSING_COLOR, usual_range


def axes_or_new(axes: Axes | None) -> Axes:
    return plt.subplots(layout="constrained")[1] if axes is None else axes


def keep_literal(*texts: Text) -> None:
    """Users' names are shown as they are, never read as mathematics or TeX."""
    for text in texts:
        text.set(parse_math=False, usetex=False)


def shortened(text: Any, most: int = 40) -> str:
    whole = str(text)
    return whole if len(whole) <= most else whole[: most - 1] + "…"


def add_legend(axes: Axes, handles: Sequence[Any], names: Sequence[Any], title: str = "") -> None:
    """It stands beside the axes, where it hides nothing."""
    # The names go in afterwards, since Matplotlib would hide one that starts with an underscore.
    legend = axes.legend(
        handles,
        ["-"] * len(names),
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
        fontsize="small",
        ncols=1 + (len(names) - 1) // 20,
        columnspacing=0.8,
        handletextpad=0.2,
        title=shortened(title),
        alignment="left",
    )
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(shortened(name, 40 if len(names) <= 20 else 14))
    keep_literal(legend.get_title(), *legend.get_texts())


def add_colorbar(axes: Axes, shaded: Any, name: str, extend: str = "neither") -> Any:
    colorbar = axes.figure.colorbar(shaded, ax=axes, label=name, shrink=0.8, extend=extend)
    keep_literal(colorbar.ax.yaxis.label)
    return colorbar


def legend_handle(color: Any, marker: str) -> Line2D:
    return Line2D([], [], color=color, marker=marker, linestyle="")


def draw_diagonal(axes: Axes, xlabel: str, ylabel: str) -> None:
    """Makes the axes those of a diagram: square around what they hold, and grey below the diagonal."""
    axes.autoscale_view()
    low, high = min(*axes.get_xlim(), *axes.get_ylim()), max(*axes.get_xlim(), *axes.get_ylim())
    limits = (low - (high - low) / 50, high + (high - low) / 50)
    axes.fill_between(limits, limits, limits[0], color="0.94", zorder=0)
    axes.plot(limits, limits, color="0.5", linewidth=1, zorder=0)
    axes.set(xlim=limits, ylim=limits, xlabel=xlabel, ylabel=ylabel, aspect="equal")


def draw_edges(axes: Axes, positions: Floats, edges: Any, **style: Any) -> LineCollection:
    lines = LineCollection(list(positions[np.array(edges, dtype=int).reshape(-1, 2)]), **style)
    axes.add_collection(lines)
    return lines


class GraphDrawing:
    """Draws the edges of a NetworkX graph at once, and its nodes on request."""

    def __init__(self, axes: Axes, graph: Any, positions: Any) -> None:
        self.axes = axes
        self.places = layout_of(graph) if positions is None else np.asarray(positions, dtype=float)
        if self.places.shape != (len(graph), 2):
            raise ValueError(f"positions must have the shape ({len(graph)}, 2); got {self.places.shape}")
        numbers = {node: number for number, node in enumerate(graph)}
        edges = np.array([(numbers[u], numbers[v]) for u, v in graph.edges], dtype=int).reshape(-1, 2)
        #: The diameter, in points, of nodes that just leave room for their edges.
        self.room = self._room(edges)
        width = float(np.clip(self.room / 12, 0.3, 1))
        self.lines = draw_edges(axes, self.places, edges, colors="0.6", linewidths=width, zorder=1)
        axes.margins(0.07)
        axes.set_aspect("equal", adjustable="datalim")
        axes.set_axis_off()

    def _room(self, edges: Any) -> float:
        if len(self.places) < 2:
            return np.inf
        lengths = np.linalg.norm(self.places[edges[:, 0]] - self.places[edges[:, 1]], axis=1)
        usual = np.median(lengths) if len(edges) else np.median(KDTree(self.places).query(self.places, 2)[0][:, 1])
        box = np.multiply(self.axes.get_window_extent().size, 72) / self.axes.figure.dpi
        return float(0.7 * usual / max((np.ptp(self.places, axis=0) / box).max(), 1e-300))

    def dots(self, diameters: Any, nodes: Any = slice(None), **style: Any) -> PathCollection:
        sizes = np.square(np.broadcast_to(diameters, len(self.places))[nodes])
        x, y = self.places[nodes].T
        return self.axes.scatter(
            x, y, sizes, edgecolors="white", linewidths=min(0.6, self.room / 20), zorder=2, **style
        )

    def shade(
        self,
        diameters: Any,
        values: Floats,
        name: str,
        limits: tuple[float, float] | None = None,
        cmap: str = "viridis",
    ) -> Any:
        """Returns the colour bar, whose arrows show that outliers lie beyond it."""
        low, high = limits or usual_range(values)
        colors = mpl.colormaps[cmap].with_extremes(bad=MISSING_COLOR)
        dots = self.dots(diameters, c=values, cmap=colors, vmin=low, vmax=high, plotnonfinite=True)
        extend = [["neither", "max"], ["min", "both"]][bool((values < low).any())][bool((values > high).any())]
        return add_colorbar(self.axes, dots, name, extend)


def thinned(count: int, most: int = 20_000) -> Any:
    """The rows to draw: more points than this only slow a picture down."""
    return slice(None) if count <= most else np.random.default_rng(0).choice(count, most, replace=False)
