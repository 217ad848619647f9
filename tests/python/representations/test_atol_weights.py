"""Atol on weighted and heavy-tailed diagrams."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import distortion
from sklearn.cluster import KMeans
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from gudhi_ext import load, save
from gudhi_ext.representations import Atol, as_diagrams

RNG = np.random.default_rng(0)
DIAGRAMS = [RNG.exponential(size=(size, 2)).cumsum(axis=1) for size in RNG.integers(1, 30, 20)]


def lengths(diagram):
    return np.abs(diagram[:, 1] - diagram[:, 0])


def ours(**parameters):
    return Atol(**{"n_centers": 4, "random_state": 0, **parameters})


@pytest.mark.parametrize("weighting", ["cloud", "persistence", lengths])
def test_weights_do_not_vanish_in_a_pipeline(weighting, tmp_path):
    X, weights = [[[0, 10]], [[0, 10], [0, 10]]], [[10], [10, 10]]
    pipeline = make_pipeline(Atol(weighting_method=weighting), DecisionTreeClassifier())
    atol = pipeline.fit(X, [0, 1], atol__sample_weight=weights)[0]
    save(atol, tmp_path / "atol.json")
    loaded = load(tmp_path / "atol.json").set_params(weighting_method=weighting)
    for use in (pipeline.predict, pickle.loads(pickle.dumps(atol)).transform, loaded.transform, atol.partial_fit):
        with pytest.raises(ValueError, match="weighting_method"):
            use(X)
    with pytest.raises(ValueError, match="weighting_method"):
        atol.set_params(contrast="indicator")(X[0])
    assert_array_equal(pipeline[1].predict(atol.transform(X, sample_weight=weights)), [0, 1])
    assert not atol.transform([[]]).any()


def test_weights_may_serve_the_fit_alone():
    X, weights = [[[0, 10]], [[0, 10], [0, 10]]], [[10], [10, 10]]
    atol = Atol(n_centers=1)
    atol.fit_transform(X, sample_weight=weights)
    assert_array_equal(atol.fit(X, sample_weight=weights).transform(X), [[1], [2]])


@pytest.mark.parametrize("quantiser", [None, "macqueen", KMeans(3)])
@pytest.mark.parametrize("power", [0, 0.5, 1, 2])
def test_persistence_and_functions_weigh_as_sample_weight_does(quantiser, power):
    X = [diagram[:, ::-1] if i % 2 else diagram for i, diagram in enumerate(DIAGRAMS)]  # below the diagonal too
    weights = [lengths(diagram) ** power for diagram in X]
    expected = ours(quantiser=quantiser).fit_transform(X, sample_weight=weights)
    for method in ("persistence", lambda diagram: lengths(diagram) ** power):
        atol = ours(quantiser=quantiser, weighting_method=method, persistence_power=power, n_jobs=2).fit(X)
        assert_allclose(atol.transform(X), expected, atol=1e-12)
        assert_allclose(atol(X[3]), expected[3], atol=1e-12)
        assert_allclose(atol(X[3], np.full(len(X[3]), 5)), 5 * expected[3], atol=1e-12)
        assert_allclose(atol.get_weighting_method()(X[3]), weights[3])


def test_a_stream_is_weighed_too():
    for method in ("persistence", lengths):
        atol = Atol(n_centers=1, weighting_method=method).partial_fit([[[0, 1]]]).partial_fit([[[0, 3]]])
        assert_allclose(atol.centers, [[0, 2.5]])


def test_a_function_sees_the_finite_points_alone():
    atol = Atol(n_centers=1, weighting_method=lambda diagram: lengths(diagram) / lengths(diagram).sum())
    assert_allclose(atol.fit_transform([[[0, 2], [0, np.inf], [0, 2]], [[0, np.inf]]]), [[1], [0]])


def test_essential_births_have_no_persistence_to_weigh_by():
    X = as_diagrams([[[0, 3], [5, np.inf]]], essential=True)
    assert_allclose(Atol(n_centers=1, weighting_method="persistence").fit_transform(X), [[3, 1]])


@pytest.mark.parametrize("weight", [np.inf, np.nan, -np.inf])
def test_an_infinite_points_weight_counts_for_nothing(weight):
    X = [[[0, 1], [0, 2], [0, np.inf]]]
    expected = Atol().fit_transform([X[0][:2]], sample_weight=[[1, 2]])
    assert_array_equal(Atol().fit_transform(X, sample_weight=[[1, 2, weight]]), expected)
    assert_array_equal(Atol(weighting_method="persistence").fit_transform(X), expected)


def test_no_weighting_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="set weighting_method to one of 'cloud'"):
        ours(weighting_method=None).fit(DIAGRAMS)


def test_a_file_keeps_the_weighting_or_asks_for_its_function(tmp_path):
    path = tmp_path / "atol.json"
    atol = ours(weighting_method="persistence", persistence_power=2, bandwidth_scale=3, n_centers=[4]).fit(DIAGRAMS)
    save(atol, path)
    assert load(path).get_params() == atol.get_params()
    assert_array_equal(
        load(path).partial_fit(DIAGRAMS).transform(DIAGRAMS), atol.partial_fit(DIAGRAMS).transform(DIAGRAMS)
    )
    save(atol := ours(weighting_method=lengths).fit(DIAGRAMS), path)
    with pytest.raises(ValueError, match="set weighting_method"):
        load(path).transform(DIAGRAMS)
    with pytest.raises(ValueError, match="set weighting_method"):
        load(path).get_weighting_method()
    assert_array_equal(load(path).set_params(weighting_method=lengths).transform(DIAGRAMS), atol.transform(DIAGRAMS))


@pytest.mark.parametrize("parameters", [{}, {"n_centers": 1}, {"bandwidth": 2}])
def test_bandwidth_scale(parameters):
    plain, scaled = ours(**parameters).fit(DIAGRAMS), ours(bandwidth_scale=4, **parameters).fit(DIAGRAMS)
    assert_array_equal(scaled.centers, plain.centers)
    assert_allclose(scaled.inertias, 4 * plain.inertias)
    assert_allclose(scaled.partial_fit(DIAGRAMS[:1]).inertias, 4 * plain.partial_fit(DIAGRAMS[:1]).inertias)


def test_a_search_finds_the_scale_and_the_counts():
    y = np.arange(40) % 2
    X = [[[[0, 1]], [[0, 1], [0, 2 + label]]] for label in y]
    grid = {"atol__bandwidth_scale": [1, 1e6], "atol__n_centers": [[1, 3]]}
    search = GridSearchCV(make_pipeline(Atol(), DecisionTreeClassifier()), grid, cv=2).fit(X, y)
    assert_array_equal(search.cv_results_["mean_test_score"], [1, 0.5])
    assert [len(centers) for centers in search.best_estimator_[0].centers] == [1, 3]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"n_centers": [2, 3]}, "2 values of n_centers for 1"),
        ({"n_centers": []}, "n_centers is empty"),
        ({"n_centers": [0]}, "each of n_centers"),
        ({"n_centers": [2], "quantiser": KMeans(2)}, "cannot be a list"),
        ({"bandwidth_scale": 0}, "bandwidth_scale"),
        ({"bandwidth_scale": np.nan}, "bandwidth_scale"),
        ({"persistence_power": -1}, "persistence_power"),
        ({"weighting_method": "custom"}, "'persistence' or a function"),
        ({"weighting_method": "persistence", "persistence_power": 999}, "weight by persistence"),
        ({"weighting_method": lambda diagram: 1}, "function gave 1 weights"),
        ({"weighting_method": lambda diagram: -lengths(diagram)}, "negative computed weight"),
    ],
)
def test_bad_parameters(parameters, message):
    with pytest.raises(ValueError, match=message):
        ours(**parameters).fit(DIAGRAMS)


def test_a_cloud_has_no_persistence():
    with pytest.raises(ValueError, match="birth, death"):
        Atol(weighting_method="persistence").fit([RNG.random((5, 3))])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("deaths", [[100, 200, 300, 400, 1e6], [100, 1e5, 1e10, 1e15, 1e20]])
@pytest.mark.parametrize("quantiser", [None, "macqueen"])
def test_each_long_bar_gets_a_centre(quantiser, deaths, seed):
    bars = np.column_stack([np.zeros(5), deaths])
    points = np.vstack([np.random.default_rng(seed).random((60_000, 2)), bars])
    assert_allclose(Atol(quantiser, n_centers=10, random_state=seed).fit([points]).centers[5:], bars)


def test_long_bars_among_millions_of_points():
    bars = np.column_stack([np.zeros(4), [3e3, 6e3, 9e3, 1e9]])
    points = np.vstack([RNG.random((4_000_000, 2)), bars])
    assert_allclose(Atol(n_centers=8, random_state=0).fit([points]).centers[4:], bars)


@pytest.mark.parametrize("has_start", [False, True])
@pytest.mark.parametrize("outlier", [1e6, 1e20])
def test_an_outlier_does_not_stop_lloyds_iteration(has_start, outlier):
    start = [[0, 0], [0.01, 0], [0, 0.01], [0.01, 0.01], [0, 0.7 * outlier]] if has_start else None
    square = np.random.default_rng(0).random((3000, 2))
    centers = Atol(n_centers=5, init=start, random_state=0).fit([square, [[0, outlier]]]).centers
    assert distortion(square, centers) < 1.02 * distortion(
        square, KMeans(4, random_state=0).fit(square).cluster_centers_
    )


@pytest.mark.parametrize("seed", range(10))
def test_distortion_under_heavy_tails(seed):
    points = np.random.default_rng(seed).pareto(1, (200_000, 2))
    theirs = KMeans(10, random_state=seed).fit(points).cluster_centers_
    assert distortion(points, Atol(n_centers=10, random_state=seed).fit([points]).centers) < 1.3 * distortion(
        points, theirs
    )


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("dimension", [1, 2, 50])
def test_the_indicator_is_exactly_0_at_the_next_centre(dimension, dtype):
    assert Atol(contrast="indicator").fit([[[0, 0], [1, 1]]]).transform([[[0, 0]]]).tolist() == [[1, 0]]
    for pair in np.random.default_rng(0).normal(size=(200, 2, dimension)).astype(dtype):
        atol = Atol(pair, contrast="indicator").fit([pair])
        features = atol.transform([pair[:1], pair[1:]])
        assert features.tolist() == [[1, 0], [0, 1]]
    assert not StandardScaler().fit_transform(atol.transform([pair[:1], pair[[0, 0]]]))[:, 1].any()


def test_a_lone_centres_bandwidth_follows_the_stream():
    atol = Atol(n_centers=1).partial_fit([[[0, 0]]])
    assert atol.inertias == [1]
    assert_allclose(atol.partial_fit([[[0, 0.01]]]).inertias, [0.005])
    assert_allclose(atol.partial_fit([[[0, -1], [0, 1]]]).inertias, [1])
    assert_allclose(pickle.loads(pickle.dumps(atol)).partial_fit([[[0, 0.1], [0, 0.2]]]).inertias, [1])
