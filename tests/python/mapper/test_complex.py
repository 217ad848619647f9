import pickle

import networkx as nx
import numpy as np
import pytest
from gudhi.cover_complex import MapperComplex
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist, squareform
from shorthands import members
from sklearn.base import clone
from sklearn.cluster import DBSCAN, HDBSCAN, AgglomerativeClustering, KMeans
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import scale
from sklearn.utils.estimator_checks import parametrize_with_checks

from gudhi_ext.mapper import Mapper, principal_lens

ANGLES = np.linspace(0, 2 * np.pi, 200, endpoint=False)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
seeds = st.integers(0, 10**6)


def simplices(mapper):
    return sorted(simplex for simplex, _ in mapper.simplex_tree_.get_simplices())


@given(
    seeds,
    st.integers(1, 3),
    st.sampled_from([0.1, 0.25, 0.45]),
    st.booleans(),
    st.sets(st.sampled_from(["bounds", "sizes", "distances"])),
)
def test_same_complex_as_gudhi(seed, lenses, gain, on_lattice, extras):
    rng = np.random.default_rng(seed)
    X = rng.integers(9, size=(150, 3)) / 4 if on_lattice else rng.normal(size=(150, 3))
    settings = {
        "resolutions": rng.integers(1, 5, lenses),
        "gains": [gain] * lenses,
        "clustering": DBSCAN(0.7, min_samples=2),
    }
    given = {"filters": X[:, :lenses], "colors": X}
    if "bounds" in extras:
        settings["filter_bnds"] = np.sort([rng.choice(12, 2, replace=False) for _ in range(lenses)]) / 2 - 3
    if "sizes" in extras:
        settings["min_points_per_node"] = 6
    if "distances" in extras:
        settings |= {"input_type": "distance matrix", "clustering": DBSCAN(0.7, min_samples=2, metric="precomputed")}
        X, given["colors"] = squareform(pdist(X)), None
    ours, theirs = (kind(**settings).fit(X, **given) for kind in (Mapper, MapperComplex))
    assert ours.node_info_.keys() == theirs.node_info_.keys()
    assert simplices(ours) == simplices(theirs)
    for node, info in theirs.node_info_.items():
        for key, value in info.items():
            assert_allclose(ours.node_info_[node][key], value)
    graph = ours.get_networkx()
    assert set(graph) == set(theirs.get_networkx())
    assert nx.utils.edges_equal(graph.edges, theirs.get_networkx().edges)
    assert set(ours.noise_) == set(range(150)).difference(*(theirs.node_info_[node]["indices"] for node in graph))


@pytest.mark.parametrize("clustering", [DBSCAN(0.3, min_samples=2), None])
def test_circle(clustering):
    graph = Mapper(resolutions=5, gains=0.25, clustering=clustering).fit(CIRCLE).get_networkx()
    assert nx.is_isomorphic(graph, nx.cycle_graph(8))


def test_scale_shift_and_refitting_change_nothing():
    mapper = Mapper(resolutions=5, gains=0.25)
    expected = members(mapper.fit(CIRCLE))
    for X in (CIRCLE * 100, CIRCLE * 1e-100, CIRCLE + 50):
        assert members(mapper.fit(X)) == expected
    assert members(pickle.loads(pickle.dumps(mapper))) == expected


@pytest.mark.parametrize(("gain", "dimension"), [(0, 0), (0.45, 1), (0.55, 2), (0.7, 3)])
def test_high_gains_and_the_cap_on_dimension(gain, dimension):
    line = np.linspace(0, 1, 500)[:, None]
    mapper = Mapper(resolutions=8, gains=gain, clustering=KMeans(1))
    assert "Mapper" in repr(clone(mapper))
    whole = simplices(mapper.fit(line))
    assert mapper.simplex_tree_.dimension() == dimension
    assert simplices(mapper.set_params(max_dimension=1).fit(line)) == [
        simplex for simplex in whole if len(simplex) <= 2
    ]


