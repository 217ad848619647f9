import itertools

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import EllipseCollection
from numpy.testing import assert_allclose
from rdkit import Chem
from sklearn.datasets import make_blobs

from gudhi_ext import plotting
from gudhi_ext.datasets import Graph
from gudhi_ext.mapper import Mapper, SpineClassifier
from gudhi_ext.representations import Atol, DiagramAtol, GraphAtol, extended_persistence, heat_kernel_signature

X, y = make_blobs(200, 4, centers=2, random_state=0)


@pytest.fixture
def axes():
    figure, given = plt.subplots()
    yield given
    figure.canvas.draw()
    plt.close("all")


def test_extended_diagram(axes):
    diagram = extended_persistence(nx.cycle_graph(4), [0, 3, 1, 2])
    assert plotting.plot_extended_diagram(diagram, axes=axes) is axes
    assert [points.get_offsets().tolist() for points in axes.collections[:4]] == [part.tolist() for part in diagram]


@pytest.mark.parametrize("graph", [nx.karate_club_graph(), nx.empty_graph(3), nx.Graph([("a", "b")])])
def test_signature(graph, axes):
    plotting.plot_signature(graph, 2, axes=axes)
    assert_allclose(axes.collections[-1].get_array(), heat_kernel_signature(graph, 2)[:, 0])


def discs_of(axes):
    return next(one for one in axes.collections if isinstance(one, EllipseCollection))


def has_diagonal(axes):
    return any(np.array_equal(line.get_xdata(), line.get_ydata()) for line in axes.lines)


def test_atol_with_importances(axes):
    samples = [[[], [[0, 1], [2, np.inf], [4, 4]]], [[], []]]
    plotting.plot_atol(Atol(n_centers=3).fit(samples), samples, position=1, importances=np.arange(6), axes=axes)
    discs = discs_of(axes)
    assert discs.get_offsets().tolist() == [[0, 1], [4, 4]]
    assert_allclose(discs.get_facecolor()[:, :3], plt.get_cmap()([3 / 4, 4 / 4])[:, :3])
    assert_allclose(discs.get_widths(), 5)
    assert has_diagonal(axes)


def test_a_cloud_has_no_diagonal(axes):
    assert not has_diagonal(plotting.plot_atol(Atol().fit([X]), [X], axes=axes))


@pytest.mark.parametrize("estimator", [Atol(n_centers=4), DiagramAtol()])
def test_bars_that_are_born_together_get_a_row_each(estimator, axes):
    raw = [[(0, (0, death)) for death in (1, 2, 3, 1e6, np.inf)] + [(1, (2, 3))]]
    plotting.plot_atol(estimator.fit(raw), raw, axes=axes)
    assert_allclose([bar.get_center() for bar in axes.containers[0]], [[1, 1], [2, 2], [3, 3], [1e6, 4]])
    assert (axes.get_xlabel(), axes.get_xscale()) == ("death (birth at 0)", "symlog")


def test_a_diagram_atol_by_name_with_a_fill_value(axes):
    table = pd.DataFrame({"$a^^$": [np.array([[0, 1], [1, 3], [2, 3], [0, 1e20], [1, np.inf]])]})
    atol = DiagramAtol().fit(table)
    plotting.plot_atol(atol, table, position="$a^^$", importances=np.ones(100), axes=axes)
    assert axes.get_title() == "$a^^$, 1 far centre not shown"
    assert len(discs_of(axes).get_offsets()) == 3
    assert axes.get_xlim()[1] < 10
    with pytest.raises(ValueError, match="position must be below 1"):
        plotting.plot_atol(atol, position="H1")


def test_a_graph_atol(axes):
    graphs = [nx.watts_strogatz_graph(20, 4, 0.3, seed) for seed in range(5)]
    atol = GraphAtol().fit(graphs)
    plotting.plot_atol(atol, graphs, position="ext1 t=10", axes=axes)
    assert sorted(discs_of(axes).get_offsets().tolist()) == sorted(atol.diagram_atol_.centers[7].tolist())
    assert len(axes.collections[0].get_offsets()) == 5 * 21
    assert has_diagonal(axes)


def test_a_molecule_coloured_by_a_feature_and_by_importances(axes):
    molecule = Chem.MolFromSmiles("c1ccccc1O")
    atol = GraphAtol().fit([molecule])
    column = [feature.description for feature in atol.describe_features()].index("vertices O,H1,+0")
    plotting.plot_contributions(atol, molecule, atol.get_feature_names_out()[column], axes=axes)
    assert axes.collections[-1].get_array().tolist() == [0] * 6 + [1]
    assert [text.get_text() for text in axes.texts] == list("CCCCCCO")
    importances = 0.3 * (np.arange(len(atol.get_feature_names_out())) == column - 2)
    shades = plotting.plot_contributions(atol, molecule, importances=importances).collections[-1].get_array()
    assert_allclose(shades, [0.06] * 5 + [0, 0])
    weights = np.random.default_rng(0).normal(size=len(importances))
    shades = plotting.plot_contributions(atol, molecule, coefficients=weights).collections[-1].get_array()
    assert_allclose(shades.sum(), atol.transform([molecule])[0] @ weights)
    with pytest.raises(ValueError, match="either a column or importances"):
        plotting.plot_contributions(atol, molecule)


