import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.datasets import load_digits
from sklearn.exceptions import NotFittedError

import gudhi_ext
from benchmarks.shapes import SHAPES
from gudhi_ext.mapper import Mapper

X, NEW = (SHAPES["concentric circles"].sample(size, 0.03, seed) for size, seed in ((1000, 0), (300, 1)))
DIGITS = load_digits().data


def own_nodes(mapper):
    nodes = [[] for _ in mapper.lenses_]
    for node in mapper.get_networkx():
        for row in mapper.node_info_[node]["indices"]:
            nodes[row].append(node)
    return nodes


@pytest.mark.parametrize("filters", [None, ["pca1", "density"]])
@pytest.mark.parametrize(
    "settings",
    [{}, {"clustering": "hdbscan"}, {"clustering": DBSCAN(0.05)}, {"noise": "drop"}, {"min_points_per_node": 25}],
    ids=str,
)
def test_a_training_row_lands_in_its_own_nodes(settings, filters):
    dirty = np.vstack([X, X[:50], [[30, 0], [1e20, 0]], np.full((20, 2), -9999)])
    mapper = Mapper(**settings).fit(dirty, filters=filters)
    assert mapper.locate(dirty) == own_nodes(mapper)


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "correlation"])
@pytest.mark.parametrize("form", [np.array, scipy.sparse.csr_array])
@pytest.mark.parametrize("new_form", [np.array, scipy.sparse.csr_array])
def test_a_new_point_gets_the_nodes_of_its_nearest_row(metric, form, new_form):
    rows = DIGITS[:600] * np.random.default_rng(0).uniform(0.99, 1.01, (600, 64))
    rows[:500, 10] = 0  # a column that only the new points use
    mapper = Mapper(metric=metric).fit(form(rows[:500]))
    nodes = own_nodes(mapper)
    assert mapper.locate(new_form(rows[500:])) == [
        nodes[row] for row in cdist(rows[500:], rows[:500], metric).argmin(1)
    ]
    assert mapper.locate(new_form(rows[:500])) == nodes


def test_precomputed_distances():
    mapper = Mapper(metric="precomputed").fit(cdist(X, X), filters=X[:, 0])
    nodes, distances = own_nodes(mapper), cdist(NEW, X)
    assert mapper.locate(distances) == [nodes[row] for row in distances.argmin(axis=1)]
    assert mapper.locate(distances[:1] + 1) == [[]]
    with pytest.raises(ValueError, match="negative"):
        mapper.locate(-cdist(NEW, X))


def test_a_far_point_lands_nowhere_even_beside_an_outlier():
    mapper = Mapper().fit(np.vstack([X, [[30, 0]], np.full((20, 2), -9999)]))
    assert mapper.locate([[0, 0], [5, 5], [25, 0], [-9000, -9000], [1e20, 0]]) == [[]] * 5
    assert all(mapper.locate(NEW))


def test_a_lens_of_the_users_decides_among_neighbours():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.random(2000), "y": rng.random(2000), "age": rng.random(2000) / 1000})
    lens = rng.integers(2, size=2000)
    mapper = Mapper(resolutions=2, gains=0).fit(table, filters=lens)
    assert mapper.locate(table, filters=lens) == own_nodes(mapper)
    flipped = mapper.locate(table, filters=1 - lens)
    assert [[mapper.node_info_[node]["patch"] for node in nodes] for nodes in flipped] == [[(2 - own,)] for own in lens]

    by_column = Mapper(resolutions=2, gains=0).fit(table, filters="age")
    assert by_column.locate(table) == own_nodes(by_column)
    assert {by_column.node_info_[node]["patch"] for (node,) in by_column.locate(table.assign(age=0))} == {(1,)}


def test_equal_rows_with_different_lens_values():
    doubled, lens = np.vstack([X, X]), np.repeat([0, 1], 1000)
    mapper = Mapper(resolutions=2).fit(doubled, filters=lens)
    nodes = own_nodes(mapper)
    assert mapper.locate(doubled, filters=lens) == nodes
    assert mapper.locate(X) == [sorted({*nodes[row], *nodes[row + 1000]}) for row in range(1000)]


def test_the_fit_counts_and_not_later_changes():
    rows = X.copy()
    mapper = Mapper().fit(rows)
    expected = Mapper().fit(X).locate(NEW)
    rows[:] = 0
    assert mapper.set_params(resolutions=3, metric="cosine").locate(NEW) == expected
    assert mapper.fit(X).locate(NEW) == Mapper(resolutions=3, metric="cosine").fit(X).locate(NEW)


@pytest.mark.parametrize("form", [np.array, scipy.sparse.csr_array])
def test_a_stored_mapper_answers_alike(form, tmp_path):
    mapper = Mapper(filter_bnds=[[-0.5, np.nan]]).fit(form(X))
    expected = mapper.locate(NEW)
    gudhi_ext.save(mapper, tmp_path / "model.json")
    for stored in (gudhi_ext.load(tmp_path / "model.json"), pickle.loads(pickle.dumps(mapper))):
        assert stored.locate(NEW) == expected
        assert stored.confidence().equals(mapper.confidence())
        assert stored.describe(0).equals(mapper.describe(0))
        assert stored.node_info_[0]["patch"] == mapper.node_info_[0]["patch"] == (0,)


def test_the_rows_can_be_left_out(tmp_path):
    wide = np.tile(X, 50)
    mapper = Mapper(keep_rows=False).fit(wide)
    gudhi_ext.save(mapper, tmp_path / "model.json")
    assert max((tmp_path / "model.json").stat().st_size, len(pickle.dumps(mapper))) < wide.nbytes / 4
    with pytest.raises(ValueError, match="keep_rows=True"):
        mapper.locate(wide)


@pytest.mark.parametrize(
    ("points", "filters", "message"),
    [
        (np.ones((2, 3)), None, "3 features"),
        ([[np.nan, 0]], None, "NaN"),
        ([[0, 0]], [np.nan], "NaN"),
        ([[0, 0]], [1, 2], "a value for each"),
        ([[0, 0]], ["pca1", "pca2"], "must have the shape"),
        ([[0, 0]], "age", "no column of X"),
    ],
)
def test_bad_input(points, filters, message):
    with pytest.raises(ValueError, match=message):
        Mapper().fit(X).locate(points, filters)
    with pytest.raises(NotFittedError):
        Mapper().locate(points)


def test_many_sparse_points_on_a_dense_fit():
    wide = np.pad(NEW, ((0, 0), (0, 998)))
    mapper, many = Mapper(metric="cosine").fit(wide), scipy.sparse.vstack([scipy.sparse.csr_array(wide)] * 30)
    assert mapper.locate(many) == own_nodes(mapper) * 30
    with pytest.raises(ValueError, match="row 9000 is all zeros"):
        mapper.locate(scipy.sparse.vstack([many, scipy.sparse.csr_array((1, 1000))]))
