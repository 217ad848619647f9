"""SPINE on dirty, discrete, imbalanced and wide tables."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from shorthands import spine
from sklearn.datasets import load_digits, make_moons
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, recall_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

METRICS = ["learnt", "standardised", "euclidean"]


def blobs(seed, sizes=(1000, 1000)):
    """Two unit Gaussians 3 apart, which no classifier tells apart more than 93.3% of the time."""
    labels = np.repeat([0, 1], sizes)
    return np.random.default_rng(seed).normal(size=(len(labels), 4)) + np.outer(labels, [3, 0, 0, 0]), labels


X, y = blobs(0)
X_TEST, y_TEST = blobs(1, (5000, 5000))


# ---- Dirty data


@pytest.mark.parametrize("fill", [-9999, 1e30])
@pytest.mark.parametrize("cells", [6, 200])
def test_fill_values(cells, fill):
    points = X.copy()
    points[np.random.default_rng(0).choice(2000, cells, replace=False), 0] = fill
    assert spine().fit(points, y).score(X_TEST, y_TEST) > 0.915


def test_a_fill_value_in_a_small_table_costs_no_more_than_it_costs_a_forest():
    gaps = []
    for seed in range(10):
        points, labels = blobs(seed, (24, 25))
        points[seed, 0] = -9999
        ours, forest = (model.fit(points, labels) for model in (spine(), RandomForestClassifier(30, random_state=0)))
        gaps.append(forest.score(X_TEST, y_TEST) - ours.score(X_TEST, y_TEST))
    assert np.mean(gaps) < 0.015


def test_wild_cells_of_every_size():
    rng = np.random.default_rng(0)
    points, labels = make_moons(6000, noise=0.2, random_state=0)
    clean = spine().fit(points[:2000], labels[:2000]).score(points[2000:], labels[2000:])
    points[:40, 0] = rng.normal(size=40) * 10 ** rng.uniform(0, 8, 40)
    assert spine().fit(points[:2000], labels[:2000]).score(points[2000:], labels[2000:]) > clean - 0.015


def test_a_wild_cell_in_a_query_does_not_decide_it():
    queries = X_TEST.copy()
    queries[:, 3] = -9999
    assert spine().fit(X, y).score(queries, y_TEST) > 0.88


def test_overlapping_classes_come_near_the_best_possible():
    assert np.mean([spine().fit(*blobs(seed)).score(X_TEST, y_TEST) for seed in range(2, 7)]) > 0.925


def test_heavy_tails():
    assert spine().fit(np.exp(4 * X), y).score(np.exp(4 * X_TEST), y_TEST) > 0.91


def test_a_far_class_keeps_its_vertices_on_it():
    far = np.random.default_rng(0).normal(size=(100, 4)) + np.array([0, 1000, 0, 0])
    model = spine().fit(np.vstack([X, far]), np.r_[y, [2] * 100])
    assert np.abs(model.graphs_[2].vertices[:, 1] - 1000).max() < 5


@pytest.mark.parametrize("metric", ["learnt", "standardised"])
@pytest.mark.parametrize("column", [np.full(2000, 2023.0), np.r_[0.1 + 0.2, np.full(1999, 0.3)]])
def test_a_constant_column_is_ignored(column, metric):
    model = spine(metric=metric).fit(np.c_[X * 1e-3, column], y)
    same, other = (np.c_[X_TEST * 1e-3, np.full(len(X_TEST), value)] for value in (column[-1], column[-1] + 1))
    assert_array_equal(model.transform(same), model.transform(other))
    assert model.score(other, y_TEST) > 0.915


@pytest.mark.parametrize("metric", ["learnt", "standardised"])
def test_round_off_beside_a_real_value_is_not_spread(metric):
    model = spine(metric=metric).fit(np.c_[X, np.r_[1, 2e-16, 2e-16, np.zeros(1997)]], y)
    assert np.abs(model.metric_[4]).max() < 100
    assert model.score(np.c_[X_TEST, np.full(len(X_TEST), 1e-15)], y_TEST) > 0.915


def test_the_papers_recipe_refuses_a_scale_that_its_steps_would_scatter():
    with pytest.raises(ValueError, match="standardise"):
        spine(recipe="paper").fit(X * 1e-3, y)


# ---- Rare and many classes


def test_balanced_weights_move_the_boundary_as_they_do_for_logistic_regression():
    ours, theirs = (
        np.mean([model.fit(*blobs(seed, (2000, 20))).score(X_TEST, y_TEST) for seed in range(8)])
        for model in (spine(class_weight="balanced"), LogisticRegression(class_weight="balanced"))
    )
    assert ours > max(0.905, theirs - 0.02)


@pytest.mark.parametrize("weight", [0.1, 5, 30])
def test_any_class_weight_does(weight):
    ours, theirs = (
        recall_score(y_TEST, model.fit(X, y).predict(X_TEST), average=None)
        for model in (spine(class_weight={1: weight}), LogisticRegression(class_weight={1: weight}))
    )
    assert_allclose(ours, theirs, atol=0.07)


def test_a_class_of_no_weight_is_never_predicted():
    assert not spine(class_weight={1: 0}).fit(X, y).predict(X_TEST).any()


def test_each_of_many_classes_gets_enough_vertices():
    rng = np.random.default_rng(0)
    clusters = np.repeat(np.arange(400), 10)
    points, queries = rng.normal(size=(400, 16))[clusters] + rng.normal(0, 0.15, (2, 4000, 16))
    assert spine().fit(points, clusters // 2).score(queries, clusters // 2) > 0.995


def test_classes_of_one_row_inside_a_ring():
    rng = np.random.default_rng(0)
    angles = rng.uniform(0, 2 * np.pi, 1000)
    points = np.vstack([np.c_[np.cos(angles), np.sin(angles)], rng.uniform(-0.6, 0.6, (70, 2))])
    labels = np.r_[[0] * 1000, 1:71]
    assert spine().fit(points, labels).score(points, labels) == 1


@pytest.mark.parametrize("names", [[0, 1], [0, 11], [11, 10]])
def test_equal_classes_get_equal_shares_whatever_their_names(names):
    rng = np.random.default_rng(0)
    labels = np.r_[np.repeat(names, 100), np.repeat(np.setdiff1d(range(12), names), 4)]
    points = 20 * np.eye(12)[labels] + rng.normal(size=(240, 12))
    counts = [np.bincount(spine(100, random_state=seed).fit(points, labels).vertex_labels_) for seed in range(4)]
    first, second = np.mean(counts, axis=0)[names]
    assert abs(first - second) < 5


def test_a_scale_for_each_class_tells_classes_that_differ_in_spread():
    labels = np.arange(6000) % 2
    points = np.random.default_rng(0).normal(size=(6000, 20)) * (1 + labels[:, None])
    model = spine().fit(points[:3000], labels[:3000])
    assert model.class_scales_[1] < model.class_scales_[0]
    unscaled = spine(metric="standardised").fit(points[:3000], labels[:3000])
    assert model.score(points[3000:], labels[3000:]) > unscaled.score(points[3000:], labels[3000:]) + 0.02


# ---- Discrete data


@pytest.mark.parametrize("budget", [None, 2, 50])
@pytest.mark.parametrize("metric", METRICS)
def test_one_binary_feature(metric, budget):
    feature = np.arange(1000) // 10 % 2
    model = spine(budget, metric=metric).fit(feature[:, None], feature ^ (np.arange(1000) % 10 == 0))
    assert model.predict([[0], [1]]).tolist() == [0, 1]
    assert_allclose(model.predict_proba([[0], [1]]), [[0.9, 0.1], [0.1, 0.9]], atol=0.01)


@pytest.mark.parametrize(("levels", "features", "classes"), [(2, 4, 2), (7, 1, 3), (5, 2, 4)])
@pytest.mark.parametrize("class_weight", [None, {0: 2.2}])
@pytest.mark.parametrize("metric", METRICS)
def test_predictions_and_probabilities_are_a_decision_trees(levels, features, classes, class_weight, metric):
    rng = np.random.default_rng(features)
    cells = np.array(list(itertools.product(range(levels), repeat=features)))
    rows = rng.integers(len(cells), size=4000)
    shares = rng.dirichlet(np.ones(classes), len(cells))
    labels = (rng.random((4000, 1)) > shares[rows].cumsum(axis=1)).sum(axis=1)
    for names in (labels, classes - 1 - labels):
        model = spine(metric=metric, class_weight=class_weight).fit(cells[rows], names)
        expected = DecisionTreeClassifier(class_weight=class_weight).fit(cells[rows], names).predict_proba(cells)
        assert_array_equal(expected[range(len(cells)), model.predict(cells)], expected.max(axis=1))
        assert_allclose(model.predict_proba(cells), expected, atol=0.02)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(("counts", "winner"), [((3, 7), 1), ((7, 3), 0)])
def test_where_all_rows_are_equal_the_majority_wins(counts, winner, metric):
    model = spine(metric=metric).fit(np.ones((10, 3)), np.repeat([0, 1], counts))
    assert model.predict([[1, 1, 1], [5, 0, 2]]).tolist() == [winner, winner]
    assert model.predict_proba([[1, 1, 1]])[0, winner] == pytest.approx(0.7, abs=0.06)


@pytest.mark.parametrize("classes", [2, 3])
def test_scores_rank_a_class_that_is_never_the_majority(classes):
    rng = np.random.default_rng(0)
    points = rng.integers(2, size=(10_000, 4))
    risk = 0.01 + 0.25 * points[:, 0] * points[:, 1] + 0.05 * points[:, 2]
    is_rare = rng.random(10_000) < risk
    model = spine().fit(points, np.where(is_rare, classes - 1, points[:, 3] % (classes - 1)))
    scores = model.decision_function(points).reshape(10_000, -1)[:, -1]
    assert roc_auc_score(is_rare, scores) > roc_auc_score(is_rare, risk) - 0.02


def test_copies_of_continuous_rows_are_not_learnt_by_heart():
    once, copied = spine().fit(X, y), spine().fit(X.repeat(20, axis=0), y.repeat(20))
    assert_array_equal(copied.vertices_, once.vertices_)
    assert log_loss(y_TEST, copied.predict_proba(X_TEST)) < 0.25


def test_one_continuous_feature():
    assert spine().fit(X[:, :1], y).score(X_TEST[:, :1], y_TEST) > 0.9


def test_rare_categories_do_not_drown_the_other_columns():
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=(6000, 2))
    points = np.c_[numbers * [1, 1e4], np.eye(100)[rng.zipf(1.5, 6000) % 100]]
    labels = numbers.prod(axis=1) > 0
    assert spine().fit(points[:3000], labels[:3000]).score(points[3000:], labels[3000:]) > 0.93


# ---- Wide data


@pytest.mark.parametrize(("width", "strong"), [(30, 10), (49, 10), (50, 10), (256, 10), (257, 10), (300, 100)])
def test_a_weak_signal_under_strong_directions(width, strong):
    rng = np.random.default_rng(width)
    labels = np.arange(4000) % 2
    points = rng.normal(size=(4000, width)) + 3 * rng.normal(size=(4000, strong)) @ rng.normal(size=(strong, width))
    points += np.outer(labels, np.full(width, 3 / np.sqrt(width)))
    ours, theirs = (
        model.fit(points[:2000], labels[:2000]).score(points[2000:], labels[2000:])
        for model in (spine(), LogisticRegression(solver="newton-cholesky"))
    )
    assert ours > theirs - 0.02


def test_a_curved_boundary_among_many_noisy_columns():
    points, labels = make_moons(3000, noise=0.2, random_state=0)
    points = np.c_[points, np.random.default_rng(0).normal(size=(3000, 300))]
    assert spine().fit(points[:1500], labels[:1500]).score(points[1500:], labels[1500:]) > 0.95


def test_an_interaction_outside_the_principal_directions():
    points = np.random.default_rng(0).normal(size=(4000, 64))
    labels = points[:, 0] * points[:, 1] > 0
    assert spine().fit(points[:2000], labels[:2000]).score(points[2000:], labels[2000:]) > 0.8


def test_more_classes_than_principal_directions():
    rng = np.random.default_rng(0)
    labels = np.arange(1200) % 120
    points = 0.5 * rng.normal(size=(120, 200))[labels] + rng.normal(size=(1200, 200))
    ours, theirs = (
        model.fit(points[:600], labels[:600]).score(points[600:], labels[600:])
        for model in (spine(), LogisticRegression())
    )
    assert ours > theirs - 0.04


def test_pixels_keep_their_shared_units():
    folds = StratifiedKFold(4, shuffle=True, random_state=0)
    ours, theirs = (cross_val_score(model, *load_digits(return_X_y=True), cv=folds) for model in (spine(), SVC()))
    assert ours.mean() > theirs.mean() - 0.005


@pytest.mark.parametrize("metric", ["standardised", "euclidean"])
def test_a_plain_metric_is_exact_and_calibrated_on_a_wide_table(metric):
    labels = np.arange(4000) % 2
    points = np.random.default_rng(0).normal(size=(4000, 600)) + 0.13 * labels[:, None]
    model = spine(metric=metric, use_edges=False).fit(points[:2000], labels[:2000])
    nearest = np.linalg.norm((model.vertices_ - points[-1]) @ model.metric_, axis=1).min()
    assert model.metric_.shape == (600, 600)
    assert model.transform(points[-1:]).min() == pytest.approx(nearest)
    confidence = model.set_params(use_edges=True).predict_proba(points[2000:]).max(axis=1).mean()
    assert confidence == pytest.approx(model.score(points[2000:], labels[2000:]), abs=0.07)
