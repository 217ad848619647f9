import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from scipy.stats import spearmanr
from shorthands import members, shape_of
from sklearn.cluster import DBSCAN, KMeans
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from benchmarks.shapes import circle, spiral
from gudhi_ext.mapper import Mapper

RNG = np.random.default_rng(0)
CIRCLE = circle(np.random.default_rng(0), 1000)
X = RNG.normal(size=(400, 5)) * [1, 3, 0.5, 2, 1.5] + 7
COUNTS = RNG.poisson(np.repeat(RNG.gamma(0.3, 2, (3, 60)), 100, axis=0)) * RNG.uniform(1, 2, (300, 60))


def lenses(X, names, **parameters):
    return Mapper(**parameters).fit(X, filters=names).lenses_


@pytest.mark.parametrize("points", [X, np.vstack([X, X[:100]]), RNG.normal(size=(30, 200))])
def test_principal_components_are_scikit_learns(points):
    expected = PCA(3, svd_solver="full").fit_transform(points)
    expected *= np.sign(expected[np.abs(expected).argmax(axis=0), range(3)])
    assert_allclose(lenses(points, ["pca", "pca2", "pca3"]), expected, atol=1e-6)
    assert_array_equal(lenses(points, None), lenses(points, "pca1"))


def test_a_component_that_the_cloud_lacks_is_constant():
    assert_array_equal(lenses(X[:, [0, 1, 1]], "pca3"), 0)


def test_eccentricity():
    assert_allclose(lenses(X, "eccentricity")[:, 0], cdist(X, X).mean(axis=1))
    many = RNG.normal(size=(3000, 3))
    assert_allclose(lenses(many, "eccentricity")[:, 0], cdist(many, many).mean(axis=1), rtol=0.05)


def test_density_is_a_logarithm():
    points = RNG.normal(size=(5000, 2))
    truth = -(points**2).sum(axis=1) / 2
    assert np.polyfit(truth, lenses(points, "density")[:, 0], 1)[0] == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize("size", [90, 20_000])
def test_the_spectral_lens_runs_along_each_component(size):
    along = np.sort(RNG.random(size))
    arc = np.column_stack([np.cos(5 * along), np.sin(5 * along)])
    first, second = lenses(np.vstack([arc, arc + 9]), ["spectral", "spectral2"]).T
    for part in (slice(size), slice(size, None)):
        steps = np.linspace(0, np.pi, size)
        assert abs(np.corrcoef(first[part], np.cos(steps))[0, 1]) > 0.95
        assert abs(np.corrcoef(second[part], np.cos(2 * steps))[0, 1]) > 0.85


def test_the_spectral_lens_unrolls_a_spiral():
    points = spiral(RNG, 2000)
    assert abs(spearmanr(lenses(points, "spectral")[:, 0], np.linalg.norm(points, axis=1))[0]) > 0.999


def test_columns_by_name():
    table = pd.DataFrame(X, columns=["a", "density", "c", "d", "e"], index=range(400)[::-1])
    mapper = Mapper().fit(table, filters=["density", "pca1", X[:, 4]], colors="c")
    assert_array_equal(mapper.lenses_, np.column_stack([X[:, 1], lenses(table, None), X[:, 4]]))
    assert_allclose(mapper.node_info_[0]["colors"], X[mapper.node_info_[0]["indices"], 2].mean())


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "correlation"])
@pytest.mark.parametrize("lens", ["pca1", "eccentricity", "density"])
def test_every_form_of_a_cloud_gives_one_complex(metric, lens):
    rows = np.vstack([COUNTS, COUNTS[:20]])
    centred = rows - rows.mean(axis=1, keepdims=True) if metric == "correlation" else rows
    points = rows if metric == "euclidean" else normalize(centred)
    expected = Mapper().fit(points, filters=lens)
    forms = [
        (rows, metric),
        (sp.csr_array(rows), metric),
        (sp.coo_matrix(rows), metric),
        (cdist(points, points), "precomputed"),
    ]
    for cloud, name in forms:
        mapper = Mapper(metric=name, n_jobs=2).fit(cloud, filters=lens)
        assert_allclose(mapper.lenses_, expected.lenses_, atol=1e-5)
        assert shape_of(cloud, lens, metric=name)[0] == shape_of(points, lens)[0]
        assert members(Mapper(metric=name, resolutions=1).fit(cloud)) == members(Mapper(resolutions=1).fit(points))


