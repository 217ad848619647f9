import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits, make_blobs, make_classification, make_moons
from sklearn.metrics import log_loss, recall_score
from sklearn.model_selection import train_test_split
from sklearn.utils.estimator_checks import parametrize_with_checks

from gudhi_ext.mapper import SpineClassifier

RECIPES = ["default", "paper"]
X, X_TEST, y, y_TEST = train_test_split(
    *make_classification(2400, 6, n_informative=4, n_classes=3, random_state=1), test_size=0.6, random_state=0
)


def spine(budget=30, **parameters):
    return SpineClassifier(budget, **{"random_state": 0, **parameters})


def plain_distances(model, points):
    points, vertices = model.embed(points), model.embed(model.vertices_, as_vertices=True)
    distances, labels = cdist(points, vertices), model.vertex_labels_
    for a, b in model.edges_ if model.use_edges else []:
        along = vertices[b] - vertices[a]
        t = np.clip((points - vertices[a]) @ along / max(along @ along, 1e-300), 0, 1)
        distances[:, a] = np.minimum(distances[:, a], np.linalg.norm(points - vertices[a] - np.outer(t, along), axis=1))
    to_graphs = np.column_stack([distances[:, labels == label].min(axis=1) for label in model.classes_])
    return to_graphs * model.class_scales_


@parametrize_with_checks([SpineClassifier()])
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("use_edges", [True, False])
@pytest.mark.parametrize("parameters", [{"recipe": "paper"}, {}, {"metric": "standardised"}, {"metric": "euclidean"}])
def test_the_nearest_graph_decides(parameters, use_edges):
    model = spine(90, **parameters).fit(X, y).set_params(use_edges=use_edges)
    points = np.vstack([X_TEST, model.vertices_, X_TEST[:5] * 1e3])
    expected = plain_distances(model, points)
    assert_allclose(model.transform(points), expected, rtol=1e-9, atol=1e-9)
    assert_array_equal(model.predict(points), expected.argmin(axis=1))
    assert_array_equal(model.predict_proba(points).argmax(axis=1), expected.argmin(axis=1))
    assert model.score(X_TEST, y_TEST) > 0.75
    if parameters in ({"recipe": "paper"}, {"metric": "euclidean"}):
        assert_allclose(model.metric_, np.eye(6))
    if parameters:
        assert_allclose(model.embed(points) - model.embed(X[:1]), (points - X[0]) @ model.metric_, atol=1e-9)
        assert_array_equal(model.class_scales_, 1)


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from(RECIPES), st.integers(3, 150), st.booleans())
def test_exact_budget_and_kept_betti_numbers(seed, recipe, budget, with_ties):
    points, labels = make_blobs([220, 60, 120], 3, cluster_std=4, random_state=seed)
    model = spine(budget, recipe=recipe, random_state=seed).fit(points.round(-1) if with_ties else points, labels)
    assert len(model.vertices_) == budget
    assert_array_equal(model.vertex_labels_[model.edges_[:, 0]], model.vertex_labels_[model.edges_[:, 1]])
    assert len(np.unique(model.edges_, axis=0)) == len(model.edges_)
    for graph, betti in zip(model.graphs_.values(), model.betti_numbers_, strict=True):
        tree = graph.to_simplex_tree()
        tree.compute_persistence(persistence_dim_max=True)
        assert [*tree.betti_numbers(), 0][:2] == betti.tolist()
        assert nx.number_connected_components(graph.to_networkx()) == betti[0]
    assert recipe == "paper" or model.n_forced_removals_ == 0
    if model.n_forced_removals_ == 0:
        assert_array_equal(model.betti_numbers_, model.screened_betti_numbers_)


def test_the_papers_quotas():
    labels = np.repeat([0, 1, 2], [700, 255, 5])
    assert np.bincount(spine(20, recipe="paper").fit(X, labels).vertex_labels_).tolist() == [14, 5, 1]


def test_the_papers_graph_finds_a_cycle():
    rng = np.random.default_rng(0)
    angles = np.linspace(0, 2 * np.pi, 1200)
    ring = 5 * np.column_stack([np.cos(angles), np.sin(angles)]) + rng.normal(0, 0.3, (1200, 2))
    model = spine(40, recipe="paper").fit(np.vstack([ring, rng.normal(0, 0.5, (1200, 2))]), np.repeat([0, 1], 1200))
    assert model.betti_numbers_[0].tolist() == [1, 1]


@pytest.mark.parametrize("recipe", RECIPES)
def test_threads_change_nothing(recipe):
    one, two = (spine(600, recipe=recipe, n_jobs=n_jobs).fit(*load_digits(return_X_y=True)) for n_jobs in (1, 2))
    assert_array_equal(one.vertices_, two.vertices_)
    assert_array_equal(one.edges_, two.edges_)


