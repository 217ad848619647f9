"""Mapper's defaults find the shape of randomly drawn data."""

import networkx as nx
import numpy as np
import pytest
from shorthands import members, shape_of
from sklearn.datasets import load_digits

from benchmarks.shapes import NOISES, SHAPES, betti_numbers, circle
from gudhi_ext.mapper import Mapper

CIRCLE = circle(np.random.default_rng(0), 1000)


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize("name", SHAPES)
def test_shapes(name, noise):
    for seed in range(3):
        assert shape_of(SHAPES[name].sample(1000, noise, seed)) == SHAPES[name].betti_numbers


@pytest.mark.parametrize("resolution", [None, 4, 40, 150])
def test_a_circle_is_one_cycle_at_any_resolution(resolution):
    mapper = Mapper(resolutions=resolution).fit(CIRCLE)
    assert betti_numbers(mapper.simplex_tree_) == (1, 1)
    assert resolution == 150 or len(nx.cycle_basis(mapper.get_networkx())) == 1


def test_the_digits():
    X, y = load_digits(return_X_y=True)
    assert len(Mapper().fit(X).node_info_) > 20
    counts = [np.bincount(y[rows]) for rows in members(Mapper().fit(X, filters=["pca1", "pca2"]))]
    assert len(counts) <= 200
    assert sum(map(max, counts)) >= 0.8 * sum(map(sum, counts))


@pytest.mark.parametrize("size", [95, 6])
@pytest.mark.parametrize("offset", [[0, 1000], [1000, 0]])
def test_a_small_far_group_stays_a_group(size, offset):
    X = np.random.default_rng(0).normal(size=(5000 + size, 2))
    X[:size] += offset
    assert shape_of(X, X[:, 0]) == shape_of(X) == (2, 0)


def test_groups_smaller_than_a_list_of_neighbours_stay_apart():
    X = np.random.default_rng(0).normal(size=(240, 2)) + 100 * np.column_stack(np.divmod(np.arange(240) % 30, 6))
    assert shape_of(X) == (30, 0)


@pytest.mark.parametrize(
    "outliers", [[[30, 0, 0]], [[0, 0, 1e4]], [[1e20, 1e20, 1e20]], [[-9999, 0, 0], [5, 5, 0], [0, 0, 0], [0, -40, 3]]]
)
def test_outliers_take_neither_the_lens_nor_the_cover(outliers):
    X = np.vstack([np.column_stack([CIRCLE, np.zeros(1000)]), outliers])
    assert shape_of(X) == shape_of(X, X[:, 0]) == (1, 1)
    assert Mapper(noise="drop").fit(X).noise_.tolist() == list(range(1000, len(X)))


def test_a_heap_of_fill_values_is_a_group():
    assert shape_of(np.vstack([CIRCLE, np.full((40, 2), -9999)])) == (2, 1)


@pytest.mark.parametrize("fill", [-9999, 1e20, 3e38])
@pytest.mark.parametrize("cells", [0.005, 0.03, 0.1])
@pytest.mark.parametrize("lens", ["pca1", "pca2", "eccentricity"])
def test_fill_values_leave_the_lens_of_the_clean_rows_alone(fill, cells, lens):
    rng = np.random.default_rng(0)
    table = np.c_[CIRCLE * [2, 1], rng.normal(0, 0.01, (1000, 8))]
    is_filled = rng.random(table.shape) < cells
    is_clean = ~is_filled.any(axis=1)
    mapper = Mapper().fit(np.where(is_filled, fill, table), filters=lens)
    expected = Mapper().fit(table[is_clean], filters=lens).lenses_
    sign = np.sign(np.vdot(mapper.lenses_[is_clean], expected))
    np.testing.assert_allclose(sign * mapper.lenses_[is_clean], expected, atol=1e-6)
    assert lens == "eccentricity" or betti_numbers(mapper.simplex_tree_)[1] >= 1


@pytest.mark.parametrize("fills", [[-9999], [1e20], [-9999, -999, 1e20]])
@pytest.mark.parametrize("cells", [0.12, 0.2])
def test_clean_rows_stay_distinct_when_most_rows_hold_fill_values(fills, cells):
    rng = np.random.default_rng(0)
    table = np.c_[circle(rng, 3000) * [2, 1], rng.normal(0, 0.01, (3000, 8))]
    is_filled = rng.random(table.shape) < cells
    is_clean = ~is_filled.any(axis=1)
    mapper = Mapper().fit(np.where(is_filled, rng.choice(fills, table.shape), table), filters="eccentricity")
    assert len(np.unique(mapper.lenses_[is_clean])) == is_clean.sum()


