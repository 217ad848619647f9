from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection
from numpy.typing import ArrayLike

from .._graph import Graph, as_graph
from ..representations import Atol, heat_kernel_signature
from ..representations._atol_samples import read_samples
from ._drawing import add_colorbar, add_legend, axes_or_new, draw_graph, thinned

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
    low, high = min(*axes.get_xlim(), *axes.get_ylim()), max(*axes.get_xlim(), *axes.get_ylim())
    limits = (low - (high - low) / 20, high + (high - low) / 20)
    axes.fill_between(limits, limits, limits[0], color="0.92", zorder=0)
    axes.set(xlim=limits, ylim=limits, xlabel="low", ylabel="high", aspect="equal")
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


def _plane(points: Any) -> Any:
    return np.column_stack([points, np.zeros(len(points))])[:, :2]


def plot_atol(
    atol: Atol, X: Any = None, *, position: int = 0, importances: ArrayLike | None = None, axes: Axes | None = None
) -> Axes:
    """The centres and bandwidths of one codebook, in the first two coordinates.

    Parameters
    ----------
    atol : Atol
        A fitted one.
    X : list of samples, optional
        Their points are drawn beneath.
    position : int
        Which measure of the samples to show.
    importances : array, optional
        One value for each column of the output, such as a forest's ``feature_importances_``, to colour the centres by.
    """
    features = atol.describe_features(range(getattr(atol, "n_measures_", 1)))
    if not 0 <= position < atol.n_measures_:
        raise ValueError(f"position must be below {atol.n_measures_}, the number of measures a sample; got {position}")
    if importances is not None and np.shape(importances) != (len(features),):
        raise ValueError(f"expected {len(features)} importances, one a column; got the shape {np.shape(importances)}")
    axes = axes_or_new(axes)
    if X is not None:
        measures = [sample[position] for sample in read_samples(X)[0].arrays() if position < len(sample)]
        points = np.vstack([np.empty((0, 2)), *(_plane(measure) for measure in measures if measure.size)])
        shown = points[thinned(len(points))]
        axes.scatter(shown[:, 0], shown[:, 1], s=4, color="0.6", alpha=0.4, linewidths=0, rasterized=True)

    columns = [i for i, feature in enumerate(features) if feature.source == position and feature.bandwidth > 0]
    if not columns:
        return axes
    centers = _plane(np.array([features[i].center for i in columns]))
    radii = np.array([features[i].bandwidth for i in columns])
    discs = EllipseCollection(
        2 * radii, 2 * radii, 0, units="xy", offsets=centers, offset_transform=axes.transData, alpha=0.45
    )
    if importances is not None:
        discs.set_array(np.asarray(importances, dtype=float)[columns])
        add_colorbar(axes, discs, "importance")
    axes.add_collection(discs, autolim=False)
    axes.update_datalim(np.vstack([centers - radii[:, None], centers + radii[:, None]]))
    axes.scatter(centers[:, 0], centers[:, 1], marker="+", color="black", linewidths=1)
    axes.set_aspect("equal")
    return axes
