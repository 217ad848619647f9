import gudhi
import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from oracles import adjacency_matrices, dense_signature
from scipy.sparse.linalg import expm_multiply
from scipy.special import ive
from sklearn.datasets import load_wine
from sklearn.metrics.pairwise import rbf_kernel

from benchmarks.graph_shapes import SPARSE_SHAPES, clustered_similarities, correlations
from gudhi_ext.representations import HeatKernelPersistence, heat_kernel_signature

PATH = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
PATH_SIGNATURE = [[0.46777354], [0.56766764], [0.46777354]]


@given(adjacency_matrices(70), st.booleans(), st.lists(st.floats(-12, 12), min_size=1, max_size=3))
def test_matches_dense_eigendecomposition(adjacency, weighted, exponents):
    if weighted:
        weights = np.random.default_rng(0).uniform(0.1, 3, adjacency.shape)
        adjacency = adjacency * (weights + weights.T)
    times = 10.0 ** np.array(exponents)
    assert_allclose(heat_kernel_signature(adjacency, times), dense_signature(adjacency, times), rtol=0, atol=1e-10)


@pytest.mark.parametrize("time", [1e-300, 0.1, 10, 1e3, 1e5, 3e5, 1e300])
@pytest.mark.parametrize("graph", [nx.path_graph(700), nx.barabasi_albert_graph(700, 2, 0)])
def test_large_graphs_at_any_time(graph, time):
    expected = dense_signature(nx.to_numpy_array(graph), [time])
    assert_allclose(heat_kernel_signature(graph, time, n_jobs=2), expected, rtol=0, atol=1e-10)


@pytest.mark.parametrize("make", [correlations, clustered_similarities])
@pytest.mark.parametrize("size", [49, 130, 300])
def test_dense_weighted_graphs(make, size):
    matrix, times = make(size), [1e-9, 0.1, 10, 300, 1e5]
    assert_allclose(heat_kernel_signature(matrix, times, n_jobs=2), dense_signature(matrix, times), rtol=0, atol=1e-10)


@pytest.mark.parametrize("make", SPARSE_SHAPES.values(), ids=SPARSE_SHAPES)
def test_hubs_trees_and_meshes(make):
    matrix, times = make(900), [0.1, 10, 1e3]
    assert_allclose(heat_kernel_signature(matrix, times), dense_signature(matrix.toarray(), times), rtol=0, atol=1e-10)


@pytest.mark.parametrize("time", [0.1, 10, 1000])
def test_a_gaussian_kernel_that_ends_in_subnormal_weights(time):
    kernel = rbf_kernel(load_wine().data)
    assert kernel[kernel > 0].min() < 1e-320
    expected = dense_signature(kernel * 2.0**300, [time])
    assert_allclose(heat_kernel_signature(kernel, time), expected, rtol=0, atol=1e-10)


@pytest.mark.parametrize("weights", [(1, 5e-324), (1e-300, 5e-324), (1e300, 1e-60)])
def test_a_leaf_on_the_lightest_of_edges(weights):
    path = np.diag(weights, 1) + np.diag(weights, -1)
    assert_allclose(heat_kernel_signature(path, 1)[:, 0], [(1 + np.exp(-2)) / 2] * 2 + [np.exp(-1)], rtol=0, atol=1e-10)


def test_a_large_small_world():
    graph = nx.barabasi_albert_graph(3000, 4, seed=0)
    vertices = np.arange(0, 3000, 125)
    columns = expm_multiply(-3 * nx.normalized_laplacian_matrix(graph), np.eye(3000)[:, vertices])
    assert_allclose(heat_kernel_signature(graph, 3)[vertices, 0], np.diag(columns[vertices]), rtol=0, atol=1e-10)


def test_a_large_weighted_star():
    matrix = SPARSE_SHAPES["weighted star"](100_000)
    shares = matrix.sum(axis=0)[1:] / matrix.sum(axis=0)[0]
    expected = shares * (1 + np.exp(-2)) / 2 + (1 - shares) * np.exp(-1)
    assert_allclose(heat_kernel_signature(matrix, 1)[1:, 0], expected, rtol=0, atol=1e-10)


@pytest.mark.parametrize("weight", [1e-6, 1e-12, 1e-100])
@pytest.mark.parametrize("length", [0.1, 1, 5])
def test_a_light_edge_at_a_long_time(weight, length):
    """The slow mode of the path with the weights 1, w, 1 has the eigenvalue w / (1 + w)."""
    path = np.diag([1, weight, 1], 1)
    expected = 1 / (4 + 2 * weight) * (1 + np.exp(-length / (1 + weight)))
    assert heat_kernel_signature(path + path.T, length / weight)[0, 0] == pytest.approx(expected, abs=1e-10 + weight)


