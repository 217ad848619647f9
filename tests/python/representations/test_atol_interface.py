"""Atol among GUDHI's and scikit-learn's classes, and under bad input."""

import pickle

import gudhi.representations
import numpy as np
import pandas as pd
import pytest
import sklearn
from gudhi.sklearn.cubical_persistence import CubicalPersistence
from gudhi.sklearn.rips_persistence import RipsPersistence
from numpy.testing import assert_allclose, assert_array_equal
from oracles import graph_families
from sklearn.base import clone
from sklearn.cluster import Birch, KMeans, MiniBatchKMeans
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

from gudhi_ext.representations import (
    AlphaPersistence,
    Atol,
    DiagramAtol,
    ExtendedPersistence,
    GraphAtol,
    HeatKernelPersistence,
    ImagePersistence,
    VertexMeasures,
)

RNG = np.random.default_rng(0)
y = np.arange(30) % 2
X = [RNG.integers(20, size=(RNG.integers(8, 30), 2)) + 15.0 * label for label in y]
WEIGHTS = [RNG.random(len(measure)) for measure in X]


def ours(**parameters):
    return Atol(**{"n_centers": 4, "random_state": 0, **parameters})


@pytest.mark.parametrize("contrast", ["gaussian", "laplacian", "indicator"])
@pytest.mark.parametrize("weighting", ["cloud", "iidproba"])
@pytest.mark.parametrize("quantiser", [KMeans(5, random_state=1), MiniBatchKMeans(3, random_state=1), KMeans(1)])
def test_matches_gudhi(quantiser, weighting, contrast):
    atol = Atol(quantiser, weighting, contrast).fit(X)
    theirs = gudhi.representations.Atol(clone(quantiser), weighting, contrast).fit(X)
    assert_allclose(atol.transform(X), theirs.transform(X), rtol=0, atol=1e-9)
    assert_allclose(atol(X[0], WEIGHTS[0]), theirs(X[0], WEIGHTS[0]), rtol=0, atol=1e-9)
    assert list(atol.get_feature_names_out()) == theirs.get_feature_names_out()
    arguments = (X[0], theirs.centers, theirs.inertias)
    assert_allclose(atol.get_contrast()(*arguments), theirs.get_contrast()(*arguments), atol=1e-12)
    assert_allclose(atol.get_weighting_method()(X[0]), theirs.get_weighting_method()(X[0]))
    atol.contrast = theirs.contrast = "laplacian"
    assert_allclose(atol.transform(X), theirs.transform(X), rtol=0, atol=1e-9)


def test_an_infinite_point_takes_its_share_of_the_mass_as_in_gudhi():
    atol = Atol(KMeans(3, random_state=0), "iidproba").fit(X)
    theirs = gudhi.representations.Atol(KMeans(3, random_state=0), "iidproba").fit(X)
    with_infinite = np.array([X[0][0], [0, np.inf]])
    assert_allclose(atol(with_infinite), atol(X[0][:1]) / 2)
    assert_allclose(atol(with_infinite), theirs(with_infinite))


def test_the_users_quantiser_is_not_changed():
    quantiser = KMeans(3)
    Atol(quantiser).fit(X)
    assert not hasattr(quantiser, "cluster_centers_")


def read_only(measure):
    return np.frombuffer(measure.tobytes()).reshape(measure.shape)


def unaligned(measure):
    return np.frombuffer(b"." + measure.tobytes(), offset=1).reshape(measure.shape)


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        pd.DataFrame,
        read_only,
        unaligned,
        lambda measure: measure.astype(np.int16),
        lambda measure: measure.astype(np.float32),
        lambda measure: measure.astype(">f8"),
        lambda measure: measure.astype(object),
        lambda measure: np.repeat(measure, 2, axis=1)[:, ::2],
    ],
)
def test_every_form_of_a_measure(form):
    assert_allclose(ours().fit_transform([form(measure) for measure in X]), ours().fit_transform(X), atol=1e-5)


