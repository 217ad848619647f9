"""DiagramAtol: what it computes, what it takes, and how it explains itself."""

import json
import pickle

import gudhi
import numpy as np
import pandas as pd
import pytest
from gudhi.point_cloud.timedelay import TimeDelayEmbedding
from gudhi.sklearn.rips_persistence import RipsPersistence
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

from gudhi_ext import load, save
from gudhi_ext.representations import AlphaPersistence, DiagramAtol, as_diagrams

seeds = st.integers(0, 10**6)
CLOUDS = np.random.default_rng(0).random((8, 25, 2))
RAW = [gudhi.AlphaComplex(points=cloud).create_simplex_tree().persistence() for cloud in CLOUDS]


def ours(*arguments, **parameters):
    return DiagramAtol(*arguments, **{"random_state": 0, **parameters})


def diagrams(seed, count=8, size=300):
    """With repeated points, and some that are on the diagonal, below it or essential."""
    rng = np.random.default_rng(seed)
    result = []
    for _ in range(count):
        points = rng.exponential(size=(rng.integers(size), 2)).cumsum(axis=1)
        kinds = rng.integers(10, size=len(points))
        points[kinds == 0, 1] = np.inf
        points[kinds == 1] = points[kinds == 1, :1]
        points[kinds == 2] = points[kinds == 2, ::-1]
        result.append(np.repeat(points, 1 + (kinds == 3), axis=0))
    return result


def by_definition(features, diagram):
    births = diagram[np.isinf(diagram[:, 1]), :1]
    bars = diagram[np.isfinite(diagram[:, 1]) & (diagram[:, 0] != diagram[:, 1])]
    adaptive = [one.bandwidth / one.scale for one in features if one.statistic == "count"]
    lengths = np.abs(bars[:, 1] - bars[:, 0]) / np.quantile(adaptive, 0.5, method="higher")

    def value(feature):
        if feature.statistic == "unused":
            return 0
        points = births if feature.statistic == "essential" else bars
        near = np.exp(-((cdist(points, [feature.center])[:, 0] / feature.bandwidth) ** 2))
        if feature.statistic in ("count", "essential") or not len(points):
            return near.sum()
        terms = near * lengths
        return {"persistence": terms.sum(), "share": terms.sum() / lengths.sum(), "longest": terms.max()}[
            feature.statistic
        ]

    return [value(feature) for feature in features]


@given(seeds, st.integers(1, 20), st.sampled_from([(1.5, 9), (1,), (0.5, 2, 30)]))
def test_features_follow_the_definition(seed, n_centers, scales):
    X = diagrams(seed)
    atol = ours(n_centers=n_centers, scales=scales)
    rows, features = atol.fit_transform(X), atol.describe_features()
    assert rows.shape == (len(X), 4 * len(scales) * n_centers + 4)
    assert_allclose(rows, [by_definition(features, diagram) for diagram in X], rtol=1e-10, atol=1e-13)
    assert_allclose(atol.transform([diagram.astype(np.float32) for diagram in X]), rows, rtol=1e-3, atol=1e-3)


def test_bandwidths_are_atols_times_the_scales():
    features = ours().fit(diagrams(0)).describe_features()[:24]
    centers = [feature.center for feature in features[:12]]
    half_gaps = np.sort(cdist(centers, centers))[:, 1] / 2
    assert_allclose([feature.bandwidth for feature in features], np.outer([1.5, 9], half_gaps).ravel())


@given(seeds)
def test_contributions_add_up_and_name_their_points(seed):
    X = list(zip(diagrams(seed), diagrams(seed + 1), strict=True))
    atol = ours().fit(X)
    parts, row = atol.contributions(X[0]), atol.transform(X[:1])[0]
    assert_allclose(parts.sum(axis=0), row, rtol=1e-10, atol=1e-13)
    statistics = np.array([feature.statistic for feature in atol.describe_features()])
    assert np.count_nonzero(parts[:, statistics == "longest"], axis=0).max() <= 1
    alone = atol.transform([[[point], []] for point in X[0][0]] + [[[], [point]] for point in X[0][1]])
    is_sum = np.isin(statistics, ["count", "persistence", "essential"])
    assert_allclose(parts[:, is_sum], alone[:, is_sum])


def padded(persistence, size=80):
    rows = [[birth, death, dimension] for dimension, (birth, death) in persistence]
    return np.array(rows + [[0.01, 0.01, 1]] * (size - len(rows)))


