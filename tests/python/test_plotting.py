import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_blobs

from gudhi_ext import plotting
from gudhi_ext.mapper import Mapper, SpineClassifier
from gudhi_ext.representations import Atol, extended_persistence, heat_kernel_signature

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


def test_atol_with_importances(axes):
    samples = [[[], [[0, 1], [2, np.inf], [4, 4]]], [[], []]]
    plotting.plot_atol(Atol(n_centers=3).fit(samples), samples, position=1, importances=np.arange(6), axes=axes)
    discs = axes.collections[1]
    assert (discs.get_offsets().tolist(), discs.get_array().tolist()) == ([[0, 1], [4, 4]], [3, 4])
    assert_allclose(discs.get_widths(), 5)


def test_mapper(axes):
    mapper = Mapper().fit(X)
    sizes = plotting.plot_mapper(mapper, axes=axes).collections[-1].get_sizes()
    assert sizes.argmax() == np.argmax([info["size"] for info in mapper.node_info_.values()])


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