@pytest.mark.parametrize(
    "clustering", [None, HDBSCAN(copy=True), KMeans(np.int64(3)), make_pipeline(AgglomerativeClustering(4))]
)
def test_few_points_in_many_intervals(clustering):
    line = np.linspace(0, 1, 30)[:, None]
    for count in range(1, 31):
        mapper = Mapper(resolutions=count, clustering=clustering, noise="attach").fit(line)
        assert {info["patch"] for info in mapper.node_info_.values()} == {(k + 1,) for k in range(count)}


BLOB = np.random.default_rng(0).normal(size=(300, 2))


@pytest.mark.parametrize("X", [BLOB, np.ones((20, 2)), np.vstack([BLOB, [[80, 80]]]), BLOB[:1]])
def test_every_point_is_in_a_node_or_listed(X):
    assert set().union(*members(Mapper().fit(X))) == set(range(len(X)))
    dropping = Mapper(noise="drop").fit(X)
    assert sorted([*set().union(*members(dropping)), *dropping.noise_]) == list(range(len(X)))


@given(seeds)
def test_row_order_plays_no_part_at_ties(seed):
    rng = np.random.default_rng(seed)
    X, order = rng.integers(14, size=(160, 2)), rng.permutation(160)
    mapper = Mapper(resolutions=3, min_cluster_size=5, n_jobs=2)
    assert members(clone(mapper).fit(X[order]), order) == members(mapper.set_params(n_jobs=1).fit(X))


def test_quantile_cover():
    lens = np.random.default_rng(0).exponential(size=2000).round(2)
    nodes = members(Mapper(resolutions=5, gains=0, cover="quantile", clustering=KMeans(1)).fit(lens[:, None]))
    assert_allclose([len(rows) for rows in nodes], 400, atol=20)
    assert sum(len(set(lens[rows])) for rows in nodes) == len(set(lens))


def test_lenses_as_a_list_of_columns():
    by_list = Mapper(resolutions=[2, 3]).fit(BLOB, filters=[BLOB[:, 0], BLOB[:, 1]])
    assert members(by_list) == members(Mapper(resolutions=[2, 3]).fit(BLOB, filters=BLOB))


@pytest.mark.parametrize(
    ("parameters", "lens", "message"),
    [
        ({"gains": 1}, None, "gain"),
        ({"gains": -0.1}, None, "gain"),
        ({"resolutions": 0}, None, "resolution"),
        ({"resolutions": []}, None, "resolutions"),
        ({"resolutions": [2, 2]}, None, "2 resolutions for 1 lenses"),
        ({"cover": "even"}, None, "'uniform', 'quantile'"),
        ({"clustering": "dbscan"}, None, "fit_predict"),
        ({}, np.full(200, np.nan), "lens contains NaN"),
        ({"clustering": KMeans(500, init="typo")}, None, "init"),
        ({}, np.ones(7), "each of the 200 rows"),
        ({"resolutions": 100, "gains": 0.99}, None, "nerve .*limit"),
        ({"resolutions": 100, "gains": 0.9}, np.tile(CIRCLE, 6), "cover .*limit"),
    ],
)
def test_bad_input(parameters, lens, message):
    mapper = Mapper(**parameters)
    with pytest.raises(ValueError, match=message):
        mapper.fit(CIRCLE, filters=lens)
    assert vars(mapper).keys() == vars(Mapper()).keys()


@parametrize_with_checks([Mapper()])
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("shape", [(200, 1), (200, 7), (30, 300), (500, 150)])
def test_principal_lens(shape):
    X = np.random.default_rng(0).normal(size=shape) * np.arange(1, shape[1] + 1)
    expected = scale(X) @ np.linalg.svd(scale(X))[2][0]
    expected *= np.sign(expected[np.abs(expected).argmax()])
    assert_allclose(principal_lens(np.column_stack([X, np.ones(len(X))])), expected, atol=1e-7)