def test_a_graphs_labels_stay_text(axes):
    graph = Graph(nx.path_graph(2), labels=["$^^$", "b"])
    atol = GraphAtol().fit([graph])
    assert "$^^$" in plotting.plot_contributions(atol, graph, 80, axes=axes).get_title()


def test_mapper(axes):
    mapper = Mapper().fit(X)
    sizes = plotting.plot_mapper(mapper, axes=axes).collections[-1].get_sizes()
    assert sizes.argmax() == np.argmax([info["size"] for info in mapper.node_info_.values()])


def test_mapper_by_a_column_or_by_categories(axes):
    table = pd.DataFrame(X, columns=["$a^^$", "b", "c", "d"])
    mapper = Mapper().fit(table)
    dots = plotting.plot_mapper(mapper, color="$a^^$").collections[-1]
    assert_allclose(dots.get_array(), [X[info["indices"], 0].mean() for info in mapper.node_info_.values()])
    assert dots.colorbar.ax.get_ylabel() == "mean $a^^$"
    dots.figure.canvas.draw()
    legend = plotting.plot_mapper(mapper, color=np.array(["_no", "$^^$"])[y], axes=axes).get_legend()
    assert [text.get_text() for text in legend.get_texts()] == ["$^^$", "_no"]
    for color in (1, "e", y[1:]):
        with pytest.raises(ValueError, match=r"color must be|199 rows"):
            plotting.plot_mapper(mapper, color=color)


def test_fill_values_and_outliers_do_not_take_the_colour_bar(axes):
    filled = np.where(np.arange(200) % 20, y, np.resize([-9999, 1e20, 1e20], 200))
    dots = plotting.plot_mapper(Mapper().fit(X), color=filled, axes=axes).collections[-1]
    assert (dots.get_clim(), dots.colorbar.ax.get_ylabel()) == ((0, 1), "mean without -9999, 1e+20")
    dots = plotting.plot_mapper(Mapper().fit(X, colors=np.r_[1e20, y[1:]])).collections[-1]
    assert (dots.get_clim(), dots.colorbar.extend) == ((0, 1), "max")


def test_loops_are_round_and_components_lie_apart(axes):
    parts = [nx.cycle_graph(40), nx.cycle_graph(9), nx.star_graph(20), nx.path_graph(2), nx.empty_graph(1)]
    places = plotting.plot_signature(nx.disjoint_union_all(parts), axes=axes).collections[-1].get_offsets()
    pieces = np.split(np.asarray(places), np.cumsum([len(part) for part in parts])[:-1])
    for ring in pieces[:2]:
        radii = np.linalg.norm(ring - ring.mean(axis=0), axis=1)
        assert radii.min() > 0.95 * radii.max()
    for first, second in itertools.combinations(pieces, 2):
        assert (first.min(axis=0) > second.max(axis=0) + 1).any() or (second.min(axis=0) > first.max(axis=0) + 1).any()


def test_fill_values_do_not_squeeze_spine_but_a_far_class_shows(axes):
    rows = np.vstack([X[:, :2], X[:6, :2] + 500])
    labels = np.r_[y, [2] * 6]
    rows[:5, 1] = -9999
    plotting.plot_spine(SpineClassifier(random_state=0).fit(rows, labels), rows, labels, axes=axes)
    assert -100 < axes.get_ylim()[0] < 0
    assert axes.get_ylim()[1] > 500
    assert "far points not shown" in axes.get_title("right")


@pytest.mark.parametrize("dimension", [1, 2, 4])
def test_spine_keeps_names_as_text(dimension, axes):
    names = np.array([r"$\broken{$", "_hidden"])
    table = pd.DataFrame(X[:, :dimension], columns=[f"$x^^{i}$" for i in range(dimension)])
    spine = SpineClassifier(8, keep_phases=True).fit(table, names[y])
    plotting.plot_spine(spine, table, names[y], axes=axes)
    assert [text.get_text() for text in axes.get_legend().get_texts()] == names.tolist()
    assert len(axes.images) == (dimension == 2)
    assert [panel.get_title() for panel in plotting.plot_spine_phases(spine, table)] == list(spine.phases_)


@pytest.mark.parametrize(("budgets", "ticks"), [([0.02, 0.5], ["2%", "50%"]), ([4, None], ["4", "default"])])
def test_budget_curve(budgets, ticks, axes):
    plotting.plot_budget_curve(SpineClassifier().budget_curve(X, y, budgets), axes=axes)
    assert [label.get_text() for label in axes.get_xticklabels()] == ticks
