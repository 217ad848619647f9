from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import EllipseCollection
from matplotlib.colors import Normalize
from numpy.typing import ArrayLike

from .._runtime import Floats
from ..representations import Atol, DiagramAtol, GraphAtol
from ._codebook_view import Centers, CodebookView, codebook_view
from ._drawing import add_colorbar, axes_or_new, draw_diagonal, keep_literal, thinned
from ._styles import COLORS

# So many times farther out than most centres, a centre or point would squeeze them into a dot.
_FAR = 50


def _plane(points: Floats) -> Floats:
    return np.column_stack([points, np.zeros(len(points))])[:, :2]


def _is_near(places: Floats, centers: Centers) -> Any:
    middle = np.median(centers.places, axis=0)
    usual = np.median(np.linalg.norm(centers.places - middle, axis=1)) + np.median(centers.bandwidths)
    return np.linalg.norm(places - middle, axis=1) <= _FAR * usual


def _without_far(view: CodebookView) -> CodebookView:
    is_near = _is_near(view.centers.places, view.centers)
    n_far = np.count_nonzero(~is_near)
    note = f"{n_far} far {'centre' if n_far == 1 else 'centres'} not shown" if n_far else ""
    return view._replace(
        name=", ".join(filter(None, [view.name, note])),
        centers=Centers(*(values[is_near] for values in view.centers)),
        points=view.points[_is_near(view.points, view.centers)],
    )


def _colors(shading: ScalarMappable | None, centers: Centers) -> Any:
    return COLORS[0] if shading is None else shading.to_rgba(centers.importances)


def _draw_on_line(axes: Axes, view: CodebookView, shading: ScalarMappable | None, label: str) -> None:
    """A row for each centre, over a histogram of the points."""
    places, bandwidths = view.centers.places[:, -1], view.centers.bandwidths
    if not _is_near(np.vstack([view.centers.places, view.points]), view.centers).all():
        axes.set_xscale("symlog", linthresh=10 ** np.ceil(np.log10(np.median(np.abs(places) + bandwidths))), linscale=2)
    if len(view.points):
        scale = axes.xaxis.get_transform()
        counts, edges = np.histogram(scale.transform(view.points[:, -1]), 80)
        edges = scale.inverted().transform(edges)
        heights = np.sqrt(counts / counts.max()) * len(places)
        axes.stairs(heights + 0.5, edges, baseline=0.5, fill=True, color="0.87", zorder=0)
    rows = np.arange(1, len(places) + 1)
    axes.barh(rows, 2 * bandwidths, 0.7, places - bandwidths, color=_colors(shading, view.centers), alpha=0.7)
    axes.scatter(places, rows, marker="|", color="black", linewidths=1)
    axes.use_sticky_edges = False
    axes.set(xlabel=label, ylabel="centre", ylim=(0.5, len(places) + 0.5))
    axes.locator_params("y", integer=True, min_n_ticks=1)


def _draw_on_plane(axes: Axes, view: CodebookView, shading: ScalarMappable | None) -> None:
    shown = _plane(view.points[thinned(len(view.points))])
    axes.scatter(shown[:, 0], shown[:, 1], s=6, color="0.45", alpha=0.4, linewidths=0, rasterized=True)
    places, radii = _plane(view.centers.places), view.centers.bandwidths
    discs = EllipseCollection(2 * radii, 2 * radii, 0, units="xy", offsets=places, offset_transform=axes.transData)
    discs.set(facecolor=_colors(shading, view.centers), edgecolor="white", alpha=0.45)
    axes.add_collection(discs, autolim=False)
    axes.update_datalim(np.vstack([places - radii[:, None], places + radii[:, None]]))
    axes.scatter(places[:, 0], places[:, 1], marker="+", color="black", linewidths=1)
    axes.set_aspect("equal")


def _draw_births(axes: Axes, births: Centers, shading: ScalarMappable | None) -> None:
    """Essential classes stand on the top edge."""
    low, high = axes.get_xlim()
    places, colors = births.places[:, 0].clip(low, high), _colors(shading, births)
    axes.scatter(
        places, np.full(len(places), high), 70, colors, marker="^", edgecolors="black", clip_on=False, zorder=3
    )


