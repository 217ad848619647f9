"""What Atol computes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from oracles import distortion
from scipy.spatial.distance import cdist, pdist
from sklearn.cluster import KMeans

from gudhi_ext.representations import Atol

ABC = [[[1, 2, 4], [1, 4, 0], [1, 0, 4]], [[4, 2, 0], [4, 4, 0], [4, 0, 2]], [[3, 2, -1], [1, 2, -1]]]
CONTRASTS = {
    "gaussian": lambda u: np.exp(-(u**2)),
    "laplacian": lambda u: np.exp(-u),
    "indicator": lambda u: np.clip(2 - u, 0, 1),
}
QUANTISERS = [None, "macqueen", "grid", KMeans(4, random_state=0)]
seeds = st.integers(0, 10**6)


def clouds(seed, count=12, dimension=2, size=40):
    rng = np.random.default_rng(seed)
    return [rng.normal(size=(rng.integers(1, size), dimension)) for _ in range(count)]


@pytest.mark.parametrize(
    ("contrast", "weighting", "expected"),
    [
        ("gaussian", "cloud", [[0.42375966, 1.18168665], [1.06330156, 0.29861028], [1.25157463, 0.02062512]]),
        ("laplacian", "cloud", [[0.58394704, 1.07693950], [1.04696683, 0.56203291], [1.02816136, 0.23559623]]),
        ("indicator", "cloud", [[1, 2], [2.18284525, 0.95773310], [2, 0]]),
        ("gaussian", "iidproba", [[0.13835248, 0.39498938], [0.32643818, 0.10033671], [0.67812066, 0.01055327]]),
    ],
)
def test_reference_values(contrast, weighting, expected):
    atol = Atol(KMeans(2, random_state=202006, n_init=10), weighting, contrast)
    assert_allclose(atol.fit_transform(ABC), expected, atol=1e-8)
    if weighting == "cloud":
        assert_allclose(atol.centers, [[2.6, 2.8, -0.4], [2, 2 / 3, 10 / 3]])
        assert_allclose(atol.inertias, 2.17076535)


@given(seeds, st.sampled_from(list(CONTRASTS)), st.integers(1, 20), st.integers(2, 40))
def test_features_follow_the_definition(seed, contrast, dimension, count):
    X = clouds(seed, dimension=dimension, size=600)
    weights = [np.random.default_rng(seed).random(len(measure)) for measure in X]
    atol = Atol(contrast=contrast, n_centers=count, random_state=seed).fit(X, sample_weight=weights)
    assert_allclose(atol.inertias, np.sort(cdist(atol.centers, atol.centers))[:, 1] / 2)
    values = [CONTRASTS[contrast](cdist(measure, atol.centers) / atol.inertias) for measure in X]
    expected = [weight @ value for weight, value in zip(weights, values, strict=True)]
    assert_allclose(atol.transform(X, sample_weight=weights), expected, rtol=1e-11, atol=1e-13)
    singles = [measure.astype(np.float32) for measure in X]
    assert_allclose(
        atol.transform(singles), atol.transform([one.astype(float) for one in singles]), rtol=2e-5, atol=2e-5
    )


@given(seeds)
def test_features_add_over_measures_in_any_order(seed):
    X = clouds(seed)
    atol = Atol(n_centers=5, random_state=0).fit(X)
    union = np.random.default_rng(seed).permutation(np.vstack(X + X))
    assert_allclose(atol(union), 2 * atol.transform(X).sum(axis=0))
    assert_allclose(Atol(n_centers=5, random_state=0).fit([union]).centers, atol.centers)


@pytest.mark.parametrize(("size", "dimension"), [(40, 2), (40, 9), (12_000, 2)])
def test_lloyd_reaches_a_fixed_point(size, dimension):
    X = clouds(0, size=size, dimension=dimension)
    points = np.vstack(X)
    weights = np.random.default_rng(0).random(len(points))
    centers = Atol(n_centers=6, tol=0, max_iter=5000, random_state=0).fit([points], sample_weight=[weights]).centers
    cells = cdist(points, centers).argmin(axis=1)
    assert_allclose(centers, [np.average(points[cells == i], 0, weights[cells == i]) for i in range(6)], atol=1e-12)


@given(seeds)
def test_lloyd_reaches_a_fixed_point_under_very_unequal_weights(seed):
    rng = np.random.default_rng(seed)
    points, weights = rng.random((60, 1)), 10.0 ** rng.integers(0, 3, 60) ** 4
    centers = Atol(init=points[:20], tol=0).fit([points], sample_weight=[weights]).centers
    cells = cdist(points, centers).argmin(axis=1)
    for cell in set(cells):
        assert_allclose(centers[cell], np.average(points[cells == cell], 0, weights[cells == cell]), atol=1e-9)


@pytest.mark.parametrize(("quantiser", "slack"), [(None, 1.02), ("macqueen", 1.15)])
def test_distortion_is_near_scikit_learns(quantiser, slack):
    points = np.random.default_rng(0).random((60_000, 2))
    centers = Atol(quantiser, n_centers=50, random_state=0).fit(np.split(points, 60)).centers
    assert distortion(points, centers) < slack * distortion(
        points, KMeans(50, random_state=0).fit(points).cluster_centers_
    )


def test_rare_far_points_get_a_centre():
    points = np.vstack([np.random.default_rng(0).random((200_000, 2)), [[5000, 5000]]])
    assert_array_equal(Atol(n_centers=4, random_state=0).fit([points]).centers[-1], [5000, 5000])


def test_a_short_start_is_filled_up():
    assert np.isfinite(Atol(n_centers=5, init=[[0, 0]]).fit(clouds(0)).centers).all()


def test_a_tie_goes_to_the_lower_centre():
    assert_array_equal(Atol(init=[[0], [2]], max_iter=1).fit([[[0], [1], [2]]]).centers, [[0.5], [2]])


@pytest.mark.parametrize("shape", ["normal", "sphere", "lattice"])
@pytest.mark.parametrize("dimension", [1, 2, 12])
def test_one_centre_spans_half_the_diameter(shape, dimension):
    points = np.random.default_rng(0).normal(size=(1500, dimension))
    points = {
        "normal": points,
        "sphere": points / np.linalg.norm(points, axis=1, keepdims=True),
        "lattice": points.round(),
    }[shape]
    assert_allclose(Atol(n_centers=1).fit([points]).inertias, pdist(points).max() / 2, rtol=1e-12)


def test_one_centre_cases():
    atol = Atol(n_centers=1).fit(ABC)
    assert_allclose(atol.centers, [[2.375, 2, 1]])
    assert_allclose(atol.inertias, [3.20156], atol=1e-5)
    assert Atol(n_centers=1).fit([[[3, 3], [3, 3]]]).inertias == [1]
    angles = np.linspace(0, 2 * np.pi, 100_000, endpoint=False)
    assert_allclose(Atol(n_centers=1).fit([np.column_stack([np.cos(angles), np.sin(angles)])]).inertias, [1])


@pytest.mark.parametrize("quantiser", QUANTISERS)
def test_a_position_that_is_always_empty_gives_zeros(quantiser):
    X = [[measure, np.empty((0, 2))] for measure in clouds(0)]
    atol = Atol(quantiser, n_centers=4).fit(X)
    features = atol.transform([*X, [X[0][0], [[1, 2]]]])
    assert features.shape == (13, 8)
    assert features[:, :4].any()
    assert not features[:, 4:].any()


@pytest.mark.parametrize("empty", [[], np.empty(0), np.empty((1, 0)), np.empty((0, 2)), [[]]])
def test_an_empty_measure_gives_zeros(empty):
    atol = Atol(weighting_method="iidproba").fit([empty, *clouds(0)])
    assert_array_equal(atol.transform([empty]), [[0, 0]])
    assert_array_equal(atol(empty), [0, 0])


@pytest.mark.parametrize("quantiser", QUANTISERS)
def test_infinite_and_too_few_points(quantiser, capfd):
    atol = Atol(quantiser, n_centers=4)
    assert_array_equal(atol.fit_transform([[[0, 1], [0, np.inf], [0, 1]]]), [[2, 0, 0, 0]])
    assert_array_equal(atol.inertias, [1, 0, 0, 0])
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("quantiser", [None, "macqueen"])
@pytest.mark.parametrize(
    "twins",
    [
        [[0, 0.3], [0, 0.1 + 0.2]],
        [[0, 0.3], [0.1 + 0.2 - 0.3, 0.3]],
        [[0, 0.3], [0, 0.3 + 3e-14]],
        np.float32([[0, 0.3], [0, np.nextafter(np.float32(0.3), 1)]]),
    ],
)
def test_points_equal_up_to_round_off_are_one(quantiser, twins):
    atol = Atol(quantiser, n_centers=3).fit([twins, [[1, 2]]])
    assert_allclose(atol.centers, [[0, 0.3], [1, 2], [np.inf, np.inf]], atol=1e-7)
    assert_allclose(atol.inertias, np.hypot(1, 1.7) * np.array([0.5, 0.5, 0]))


@pytest.mark.parametrize("quantiser", [None, "macqueen", "grid", KMeans(2), [[0, 0.3], [0, 0.1 + 0.2]]])
@pytest.mark.filterwarnings("ignore:Number of distinct clusters")
def test_round_off_alone_is_no_spread(quantiser):
    assert Atol(quantiser).fit([[[0, 0.3], [0, 0.1 + 0.2], [0, 10.3 - 10]]]).inertias[0] == 1


@pytest.mark.parametrize("points", [[[1e11], [1e11 + 1], [1e11 + 2]], [[0], [1], [1e20]], [[0], [1e-30], [1]]])
def test_small_real_gaps_are_no_round_off(points):
    assert_array_equal(Atol(n_centers=3).fit([points]).centers, points)


def test_a_share_with_too_few_points_is_not_trusted():
    X = [[]] * 99 + [[[0, 1], [2, 3]]]
    assert_array_equal(Atol(calibration_fraction=0.01, random_state=0).fit(X).centers, [[0, 1], [2, 3]])


def test_calibration_looks_at_its_share():
    X = [[[i]] for i in range(100)]
    centers = Atol(n_centers=10, calibration_fraction=0.1, random_state=0).fit(X).centers
    assert_array_equal(centers, centers.round())


@given(seeds, st.sampled_from([(1, 1e8), (1e100, 0), (1e-100, 0)]))
def test_units_and_origin_do_not_matter(seed, change):
    X = clouds(seed)
    scale, shift = change
    features = Atol(n_centers=4, random_state=0).fit_transform([measure * scale + shift for measure in X])
    assert_allclose(features, Atol(n_centers=4, random_state=0).fit_transform(X), atol=1e-5 if shift else 1e-11)


def test_column_order_does_not_depend_on_the_seed():
    X = [measure + 100 * (i % 2) for i, measure in enumerate(clouds(0))]
    for seed in range(10):
        assert_allclose(Atol(random_state=seed).fit(X).centers, [[0, 0], [100, 100]], atol=1)


def test_grid_given_centres_and_given_bandwidths():
    square = [[[0, 0], [4, 8]]]
    assert_array_equal(
        Atol("grid", n_centers=5).fit(square).centers, [[1, 2], [3, 2], [1, 6], [3, 6], [np.inf, np.inf]]
    )
    atol = Atol(np.array([[4, 8], [0, 0]]), contrast="laplacian", bandwidth=[1, 2]).fit(square)
    assert_allclose(atol([[4, 5]]), [np.exp(-3), np.exp(-np.sqrt(41) / 2)])
    nested = Atol([[[0, 0]], [[1], [2], [4]]], bandwidth=0.5).fit([[[[0, 0]], [[1]]]])
    assert [bandwidths.tolist() for bandwidths in nested.inertias] == [[0.5], [0.5] * 3]


def test_a_stream_finds_the_means_of_its_sources():
    rng = np.random.default_rng(0)
    atol, sources = Atol(n_centers=3, random_state=0), np.array([[0, 0], [10, 10], [20, 20]])
    atol.partial_fit([[]]).partial_fit([sources[:1]]).partial_fit([sources])
    parts = [sources[rng.integers(3, size=500)] + rng.normal(size=(500, 2)) for _ in range(20)]
    for part in parts:
        atol.partial_fit([part])
    points = np.vstack([sources[:1], sources, *parts])
    assert_allclose(atol.centers, [points[cdist(points, sources).argmin(axis=1) == i].mean(axis=0) for i in range(3)])


def test_a_column_keeps_its_centre_through_a_stream():
    atol = Atol(init=[[0, 0], [10, 1]], n_centers=3).partial_fit([[[0, 0], [10, 1]]])
    atol.partial_fit([[[5, -9]]]).partial_fit([[[0, 3]]])
    assert_array_equal(atol.centers, [[0, 1.5], [10, 1], [5, -9]])


@pytest.mark.parametrize("quantiser", ["lloyd", "macqueen"])
def test_a_starting_centre_keeps_its_bandwidth(quantiser):
    atol = Atol(quantiser, init=[[9], [0]], bandwidth=[1, 100])
    for fit in (atol.fit, atol.partial_fit):
        fit([[[0], [9]]])
        assert (atol.centers.tolist(), atol.inertias.tolist()) == ([[9], [0]], [1, 100])


def test_theorem_1_separates_a_mixture_of_noisy_diagrams():
    rng = np.random.default_rng(0)
    support = np.array([[0, 3], [1, 6], [4, 6], [2, 9], [6, 10]])
    sources = [[0, 1], [0, 1, 1], [0, 2, 3], [4]]
    labels = rng.integers(len(sources), size=80)
    X = [support[sources[label]] + rng.uniform(-0.02, 0.02, (len(sources[label]), 2)) for label in labels]
    features = Atol(n_centers=len(support), contrast="laplacian", random_state=0).fit_transform(X)
    gaps, same = cdist(features, features, "chebyshev"), labels[:, None] == labels
    assert gaps[same].max() <= 1 / 4
    assert gaps[~same].min() >= 1 / 2


@pytest.mark.parametrize("X", [clouds(0, 300, size=900), [np.random.default_rng(0).random((400_000, 2))]])
def test_threads_change_nothing(X):
    one, two = (Atol(n_centers=20, random_state=0, n_jobs=n_jobs).fit_transform(X) for n_jobs in (1, 2))
    assert_array_equal(one, two)


@pytest.mark.parametrize("shift", [0, 3, 1e6])
@pytest.mark.parametrize("density", [0.1, 1])
def test_the_indicator_in_many_dimensions_misses_no_centre(density, shift):
    rng = np.random.default_rng(0)
    points = rng.integers(1, 4, (500, 20)) * (rng.random((500, 20)) < density) + shift
    atol = Atol(n_centers=70, contrast="indicator", bandwidth_scale=1.5, random_state=0).fit([points])
    queries = np.vstack([points, np.full(20, 1e30), atol.centers])
    expected = np.clip(2 - cdist(queries, atol.centers) / atol.inertias, 0, 1).sum(axis=0)
    assert_allclose(atol(queries), expected, rtol=1e-9)
