"""One quick look at each method on real data. The full experiments are in benchmarks/."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from benchmarks import baselines, data
from gudhi_ext.datasets import read_tu
from gudhi_ext.mapper import SpineClassifier
from gudhi_ext.representations import Atol, GraphAtol, HeatKernelPersistence


@pytest.mark.parametrize(("name", "least"), [("MUTAG", 0.83), ("IMDB-BINARY", 0.71)])
def test_the_papers_graph_pipeline(data_folder, name, least):
    graphs = read_tu(data_folder / "graphs" / f"{name}.zip")
    atol = Atol(n_centers=10, contrast="laplacian", calibration_fraction=0.1, random_state=0)
    model = make_pipeline(HeatKernelPersistence(), atol, RandomForestClassifier(50, random_state=0))
    assert (
        cross_val_score(
            model, graphs.graphs, graphs.target, cv=StratifiedKFold(10, shuffle=True, random_state=0)
        ).mean()
        > least
    )


@pytest.mark.usefixtures("data_folder")
@pytest.mark.parametrize("name", ["wdbc", "phoneme"])
def test_spine_is_near_its_published_accuracy(name):
    published = data.published("accuracy").loc[name]
    spine = SpineClassifier(round(published["budget"]), recipe="paper", random_state=0)
    folds = [data.fold(name, number) for number in range(10)]
    scores = [spine.fit(fold.X_train, fold.y_train).score(fold.X_test, fold.y_test) for fold in folds]
    assert np.mean(scores) == pytest.approx(published["SPINE+Graph"], abs=0.02)


def test_spine_works_on_graph_features_by_default(data_folder):
    graphs = read_tu(data_folder / "graphs" / "MUTAG.zip")
    features = GraphAtol(random_state=0).fit_transform(graphs.graphs)
    folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=3, random_state=0)
    assert cross_val_score(SpineClassifier(random_state=0), features, graphs.target, cv=folds).mean() > 0.86


@pytest.mark.usefixtures("data_folder")
def test_spine_on_a_wide_table():
    fold = data.wide("mnist10k")
    assert SpineClassifier(random_state=0).fit(fold.X_train, fold.y_train).score(fold.X_test, fold.y_test) > 0.95


@pytest.mark.parametrize(("load", "least"), [(load_digits, 0.96), (load_breast_cancer, 0.96)])
def test_the_default_recipe_on_scikit_learns_tables(load, least):
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    assert cross_val_score(SpineClassifier(random_state=0), *load(return_X_y=True), cv=folds).mean() > least


@pytest.mark.usefixtures("data_folder")
@pytest.mark.parametrize(("name", "least"), [("phoneme", 0.87), ("letter", 0.955), ("texture", 0.995)])
def test_the_default_recipe_on_the_papers_tables(name, least):
    folds = [data.fold(name, number) for number in range(3)]
    scores = [SpineClassifier(random_state=0).fit(*fold[:2]).score(fold.X_test, fold.y_test) for fold in folds]
    assert np.mean(scores) > least


@pytest.mark.usefixtures("data_folder")
def test_the_benchmarks_rsp3_gives_the_published_budget():
    sizes = [len(baselines.rsp3(*data.fold("wdbc", number)[:2])[1]) for number in range(10)]
    assert np.mean(sizes) == pytest.approx(data.published("accuracy").loc["wdbc", "budget"])