def test_rows_of_one_direction_are_one_point():
    rays = np.repeat(CIRCLE[:300], 30, axis=0) * RNG.uniform(0.1, 9, (9000, 1))
    assert shape_of(rays, metric="cosine") == (1, 1)


def test_sparse_rows_stay_sparse():
    wide = sp.csr_array((CIRCLE.ravel(), np.tile([5, 10**9], 1000), np.arange(0, 2001, 2)), shape=(1000, 2 * 10**9))
    assert shape_of(wide) == (1, 1)


@pytest.mark.parametrize("metric", ["euclidean", "precomputed"])
def test_a_clusterer_of_distances_gets_its_square_block(metric):
    distances, settings = cdist(CIRCLE, CIRCLE), {"resolutions": 5, "gains": 0.25}
    expected = members(Mapper(clustering=DBSCAN(0.2), **settings).fit(CIRCLE, filters=CIRCLE[:, 0]))
    mapper = Mapper(clustering=DBSCAN(0.2, metric="precomputed"), metric=metric, **settings)
    assert members(mapper.fit(distances, filters=CIRCLE[:, 0])) == expected
    assert members(mapper.set_params(metric="euclidean").fit(CIRCLE, filters=CIRCLE[:, 0])) == expected
    assert len(expected) == 8


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_a_clusterer_gets_sparse_rows_as_it_would_dense_ones(metric):
    mapper = Mapper(clustering=DBSCAN(0.6 if metric == "cosine" else 14), metric=metric, noise="attach")
    assert members(mapper.fit(sp.csr_array(COUNTS))) == members(mapper.fit(COUNTS))


@pytest.mark.parametrize(
    ("cloud", "parameters", "arguments", "message"),
    [
        (X, {}, {"filters": "pca0"}, "'pca0' is no column"),
        (X, {}, {"filters": "pca65"}, "first 64"),
        (X, {}, {"filters": "pca6"}, "5 columns"),
        (X, {"clustering": DBSCAN}, {}, "an object with"),
        (X, {}, {"colors": "age"}, "'age', which is no column"),
        (X, {"metric": "manhattan"}, {}, "'cosine'"),
        (X, {"metric": "precomputed"}, {}, "square"),
        ([[0, 1], [2, 0]], {"metric": "precomputed"}, {}, "not symmetric"),
        ([[0, -1], [-1, 0]], {"metric": "precomputed"}, {}, "[Nn]egative"),
        (np.corrcoef(X[:9]), {"metric": "precomputed"}, {}, "not similarities"),
        (sp.eye(3), {"metric": "precomputed"}, {}, "dense"),
        ([[1, 2], [0, 0]], {"metric": "cosine"}, {}, "row 1 is all zeros"),
        ([[1, 2], [3, 3]], {"metric": "correlation"}, {}, "row 1 is constant"),
        (sp.eye(3), {"clustering": "hdbscan"}, {}, "dense points"),
        (1 - np.eye(3), {"metric": "precomputed", "clustering": DBSCAN()}, {}, "metric='precomputed' too"),
        (1 - np.eye(3), {"metric": "precomputed", "clustering": KMeans(2)}, {}, "metric='precomputed' too"),
    ],
)
def test_bad_input(cloud, parameters, arguments, message):
    with pytest.raises(ValueError, match=message):
        Mapper(**parameters).fit(cloud, **arguments)
