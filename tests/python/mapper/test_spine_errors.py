"""SPINE's errors name the column, and the remedy."""

import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from numpy.testing import assert_array_equal
from shorthands import spine
from sklearn.datasets import make_classification
from sklearn.utils.estimator_checks import (
    check_transformer_get_feature_names_out,
    check_transformer_get_feature_names_out_pandas,
)

from gudhi_ext import save
from gudhi_ext.mapper import SpineClassifier, SpineSampler

X, y = make_classification(600, 5, n_informative=3, n_classes=3, random_state=0)


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (["Oslo", "Rome"] * 300, "'odd' holds text, such as 'Oslo' in row 0.*OneHotEncoder"),
        (pd.Categorical(["a", "b"] * 300), "'odd' holds text"),
        ([1.0] * 7 + [np.nan] * 593, "'odd' contains NaN, first in row 7.*SimpleImputer"),
        (pd.array([1, None] * 300, dtype="Int64"), "'odd' contains NaN, first in row 1"),
        ([np.inf] * 600, "'odd' contains infinity"),
        (pd.date_range("2020-01-01", periods=600), "'odd' holds dates"),
        (pd.date_range("2020-01-01", periods=600, tz="UTC"), "'odd' holds dates"),
        (pd.period_range("2020-01", periods=600, freq="M"), "'odd' holds dates"),
        (pd.to_timedelta(range(600), unit="s"), "'odd' holds dates or durations"),
    ],
)
def test_an_error_names_the_column_and_the_remedy(column, message):
    clean = pd.DataFrame(X, columns=["a", "b", "odd", "c", "d"])
    for call in (spine().fit, spine().budget_curve, SpineSampler().fit_resample, spine().fit(clean, y).score):
        with pytest.raises(ValueError, match=message):
            call(clean.assign(odd=column), y)


@pytest.mark.parametrize("kind", [np.asarray, np.ndarray.tolist, scipy.sparse.csc_array, scipy.sparse.lil_array])
def test_an_error_numbers_a_column_that_has_no_name(kind):
    points = X.copy()
    points[7, 3] = np.nan
    for call in (spine().fit, spine().fit(X, y).score):
        with pytest.raises(ValueError, match=r"column 3 contains NaN.*row 7; impute"):
            call(kind(points), y)


def test_a_fill_value_past_the_limit_is_named():
    table = pd.DataFrame(X, columns=list("abcde"))
    table.loc[5, "c"] = np.finfo(float).max
    with pytest.raises(ValueError, match=r"'c' holds .* in row 5.*impute"):
        spine().fit(table, y)


def test_input_features_are_checked():
    check_transformer_get_feature_names_out("spine", SpineClassifier())
    check_transformer_get_feature_names_out_pandas("spine", SpineClassifier())


def test_a_label_that_is_no_text_is_for_a_pickle_alone(tmp_path):
    labels = np.array(["a", "b", b"\xe9".decode(errors="surrogateescape")])[y]
    model = spine(6).fit(X, labels)
    with pytest.raises(ValueError, match="UTF-8 text; pickle others"):
        save(model, tmp_path / "spine.json")
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(X), model.predict(X))


def test_so_is_a_column_name_that_is_no_text(tmp_path):
    table = pd.DataFrame(X, columns=pd.Index([*"abcd", b"\xe9".decode(errors="surrogateescape")], dtype=object))
    model = spine(6).fit(table, y)
    with pytest.raises(ValueError, match=r"the column name .*udce9.*; pickle"):
        save(model, tmp_path / "spine.json")
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(table), model.predict(table))
