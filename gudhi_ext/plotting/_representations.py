import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .._graph import Graph, as_graph, in_vertex_order, is_molecule
from ..representations import GraphAtol, heat_kernel_signature
from ._drawing import add_legend, axes_or_new, draw_diagonal, draw_graph, keep_literal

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


def _depiction(molecule: Any) -> Any:
    from rdkit.Chem import Mol, rdDepictor

    flat = Mol(molecule)
    return flat.GetConformer(rdDepictor.Compute2DCoords(flat)).GetPositions()[:, :2]


def _symbol_of(atom: Any) -> str:
    charge = atom.GetFormalCharge()
    return atom.GetSymbol() + (f"{charge:+}".removesuffix("1") if charge else "")


def _shades(atol: GraphAtol, graph: Any, column: int | str | None, importances: Any) -> tuple[Any, str]:
    """A value for each vertex, and a title."""
    if (column is None) == (importances is None):
        raise ValueError("give either a column or importances")
    parts, features = atol.contributions(graph), atol.describe_features()
    if column is None:
        if np.shape(importances) != (len(features),):
            raise ValueError(
                f"expected {len(features)} importances, one a column; got the shape {np.shape(importances)}"
            )
        # A column that is all but 0 lends its importance to no vertex.
        totals = np.abs(parts).sum(axis=0)
        is_count = np.array([feature.bandwidth == 0 for feature in features])
        scales = np.where(is_count & (totals > 0), totals, np.maximum(totals, 1))
        return np.abs(parts) / scales @ np.asarray(importances, dtype=float), ""
    names = [feature.name for feature in features]
    if column not in (*names, *range(len(names))):
        raise ValueError(f"column must be below {len(names)}, or a name from get_feature_names_out(); got {column!r}")
    number = names.index(column) if isinstance(column, str) else column
    return parts[:, number], f"{names[number]}\n{textwrap.fill(features[number].description, 60)}"


def plot_contributions(
    atol: GraphAtol,
    graph: Any,
    column: int | str | None = None,
    *,
    importances: ArrayLike | None = None,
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
    positions : array, optional
        A row per vertex, or a dict by node. By default a molecule is drawn as RDKit draws it, and another graph is laid
        out.
    """
    if not isinstance(atol, GraphAtol):
        raise ValueError(f"expected a GraphAtol; got a {type(atol).__name__}")
    shades, title = _shades(atol, graph, column, importances)
    converted = Graph(atol._graphs([graph])[0])
    positions = in_vertex_order(positions, graph)
    if positions is None and is_molecule(graph):
        positions = _depiction(graph)
    size = np.clip(9000 / max(len(shades), 1), 8, 330)
    shade_name = "importance" if column is None else "contribution"
    axes = draw_graph(axes_or_new(axes), converted.to_networkx(), positions, shades, size, shade_name)
    lines, dots = axes.collections[-2:]
    low, high = (shades.min(initial=0), shades.max(initial=0)) if shades.any() else (0, 1)
    dots.set_clim(low, high)
    if is_molecule(graph):
        orders = [graph.GetBondBetweenAtoms(u, v).GetBondTypeAsDouble() for u, v in converted.edges.tolist()]
        lines.set_linewidth([max(order, 1) ** 2 for order in orders])
    labels = list(map(_symbol_of, graph.GetAtoms())) if is_molecule(graph) else converted.labels or []
    fits_inside = all(len(label) <= 4 for label in labels)
    if len(labels) <= (100 if fits_inside else 30):
        for label, place, shade in zip(labels, np.asarray(dots.get_offsets()), shades, strict=False):
            color = "white" if fits_inside and shade < 0.4 * low + 0.6 * high else "black"
            offset = (0, 0 if fits_inside else np.sqrt(size) * 0.8)
            text = axes.annotate(label, tuple(place), offset, textcoords="offset points", color=color)
            keep_literal(text)
            text.set(ha="center", va="center_baseline", size=np.sqrt(size) / 2)
    keep_literal(axes.set_title(title, size="medium"))
    return axes
