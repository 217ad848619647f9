"""SPINE under sample weights."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from shorthands import SPINE_SETTINGS, spine
from sklearn.base import clone
from sklearn.datasets import make_classification, make_moons

X, y = make_classification(600, 5, n_informative=3, n_classes=3, random_state=0)


@pytest.mark.parametrize("parameters", SPINE_SETTINGS)
def test_a_weight_of_0_leaves_a_row_out(parameters):
    weights = np.random.default_rng(0).random(600) * (np.arange(600) % 3 > 0)
    points, labels = np.where(weights[:, None] > 0, X, 1e9), np.where(weights > 0, y, -1)
    kept = np.flatnonzero(weights)
    weighted = spine(0.1, class_weight="balanced", **parameters).fit(points, labels, weights)
    without = clone(weighted).fit(X[kept], y[kept], weights[kept])
    assert weighted.classes_.tolist() == [0, 1, 2]
    assert_array_equal(weighted.predict_proba(X), without.predict_proba(X))
    assert_array_equal(weighted.exemplars_, kept[without.exemplars_])


def test_whole_weights_are_copies_in_any_order():
    rng = np.random.default_rng(0)
    weights = rng.integers(4, size=600)
    copies = rng.permutation(np.repeat(np.arange(600), weights))
    assert_array_equal(spine().fit(X, y, weights).vertices_, spine().fit(X[copies], y[copies]).vertices_)


def test_weights_by_class_are_class_weights():
    by_row, by_class = spine().fit(X, y, np.where(y == 1, 8, 1)), spine(class_weight={1: 8}).fit(X, y)
    assert_array_equal(by_row.vertices_, by_class.vertices_)


def test_light_rows_give_way_to_heavy_ones():
    points, labels = make_moons(3000, noise=0.1, random_state=0)
    is_wrong = np.arange(3000) % 3 > 0
    model = spine().fit(points, labels ^ is_wrong, np.where(is_wrong, 0.01, 1))
    assert model.score(points, labels) > 0.95


def test_a_table_of_counts():
    model = spine().fit([[0], [0], [1], [1], [2], [2]], [0, 1] * 3, [900, 100, 400, 600, 700, 300])
    assert model.predict_proba([[0], [1], [2]])[:, 1] == pytest.approx([0.1, 0.6, 0.3], abs=0.01)


@pytest.mark.parametrize(
    ("weights", "message"),
    [(np.ones(5), "shape"), (-np.ones(600), "negative"), (np.zeros(600), "all zero"), (y == 0, "one class")],
)
def test_bad_weights(weights, message):
    with pytest.raises(ValueError, match=message):
        spine().fit(X, y, weights)
