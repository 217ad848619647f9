"""Sparse matrices, sample weights, errors that name a column, and SpineSampler."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from imblearn.pipeline import make_pipeline
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.datasets import make_classification, make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.estimator_checks import (
    check_transformer_get_feature_names_out,
    check_transformer_get_feature_names_out_pandas,
)

from gudhi_ext import save
from gudhi_ext.mapper import SpineClassifier, SpineSampler

SETTINGS = [{}, {"metric": "standardised"}, {"metric": "euclidean"}, {"recipe": "paper"}]
X, y = make_classification(600, 5, n_informative=3, n_classes=3, random_state=0)


def spine(budget=None, **parameters):
    return SpineClassifier(budget, random_state=0, **parameters)


def word_counts(documents, words):
    rng = np.random.default_rng(0)
    labels = np.arange(documents) % 3
    rates = rng.gamma(3, size=(3, words)) / np.arange(1, words + 1)
    return rng.poisson(3 * rates[labels] * rng.uniform(0.3, 2, (documents, 1))), labels


# ---- Sparse input


@pytest.mark.parametrize("parameters", SETTINGS)
@pytest.mark.parametrize("words", [20, 400])
def test_sparse_rows_give_what_dense_ones_do(words, parameters):
    counts, labels = word_counts(500, words)
    counts[:, 0] += 1000
    sparse = scipy.sparse.csr_array(counts)
    of_dense, of_sparse = (spine(**parameters).fit(table, labels) for table in (counts, sparse))
    assert_array_equal(of_sparse.vertices_, of_dense.vertices_)
    assert_array_equal(of_sparse.exemplars_, of_dense.exemplars_)
    for method in ("predict", "predict_proba", "decision_function", "transform", "embed"):
        assert_array_equal(getattr(of_sparse, method)(sparse), getattr(of_dense, method)(counts))
    assert_array_equal(of_sparse.explain(sparse[:9]).evidence, of_dense.explain(counts[:9]).evidence)


def test_unsorted_and_repeated_entries_and_stored_zeros():
    counts, labels = word_counts(200, 30)
    halves = np.tile(counts[:, ::-1] / 2, 2).ravel()
    messy = scipy.sparse.csr_matrix((halves, np.tile(np.arange(30)[::-1], 400), np.arange(201) * 60))
    assert_array_equal(spine().fit(messy, labels).vertices_, spine().fit(counts, labels).vertices_)
    assert_array_equal(messy.data, halves)


def test_word_counts_score_about_as_under_logistic_regression():
    counts, labels = word_counts(3000, 2000)
    counts = scipy.sparse.csr_array(counts)
    ours, theirs = (
        model.fit(counts[:1500], labels[:1500]).score(counts[1500:], labels[1500:])
        for model in (spine(), LogisticRegression(max_iter=1000))
    )
    assert ours > theirs - 0.02


@pytest.mark.parametrize("metric", ["learnt", "euclidean"])
def test_empty_hashed_columns_cost_nothing(metric):
    counts, labels = word_counts(300, 30)
    narrow = scipy.sparse.csr_array(counts)
    places = np.arange(30) * 1000 + 7
    hashed = scipy.sparse.csr_array((narrow.data, places[narrow.indices], narrow.indptr), shape=(300, 2**16))
    expected, model = spine(9, metric=metric).fit(narrow, labels), spine(9, metric=metric).fit(hashed, labels)
    assert_array_equal(model.vertices_[:, places], expected.vertices_)
    assert_array_equal(model.graphs_[0].vertices, model.vertices_[model.vertex_labels_ == 0])
    assert_array_equal(model.metric_[places], expected.metric_)
    assert len(pickle.dumps(model)) < 1.1 * len(pickle.dumps(expected))
    model = pickle.loads(pickle.dumps(model))
    for rows in (hashed[:9], hashed[:9].toarray()):
        assert_array_equal(model.predict_proba(rows), expected.predict_proba(narrow[:9]))
        assert_array_equal(model.embed(rows), expected.embed(narrow[:9]))
        assert_array_equal(model.explain(rows).evidence[:, places], expected.explain(narrow[:9]).evidence)
    assert_array_equal(
        model.embed(model.vertices_, as_vertices=True), expected.embed(expected.vertices_, as_vertices=True)
    )
    assert_array_equal(
        model.fit_resample(hashed, labels)[0][:, places].toarray(), expected.fit_resample(counts, labels)[0]
    )


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak of memory from /proc")
@pytest.mark.parametrize("metric", ["learnt", "euclidean"])
def test_a_sparse_table_is_never_made_dense(metric):
    # Dense, it would take 1.6 GB.
    program = f"""
