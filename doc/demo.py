"""A first look at both methods. With the path of a TU data set, it runs the graph pipeline on that instead."""

import sys
import time
from typing import Any

import networkx as nx
from sklearn.datasets import load_digits
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline

from gudhi_ext.datasets import make_orbits, read_tu
from gudhi_ext.mapper import SpineClassifier
from gudhi_ext.representations import Atol, GraphAtol, HeatKernelPersistence

FOLDS = StratifiedKFold(10, shuffle=True, random_state=0)


def atol_and_forest(n_centers: int) -> Any:
    atol = Atol(n_centers=n_centers, contrast="laplacian", calibration_fraction=0.1, random_state=0, n_jobs=-1)
    return make_pipeline(atol, RandomForestClassifier(random_state=0, n_jobs=-1))


def report(title: str, model: Any, X: Any, y: Any) -> None:
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)
    start = time.perf_counter()
    accuracy = model.fit(X_train, y_train).score(X_test, y_test)
    print(f"{title:<58}{accuracy:7.1%} in {time.perf_counter() - start:5.2f} s", flush=True)


def generated_data() -> None:
    print("Accuracy on a held-out 30%, and the time to fit and predict")
    report("Atol and a forest, ORBIT5K", atol_and_forest(100), *make_orbits(random_state=0))
    families = {
        "uniform": lambda seed: nx.gnm_random_graph(40, 80, seed),
        "small world": lambda seed: nx.watts_strogatz_graph(40, 4, 0.3, seed),
        "scale-free": lambda seed: nx.barabasi_albert_graph(40, 2, seed),
    }
    graphs = [make(seed) for make in families.values() for seed in range(200)]
    labels = [name for name in families for _ in range(200)]
    report(
        "Diagrams, Atol and a forest, 3 families of graphs",
        make_pipeline(HeatKernelPersistence(), atol_and_forest(10)),
        graphs,
        labels,
    )
    for recipe in ("default", "paper"):
        spine = SpineClassifier(50, recipe=recipe, random_state=0)
        report(f"SPINE with 50 vertices, {recipe} recipe, digits", spine, *load_digits(return_X_y=True))


def tu_data(path: str) -> None:
    start = time.perf_counter()
    data = read_tu(path)
    if data.target is None:
        raise ValueError(f"{data.name} has no graph labels to learn")
    diagrams = HeatKernelPersistence(n_jobs=-1).transform(data.graphs)
    print(f"{data.name}: {len(diagrams)} graphs read and turned into diagrams in {time.perf_counter() - start:.2f} s")
    best = make_pipeline(GraphAtol(random_state=0, n_jobs=-1), ExtraTreesClassifier(random_state=0, n_jobs=-1))
    for title, model, X in (
        ("The paper's pipeline", atol_and_forest(10), diagrams),
        ("GraphAtol and extra trees", best, data.graphs),
    ):
        start = time.perf_counter()
        accuracy = cross_val_score(model, X, data.target, cv=FOLDS).mean()
        print(f"{title:<30}{accuracy:7.1%} over 10 folds in {time.perf_counter() - start:5.1f} s", flush=True)


if __name__ == "__main__":
    try:
        tu_data(sys.argv[1]) if len(sys.argv) > 1 else generated_data()
    except (OSError, ValueError) as error:
        sys.exit(str(error))
