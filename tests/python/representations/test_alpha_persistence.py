import gudhi
import numpy as np
import pytest
from oracles import assert_same_diagrams

from gudhi_ext.representations import AlphaPersistence


@pytest.mark.parametrize("dimension", [2, 3])
def test_equals_gudhi(dimension):
    clouds = np.random.default_rng(0).random((4, 150, dimension))
    for cloud, diagrams in zip(clouds, AlphaPersistence([0, 1, 2], n_jobs=2).transform(clouds), strict=True):
        tree = gudhi.AlphaComplex(points=cloud).create_simplex_tree()
        tree.compute_persistence()
        expected = [sorted(tree.persistence_intervals_in_dimension(k).tolist()) for k in range(3)]
        assert_same_diagrams(diagrams, expected, atol=1e-9)


@pytest.mark.parametrize(
    ("cloud", "components", "cycles"),
    [
        ([], [], []),
        ([[1, 1]] * 3, [(0, np.inf)], []),
        ([[0, 0], [2, 0], [6, 0], [2, 0]], [(0, 1), (0, 2), (0, np.inf)], []),
        (np.array([[0, 0, 0], [0, 0, 2], [0, 0, 6]], np.float32), [(0, 1), (0, 2), (0, np.inf)], []),
        ([[0, 0, 1], [2, 0, 1], [0, 2, 1], [2, 2, 1]], [(0, 1)] * 3 + [(0, np.inf)], [(1, np.sqrt(2))]),
    ],
)
def test_repeated_collinear_and_coplanar_points(cloud, components, cycles):
    (diagrams,) = AlphaPersistence(output_squared_values=False).transform([cloud])
    assert_same_diagrams(diagrams, [components, cycles], atol=1e-12)


@pytest.mark.parametrize(("cloud", "message"), [([[0, np.nan]], "cloud 0 contains NaN"), (np.eye(4), "dimension 4")])
def test_bad_clouds(cloud, message):
    with pytest.raises(ValueError, match=message):
        AlphaPersistence().transform([cloud])
