"""The default recipe gives each class a graph of its own shape, which lies on it."""

import numpy as np
import pytest
from scipy.spatial import KDTree

from benchmarks.shapes import NOISES, SHAPES, beside_a_blob, circle, spiral
from gudhi_ext.mapper import SpineClassifier

y = np.repeat([0, 1], 800)


def fitted(X, labels, budget=None, **parameters):
    return SpineClassifier(budget, random_state=0, **parameters).fit(X, labels)


def noisy(first, second, noise):
    X = np.vstack([first, second])
    return X + np.random.default_rng(1).normal(0, noise, X.shape)


def along_edges(graph):
    starts, ends = graph.vertices[graph.edges.T]
    return np.vstack([starts + share * (ends - starts) for share in np.linspace(0, 1, 21)])


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("gap", [0.2, 10])
def test_a_class_has_its_shapes_betti_numbers(name, noise, gap):
    model = fitted(*beside_a_blob(SHAPES[name].sample(800, noise, 0), gap, 1))
    assert tuple(model.betti_numbers_[0]) == SHAPES[name].betti_numbers


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize("budget", [24, None, 400])
@pytest.mark.parametrize("parameters", [{}, {"metric": "euclidean"}, {"lens": lambda rows: rows[:, 0]}])
def test_each_ring_is_one_loop_that_lies_on_it(noise, budget, parameters):
    rng = np.random.default_rng(0)
    model = fitted(noisy(circle(rng, 800), 0.4 * circle(rng, 800), noise), y, budget, **parameters)
    assert model.betti_numbers_.tolist() == [[1, 1], [1, 1]]
    for graph, radius in zip(model.graphs_.values(), (1, 0.4), strict=True):
        assert np.abs(np.linalg.norm(along_edges(graph), axis=1) - radius).max() < 0.1 + 2 * noise


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize("budget", [24, None])
def test_each_spiral_is_one_path_that_keeps_off_the_other(noise, budget):
    rng = np.random.default_rng(0)
    X = noisy(spiral(rng, 800), -spiral(rng, 800), noise)
    model = fitted(X, y, budget)
    assert model.betti_numbers_.tolist() == [[1, 0], [1, 0]]
    for label, graph in model.graphs_.items():
        assert np.bincount(graph.edges.ravel()).max() == 2
        assert (y[KDTree(X).query(along_edges(graph))[1]] == label).all()


def test_far_classes_keep_their_vertices_on_them_and_apart():
    rng = np.random.default_rng(0)
    vertices = fitted(noisy(circle(rng, 800), circle(rng, 800) + 300, 0.02), y).graphs_[0].vertices
    assert np.abs(np.linalg.norm(vertices, axis=1) - 1).max() < 0.06
    assert KDTree(vertices).query(vertices, 2)[0][:, 1].min() > 2 * np.pi / len(vertices) / 4


def test_the_least_persistent_features_go_first():
    rng = np.random.default_rng(0)
    rings = np.vstack([circle(rng, 400) * 2, circle(rng, 400) * 0.6 + np.array([0, 9])])
    X = noisy(rings, rng.normal(size=(800, 2)) * 3 + np.array([40, 0]), 0)
    for budget, betti_numbers in {6: [2, 2], 5: [2, 1], 4: [2, 1], 3: [2, 0], 2: [2, 0], 1: [1, 0]}.items():
        model = fitted(X, y, {0: budget, 1: 1}, metric="euclidean")
        assert model.betti_numbers_[0].tolist() == betti_numbers
        if budget == 4:
            assert (model.graphs_[0].vertices[:, 1] < 4).sum() == 3  # the larger loop is the one left
    assert fitted(X, y, 7, metric="euclidean").betti_numbers_[0].tolist() == [2, 2]


def test_repeated_rows_and_outliers_change_no_shape():
    rng = np.random.default_rng(0)
    outer = np.vstack([np.repeat(circle(rng, 199), 4, axis=0), [[0, 0], [9, 9], [0.7, 0], [-30, 2]]])
    assert fitted(noisy(outer, 0.4 * circle(rng, 800), 0), y).betti_numbers_.tolist() == [[1, 1], [1, 1]]
