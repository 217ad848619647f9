import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import scipy.sparse
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import NullLocator
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_array, check_is_fitted

from .._runtime import Floats
from ..mapper import BudgetCurve, ClassGraph, Mapper, SpineClassifier
from ._drawing import add_legend, axes_or_new, draw_edges, draw_graph, keep_literal, thinned


def plot_mapper(
    mapper: Mapper, *, color: int = 0, positions: ArrayLike | None = None, axes: Axes | None = None
) -> Axes:
    """A fitted Mapper's graph. Area shows a node's size, and colour its mean of column `color` of ``colors``."""
    graph = mapper.get_networkx()
    sizes = np.array([info["size"] for info in mapper.node_info_.values()])
    shades = [info["colors"][color] for info in mapper.node_info_.values()]
    largest = np.clip(8000 / max(len(sizes), 1), 60, 500)
    return draw_graph(
        axes_or_new(axes), graph, positions, shades, 15 + largest * sizes / sizes.max(initial=1), "node mean"
    )


class _SpineView:
    """A fitted classifier's space as a plane: itself, or the principal plane of its vertices in its own metric."""

    def __init__(self, spine: SpineClassifier, X: Any, y: Any) -> None:
        check_is_fitted(spine)
        self.spine = spine
        count, dimension = len(spine.classes_), spine.n_features_in_
        palette = mpl.colormaps["tab10"](np.arange(count) if count <= 10 else [])
        self.colors = palette if count <= 10 else mpl.colormaps["turbo"](np.linspace(0.05, 0.95, count))
        self.is_projected = dimension > 2
        self.origin, self.projection = np.zeros(dimension), np.eye(dimension, 2)
        self.names = [*getattr(spine, "feature_names_in_", ["x0", "x1"][:dimension]), ""][:2]
        if self.is_projected:
            images = spine.embed(spine.vertices_, as_vertices=True)
            self.origin = images.mean(axis=0)
            directions = np.linalg.svd(images - self.origin, full_matrices=False)[2]
            self.projection = directions.T @ np.eye(len(directions), 2)
            self.names = ["first principal axis", "second principal axis"]
        self.points, self.point_colors = np.empty((0, 2)), np.empty((0, 4))
        if X is not None:
            predicted = spine.predict(X)
            labels = predicted if y is None else np.ravel(y)
            if len(labels) != len(predicted):
                raise ValueError(f"got {len(labels)} labels for {len(predicted)} rows")
            shown = thinned(len(labels))
            by_label = dict(zip(spine.classes_.tolist(), self.colors, strict=True))
            rows = spine.embed(X) if self.is_projected else check_array(X, accept_sparse="csr")
            rows = rows[shown].toarray() if scipy.sparse.issparse(rows) else rows[shown]
            self.points = (rows - self.origin) @ self.projection
            self.point_colors = np.array([by_label.get(label, (0.5, 0.5, 0.5, 1)) for label in labels[shown].tolist()])

    def project(self, vertices: Floats) -> Floats:
        points = self.spine.embed(vertices, as_vertices=True) if self.is_projected else vertices
        return (points - self.origin) @ self.projection

    def draw(self, axes: Axes, graphs: Mapping[Any, ClassGraph]) -> list[Any]:
        axes.scatter(
            self.points[:, 0], self.points[:, 1], c=self.point_colors, s=7, alpha=0.3, linewidths=0, rasterized=True
        )
        size = np.clip(3000 / len(self.spine.vertices_), 6, 36)
        handles = []
        for graph, color in zip(graphs.values(), self.colors, strict=True):
            vertices = self.project(graph.vertices)
            draw_edges(axes, vertices, graph.edges, colors=[color], linewidths=np.sqrt(size) / 3, zorder=3)
            handles.append(
                axes.scatter(
                    vertices[:, 0], vertices[:, 1], color=color, s=size, edgecolors="black", linewidths=0.6, zorder=4
                )
            )
        return handles

    def shade_regions(self, axes: Axes) -> None:
        extent = (*axes.get_xlim(), *axes.get_ylim())
        grid = np.stack(np.meshgrid(np.linspace(*extent[:2], 500), np.linspace(*extent[2:], 500)), axis=-1)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "X does not have valid feature names")
            regions = np.asarray(self.spine.transform(grid.reshape(-1, 2))).argmin(axis=1)
        style: dict[str, Any] = {"cmap": ListedColormap(self.colors), "vmin": -0.5, "vmax": len(self.colors) - 0.5}
        axes.imshow(
            regions.reshape(500, 500),
            extent=extent,
            origin="lower",
            aspect="auto",
            alpha=0.15,
            interpolation="nearest",
            **style,
        )


def plot_spine(spine: SpineClassifier, X: Any = None, y: Any = None, *, axes: Axes | None = None) -> Axes:
    """A fitted classifier's graphs over the rows `X`, coloured by `y` or else by their predictions.

    With two features the decision regions are shaded. With more, everything is projected on the principal plane of the
    vertices, in the model's metric.
    """
    view = _SpineView(spine, X, y)
    axes = axes_or_new(axes)
    add_legend(axes, view.draw(axes, spine.graphs_), spine.classes_.tolist())
    if spine.n_features_in_ == 2:
        view.shade_regions(axes)
    keep_literal(axes.set_xlabel(view.names[0]), axes.set_ylabel(view.names[1]))
    return axes


def plot_spine_phases(
    spine: SpineClassifier, X: Any = None, y: Any = None, *, axes: Sequence[Axes] | None = None
) -> list[Axes]:
    """The graphs after each phase, on one axes each. The classifier must have been fitted with ``keep_phases=True``."""
    view = _SpineView(spine, X, y)
    if not hasattr(spine, "phases_"):
        raise ValueError("this classifier kept no phases; fit it with keep_phases=True")
    count = len(spine.phases_)
    if axes is None:
        axes = plt.subplots(1, count, figsize=(2.6 * count, 2.8), sharex=True, sharey=True, layout="constrained")[1]
    panels = list(np.ravel(np.array(axes, dtype=object)))
    if len(panels) < count:
        raise ValueError(f"got {len(panels)} axes for {count} phases")
    for panel, (name, graphs) in zip(panels, spine.phases_.items(), strict=False):
        view.draw(panel, graphs)
        panel.set(title=name, xticks=[], yticks=[])
    return panels


def plot_budget_curve(curve: BudgetCurve, *, axes: Axes | None = None) -> Axes:
    """Accuracy against budget, from :meth:`SpineClassifier.budget_curve`, with the range over the folds shaded."""
    axes = axes_or_new(axes)
    budgets = [sum(budget.values()) if isinstance(budget, Mapping) else budget for budget in curve.budgets]
    names = [f"{100 * budget:g}%" if isinstance(budget, float) else str(budget or "default") for budget in budgets]
    is_one_kind = None not in budgets and len({isinstance(budget, float) for budget in budgets}) == 1
    places = np.array(budgets if is_one_kind else range(len(budgets)), dtype=float)
    order = np.argsort(places)
    (line,) = axes.plot(places[order], curve.accuracy[order], "o-")
    folds = curve.fold_accuracy[order]
    axes.fill_between(
        places[order], folds.min(axis=1), folds.max(axis=1), color=line.get_color(), alpha=0.2, linewidth=0
    )
    axes.set(xscale="log" if is_one_kind else "linear", xlabel="budget", ylabel="validation accuracy")
    axes.set_xticks(places, names)
    axes.xaxis.set_minor_locator(NullLocator())
    return axes
