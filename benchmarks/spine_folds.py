"""Every method's accuracy on the SPINE paper's folds, at one budget."""

import functools
from collections.abc import Sequence
from typing import Any

import pandas as pd
from sklearn.neighbors import KNeighborsClassifier

from gudhi_ext.mapper import SpineClassifier

from . import baselines
from .data import Fold, fold
from .experiment import cached, run_all

SPINES: dict[str, dict[str, Any]] = {"default": {}, "no map": {"metric": "standardised"}, "paper": {"recipe": "paper"}}
BASELINES = {"KMeans": baselines.per_class_kmeans, "Random": baselines.random_selection}
PUBLISHED_ONLY = ["LVQ3", "GLVQ", "GNG", "SPOT"]
FOLDS_NOTE = "* marks published figures. Nine sets' folds differ from the authors', which were not available."


def _nearest_prototype_score(prototypes: baselines.Prototypes, data: Fold) -> float:
    return KNeighborsClassifier(1).fit(*prototypes).score(data.X_test, data.y_test)


def rsp3_result(name: str, number: int) -> tuple[int, float]:
    """Its number of prototypes, which is everyone's budget, and its accuracy."""

    def compute() -> tuple[int, float]:
        data = fold(name, number)
        prototypes = baselines.rsp3(data.X_train, data.y_train)
        return len(prototypes[1]), _nearest_prototype_score(prototypes, data)

    return cached(("RSP3", name, number), compute)


def _spine_scores(variant: str, budget: int, data: Fold) -> list[float]:
    spine = SpineClassifier(budget, random_state=data.seed, **SPINES[variant]).fit(data.X_train, data.y_train)
    return [spine.set_params(use_edges=use_edges).score(data.X_test, data.y_test) for use_edges in (True, False)]


def _baseline_score(method: str, budget: int, data: Fold) -> float:
    return _nearest_prototype_score(BASELINES[method](data.X_train, data.y_train, budget, data.seed), data)


def _fold_scores(name: str, number: int, share: float | None, methods: Sequence[str]) -> dict[str, Any]:
    data = fold(name, number)
    budget, rsp3_score = rsp3_result(name, number)
    if share is not None:
        budget = max(int(data.y_train.max()) + 1, int(share * len(data.y_train) + 0.5))
    full = cached(("Full", name, number), lambda: _nearest_prototype_score((data.X_train, data.y_train), data))
    row = {"dataset": name, "budget": budget, "Full": full, "RSP3": rsp3_score}
    for method in methods:
        key = (method, name, number, budget)
        if method in BASELINES:
            row[method] = cached(key, functools.partial(_baseline_score, method, budget, data))
        else:
            scores = cached(key, functools.partial(_spine_scores, method, budget, data))
            row[method], row[f"{method}, vertices"] = scores
    return row


def mean_scores(
    sets: Sequence[str], share: float | None, jobs: int, methods: Sequence[str] = (*SPINES, *BASELINES)
) -> pd.DataFrame:
    """A row per data set, with 10-fold means. With no share, the budget is RSP3's."""
    rows = run_all(_fold_scores, [(name, number, share, methods) for name in sets for number in range(10)], jobs)
    return pd.DataFrame(rows).groupby("dataset").mean()
