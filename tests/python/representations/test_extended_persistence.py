import networkx as nx
import numpy as np
import pandas as pd
import pytest
from gudhi.representations import BettiCurve, Landscape
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from oracles import adjacency_matrices, assert_same_diagrams, dense_signature, gudhi_diagram

from gudhi_ext.datasets import read_tu
from gudhi_ext.representations import (
    HeatKernelPersistence,
    extended_persistence,
    extended_persistence_pairs,
    heat_kernel_signature,
)


def graph(size, edges):
    result = nx.empty_graph(size)
    result.add_edges_from(edges)
    return result


@settings(max_examples=600)
@given(adjacency_matrices(), st.sampled_from([1, 2, 3, 6, 1000]), st.integers(0, 1000))
def test_equals_gudhi_on_the_unshrunk_graph(adjacency, levels, seed):
    values = np.random.default_rng(seed).integers(levels, size=len(adjacency)) / 7
    diagram = extended_persistence(adjacency, values)
    assert_same_diagrams(diagram, gudhi_diagram(adjacency, values))
    assert_same_diagrams(diagram, [values[pairs] for pairs in extended_persistence_pairs(adjacency, values)])


def test_equals_gudhi_on_a_graph_too_large_for_shortcuts():
    adjacency = nx.to_numpy_array(nx.powerlaw_cluster_graph(4500, 2, 0.5, seed=0), dtype=bool)
    values = np.random.default_rng(0).random(4500)
    assert_same_diagrams(extended_persistence(adjacency, values), gudhi_diagram(adjacency, values))


@given(adjacency_matrices(), st.integers(0, 1000))
def test_renumbering_changes_nothing(adjacency, seed):
    order = np.random.default_rng(seed).permutation(len(adjacency))
    before, after = HeatKernelPersistence().transform([adjacency, adjacency[order][:, order]])
    assert_same_diagrams(after, before, atol=1e-9)


PATH4 = [(0, 1), (1, 2), (2, 3)]


@pytest.mark.parametrize(
    ("edges", "values", "expected"),
    [
        ([(0, 2), (1, 2), (0, 3), (2, 5), (3, 4), (3, 5)], [1, 2, 3, 4, 5, 6], [(2, 3), (4, 5), (1, 6), (1, 6)]),
        ([(0, 1), (1, 2), (0, 2)], [2, 2, 2], [(), (), (2, 2), (2, 2)]),
        (PATH4, [2, 2, 1, 1], [(), (), (1, 2), ()]),
        (PATH4, [0, 2, 1, 3, 1e17], [(1, 2), (1, 2), [(0, 3), (1e17, 1e17)], ()]),
        (PATH4, [0, 2e-310, 1e-310, 4e-310], [(1e-310, 2e-310), (1e-310, 2e-310), (0, 4e-310), ()]),
        (PATH4, [-1e308, 2, 1, 1e308], [(1, 2), (1, 2), (-1e308, 1e308), ()]),
        ([], [], [(), (), (), ()]),
        ([], [5], [(), (), (5, 5), ()]),
        ([], [5, 4], [(), (), [(4, 4), (5, 5)], ()]),
    ],
)
def test_small_cases_exactly(edges, values, expected):
    assert_same_diagrams(extended_persistence(graph(len(values), edges), values), expected)


@pytest.mark.parametrize(
    ("symmetric", "cycles", "value"),
    [
        (nx.cycle_graph(12), 1, 0.12811598),
        (nx.complete_graph(10), 36, 0.10001345),
        (nx.petersen_graph(), 6, 0.10063634),
    ],
)
def test_round_off_makes_no_points(symmetric, cycles, value):
    (parts,) = HeatKernelPersistence([10]).transform([symmetric])
    assert [len(part) for part in parts] == [0, 0, 1, cycles]
    assert_allclose(np.unique(np.vstack(parts)), [value], atol=1e-8)


def test_graph_without_vertices():
    assert [part.shape for part in HeatKernelPersistence().transform([nx.Graph()])[0]] == [(0, 2)] * 8


@pytest.mark.parametrize("values", [[0, np.nan, 1], [0, np.inf, 1], [0, 1], [[0, 1, 2]], "abc"])
def test_bad_values(values):
    with pytest.raises(ValueError, match="value"):
        extended_persistence(nx.path_graph(3), values)


def test_gudhis_vectorisers_understand_our_diagrams():
    for part in extended_persistence(nx.cycle_graph(4), [0, 3, 1, 2]):
        assert Landscape(1, 9, sample_range=[0, 3]).fit_transform([part]).max() > 0
        assert_array_equal(BettiCurve(predefined_grid=np.array([-1, 1.5, 4])).fit_transform([part]), [[0, 1, 0]])


@pytest.mark.parametrize("name", ["MUTAG", "NCI1", "PROTEINS", "IMDB-BINARY", "COLLAB", "REDDIT-MULTI-5K"])
def test_real_graphs(data_folder, name):
    graphs = read_tu(data_folder / "graphs" / f"{name}.zip").graphs
    graphs = [one for one in graphs[:: len(graphs) // 25] if one.n_vertices < 700]
    for one, diagrams in zip(graphs, HeatKernelPersistence(n_jobs=2).transform(graphs), strict=True):
        adjacency, signature = one.to_scipy().toarray(), heat_kernel_signature(one, [0.1, 10])
        assert_allclose(signature, dense_signature(adjacency, [0.1, 10]), rtol=0, atol=1e-10)
        assert_same_diagrams(diagrams, [part for values in signature.T for part in gudhi_diagram(adjacency, values)])


@pytest.mark.parametrize("name", ["NCI1", "IMDB-BINARY"])
def test_renumbering_real_graphs(data_folder, name):
    matrices = [one.to_scipy().toarray() for one in read_tu(data_folder / "graphs" / f"{name}.zip").graphs[:1000]]
    orders = [np.random.default_rng(0).permutation(len(matrix)) for matrix in matrices]
    renumbered = [matrix[order][:, order] for matrix, order in zip(matrices, orders, strict=True)]
    for before, after in zip(*map(HeatKernelPersistence().transform, (matrices, renumbered)), strict=True):
        assert_same_diagrams(after, before, atol=1e-9)


def test_values_and_matrices_with_labels():
    path, values = nx.Graph([(2, 0), (0, 1)]), {0: 5, 1: 0, 2: 1}
    assert extended_persistence(path, values).ord0.tolist() == [[1, 5]]
    with pytest.raises(ValueError, match="another order"):
        extended_persistence(path, pd.Series(values))
    table = nx.to_pandas_adjacency(nx.cycle_graph(5))
    assert_array_equal(
        heat_kernel_signature(table[table.columns[::-1]], 1), heat_kernel_signature(nx.cycle_graph(5), 1)
    )