def test_a_filled_row_in_the_middle_merges_no_others():
    grid = np.argwhere(np.ones((32, 32))).astype(float)
    table = np.insert(grid, 512, [15.5, 1e20], axis=0)
    lenses = Mapper().fit(table, filters=["pca1", "pca2"]).lenses_
    assert len(np.unique(lenses, axis=0)) == len(table)


@pytest.mark.parametrize("jitter", [1e-15, 1e-7])
def test_rows_that_repeat_up_to_round_off_count_once(jitter):
    assert shape_of(np.repeat(CIRCLE, 20, axis=0) + np.random.default_rng(0).normal(0, jitter, (20_000, 2))) == (1, 1)


def test_meshes_with_unequal_steps():
    grid = np.mgrid[:30, :30].reshape(2, -1).T
    across, around = (grid * np.pi / [29, 15]).T
    globe = np.column_stack([np.sin(across) * np.cos(around), np.sin(across) * np.sin(around), np.cos(across)])
    assert shape_of(grid * [1, 5]) == shape_of(globe) == (1, 0)


def test_shapes_in_a_row_each_keep_their_loop():
    assert shape_of(np.vstack([CIRCLE[:400] + np.array([4 * place, 0]) for place in range(8)])) == (8, 8)


def test_far_shapes_share_the_cover():
    assert shape_of(np.vstack([CIRCLE, CIRCLE + 500])) == (2, 2)


@pytest.mark.parametrize("dimension", [1, 2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_rounded_blobs(dimension, seed):
    X = np.random.default_rng(seed).normal(size=(4000, dimension))
    X[:2000, 0] += 12
    assert members(Mapper(resolutions=1).fit(X.round())) == [list(range(2000)), list(range(2000, 4000))]


@pytest.mark.parametrize("X", [SHAPES["moons"].sample(600, 0.04, 0), SHAPES["cross"].sample(900, 0.1, 0).round(1)])
def test_units_order_repeats_and_threads_play_no_part(X):
    expected = members(Mapper().fit(X))
    for changed in (X * 0.1, X * 3e100, X * 1e-100, X + 1000):
        assert members(Mapper().fit(changed)) == expected
    order = np.random.default_rng(0).permutation(len(X))
    assert members(Mapper(n_jobs=2).fit(X[order]), order) == expected
    repeated = members(Mapper().fit(np.repeat(X, 7, axis=0)), np.repeat(np.arange(len(X)), 7))
    assert [rows[::7] for rows in repeated] == expected


def test_many_points_in_many_dimensions():
    X = SHAPES["touching circles"].sample(20_000, 0, 0) @ np.random.default_rng(0).normal(size=(2, 100))
    X += np.random.default_rng(1).normal(0, 0.05, X.shape)
    one, two = (Mapper(n_jobs=n_jobs).fit(X) for n_jobs in (1, 2))
    assert betti_numbers(one.simplex_tree_) == (1, 2)
    assert members(one) == members(two)


def test_equidistant_points_give_a_small_nerve():
    assert Mapper().fit(np.eye(400)).simplex_tree_.dimension() <= 3


def test_the_sizes_say_what_is_noise():
    rng = np.random.default_rng(0)
    X = np.vstack([rng.normal(size=(500, 2)), rng.normal(50, 1, (20, 2))])
    assert len(Mapper(resolutions=1).fit(X).node_info_) == 2
    for sizes in ({"min_cluster_size": 21}, {"min_samples": 21}):
        assert members(Mapper(resolutions=1, **sizes).fit(X)) == [list(range(520))]
        assert set(range(500, 520)) <= set(Mapper(resolutions=1, noise="drop", **sizes).fit(X).noise_)


def test_several_lenses_stop_at_triangles_unless_asked():
    X = np.random.default_rng(0).random((10_000, 4))
    tree = Mapper().fit(X, filters=X).simplex_tree_
    assert (tree.dimension(), betti_numbers(tree)) == (2, (1, 0))
    assert Mapper(max_dimension=3).fit(X, filters=X).simplex_tree_.dimension() == 3


@pytest.mark.parametrize("value", [1e20, 3e38, 1e100])
def test_the_size_of_a_fill_value_plays_no_part_in_the_neighbours(value):
    def densities(fill):
        points = np.random.default_rng(0).normal(size=(3000, 12))
        points[::100, 1] = fill
        return Mapper().fit(points, filters="density").lenses_

    np.testing.assert_allclose(densities(value), densities(1e6))
