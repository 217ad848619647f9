"""Persistence in the forms that GUDHI and giotto-tda give."""

import json
import pickle

import gudhi
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal, assert_equal
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from gudhi_ext import load, save
from gudhi_ext.representations import Atol, as_diagrams

RNG = np.random.default_rng(0)
# Three points have no cycle.
TREES = [gudhi.RipsComplex(points=RNG.random((size, 2))).create_simplex_tree(2) for size in [3, 30] * 6]
RAW = [tree.persistence() for tree in TREES]
SPLIT = [[[pair for own, pair in pairs if own == dimension] for dimension in (0, 1)] for pairs in RAW]


def atol():
    return Atol(n_centers=3, random_state=0)


def as_lists(samples):
    return [[[tuple(point) for point in diagram.tolist()] for diagram in sample] for sample in samples]


@pytest.mark.parametrize("form", [list, iter, pd.Series, lambda X: json.loads(json.dumps(X))])
def test_raw_lists_have_a_position_for_each_dimension(form):
    assert SPLIT[0][1] == []
    assert as_lists(as_diagrams(form(RAW))) == SPLIT
    assert_array_equal(atol().fit_transform(form(RAW)), atol().fit_transform(SPLIT))


def test_a_batch_may_lack_dimensions_or_have_more(tmp_path):
    fitted = atol().fit(RAW)
    expected = fitted.transform(SPLIT)
    save(fitted, tmp_path / "atol.json")
    for model in (fitted, load(tmp_path / "atol.json"), pickle.loads(pickle.dumps(fitted))):
        assert_array_equal(model(RAW[0]), expected[0])
        assert_array_equal(model.transform([[(2, (0.0, 1.0)), *RAW[1]]]), expected[1:2])
        assert_array_equal(model.transform([[], []]), np.zeros((2, 6)))
        assert model.transform([]).shape == (0, 6)


def test_raw_lists_in_a_pipeline():
    for first in ([], [FunctionTransformer(as_diagrams, kw_args={"homology_dimensions": [1], "essential": True})]):
        model = make_pipeline(*first, atol(), RidgeClassifier(0.01))
        assert cross_val_score(model, RAW, [0, 1] * 6, cv=2, error_score="raise").mean() > 0.8


def test_weights_follow_their_pairs():
    weights = [[1 + birth + dimension for dimension, (birth, _) in pairs] for pairs in RAW]
    split = [[[1 + birth + dimension for birth, _ in sample[dimension]] for dimension in (0, 1)] for sample in SPLIT]
    assert_array_equal(
        atol().fit_transform(RAW, sample_weight=weights), atol().fit_transform(SPLIT, sample_weight=split)
    )
    with pytest.raises(ValueError, match="a weight for each"):
        atol().fit(RAW, sample_weight=weights[::-1])


def test_dimensions_are_never_guessed():
    assert as_lists(as_diagrams(RAW[:1], 5)) == [[[]]]
    with pytest.raises(ValueError, match="no dimension 1"):
        as_diagrams([SPLIT[1][1]], 1)
    with pytest.raises(ValueError, match="extended_persistence"):
        atol().fit([RAW[:4]]).transform(RAW)
    with pytest.raises(ValueError, match=r"fitted on arrays.*as_diagrams"):
        atol().fit(as_diagrams(RAW, 1)).transform(RAW)
    with pytest.raises(ValueError, match=r"first part lacked.*as_diagrams"):
        atol().partial_fit(RAW[:1]).partial_fit(RAW)
    assert_equal(
        atol().partial_fit(RAW).partial_fit(RAW[:1]).centers, atol().partial_fit(SPLIT).partial_fit(SPLIT[:1]).centers
    )


def test_extended_persistence_has_positions_by_part_then_dimension():
    tree = gudhi.SimplexTree()
    for vertex, value in enumerate([0, 3, 1, 2]):
        tree.insert([vertex], value)
    for vertex in range(4):
        tree.insert([vertex, (vertex + 1) % 4], 3)
    tree.extend_filtration()
    parts = tree.extended_persistence()
    diagrams = as_diagrams([[[], [], [], []], parts])
    assert [len(diagram) for diagram in diagrams[1]] == [1, 0, 0, 1, 1, 0, 0, 1]
    assert_allclose(np.vstack(diagrams[1]), [pair for part in parts for _, pair in part])
    assert_array_equal(atol().fit_transform([[[], [], [], []], parts]), atol().fit_transform(diagrams))


@pytest.mark.parametrize("padding", [[[0, 0, 1]], [[0, 0, 1]] * 5, [[0.2, 0.2, 1], [0.5, 0.5, 0]]])
@pytest.mark.parametrize("form", [list, np.array])
def test_padding_changes_no_feature(padding, form):
    rows = [[0, 1, 0], [0.2, 0.9, 1]]
    diagrams = as_diagrams(form([rows + padding, padding + rows]))
    assert as_lists(diagrams) == [[[(0, 1)], [(0.2, 0.9)]]] * 2
    assert_array_equal(Atol(weighting_method="iidproba").fit_transform(diagrams), [[1, 0, 1, 0]] * 2)


@pytest.mark.parametrize("X", [RAW, SPLIT])
def test_essential_classes_get_positions_of_their_own(X):
    for ours, (components, cycles) in zip(as_lists(as_diagrams(X, essential=True)), SPLIT, strict=True):
        assert ours == [[pair for pair in components if pair[1] < np.inf], cycles, [(0,)], []]
    assert as_lists(as_diagrams(X, [1, 0])) == [[cycles, components] for components, cycles in SPLIT]


@pytest.mark.parametrize("X", [[[[0, np.inf]], [[1, np.inf]]], [[(0, (0, np.inf))], [(0, (1, np.inf))]]])
def test_infinite_points_alone_are_refused_with_the_remedy(X):
    with pytest.raises(ValueError, match=r"essential classes.*as_diagrams"):
        Atol().fit(X)
    features = Atol(contrast="indicator").fit_transform(as_diagrams(X, essential=True))
    assert_allclose(features, [[0, 0, 1, 0], [0, 0, 0, 1]], atol=1e-12)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([RAW[0], [(0, (0, 1, 2))]], "sample 1 is not made of"),
        ([RAW[0], [(0, 1.0)]], "sample 1 is not made of"),
        ([RAW[0], None], "sample 1 is not made of"),
        ([RAW[0], [(0, (0, np.nan))]], "sample 1 has a NaN"),
        ([[(-1, (0, 1))]], "homology dimension -1"),
        ([[(10**9, (0, 1))]], "limit"),
        ([[RAW[0]] * 4, [RAW[0]] * 3], "sample 1 has 3 lists"),
        ([[[0, 1, 0.5]]], "homology dimension 0.5"),
        ([[[0, 1, 0, 0]]], "rows of 4 numbers"),
        ([[[0, 1]], [[0, 1, 0]]], "rows of 2 and 3 numbers"),
        (RAW[0], r"one sample.*\[persistence\]"),
    ],
)
def test_bad_persistence(X, message):
    with pytest.raises(ValueError, match=message):
        as_diagrams(X)
