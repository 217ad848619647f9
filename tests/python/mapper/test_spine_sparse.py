"""SPINE on sparse matrices."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
import scipy.sparse
from numpy.testing import assert_array_equal
from shorthands import SPINE_SETTINGS, spine
from sklearn.linear_model import LogisticRegression


def word_counts(documents, words):
    rng = np.random.default_rng(0)
    labels = np.arange(documents) % 3
    rates = rng.gamma(3, size=(3, words)) / np.arange(1, words + 1)
    return rng.poisson(3 * rates[labels] * rng.uniform(0.3, 2, (documents, 1))), labels


@pytest.mark.parametrize("parameters", SPINE_SETTINGS)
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
from gudhi_ext.mapper import SpineClassifier
labels = np.arange(5000) % 2
noise = scipy.sparse.random_array((5000, 40_000), density=2e-4, rng=0)
table = scipy.sparse.hstack([scipy.sparse.csr_array(labels[:, None] * 1.0), noise], format="csr")
assert SpineClassifier(20, metric="{metric}", random_state=0).fit(table, labels).score(table, labels) > 0.95
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
    kilobytes = int(subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout)
    assert kilobytes < 600_000