def test_a_long_time_on_a_long_path():
    assert heat_kernel_signature(nx.cycle_graph(20_000), 1e6)[0, 0] == pytest.approx(ive(0, 1e6), abs=1e-10)


def test_cost_is_local_on_a_long_cycle():
    assert_allclose(heat_kernel_signature(nx.cycle_graph(100_000), 10), 0.1278333371634286, rtol=0, atol=1e-10)


def simplex_tree(edges):
    tree = gudhi.SimplexTree()
    for edge in edges:
        tree.insert(edge)
    return tree


def strided(matrix):
    return np.repeat(np.repeat(matrix, 2, axis=0), 2, axis=1)[::2, ::2]


LOOPED = PATH + np.diag([1, 0, 5])
FORMS = {
    "list": LOOPED.tolist(),
    "float32": LOOPED.astype(np.float32),
    "bool": LOOPED.astype(bool),
    "fortran": np.asfortranarray(LOOPED),
    "strided": strided(LOOPED),
    "scaled up": LOOPED * 1e300,
    "scaled down": LOOPED * 1e-300,
    **{form: sp.coo_array(LOOPED).asformat(form) for form in ("coo", "csr", "csc", "lil", "dok", "dia", "bsr")},
    "csr_matrix": sp.csr_matrix(LOOPED),
    "untidy csr": sp.csr_array(([0, 1, 0.25, 1, 0.75, 1], [2, 1, 2, 0, 2, 1], [0, 2, 5, 6])),
    "repeated bool": sp.csr_array((np.ones(5, bool), [1, 1, 2, 0, 1], [0, 2, 4, 5])),
    "networkx": nx.Graph([("a", (1, 2)), ((1, 2), 7.5), ("a", "a")]),
    "multigraph": nx.MultiGraph([(0, 1), (0, 1), (1, 2, {"weight": 2}), (2, 2)]),
    "simplex tree": simplex_tree([[3, 10], [10, 25], [3, 3]]),
}


@pytest.mark.parametrize("graph", FORMS.values(), ids=FORMS)
def test_every_form_of_a_path_with_loops(graph):
    assert_allclose(heat_kernel_signature(graph, [1]), PATH_SIGNATURE, atol=1e-8)


def test_the_callers_matrix_is_left_as_it_was():
    matrix = FORMS["untidy csr"]
    heat_kernel_signature(matrix, 1)
    assert_array_equal(matrix.indices, [2, 1, 2, 0, 2, 1])


def test_isolated_vertex():
    assert_allclose(
        heat_kernel_signature([[0, 1, 0], [1, 0, 0], [0, 0, 0]], 1)[:, 0], [0.56766764, 0.56766764, 1], atol=1e-8
    )


@pytest.mark.parametrize("dtype", [np.uint8, bool])
def test_narrow_types_do_not_overflow(dtype):
    star = nx.to_numpy_array(nx.star_graph(300))
    for form in (np.asarray, sp.csr_array):
        assert_array_equal(heat_kernel_signature(form(star.astype(dtype)), 1), heat_kernel_signature(star, 1))


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (np.triu(PATH), "not symmetric.*transpose"),
        (sp.csr_array(np.tril(PATH)), "not symmetric"),
        ([[0, 1], [2, 0]], "not symmetric"),
        (nx.DiGraph([(0, 1)]), "directed.*to_undirected"),
        (-PATH, "negative weight.*absolute"),
        (PATH * np.nan, "NaN"),
        (PATH * 1j, "real numbers"),
        (nx.Graph([(0, 1, {"weight": "heavy"})]), "real numbers"),
        (np.ones((2, 3)), "square"),
        ("graph", "square"),
        (simplex_tree([[0, 1, 2]]), "dimension 2"),
        (sp.coo_array((10**10, 10**10)), "limit"),
    ],
)
def test_bad_graphs(graph, message):
    with pytest.raises(ValueError, match=message):
        heat_kernel_signature(graph, 1)
    with pytest.raises(ValueError, match=f"graph 1: .*{message}"):
        HeatKernelPersistence().transform([PATH, graph])


@pytest.mark.parametrize("times", [[], 0, -1, np.nan, np.inf, "long", [[1, 2]]])
def test_bad_times(times):
    with pytest.raises(ValueError, match="time"):
        heat_kernel_signature(PATH, times)


def test_one_graph_in_place_of_a_list():
    with pytest.raises(ValueError, match="list of graphs"):
        HeatKernelPersistence().transform(nx.path_graph(3))