@pytest.mark.parametrize(
    "form", [tuple, iter, lambda X: pd.Series(X, index=range(30)[::-1]), lambda X: pd.DataFrame({"diagram": X})]
)
def test_every_form_of_a_batch(form):
    assert_array_equal(ours().fit_transform(form(X)), ours().fit_transform(X))


def test_memory_mapped_batch(tmp_path):
    np.save(tmp_path / "clouds.npy", clouds := RNG.random((6, 3, 50, 2)))
    features = ours().fit_transform(np.load(tmp_path / "clouds.npy", mmap_mode="r"))
    assert_array_equal(features, ours().fit_transform(clouds.tolist()))
    assert features.shape == (6, 12)


@pytest.mark.parametrize("columns", ["diagram", ["diagram"], ["diagram", "other"]])
def test_column_transformer_under_cross_validation(columns):
    table = pd.DataFrame({"diagram": X, "other": X[::-1], "noise": RNG.random(30)})
    features = ColumnTransformer([("atol", ours(), columns)], remainder="drop")
    assert cross_val_score(make_pipeline(features, RidgeClassifier()), table, y, cv=3, error_score="raise").mean() > 0.9
    assert features.set_output(transform="pandas").fit_transform(table).shape[1] == 4 * np.size(columns)


def test_weights_reach_both_steps():
    expected = ours().fit(X, sample_weight=WEIGHTS).transform(X, sample_weight=WEIGHTS)
    assert_array_equal(ours().fit_transform(X, sample_weight=WEIGHTS), expected)
    assert not np.allclose(expected, ours().fit_transform(X))
    with sklearn.config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(ours().set_fit_request(sample_weight=True).set_transform_request(sample_weight=True))
        assert_array_equal(pipeline.fit(X, sample_weight=WEIGHTS).transform(X, sample_weight=WEIGHTS), expected)


def test_grid_search_in_processes_and_pickle():
    search = GridSearchCV(make_pipeline(ours(), RidgeClassifier()), {"atol__n_centers": [2, 5]}, cv=3, n_jobs=2).fit(
        X, y
    )
    assert search.best_score_ > 0.9
    assert_array_equal(pickle.loads(pickle.dumps(search)).decision_function(X), search.decision_function(X))


def test_features_map_back_to_their_diagram_and_centre():
    graphs, _ = graph_families(4)
    pipeline = make_pipeline(HeatKernelPersistence(), ours(n_centers=3)).set_output(transform="pandas").fit(graphs)
    assert pipeline.transform(graphs).shape == (8, 24)
    assert pipeline.get_feature_names_out()[22] == "ext1 t=10 Atol Center 2"
    feature = pipeline[1].describe_features(pipeline[0].sources())[22]
    assert (feature.source.part, feature.source.time) == ("ext1", 10)
    assert_array_equal(feature.center, pipeline[1].centers[7][1])


@pytest.mark.parametrize(
    ("steps", "positions"),
    [
        ([RipsPersistence(0)], 1),
        ([RipsPersistence([0, 1])], 2),
        ([RipsPersistence([0, 1]), gudhi.representations.DimensionSelector(1)], 1),
        ([RipsPersistence(0), gudhi.representations.DiagramSelector(use=True)], 1),
        ([RipsPersistence(0), gudhi.representations.DiagramSelector(use=True, point_type="essential")], 1),
        ([CubicalPersistence([0, 1])], 2),
        ([AlphaPersistence()], 2),
    ],
)
def test_after_gudhis_transformers(steps, positions):
    features = make_pipeline(*steps, ours()).fit_transform(X)
    assert features.shape == (30, 4 * positions)
    assert np.isfinite(features).all()
    assert features.any()


@pytest.mark.parametrize(
    "estimator",
    [
        Atol(),
        DiagramAtol(),
        ExtendedPersistence(),
        ImagePersistence(),
        HeatKernelPersistence(),
        AlphaPersistence(),
        VertexMeasures(),
        GraphAtol(),
    ],
)
@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_estimator_tags_renamed",
        "check_valid_tag_types",
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_get_params_invariance",
        "check_set_params",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_mixin_order",
    ],
)
def test_estimator_checks_that_need_no_matrix(estimator, check):
    getattr(estimator_checks, check)(type(estimator).__name__, estimator)


