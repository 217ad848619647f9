"""The features and learners that are compared on graphs, fold by fold."""

import functools
from collections import Counter
from typing import Any

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline

from gudhi_ext.datasets import read_tu
from gudhi_ext.representations import Atol, GraphAtol, HeatKernelPersistence

from .data import graph_zip
from .experiment import cached

# All but the first have the same learner.
METHODS = ("protocol", "protocol, extra trees", "label counts", "GraphAtol")


def pipeline(method: str, seed: int) -> Any:
    trees = ExtraTreesClassifier(300, random_state=seed)
    if method == "GraphAtol":
        return make_pipeline(GraphAtol(random_state=seed), trees)
    if method == "label counts":
        return make_pipeline(DictVectorizer(sparse=False), trees)
    atol = Atol(n_centers=10, contrast="laplacian", calibration_fraction=0.1, random_state=seed)
    return make_pipeline(atol, RandomForestClassifier(100, random_state=seed) if method == "protocol" else trees)


def prepare(method: str, graphs: list[Any]) -> list[Any]:
    """The paper's diagrams depend on no fold, so they are computed once."""
    if method == "label counts":
        return [Counter(graph.labels or ["any"] * graph.n_vertices) for graph in graphs]
    return graphs if method == "GraphAtol" else HeatKernelPersistence().transform(graphs)


@functools.lru_cache(1)
def samples_of(name: str, method: str) -> tuple[list[Any], Any]:
    data = read_tu(graph_zip(name))
    return prepare(method, data.graphs), data.target


def fold_score(name: str, method: str, repeat: int, number: int) -> float:
    samples, y = samples_of(name, method)
    train, test = list(StratifiedKFold(10, shuffle=True, random_state=repeat).split(y, y))[number]
    model = pipeline(method, 10 * repeat + number).fit([samples[i] for i in train], y[train])
    return 100 * model.score([samples[i] for i in test], y[test])


def repeat_score(name: str, method: str, repeat: int) -> float:
    keys = [(name, method, repeat, number) for number in range(10)]
    return float(np.mean([cached(key, functools.partial(fold_score, *key)) for key in keys]))
