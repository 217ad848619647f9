import networkx as nx
import numpy as np
import pytest
import scipy.sparse
from gudhi import SimplexTree
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.preprocessing import scale

import gudhi_ext
from benchmarks.shapes import SHAPES, betti_numbers
from gudhi_ext.mapper import Mapper

CIRCLE = SHAPES["circle"].sample(1000, 0.1, 0)


def confirmed(mapper, **settings):
    features = mapper.confidence(**settings)
    return features["kind"][features["confirmed"]].tolist()


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("filters", [None, ["pca1", "pca2"]])
def test_a_noisy_circle_has_its_loop_confirmed(seed, filters):
    assert confirmed(Mapper().fit(SHAPES["circle"].sample(1000, 0.1, seed), filters=filters)) == ["component", "loop"]


def test_the_chance_loops_of_blobs_are_not_confirmed():
    blobs = (np.random.default_rng(seed).normal(size=(1000, 2)) for seed in range(20))
    tables = [Mapper().fit(blob, filters=["pca1", "pca2"]).confidence(n_resamples=40) for blob in blobs]
    loops = [table[table["kind"] == "loop"] for table in tables]
    assert sum(map(len, loops)) > 10
    assert sum(own["confirmed"].any() for own in loops) <= 1


@pytest.mark.parametrize("name", ["concentric circles", "touching circles", "three blobs", "moons"])
def test_shapes(name):
    kinds = confirmed(Mapper().fit(SHAPES[name].sample(2000, 0.04, 0)))
    assert (kinds.count("component"), kinds.count("loop")) == SHAPES[name].betti_numbers


@pytest.mark.parametrize("levels", [5, 7, 10])
@pytest.mark.parametrize("blur", [0, 0.02])
def test_strands_that_meet_only_at_their_thin_tails_make_no_loop(levels, blur):
    rng = np.random.default_rng(1)
    X = np.c_[rng.normal(size=2000), scale(rng.integers(levels, size=2000)) + rng.normal(0, blur, 2000)]
    features = Mapper().fit(X, filters=X[:, 0]).confidence()
    assert not features["confirmed"][features["kind"] == "loop"].any()
    assert (features["kind"] == "loop").any()


@pytest.mark.parametrize(("axes", "columns", "noise"), [([1, 0.1], 2, 0.005), ([1, 1], 100, 0.1)], ids=["thin", "wide"])
def test_a_thin_loop_and_one_in_much_noise_have_holes(axes, columns, noise):
    X = np.random.default_rng(1).normal(0, noise, (2000, columns))
    X[:, :2] += SHAPES["circle"].sample(2000, 0, 0) * axes
    assert confirmed(Mapper().fit(X), n_resamples=20) == ["component", "loop"]


def test_a_flare_names_its_branch():
    rng = np.random.default_rng(0)
    arms = rng.integers(3, size=1500)
    fork = rng.random((1500, 1)) * np.array([[-1, 0], [1, 0.7], [0.7, -0.7]])[arms] + rng.normal(0, 0.02, (1500, 2))
    for sign, kind in ((1, "upward flare"), (-1, "downward flare")):
        mapper = Mapper().fit(fork, filters=sign * fork[:, 0])
        flare = mapper.confidence().iloc[1]
        rows = np.unique(np.concatenate([mapper.node_info_[node]["indices"] for node in flare["nodes"]]))
        assert (flare["kind"], flare["confirmed"], flare["size"]) == (kind, True, len(rows))
        assert set(arms[rows]) == {2}
        assert len(rows) > 350