@pytest.mark.parametrize(
    "change",
    [
        lambda X: X * 1e-3,
        lambda X: X * 1e100,
        lambda X: X + 1e6,
        lambda X: X * 10.0 ** np.arange(-6, 6, 2),
        lambda X: np.column_stack([X, np.full(len(X), 0.1)]),
        lambda X: np.asfortranarray(X, dtype=np.float32),
    ],
)
def test_units_do_not_change_the_accuracy(change):
    expected = spine().fit(X, y).score(X_TEST, y_TEST)
    assert spine().fit(change(X), y).score(change(X_TEST), y_TEST) == pytest.approx(expected, abs=0.02)


def test_a_wild_row_does_no_harm():
    def mean_score(points):
        return np.mean([spine(random_state=seed).fit(points, y).score(X_TEST, y_TEST) for seed in range(6)])

    expected = mean_score(X)
    for row in range(3):
        wild = X.copy()
        wild[row, :3] = 1e9
        assert mean_score(wild) > expected - 0.015


@pytest.mark.parametrize("names", [[7, 3], ["b", "a"], [True, False], ["z", "x", "y"]])
def test_any_labels(names):
    model = spine().fit(X, np.array(names)[y % len(names)])
    scores = model.decision_function(X_TEST)
    assert model.classes_.tolist() == sorted(names)
    assert_array_equal(
        model.classes_[scores.argmax(axis=1) if scores.ndim == 2 else 1 * (scores > 0)], model.predict(X_TEST)
    )


TINY = np.repeat([0, 1, 2], [97, 2, 1])


@pytest.mark.parametrize(
    ("budget", "size"), [(10, 10), (0.001, 3), (1.0, 100), ({0: 5, 1: 2, 2: 1, 9: 4}, 8), (None, 21)]
)
def test_budgets_with_tiny_classes(budget, size):
    counts = np.bincount(spine(budget).fit(X[:100], TINY).vertex_labels_, minlength=3)
    assert counts.sum() == size
    assert counts.min() >= 1


def test_the_budget_goes_where_it_is_needed():
    moons, labels = make_moons(800, noise=0.25, random_state=0)
    points = np.vstack([moons, np.random.default_rng(0).normal(30, 1, (400, 2))])
    counts = np.bincount(spine(60).fit(points, np.r_[labels, [2] * 400]).vertex_labels_)
    assert counts[2] < 0.8 * counts[:2].min()


@pytest.mark.parametrize(
    "points",
    [
        np.ones((40, 3)),
        np.tile(X[:20], (2, 1)),
        np.repeat(X[:2], 20, axis=0),
        np.random.default_rng(0).random((40, 500)),
    ],
)
@pytest.mark.parametrize("recipe", RECIPES)
def test_degenerate_data_gives_a_finite_model(points, recipe):
    model = spine(12, recipe=recipe).fit(points, np.repeat([0, 1], 20))
    assert model.vertices_.shape == (12, points.shape[1])
    for values in (model.vertices_, model.decision_function(points), model.predict_proba(points)):
        assert np.isfinite(values).all()


def test_the_learnt_metric_sees_through_noise():
    noisy = np.column_stack([np.vstack([X, X_TEST]), np.random.default_rng(0).normal(size=(2400, 30))])
    learnt, plain = (
        spine(60, metric=name).fit(noisy[:960], y).score(noisy[960:], y_TEST) for name in ("learnt", "standardised")
    )
    assert learnt > plain + 0.02


def test_class_weight_favours_a_class():
    recalls = [
        recall_score(y_TEST, spine(class_weight=weights).fit(X, y).predict(X_TEST), average=None)
        for weights in (None, {1: 20})
    ]
    assert recalls[1][1] > recalls[0][1] + 0.04


@pytest.mark.parametrize("budget", [6, 60, 400])
def test_probabilities_are_about_right(budget):
    model = spine(budget).fit(X, y)
    probabilities = model.predict_proba(X_TEST)
    accuracy = model.score(X_TEST, y_TEST)
    assert probabilities.max(axis=1).mean() == pytest.approx(accuracy, abs=0.1)  # judged on 120 held-out rows
    same_confidence = np.where(np.eye(3)[model.predict(X_TEST)], accuracy, (1 - accuracy) / 2)
    assert log_loss(y_TEST, probabilities) < log_loss(y_TEST, same_confidence)


def test_explanations():
    model = spine().fit(X, y)
    why = model.explain(X_TEST)
    assert_array_equal(why.label, model.predict(X_TEST))
    offsets = model.embed(X_TEST) - model.embed(why.point, as_vertices=True)
    assert_allclose(np.linalg.norm(offsets, axis=1) * model.class_scales_[why.label], why.distance)
    assert_allclose(why.distance, model.transform(X_TEST).min(axis=1))
    assert 0 < np.mean(why.vertices[:, 0] != why.vertices[:, 1]) < 1
    gaps = cdist(model.embed(model.vertices_, as_vertices=True), model.embed(X))
    gaps[model.vertex_labels_[:, None] != y] = np.inf
    assert_array_equal(why.training_rows, gaps.argmin(axis=1)[why.vertices])