def test_every_form_of_persistence_gives_the_same_columns():
    reference = ours([0, 1])
    rows = reference.fit_transform(as_diagrams(RAW))
    for X in (RAW, np.array([padded(one) for one in RAW]), as_diagrams(RAW)):
        atol = ours()
        assert_allclose(atol.fit_transform(iter(X)), rows)
        assert_allclose(reference.transform(X), rows)
        assert list(atol.get_feature_names_out()) == list(reference.get_feature_names_out())
    assert_allclose(reference.transform(AlphaPersistence().transform(CLOUDS)), rows)
    assert not reference.transform([[], []]).any()
    assert reference.transform([]).shape == (0, 200)


def test_padding_does_not_sway_the_fit():
    X = diagrams(0, 40)
    assert_array_equal(
        ours().fit([np.vstack([one, np.zeros((77, 2))]) for one in X]).transform(X), ours().fit_transform(X)
    )


def test_a_lone_point_sets_the_unit_too():
    def features(unit):
        training, test = np.array([[0, 1], [0, np.inf]]), np.array([[0, 2], [0.5, np.inf]])
        return ours().fit([training * unit]).transform([test * unit])

    assert_allclose(features(1000), features(1))


def test_contributions_follow_the_pairs_as_given():
    atol = ours(1).fit(RAW)
    shuffled = [RAW[0][i] for i in np.random.default_rng(0).permutation(len(RAW[0]))]
    parts = atol.contributions(shuffled)
    assert_allclose(parts[:, :24], atol.transform([[pair] for pair in shuffled])[:, :24])
    assert parts.any(axis=1).tolist() == [dimension == 1 for dimension, _ in shuffled]
    assert_allclose(atol.contributions(padded(shuffled))[: len(parts)], parts)


def test_names_say_the_dimension_the_place_and_the_scale():
    names = ours(2).fit([[[1, 3], [2, np.inf]]]).get_feature_names_out()
    assert names[[*range(8), 96, 9]].tolist() == [
        *(
            f"H2 {statistic} near (1, 3) at scale {scale}"
            for statistic in ("count", "persistence", "share", "longest")
            for scale in (1.5, 9)
        ),
        "H2 essential born near 2",
        "H2 unused 9",
    ]
    tree = gudhi.SimplexTree()
    for simplex, value in [([0], 0), ([1], 2), ([2], 1), ([0, 1], 2), ([1, 2], 2), ([0, 2], 1)]:
        tree.insert(simplex, value)
    tree.extend_filtration()
    names = ours().fit([tree.extended_persistence()]).get_feature_names_out()
    assert names[700] == "extended- H1 count near (2, 0) at scale 1.5"


@pytest.mark.parametrize("shift", [0, 1e9])
def test_names_are_distinct(shift):
    table = pd.DataFrame({"left": [one + shift for one in diagrams(0)], "right": diagrams(1)})
    features = ours().set_output(transform="pandas").fit_transform(table)
    assert features.columns.is_unique
    assert features.columns[100].startswith("right count near")
    with pytest.raises(ValueError, match="columns"):
        ours().fit(table).contributions(table[["right", "left"]].iloc[0])


@given(seeds, st.sampled_from([(1e-9, 0), (1e60, 0), (3, 1e4)]))
def test_units_and_origin_do_not_matter(seed, change):
    X = diagrams(seed, size=1000)
    assert_allclose(
        ours().fit_transform([one * change[0] + change[1] for one in X]), ours().fit_transform(X), 1e-6, 1e-6
    )


@pytest.mark.parametrize(
    "form", [lambda birth: [[birth, np.inf]], lambda birth: [[-np.inf, birth]], lambda birth: [[birth]]]
)
def test_essential_classes_alone_tell_samples_apart(form):
    X = [form(birth) for birth in np.linspace(0, 1, 30)]
    assert len(np.unique(ours().fit_transform(X).round(3), axis=0)) == 30
    with pytest.raises(ValueError, match="essential classes are left out"):
        ours(essential=False).fit(X)


def accuracy(X, y):
    return cross_val_score(make_pipeline(ours(), ExtraTreesClassifier(30, random_state=0)), X, y, cv=2).mean()


def test_one_long_bar_among_much_noise_is_read():
    rng, y = np.random.default_rng(0), np.arange(40) // 2 % 2
    noise = rng.exponential(0.01, (40, 30_000, 2)).cumsum(axis=2)
    bars = rng.normal(0, 0.01, (40, 1, 2)) + [0.1, 0.4] + 0.1 * y[:, None, None]
    assert accuracy(np.concatenate([noise, bars], axis=1), y) > 0.95


