import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .._graph import Graph, as_graph, in_vertex_order, is_molecule
from .._runtime import Floats
from ..representations import GraphAtol, heat_kernel_signature
from ._drawing import GraphDrawing, axes_or_new, draw_diagonal, keep_literal, legend_handle
from ._styles import COLORS

_PARTS = {
    "Ord0: downward branches": (COLORS[0], "v"),
    "Rel1: upward branches": (COLORS[1], "^"),
    "Ext0: components": (COLORS[2], "s"),
    "Ext1: cycles": (COLORS[4], "o"),
}


def plot_extended_diagram(diagram: Sequence[ArrayLike], *, axes: Axes | None = None) -> Axes:
    """The four parts of a graph's extended persistence. A marker's area grows with the number of points on it."""
    if len(diagram) != len(_PARTS):
        raise ValueError(f"expected the four parts of one extended diagram; got {len(diagram)} arrays")
    axes = axes_or_new(axes)
    handles = []
    for part, (color, marker) in zip(diagram, _PARTS.values(), strict=True):
        points, counts = np.unique(np.reshape(part, (-1, 2)), axis=0, return_counts=True)
        axes.scatter(points[:, 0], points[:, 1], s=45 * np.sqrt(counts), marker=marker, color=color, alpha=0.7)
        handles.append(legend_handle(color, marker))
    draw_diagonal(axes, "low", "high")
    axes.legend(handles, list(_PARTS), loc="lower right", fontsize="small")  # no point lies below the diagonal
    return axes


def plot_signature(
    graph: Any, time: float = 10, *, positions: ArrayLike | None = None, axes: Axes | None = None
) -> Axes:
    """A graph coloured by its heat kernel signature. `positions` has a row per vertex; by default it is laid out."""
    converted = Graph(as_graph(graph))
    signature = heat_kernel_signature(converted, [time])[:, 0]
    drawing = GraphDrawing(axes_or_new(axes), converted.to_networkx(), in_vertex_order(positions, graph))
    drawing.shade(np.clip(drawing.room / 2, 2, 11), signature, f"signature at t = {time:g}")
    return drawing.axes


def _depiction(molecule: Any) -> Any:
    from rdkit.Chem import Mol, rdDepictor

    flat = Mol(molecule)
    return flat.GetConformer(rdDepictor.Compute2DCoords(flat)).GetPositions()[:, :2]


def _symbol_of(atom: Any) -> str:
    charge = atom.GetFormalCharge()
    return atom.GetSymbol() + (f"{charge:+}".removesuffix("1") if charge else "")


def _one_for_each(values: Any, count: int, name: str) -> Floats:
    if np.shape(values) not in ((count,), (1, count)):
        raise ValueError(f"expected {count} {name}, one a column; got the shape {np.shape(values)}")
    return np.asarray(values, dtype=float).ravel()


def _shades(
    atol: GraphAtol, graph: Any, column: int | str | None, importances: Any, coefficients: Any
) -> tuple[Any, str]:
    """A value for each vertex, and a title."""
    if sum(given is not None for given in (column, importances, coefficients)) != 1:
        raise ValueError("give either a column or importances or coefficients")
    parts, features = atol.contributions(graph), atol.describe_features()
    if coefficients is not None:
        return parts @ _one_for_each(coefficients, len(features), "coefficients"), ""
    if importances is not None:
        # A column that is all but 0 lends its importance to no vertex.
        totals = np.abs(parts).sum(axis=0)
        is_count = np.array([feature.bandwidth == 0 for feature in features])
        scales = np.where(is_count & (totals > 0), totals, np.maximum(totals, 1))
        return np.abs(parts) / scales @ _one_for_each(importances, len(features), "importances"), ""
    names = [feature.name for feature in features]
    if column not in (*names, *range(len(names))):
        raise ValueError(f"column must be below {len(names)}, or a name from get_feature_names_out(); got {column!r}")
    number = names.index(column) if isinstance(column, str) else column or 0
    return parts[:, number], f"{names[number]}\n{textwrap.fill(features[number].description, 60)}"


def _label_vertices(drawing: GraphDrawing, labels: list[str], diameter: float) -> None:
    """Short labels go inside their vertices. Too many to read are left out."""
    fits_inside = all(len(label) <= 4 for label in labels)
    if len(labels) > (100 if fits_inside else 30):
        return
    dots = drawing.axes.collections[-1]
    brightness = dots.to_rgba(np.asarray(dots.get_array()))[:, :3] @ [0.3, 0.6, 0.1]
    for label, place, shade in zip(labels, drawing.places, brightness, strict=False):
        offset = (0, 0 if fits_inside else diameter * 0.8)
        text = drawing.axes.annotate(label, tuple(place), offset, textcoords="offset points")
        keep_literal(text)
        text.set(ha="center", va="center_baseline", color="white" if fits_inside and shade < 0.5 else "black")
        text.set_fontsize(diameter / max(2, 0.85 * len(label) * fits_inside))


def plot_contributions(
    atol: GraphAtol,
    graph: Any,
    column: int | str | None = None,
    *,
    importances: ArrayLike | None = None,
    coefficients: ArrayLike | None = None,
    positions: ArrayLike | None = None,
    axes: Axes | None = None,
) -> Axes:
    """A graph coloured by what each vertex gives to one feature, or to a model.

    Parameters
    ----------
    atol : GraphAtol
        A fitted one.
    graph : any kind of graph
        A small one shows its labels, and a molecule's bonds grow thicker with their order.
    column : int or str, optional
        The feature, by its number or name.
    importances : array, optional
        In place of `column`: one value for each, such as a forest's ``feature_importances_``. Each is shared among the
        vertices that feed its column. That shows where the model looks, and not which way it leans.
    coefficients : array, optional
        Or those of a linear model of the features. The vertices' values then add up to its output, less the intercept.
    positions : array, optional
        A row per vertex, or a dict by node. By default a molecule is drawn as RDKit draws it, and another graph is laid
        out.
    """
    if not isinstance(atol, GraphAtol):
        raise ValueError(f"expected a GraphAtol; got a {type(atol).__name__}")
    shades, title = _shades(atol, graph, column, importances, coefficients)
    converted = Graph(atol._graphs([graph])[0])
    positions = in_vertex_order(positions, graph)
    if positions is None and is_molecule(graph):
        positions = _depiction(graph)
    axes = axes_or_new(axes)
    drawing = GraphDrawing(axes, converted.to_networkx(), positions)
    diameter = float(np.clip(drawing.room, 3, 18))
    low, high = (shades.min(initial=0), shades.max(initial=0)) if shades.any() else (0, 1)
    if coefficients is None:
        drawing.shade(diameter, shades, "importance" if column is None else "contribution", (low, high))
    else:
        reach = max(-low, high)
        drawing.shade(diameter, shades, "contribution to the prediction", (-reach, reach), "coolwarm")
    if is_molecule(graph):
        orders = [graph.GetBondBetweenAtoms(u, v).GetBondTypeAsDouble() for u, v in converted.edges.tolist()]
        drawing.lines.set_linewidth([max(order, 1) ** 2 for order in orders])
    labels = list(map(_symbol_of, graph.GetAtoms())) if is_molecule(graph) else converted.labels or []
    _label_vertices(drawing, labels, diameter)
    keep_literal(axes.set_title(title, size="medium"))
    return axes
