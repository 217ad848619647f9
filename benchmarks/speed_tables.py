"""The timings of SPINE and Mapper. These are parts of benchmarks.speed."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.cluster import HDBSCAN
from sklearn.datasets import make_blobs

from gudhi_ext.mapper import Mapper, SpineClassifier
from gudhi_ext.plotting import explore_mapper

from . import peers
from .comparing import Row, compare
from .data import TABULAR_SETS, Array, fold
from .measuring import measure
from .shapes import SHAPES


def _spine_rows(name: str) -> Iterator[Row]:
    from lightgbm import LGBMClassifier

    X, y, X_test, y_test, _ = fold(name, 0)
    spine, peer = SpineClassifier(random_state=0), LGBMClassifier(n_jobs=1, verbose=-1)

    def accuracies(*_: Any) -> str:
        return f"accuracy {spine.score(X_test, y_test):.3f}; the peer's {peer.score(X_test, y_test):.3f}"

    def first_class(model: SpineClassifier) -> float:
        return model.graphs_[0].vertices.sum()

    rivals = {"LightGBM": partial(peer.fit, X, y)}
    yield compare("fit", partial(spine.fit, X, y), rivals, accuracies, first_class, work="spine_fit", X=X, y=y)
    queries = np.resize(X_test, (10_000, X.shape[1]))
    ours, theirs = partial(spine.predict, queries), {"LightGBM": partial(peer.predict, queries)}
    yield compare("predict", ours, theirs, lambda *_: None, work="spine_predict", X=X, y=y, queries=queries)


def spine() -> Iterator[Row]:
    rows = pd.DataFrame([row | {"data": name} for name in TABULAR_SETS for row in _spine_rows(name)])
    for work, group in rows.groupby("work"):
        yield from (row | {"work": f"{work}, {row['data']}"} for row in group.to_dict("records"))
        yield {
            "work": f"{work}: GEOMETRIC MEAN",
            **np.exp(np.log(group[["Python ms", "C++ ms", "peer ms", "ratio"]]).mean()),
        }


def mapper() -> Iterator[Row]:
    import fast_hdbscan

    settings = {"min_cluster_size": 50, "min_samples": 5, "allow_single_cluster": True}
    clusterers = {"fast-hdbscan": fast_hdbscan.HDBSCAN(**settings), "scikit-learn": HDBSCAN(**settings, copy=True)}
    for rows, dimension, resolution in ((2000, 3, 3), (100_000, 3, 20), (100_000, 20, 20)):
        X = make_blobs(rows, dimension, centers=12, random_state=0)[0]
        model = Mapper(resolutions=resolution, gains=0.25)
        ours = partial(lambda fit, points: len(fit(points, filters=points[:, :1]).node_info_), model.fit, X)
        request: Row = {"work": "mapper", "X": X, "lens": X[:, :1], "resolution": resolution, "gain": 0.25}
        for name, clusterer in clusterers.items():
            clusterer.fit(X[:200])  # compiles it
            rivals = peers.mappers(X, resolution, 0.25, clusterer)
            yield compare(
                f"{rows} x {dimension}, peers on {name}", ours, rivals, "{} nodes; the peer has {}".format, **request
            )


def _question_rows(title: str, X: Array) -> Iterator[Row]:
    model = Mapper().fit(X)
    model.locate(X[:1])  # builds the index
    calls: dict[str, tuple[Callable[[], Any], Callable[[Any], float]]] = {
        "confidence": (model.confidence, len),
        "describe": (partial(model.describe, 0), lambda table: table["effect"].max()),
        "locate": (partial(model.locate, X), lambda nodes: nodes[-1][-1]),
    }
    for work, (call, summary) in calls.items():
        yield compare(f"{work}, {title}", call, {}, lambda *_: None, summary, work=work, X=X)
    yield compare(f"the page, {title}", partial(explore_mapper, model), {}, lambda *_: None)
    yield compare(f"confidence on two threads, {title}", model.set_params(n_jobs=2).confidence, {}, lambda *_: None)


def questions() -> Iterator[Row]:
    for rows in (1000, 10_000, 100_000):
        yield from _question_rows(f"circle of {rows}", SHAPES["circle"].sample(rows, 0.1, 0))
    yield from _question_rows("letter", fold("letter", 0).X_train[:10_000])
    for columns in (20, 200):
        yield from _question_rows(f"noise, 10000 x {columns}", np.random.default_rng(0).normal(size=(10_000, columns)))


def _with_fill_values(X: Array, cells: int, value: float) -> Array:
    filled = X.copy()
    filled[np.random.default_rng(0).choice(len(X), cells, replace=False), 1] = value
    return filled


def fill_values() -> Iterator[Row]:
    """Each time is over that for the clean table."""
    for columns in (4, 20):
        X, y = make_blobs(30_000, columns, centers=3, cluster_std=4, random_state=0)
        for estimator in (
            Mapper(),
            SpineClassifier(random_state=0),
            SpineClassifier(metric="euclidean", random_state=0),
        ):
            clean = measure(partial(estimator.fit, X, y)).seconds
            row: Row = {"work": f"{estimator}, {columns} columns", "clean ms": 1e3 * clean}
            for cells, value in ((1, 1e20), (1, 3e38), (1500, 1e20)):
                fit = partial(estimator.fit, _with_fill_values(X, cells, value), y)
                row[f"{cells} of {value}"] = measure(fit).seconds / clean
            yield row


PARTS = (spine, mapper, questions, fill_values)
