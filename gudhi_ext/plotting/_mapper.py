from numbers import Integral
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..mapper import Mapper
from ._drawing import GraphDrawing, add_legend, axes_or_new, legend_handle
from ._node_shades import NodeRows, Shades, fitted_shades, graph_of, relative_diameters


def _chosen_shades(mapper: Mapper, nodes: list[int], color: Any) -> Shades:
    fitted = fitted_shades(mapper, nodes)
    names = [shades.name for shades in fitted]
    if isinstance(color, Integral) and -len(fitted) <= int(color) < len(fitted):
        return fitted[int(color)]
    if isinstance(color, str) and color in names:
        return fitted[names.index(color)]
    if isinstance(color, str) and color in getattr(mapper, "feature_names_in_", ()):
        columns = mapper._columns_of(None)
        return NodeRows(mapper, nodes).shades(columns, columns.names.index(color))
    if np.ndim(color) != 1:
        raise ValueError(
            f"color must be a value for each row, a column of X, or the name or place of one of the fit's colours "
            f"{names}; got {color!r:.60}"
        )
    shades = NodeRows(mapper, nodes).shades(mapper._columns_of(color), 0)
    return shades._replace(name=str(getattr(color, "name", None) or ""))


def plot_mapper(
    mapper: Mapper, *, color: Any = 0, positions: ArrayLike | None = None, axes: Axes | None = None
) -> Axes:
    """A fitted Mapper's graph. A node's area grows with its size.

    Parameters
    ----------
    color : int, str or array
        One of the fit's ``colors`` by its place or name, a column of the training DataFrame, or a value for each row. A
        node shows the mean of numbers, and the commonest of categories.
    positions : array, optional
        A row for each node of ``node_info_``. By default distances follow the graph, and components lie apart.
    """
    graph = graph_of(mapper)
    nodes = list(graph)
    shades = _chosen_shades(mapper, nodes, color)
    if positions is not None and np.shape(positions) == (len(mapper.node_info_), 2):
        positions = np.asarray(positions)[[node in graph for node in mapper.node_info_]]
    drawing = GraphDrawing(axes_or_new(axes), graph, positions)
    diameters = np.clip(drawing.room, 8, 24) * relative_diameters([mapper.node_info_[node]["size"] for node in nodes])
    if shades.legend:
        for place, (_, shade, marker) in enumerate(shades.legend):
            drawing.dots(diameters, shades.values == place, color=shade, marker=marker.matplotlib)
        handles = [legend_handle(shade, marker.matplotlib) for _, shade, marker in shades.legend]
        add_legend(drawing.axes, handles, [category.name for category in shades.legend], shades.name)
        return drawing.axes
    colorbar = drawing.shade(diameters, shades.values, f"mean {shades.name}".strip() + shades.note)
    if shades.spell:
        ticks = np.linspace(colorbar.vmin, colorbar.vmax, 4)
        colorbar.set_ticks(ticks, labels=list(map(shades.spell, ticks)))
    return drawing.axes
