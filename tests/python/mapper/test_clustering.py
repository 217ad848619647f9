import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from sklearn.cluster import HDBSCAN
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from gudhi_ext import _core
from gudhi_ext.mapper import hdbscan

seeds = st.integers(0, 10**6)


@given(seeds, st.sampled_from([1, 2, 3, 20]), st.integers(1, 9), st.booleans())
def test_spanning_tree_weights(seed, dimension, min_samples, with_ties):
    X = make_blobs(400, dimension, centers=4, random_state=seed)[0]
    X = X.round() if with_ties else X
    distances = cdist(X, X)
    cores = np.sort(distances)[:, min_samples - 1]
    expected = np.sort(minimum_spanning_tree(np.maximum(distances, np.maximum.outer(cores, cores)) + 1).data) - 1
    assert_allclose(_core.reachability_weights(X, min_samples, (2, None)), expected, atol=1e-12)


def test_spanning_tree_weights_equal_scikit_learns():
    X = make_blobs(2000, 3, random_state=0)[0]
    heights = HDBSCAN(copy=True).fit(X)._single_linkage_tree_["value"]
    assert_allclose(_core.reachability_weights(X, 5, (1, None)), heights)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("blobs", [1, 4])
def test_clusters_equal_scikit_learns(seed, blobs):
    X = make_blobs(600, 3, centers=blobs, center_box=(-40, 40), random_state=seed)[0]
    for min_samples in (1, 5) if blobs > 1 else (1,):  # with 1, no two distances tie
        theirs = HDBSCAN(25, min_samples, allow_single_cluster=True, copy=True).fit_predict(X)
        ours = hdbscan(X, 25, min_samples)
        assert adjusted_rand_score(ours, theirs) == 1
        assert_array_equal(ours < 0, theirs < 0)


@pytest.mark.parametrize("X", [np.arange(1000.0)[:, None], make_blobs(900, centers=4, random_state=0)[0].round()])
@pytest.mark.parametrize("unit", [0.1, 1e-7, 3.3e40])
def test_units_break_no_ties(X, unit):
    assert_array_equal(hdbscan(X * unit) < 0, hdbscan(X) < 0)
    assert adjusted_rand_score(hdbscan(X * unit), hdbscan(X)) == 1


def test_heaps_of_equal_points():
    X = np.repeat([[0.0, 0], [1, 1], [5, 0]], 40_000, axis=0)
    assert_array_equal(np.bincount(hdbscan(np.random.default_rng(0).permutation(X))), [40_000] * 3)
