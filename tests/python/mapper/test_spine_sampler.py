"""SpineSampler, and the prototypes that it gives."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from imblearn.pipeline import make_pipeline
from numpy.testing import assert_array_equal
from shorthands import spine
from sklearn.datasets import make_classification, make_moons
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

from gudhi_ext.mapper import SpineSampler

X, y = make_classification(600, 5, n_informative=3, n_classes=3, random_state=0)


def test_the_sampler_in_a_pipeline_keeps_the_prototypes_of_an_integer_table():
    table = pd.DataFrame((X > 0).astype(int), columns=list("abcde"))
    pipeline = make_pipeline(SpineSampler(6, random_state=0), KNeighborsClassifier(1)).fit(table, y)
    prototypes, labels = SpineSampler(6, random_state=0).fit_resample(table, y)
    assert (prototypes % 1 != 0).any(axis=None)
    assert pipeline[-1].n_samples_fit_ == 6
    assert_array_equal(pipeline.predict(table), KNeighborsClassifier(1).fit(prototypes, labels).predict(table))


def test_the_samplers_budget_can_be_searched():
    points, labels = make_moons(600, noise=0.1, random_state=0)
    pipeline = make_pipeline(SpineSampler(random_state=0), KNeighborsClassifier(1))
    search = GridSearchCV(pipeline, {"spinesampler__budget": [2, 30]}, cv=3).fit(points, labels)
    assert search.best_params_ == {"spinesampler__budget": 30}
    assert search.best_score_ > 0.98


@pytest.mark.parametrize("kind", [np.asarray, scipy.sparse.csr_array, scipy.sparse.csr_matrix])
@pytest.mark.parametrize("sampler", [SpineSampler(random_state=0), spine()])
def test_prototypes_stay_within_each_columns_range(sampler, kind):
    points = np.c_[np.eye(3)[np.digitize(X[:, 0], [-1, 1])], np.exp(X[:, 1:])]
    prototypes, _ = sampler.fit_resample(kind(points), y)
    assert type(prototypes) is type(kind(points))
    prototypes = scipy.sparse.csr_array(prototypes).toarray()
    assert (prototypes >= points.min(axis=0)).all()
    assert (prototypes <= points.max(axis=0)).all()