def _magnify_bulk(axes: Axes, view: CodebookView, shading: ScalarMappable | None) -> None:
    """Where long bars squeeze half of the centres into a speck, that is drawn again below the diagonal."""
    is_bulk = view.centers.bandwidths <= 2 * np.median(view.centers.bandwidths)
    places, radii = view.centers.places[is_bulk], view.centers.bandwidths[is_bulk, None]
    limits = (places - 2 * radii).min(), (places + 2 * radii).max()
    if np.ptp(limits) > np.ptp(axes.get_xlim()) / 5 or (np.diff(view.centers.places) < 0).any():
        return
    inset = axes.inset_axes((0.57, 0.07, 0.4, 0.4))
    _draw_on_plane(inset, view._replace(centers=Centers(*(values[is_bulk] for values in view.centers))), shading)
    draw_diagonal(inset, "", "")
    inset.set(xlim=limits, ylim=limits)
    inset.tick_params(labelsize="x-small")
    axes.indicate_inset_zoom(inset, edgecolor="0.3")


def _looks_like_diagram(view: CodebookView) -> bool:
    places = np.vstack([view.centers.places, view.points])
    return places.shape[1] == 2 and bool((np.diff(places) >= 0).all())


def plot_atol(
    atol: Atol | DiagramAtol | GraphAtol,
    X: Any = None,
    *,
    position: int | str = 0,
    importances: ArrayLike | None = None,
    diagram: bool | None = None,
    axes: Axes | None = None,
) -> Axes:
    """The centres and bandwidths of one codebook, in the first two coordinates.

    Where all are born together, as in dimension 0 of a Rips diagram, each centre gets a row along the deaths, over a
    histogram whose heights go as the roots of the counts. Triangles on a diagram's top edge are the centres of
    essential classes. A line turns logarithmic to reach far centres; a plane leaves them out, and its title says so.

    Parameters
    ----------
    atol : Atol, DiagramAtol or GraphAtol
        A fitted one. A DiagramAtol is drawn at its narrowest scale, and of a GraphAtol the diagrams can be drawn.
    X : list of samples, optional
        As `atol` takes them. Their points are drawn beneath.
    position : int or str
        Which measure of the samples to show: its place, or its name, such as ``"H1"``.
    importances : array, optional
        One value for each column of the output, such as a forest's ``feature_importances_``. A centre is coloured by
        the sum over its columns.
    diagram : bool, optional
        Whether an Atol's measures are diagrams, with a diagonal. By default, whether no point lies below that.
    """
    view = codebook_view(atol, X, position, importances)
    if diagram is None:
        diagram = not isinstance(atol, Atol) or _looks_like_diagram(view)
    labels = ("low", "high") if isinstance(atol, GraphAtol) else ("birth", "death")
    axes = axes_or_new(axes)
    shading = None
    if importances is not None:
        shades = np.concatenate([view.centers.importances, view.births.importances])
        shading = ScalarMappable(Normalize(shades.min(initial=0), shades.max(initial=0)))
        add_colorbar(axes, shading, "importance")
    if not len(view.centers.places):
        view = view._replace(centers=view.births, points=view.births.places[:0])
    if len(view.centers.places):
        first = np.concatenate([view.centers.places[:, 0], view.points[:, 0]])
        if view.centers.places.shape[1] == 1:
            _draw_on_line(axes, view, shading, labels[0] if diagram else "coordinate")
        elif diagram and np.ptp(first) <= 1e-9 * view.centers.bandwidths.min():
            _draw_on_line(axes, view, shading, f"{labels[1]} ({labels[0]} at {first[0]:.3g})")
        else:
            view = _without_far(view)
            _draw_on_plane(axes, view, shading)
            if diagram:
                draw_diagonal(axes, *labels)
                _draw_births(axes, view.births, shading)
                _magnify_bulk(axes, view, shading)
            else:
                axes.set(xlabel="first coordinate", ylabel="second coordinate")
    else:
        axes.text(0.5, 0.5, "no points in training", ha="center", transform=axes.transAxes)
        axes.set(xticks=[], yticks=[])
    if view.name:
        keep_literal(axes.set_title(view.name, pad=10))
    return axes