@pytest.mark.parametrize("lenses", [1, 2])
@pytest.mark.parametrize("seed", range(4))
def test_the_features_are_gudhis_extended_persistence(seed, lenses):
    X = np.random.default_rng(seed).random((400, 2))
    mapper = Mapper(resolutions=12, clustering=DBSCAN(0.06, min_samples=1)).fit(X, filters=X[:, :lenses])
    features, graph = mapper.confidence(n_resamples=20), mapper.get_networkx()
    tree = SimplexTree(mapper.simplex_tree_)
    for node, info in mapper.node_info_.items():
        tree.assign_filtration([node], 12 * (X[info["indices"], 0].mean() - X[:, 0].min()) / np.ptp(X[:, 0]))
    tree.extend_filtration()
    ordinary, relative, rising, falling = tree.extended_persistence(2, min_persistence=1e-9)
    parts = {"downward flare": (ordinary, 0), "upward flare": (relative, 1), "loop": (rising + falling, 1)}
    for kind, (part, dimension) in parts.items():
        lengths = features["length"][(features["kind"] == kind) & (features["length"] > 1e-7)]
        assert_allclose(
            lengths,
            sorted((abs(b - a) for own, (a, b) in part if own == dimension and abs(b - a) > 1e-7), reverse=True),
        )

    components, loops = (features["nodes"][features["kind"] == kind] for kind in ("component", "loop"))
    assert sorted(components) == sorted(map(sorted, nx.connected_components(graph)))
    assert len(loops) == betti_numbers(mapper.simplex_tree_)[1] > 0
    for nodes in loops:
        assert nx.is_simple_path(graph, nodes)
        assert graph.has_edge(nodes[0], nodes[-1])


def test_the_waist_of_a_tube_is_a_loop():
    tube = np.c_[SHAPES["circle"].sample(4000, 0.02, 0), np.random.default_rng(1).uniform(0, 4, 4000)]
    mapper = Mapper(resolutions=6).fit(tube, filters=tube[:, [2, 0]])
    for lens in (0, 1):
        assert confirmed(mapper, lens=lens, n_resamples=20) == ["component", "loop"]
    assert len(mapper.confidence(n_resamples=20)["nodes"][1]) >= 8


def test_every_form_of_the_cloud_and_any_threads_give_one_answer():
    X = np.random.default_rng(0).normal(size=(600, 2))
    expected = Mapper().fit(X, filters=X).confidence()
    assert expected["confidence"].between(0.05, 0.95).any()
    assert Mapper(n_jobs=2).fit(X, filters=X).confidence().equals(expected)
    assert Mapper().fit(scipy.sparse.csr_array(X), filters=X).confidence().equals(expected)
    by_distances = Mapper(metric="precomputed").fit(cdist(X, X), filters=X).confidence()
    assert_allclose(by_distances["confidence"].sort_values(), expected["confidence"].sort_values(), atol=0.05)
    assert not Mapper().fit(X, filters=X).confidence(random_state=1).equals(expected)


def test_outliers_and_repeats_leave_the_loop_confirmed():
    assert confirmed(Mapper().fit(np.vstack([CIRCLE, CIRCLE[:300], [[1e20, 0], [40, 3]]]))) == ["component", "loop"]


def test_a_clusterer_of_the_users(tmp_path):
    mapper = Mapper(clustering=DBSCAN(0.3)).fit(CIRCLE)
    assert confirmed(mapper, n_resamples=20) == ["component", "loop"]
    gudhi_ext.save(mapper, tmp_path / "model.json")
    loaded = gudhi_ext.load(tmp_path / "model.json")
    with pytest.raises(ValueError, match="cannot hold the clusterer"):
        loaded.confidence()
    assert confirmed(loaded.set_params(clustering=DBSCAN(0.3)), n_resamples=20) == ["component", "loop"]


def test_tiny_and_empty_complexes():
    assert Mapper().fit([[1, 2]]).confidence()["nodes"].tolist() == [[0]]
    assert Mapper(clustering=DBSCAN(1e-9)).fit(CIRCLE).confidence(n_resamples=20).empty


def test_progress(capsys):
    Mapper().fit(CIRCLE).set_params(verbose=True).confidence()
    assert "bootstrap: 100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"level": 95}, "between 0 and 1"),
        ({"level": 0.999}, "at least 1000"),
        ({"lens": 1}, "has 1 lenses"),
        ({"n_resamples": 10**9}, "limit"),
    ],
)
def test_bad_input(settings, message):
    with pytest.raises(ValueError, match=message):
        Mapper().fit(CIRCLE).confidence(**settings)