@pytest.mark.parametrize("use", [lambda atol: atol(X[0]), lambda atol: atol.transform(X), Atol.get_feature_names_out])
def test_not_fitted(use):
    with pytest.raises(NotFittedError):
        use(Atol())
    assert not hasattr(Atol(), "centers")


@pytest.mark.parametrize(
    ("samples", "weights", "message"),
    [
        ([X[0], [[0, np.nan]]], None, "sample 1 has a NaN"),
        ([X[0], [[0, 1]]], [WEIGHTS[0], [-1]], "sample 1 has the negative weight"),
        ([[[0, 1]]], [[np.nan]], "sample 0 has the weight"),
        (X, WEIGHTS[:3], "3 entries, expected 30"),
        (X[:1], [[1.0]], "sample 0 has .* points but weights"),
        (X[:1], [[]], "sample 0 has .* points but weights"),
        ([X[0], np.ones((2, 3))], None, "sample 1 has dimension 3"),
        ([[[0, 1], [2]]], None, "rectangular"),
        ([[["a", "b"]]], None, "real numbers"),
        ([X[0] * 1j], None, "real numbers"),
        ([np.ma.masked_greater(X[0], 5)], None, "masked"),
        ([None], None, "sample 0"),
        (X[0], None, r"shape \(2,\)"),
        ([[X[0], X[1]], [X[0]]], None, "sample 1 has 1 measures"),
        (5, None, "list of samples"),
    ],
)
def test_bad_samples(samples, weights, message):
    atol = ours().fit(X)
    before = atol.transform(X)
    with pytest.raises(ValueError, match=message):
        atol.fit(samples, sample_weight=weights)
    with pytest.raises(ValueError, match=message):
        atol.transform(samples, sample_weight=weights)
    assert_array_equal(atol.transform(X), before)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"contrast": "laplace"}, "'gaussian', 'laplacian', 'indicator'"),
        ({"weighting_method": "iid"}, "'cloud', 'iidproba'"),
        ({"quantiser": "kmeans"}, "'lloyd'"),
        ({"quantiser": np.ones((2, 5))}, "dimension 5"),
        ({"quantiser": [[np.nan, 0]]}, "NaN"),
        ({"quantiser": "grid", "init": [[0, 0]]}, "start"),
        ({"quantiser": Birch(n_clusters=3)}, "sample_weight"),
        ({"tol": np.inf}, "tolerance"),
        ({"n_centers": 0}, "n_centers"),
        ({"n_centers": 2.5}, "n_centers"),
        ({"n_centers": 10**9}, "limit"),
        ({"calibration_fraction": 0}, "calibration_fraction"),
        ({"bandwidth": 0}, "positive"),
        ({"bandwidth": [1, 2]}, "2 bandwidths for 4"),
        ({"n_jobs": 0}, "n_jobs"),
        ({"random_state": -1}, "random_state"),
    ],
)
def test_bad_parameters(parameters, message):
    with pytest.raises(ValueError, match=message):
        ours(**parameters).fit(X)


@pytest.mark.parametrize(
    ("samples", "message"), [([], "no samples"), ([X[0] * 1e200], "limit"), ([X[0] * 1e-200], "limit")]
)
def test_what_cannot_be_fitted(samples, message):
    with pytest.raises(ValueError, match=message):
        ours().fit(samples)


def test_swapped_columns_are_refused():
    table = pd.DataFrame({"H0": X, "H1": X[::-1]})
    atol = ours().fit(table)
    for method in (atol.transform, atol.partial_fit):
        with pytest.raises(ValueError, match="columns"):
            method(table[["H1", "H0"]])


def test_a_codebook_with_unused_columns_can_be_given_back():
    atol = ours(n_centers=40).fit(X[:1])
    assert_array_equal(Atol(atol.centers, bandwidth=atol.inertias).fit_transform(X), atol.transform(X))
