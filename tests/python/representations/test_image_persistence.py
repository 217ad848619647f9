import gudhi
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.pipeline import make_pipeline

from gudhi_ext.representations import DiagramAtol, ImagePersistence


def filtrations_of(image, threshold):
    top, left = np.indices(image.shape)
    bottom, right = top[::-1], left[:, ::-1]
    heights = {"top": top, "bottom": bottom, "left": left, "right": right}
    heights |= {f"{a}_{b}": heights[a] + heights[b] for a in ("top", "bottom") for b in ("left", "right")}
    heights["center"] = np.sqrt((top - top.mean()) ** 2 + (left - left.mean()) ** 2)
    sweeps = {name: np.where(image > threshold, height, height.max() + 1) for name, height in heights.items()}
    return {"sublevel": image, "superlevel": -image, **sweeps}


@given(
    st.integers(0, 10**6),
    st.integers(1, 12),
    st.integers(1, 12),
    st.sampled_from([2, 5, 1000]),
    st.sampled_from([None, 0]),
)
def test_matches_gudhis_cubical_complex(seed, rows, columns, levels, threshold):
    image = np.random.default_rng(seed).integers(levels, size=(rows, columns))
    midpoint = (image.min() + image.max()) / 2 if np.ptp(image) else 0
    filtrations = filtrations_of(image, midpoint if threshold is None else threshold)
    diagrams = iter(ImagePersistence(list(filtrations), threshold=threshold, n_jobs=2).transform([image, image])[1])
    for values in filtrations.values():
        persistence = gudhi.CubicalComplex(top_dimensional_cells=values).persistence()
        for dimension in (0, 1):
            expected = sorted(interval for own, interval in persistence if own == dimension)
            assert_allclose(next(diagrams), np.reshape(expected, (-1, 2)))


def test_from_digits_to_named_features():
    digits = load_digits()
    model = make_pipeline(ImagePersistence(), DiagramAtol(random_state=0), ExtraTreesClassifier(50, random_state=0))
    assert model.fit(digits.images[::2], digits.target[::2]).score(digits.images[1::2], digits.target[1::2]) > 0.8
    assert model[:-1].get_feature_names_out()[500].startswith("top H1 count near")
    assert model[1].get_feature_names_out()[500].startswith("top H1 count near")


def test_a_full_mask_is_foreground():
    diagrams = ImagePersistence("top").transform([np.ones((5, 5), bool), np.zeros((5, 5), bool)])
    assert [pieces.tolist() for pieces, _ in diagrams] == [[[0, np.inf]], [[5, np.inf]]]


@pytest.mark.parametrize(
    ("parameters", "X", "message"),
    [
        ({}, np.ones((3, 64)), r"image 0 has the shape \(64,\)"),
        ({}, np.ones((1, 8, 8, 3)), "colour"),
        ({}, [np.ones((2, 2)), [[0, 1], [np.nan, 1]]], "image 1 has NaN or infinity in row 1"),
        ({}, [np.ones((0, 4))], "0 pixels"),
        ({}, [np.ma.masked_equal(np.eye(3), 1)], "masked"),
        ({"filtrations": "up"}, [np.eye(3)], "'top', 'bottom'"),
        ({"filtrations": []}, [np.eye(3)], "empty"),
        ({"threshold": np.nan}, [np.eye(3)], "threshold"),
    ],
)
def test_bad_input(parameters, X, message):
    with pytest.raises(ValueError, match=message):
        ImagePersistence(**parameters).transform(X)