@pytest.mark.parametrize("use_edges", [True, False])
@pytest.mark.parametrize("metric", ["learnt", "euclidean"])
def test_the_evidence_adds_up_to_the_lead_over_the_runner_up(metric, use_edges):
    model = spine(metric=metric, use_edges=use_edges).fit(X, y)
    why, distances = model.explain(X_TEST), model.transform(X_TEST)
    assert_array_equal(why.runner_up, distances.argsort(axis=1)[:, 1])
    assert_allclose(why.evidence.sum(axis=1), np.diff(np.sort(distances))[:, 0], atol=1e-9)


def test_the_evidence_names_the_column_that_decides():
    points = np.random.default_rng(0).normal(size=(1000, 5)) * [1e3, 1, 1e-3, 1, 0]
    why = spine().fit(points, points[:, 2] > 0).explain(points)
    assert np.mean(why.evidence.argmax(axis=1) == 2) > 0.9
    assert not why.evidence[:, 4].any()


@pytest.mark.parametrize("recipe", RECIPES)
def test_an_exemplar_is_the_nearest_of_all_the_training_rows(recipe):
    points, labels = make_moons(1000, noise=0.2, random_state=0)
    model = spine(100, recipe=recipe).fit(points, labels)
    gaps = cdist(model.embed(model.vertices_, as_vertices=True), model.embed(points))
    gaps[model.vertex_labels_[:, None] != labels] = np.inf
    assert_array_equal(model.exemplars_, gaps.argmin(axis=1))


def test_fit_resample_keeps_pandas():
    table, labels = spine().fit_resample(pd.DataFrame(X, columns=list("abcdef")), pd.Series(y, name="kind"))
    assert (table.shape, list(table.columns), labels.name) == ((30, 6), list("abcdef"), "kind")
    assert_array_equal(table, spine().fit(X, y).vertices_.clip(X.min(axis=0), X.max(axis=0)))


@pytest.mark.parametrize("recipe", RECIPES)
def test_own_lens_and_phases(recipe):
    seen = []
    model = spine(recipe=recipe, lens=lambda rows: seen.append(rows) or rows[:, 1], keep_phases=True).fit(X * 50, y)
    assert all(np.isin(rows, X * 50).all() for rows in seen)
    assert len(seen) >= 3
    assert {"mapper", "screening", "growth"} < set(model.phases_)
    assert_array_equal(model.phases_["final fitting"][0].vertices, model.graphs_[0].vertices)


def test_budget_curve():
    model = spine()
    curve = model.budget_curve(X, y, [3, 0.05])
    assert curve.fold_accuracy.shape == (2, 3)
    assert curve.accuracy[0] < curve.accuracy[1] == pytest.approx(spine(0.05).fit(X, y).score(X_TEST, y_TEST), abs=0.05)
    assert_array_equal(model.set_params(n_jobs=2).budget_curve(X, y, [3, 0.05]).accuracy, curve.accuracy)


def test_a_budget_curve_without_edges_scores_by_the_vertices():
    # A few vertices cannot tell two long, close segments apart, but the edges between them can.
    labels = np.arange(600) % 2
    points = np.column_stack([np.random.default_rng(0).random(600) * 10, 0.1 * labels])
    with_edges, without = (
        spine(metric="euclidean", use_edges=use_edges).budget_curve(points, labels, [8]).accuracy[0]
        for use_edges in (True, False)
    )
    assert without < with_edges - 0.1


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"budget": 2}, "between 3.* and 100"),
        ({"budget": 101}, "between 3.* and 100"),
        ({"budget": 1.5}, "share"),
        ({"budget": "few"}, "budget must be"),
        ({"budget": {0: 3}}, "no entry for the class 1"),
        ({"budget": {0: 3, 1: 3, 2: 1}}, "the class 1 must be between 1 and 2"),
        ({"recipe": "paper"}, "at least 2 rows"),
        ({"recipe": "best"}, "'default', 'paper'"),
        ({"class_weight": {0: -1}}, "negative"),
        ({"lens": lambda rows: [0]}, "lens returned 1 values"),
        ({"lens": lambda rows: rows[:, 0] * np.nan}, "lens contains NaN"),
    ],
)
def test_a_failed_fit_says_why_and_changes_nothing(parameters, message):
    model = spine().fit(X, y)
    before = model.predict(X_TEST)
    with pytest.raises(ValueError, match=message):
        model.set_params(**parameters).fit(X[:100, :4], TINY)
    assert_array_equal(model.predict(X_TEST), before)


def test_the_papers_recipe_refuses_a_budget_past_its_fitting_rows():
    with pytest.raises(ValueError, match="too few for its"):
        spine(0.9, recipe="paper").fit(X, y)


@pytest.mark.parametrize(
    ("points", "message"),
    [(X * np.nan, "NaN"), (X + np.inf, "infinity"), (X[:, :2], "2 features"), (X * 1e300, "limit")],
)
def test_bad_rows_at_predict(points, message):
    with pytest.raises(ValueError, match=message):
        spine().fit(X, y).predict(points)