import numpy as np, scipy.sparse
from gudhi_ext import save
from gudhi_ext.mapper import SpineClassifier
labels = np.arange(5000) % 2
noise = scipy.sparse.random_array((5000, 40_000), density=2e-4, rng=0)
table = scipy.sparse.hstack([scipy.sparse.csr_array(labels[:, None] * 1.0), noise], format="csr")
assert SpineClassifier(20, metric="{metric}", random_state=0).fit(table, labels).score(table, labels) > 0.95
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
    kilobytes = int(subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout)
    assert kilobytes < 600_000


# ---- Sample weights


@pytest.mark.parametrize("parameters", SETTINGS)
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


# ---- Errors


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (["Oslo", "Rome"] * 300, "'odd' holds text, such as 'Oslo' in row 0.*OneHotEncoder"),
        (pd.Categorical(["a", "b"] * 300), "'odd' holds text"),
        ([1.0] * 7 + [np.nan] * 593, "'odd' contains NaN, first in row 7.*SimpleImputer"),
        (pd.array([1, None] * 300, dtype="Int64"), "'odd' contains NaN, first in row 1"),
        ([np.inf] * 600, "'odd' contains infinity"),
        (pd.date_range("2020-01-01", periods=600), "'odd' holds dates"),
        (pd.date_range("2020-01-01", periods=600, tz="UTC"), "'odd' holds dates"),
        (pd.period_range("2020-01", periods=600, freq="M"), "'odd' holds dates"),
        (pd.to_timedelta(range(600), unit="s"), "'odd' holds dates or durations"),
    ],
)
def test_an_error_names_the_column_and_the_remedy(column, message):
    clean = pd.DataFrame(X, columns=["a", "b", "odd", "c", "d"])
    for call in (spine().fit, spine().budget_curve, SpineSampler().fit_resample, spine().fit(clean, y).score):
        with pytest.raises(ValueError, match=message):
            call(clean.assign(odd=column), y)


@pytest.mark.parametrize("kind", [np.asarray, np.ndarray.tolist, scipy.sparse.csc_array, scipy.sparse.lil_array])
def test_an_error_numbers_a_column_that_has_no_name(kind):
    points = X.copy()
    points[7, 3] = np.nan
    for call in (spine().fit, spine().fit(X, y).score):
        with pytest.raises(ValueError, match=r"column 3 contains NaN.*row 7; impute"):
            call(kind(points), y)


def test_a_fill_value_past_the_limit_is_named():
    table = pd.DataFrame(X, columns=list("abcde"))
    table.loc[5, "c"] = np.finfo(float).max
    with pytest.raises(ValueError, match=r"'c' holds .* in row 5.*impute"):
        spine().fit(table, y)


# ---- SpineSampler


def test_the_sampler_in_a_pipeline_keeps_the_prototypes_of_an_integer_table():
    table = pd.DataFrame((X > 0).astype(int), columns=list("abcde"))
    pipeline = make_pipeline(SpineSampler(6, random_state=0), KNeighborsClassifier(1)).fit(table, y)
    prototypes, labels = SpineSampler(6, random_state=0).fit_resample(table, y)
    assert (prototypes % 1 != 0).any(axis=None)
    assert pipeline[-1].n_samples_fit_ == 6
    assert_array_equal(pipeline.predict(table), KNeighborsClassifier(1).fit(prototypes, labels).predict(table))


def test_the_samplers_budget_can_be_searched():
    points, labels = make_moons(600, noise=0.1, random_state=0)
    pipeline = make_pipeline(SpineSampler(random_state=0), KNeighborsClassifier(1))
    search = GridSearchCV(pipeline, {"spinesampler__budget": [2, 30]}, cv=3).fit(points, labels)
    assert search.best_params_ == {"spinesampler__budget": 30}
    assert search.best_score_ > 0.98


@pytest.mark.parametrize("kind", [np.asarray, scipy.sparse.csr_array, scipy.sparse.csr_matrix])
@pytest.mark.parametrize("sampler", [SpineSampler(random_state=0), spine()])
def test_prototypes_stay_within_each_columns_range(sampler, kind):
    points = np.c_[np.eye(3)[np.digitize(X[:, 0], [-1, 1])], np.exp(X[:, 1:])]
    prototypes, _ = sampler.fit_resample(kind(points), y)
    assert type(prototypes) is type(kind(points))
    prototypes = scipy.sparse.csr_array(prototypes).toarray()
    assert (prototypes >= points.min(axis=0)).all()
    assert (prototypes <= points.max(axis=0)).all()


def test_input_features_are_checked():
    check_transformer_get_feature_names_out("spine", SpineClassifier())
    check_transformer_get_feature_names_out_pandas("spine", SpineClassifier())


def test_a_label_that_is_no_text_is_for_a_pickle_alone(tmp_path):
    labels = np.array(["a", "b", b"\xe9".decode(errors="surrogateescape")])[y]
    model = spine(6).fit(X, labels)
    with pytest.raises(ValueError, match="UTF-8 text; pickle others"):
        save(model, tmp_path / "spine.json")
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(X), model.predict(X))
