import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import scipy.sparse
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import NullLocator
from sklearn.utils.validation import check_array, check_is_fitted

from .._runtime import Floats
from ..mapper import BudgetCurve, ClassGraph, SpineClassifier
from ._drawing import add_legend, axes_or_new, draw_edges, keep_literal, legend_handle, thinned
from ._styles import COLORS, MAX_STYLES, style_of, usual_range


def _is_usual(points: Floats) -> Any:
    ranges = np.array([usual_range(column) for column in points.T]).reshape(-1, 2)
    return ((points >= ranges[:, 0]) & (points <= ranges[:, 1])).all(axis=1)


class _SpineView:
    """A fitted classifier's space as a plane: itself, or the principal plane of its vertices in its own metric.

    With one feature, the other axis has a row for each class.
    """

    def __init__(self, spine: SpineClassifier, X: Any, y: Any) -> None:
        check_is_fitted(spine)
        self.spine = spine
        self.classes = spine.classes_.tolist()
        dimension = spine.n_features_in_
        self.is_projected, self.is_line = dimension > 2, dimension == 1
        self.origin, self.projection = np.zeros(dimension), np.eye(dimension, 2)
        self.names = [*getattr(spine, "feature_names_in_", ["x0", "x1"][:dimension]), "class"][:2]
        if self.is_projected:
            images = spine.embed(spine.vertices_, as_vertices=True)
            reaches = np.linalg.norm(images - np.median(images, axis=0), axis=1)
            images = images[reaches <= usual_range(reaches)[1]]
            self.origin = images.mean(axis=0)
            directions = np.linalg.svd(images - self.origin, full_matrices=False)[2]
            self.projection = directions.T @ np.eye(len(directions), 2)
            self.names = ["first principal axis", "second principal axis"]
        self.points, self.point_classes = self._read(X, y)

    def _read(self, X: Any, y: Any) -> tuple[Floats, Any]:
        """The rows to draw, and the places of their classes: -1 for one that the classifier does not know."""
        if X is None:
            return np.empty((0, 2)), np.empty(0, int)
        predicted = self.spine.predict(X)
        labels = predicted if y is None else np.ravel(y)
        if len(labels) != len(predicted):
            raise ValueError(f"got {len(labels)} labels for {len(predicted)} rows")
        shown = thinned(len(labels))
        places = {label: place for place, label in enumerate(self.classes)}
        classes = np.array([places.get(label, -1) for label in labels[shown].tolist()])
        rows = self.spine.embed(X) if self.is_projected else check_array(X, accept_sparse="csr")
        rows = rows[shown].toarray() if scipy.sparse.issparse(rows) else rows[shown]
        points = (rows - self.origin) @ self.projection
        if self.is_line:
            points[:, 1] = classes + 0.6 * (np.arange(len(classes)) * 0.618034 % 1 - 0.5)
        return points, classes

    def project(self, vertices: Floats, place: int) -> Floats:
        points = self.spine.embed(vertices, as_vertices=True) if self.is_projected else vertices
        return (points - self.origin) @ self.projection + [0, place if self.is_line else 0]

    def draw(self, axes: Axes, graphs: Mapping[Any, ClassGraph]) -> None:
        colors = [style_of(place)[0] if place >= 0 else "black" for place in self.point_classes.tolist()]
        axes.scatter(self.points[:, 0], self.points[:, 1], color=colors, s=7, alpha=0.3, linewidths=0, rasterized=True)
        size = np.clip(3000 / len(self.spine.vertices_), 10, 36)
        for place, graph in enumerate(graphs.values()):
            color, marker = style_of(place)
            vertices = self.project(graph.vertices, place)
            draw_edges(axes, vertices, graph.edges, colors=[color], linewidths=np.sqrt(size) / 3, zorder=3)
            axes.scatter(
                vertices[:, 0],
                vertices[:, 1],
                s=size,
                color=color,
                marker=marker.matplotlib,
                edgecolors="black",
                linewidths=0.5,
                zorder=4,
            )

    def frame(self, axes: Axes) -> str:
        """Leaves out outliers that would squeeze the rest, and returns a note on them. A far class is no outlier."""
        vertices = [self.project(graph.vertices, place) for place, graph in enumerate(self.spine.graphs_.values())]
        everything = np.vstack([self.points, *vertices])
        by_class = [np.vstack([own, self.points[self.point_classes == place]]) for place, own in enumerate(vertices)]
        kept = np.vstack([everything[_is_usual(everything)], *(np.median(own, axis=0) for own in by_class)])
        low, high = kept.min(axis=0), kept.max(axis=0)
        is_squeezed = np.ptp(everything, axis=0) > 1.5 * (high - low)
        low, high = (
            np.where(is_squeezed, low, everything.min(axis=0)),
            np.where(is_squeezed, high, everything.max(axis=0)),
        )
        margin = np.where(high > low, (high - low) / 20, 0.5)
        low, high = low - margin, high + margin
        axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
        n_far = np.count_nonzero(((everything < low) | (everything > high)).any(axis=1))
        return f"{n_far} far {'point' if n_far == 1 else 'points'} not shown" if n_far else ""

    def name_classes(self, axes: Axes) -> None:
        if len(self.classes) > MAX_STYLES:  # styles repeat, so a legend would mislead
            return
        handles = [legend_handle(color, marker.matplotlib) for color, marker in map(style_of, range(len(self.classes)))]
        add_legend(axes, handles, self.classes, "class")

    def shade_regions(self, axes: Axes) -> None:
        extent = (*axes.get_xlim(), *axes.get_ylim())
        grid = np.stack(np.meshgrid(np.linspace(*extent[:2], 500), np.linspace(*extent[2:], 500)), axis=-1)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "X does not have valid feature names")
            regions = np.asarray(self.spine.transform(grid.reshape(-1, 2))).argmin(axis=1)
        style: dict[str, Any] = {"cmap": ListedColormap(COLORS), "vmin": -0.5, "vmax": len(COLORS) - 0.5}
        axes.imshow(
            regions.reshape(500, 500) % len(COLORS),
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
    vertices, in the model's metric. Far outliers are left out and counted in the title. Up to 50 classes get a legend.
    """
    view = _SpineView(spine, X, y)
    axes = axes_or_new(axes)
    view.draw(axes, spine.graphs_)
    if note := view.frame(axes):
        axes.set_title(note, loc="right", size="small")
    view.name_classes(axes)
    if view.is_line:
        axes.set_yticks([])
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
        axes = plt.subplots(1, count, figsize=(2.6 * count + 1, 3), sharex=True, sharey=True, layout="constrained")[1]
    panels = list(np.ravel(np.array(axes, dtype=object)))
    if len(panels) < count:
        raise ValueError(f"got {len(panels)} axes for {count} phases")
    for panel, (name, graphs) in zip(panels, spine.phases_.items(), strict=False):
        view.draw(panel, graphs)
        view.frame(panel)
        panel.set(title=name, xticks=[], yticks=[])
        keep_literal(panel.set_xlabel(view.names[0]))
    keep_literal(panels[0].set_ylabel(view.names[1]))
    view.name_classes(panels[count - 1])
    return panels


def _uncrowded(places: Floats) -> list[int]:
    """The ticks whose labels have room."""
    shown: list[int] = []
    for number in np.argsort(places).tolist():
        if not shown or places[number] - places[shown[-1]] >= np.ptp(places) / 13:
            shown.append(number)
    return shown


def plot_budget_curve(curve: BudgetCurve, *, axes: Axes | None = None) -> Axes:
    """Accuracy against budget, from :meth:`SpineClassifier.budget_curve`, with the range over the folds shaded."""
    axes = axes_or_new(axes)
    budgets = [sum(budget.values()) if isinstance(budget, Mapping) else budget for budget in curve.budgets]
    names = [f"{100 * budget:g}%" if isinstance(budget, float) else str(budget or "default") for budget in budgets]
    is_one_kind = None not in budgets and len({isinstance(budget, float) for budget in budgets}) == 1
    places = np.array(budgets if is_one_kind else range(len(budgets)), dtype=float)
    order = np.argsort(places)
    (line,) = axes.plot(places[order], curve.accuracy[order], "o-", color=COLORS[0])
    folds = curve.fold_accuracy[order]
    axes.fill_between(
        places[order], folds.min(axis=1), folds.max(axis=1), color=line.get_color(), alpha=0.2, linewidth=0
    )
    axes.set(xscale="log" if is_one_kind else "linear", xlabel="budget", ylabel="validation accuracy")
    shown = _uncrowded(np.log(places) if is_one_kind else places)
    axes.set_xticks(places[shown], [names[number] for number in shown])
    axes.xaxis.set_minor_locator(NullLocator())
    return axes