@pytest.mark.parametrize("wild", [[9999], [1e20], [3.4e38], np.logspace(3, 9, 20)])
def test_wild_diagrams_leave_centres_for_the_others(wild):
    rng, y = np.random.default_rng(0), np.arange(100) // 2 % 2
    X = [
        np.vstack([rng.random((60, 2)).cumsum(axis=1), rng.normal([0.5 + label / 4, 1.2], 0.01, (9, 2))]) for label in y
    ]
    for number, death in enumerate(wild):
        X[5 * number] = np.vstack([X[5 * number], [0, death]])
    assert sum(feature.center[1] < 3 for feature in ours().fit(X).describe_features()[:12]) >= 7
    assert accuracy(X, y) > 0.9


def test_a_search_from_raw_series():
    rng, y = np.random.default_rng(0), np.arange(24) % 2
    series = np.sin(np.arange(60) / 3) * y[:, None] + rng.normal(0, 0.4, (24, 60))
    model = make_pipeline(
        TimeDelayEmbedding(2, 4), RipsPersistence([0, 1]), ours(), ExtraTreesClassifier(20, random_state=0)
    )
    grid = {"diagramatol__scales": [(1,), (1.5, 9)], "diagramatol__n_centers": [3]}
    assert GridSearchCV(model, grid, cv=2, error_score="raise").fit(series, y).best_score_ > 0.9


def test_threads_change_nothing():
    for X in (diagrams(0, 60, 3000), list(zip(diagrams(0, 60), diagrams(1, 60), strict=True))):
        assert_array_equal(ours(n_jobs=2).fit_transform(X), ours().fit_transform(X))


@pytest.mark.parametrize("dimensions", [np.array([1]), range(1, 2)])
def test_a_file_keeps_dimensions_of_any_type(dimensions, tmp_path):
    save(ours(dimensions).fit(RAW), tmp_path / "model.json")
    assert_array_equal(load(tmp_path / "model.json").fit_transform(RAW), ours(1).fit_transform(RAW))


def test_files_and_pickles(tmp_path):
    atol = ours(n_centers=5).fit(RAW)
    save(atol, tmp_path / "model.json")
    for opened in (load(tmp_path / "model.json"), pickle.loads(pickle.dumps(atol))):
        assert opened.get_params() == atol.get_params()
        assert_array_equal(opened.transform(RAW), atol.transform(RAW))
        assert_array_equal(opened.get_feature_names_out(), atol.get_feature_names_out())


@pytest.mark.parametrize(
    "damage",
    [
        lambda model: model.update(n_centers=2),
        lambda model: model.update(scales=[]),
        lambda model: model.update(essential=False),
        lambda model: model.update(bars=model["births"]),
        lambda model: model["births"]["codebooks"].pop(),
    ],
)
def test_a_damaged_file_is_refused(damage, tmp_path):
    save(ours().fit(RAW), path := tmp_path / "model.json")
    file = json.loads(path.read_text())
    damage(file["model"])
    path.write_text(json.dumps(file))
    with pytest.raises(ValueError, match="damaged"):
        load(path)


@pytest.mark.parametrize(
    ("parameters", "X", "message"),
    [
        ({}, [], "no samples"),
        ({}, [[], [[1, 1]]], "every feature would be 0"),
        ({}, [[[0, 1]], [[0, np.nan]]], "sample 1 has a NaN"),
        ({}, [[[0, 1e300]]], "write infinity"),
        ({}, [[[0, 3, 255]]], "in that order"),
        ({}, [[[0.5, 1, 0.2]]], "point cloud"),
        ({}, [np.ones((3, 4))], "compute persistence first"),
        ({"homology_dimensions": 1}, [[[[0, 1]], [[0, 1]]]], "names 1 diagrams, but a sample has 2"),
        ({"n_centers": 10**6}, RAW, "limit"),
        ({"scales": []}, RAW, "scales is empty"),
        ({"scales": [1, -1]}, RAW, "positive"),
        ({"scales": [2, 2]}, RAW, "twice"),
    ],
)
def test_what_cannot_be_fitted(parameters, X, message):
    with pytest.raises(ValueError, match=message):
        ours(**parameters).fit(X)


def test_what_cannot_be_transformed():
    for use in (DiagramAtol.transform, DiagramAtol.contributions):
        with pytest.raises(NotFittedError):
            use(ours(), RAW)
    atol = ours().fit(as_diagrams(RAW))
    with pytest.raises(ValueError, match="fit with homology_dimensions"):
        atol.transform(RAW)
    with pytest.raises(ValueError, match="has 1 measures"):
        atol.transform([[[0, 1]]])
