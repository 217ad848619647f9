"""SPINE beside the classifiers that a user would pick instead: accuracy, times on one thread, and model size."""

import functools
import pickle
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier
from scipy.stats import gmean
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from gudhi_ext.mapper import SpineClassifier

from .data import TABULAR_SETS, WIDE_SETS, Array, Fold, fold, tabular, wide
from .experiment import parser, run_all, show


def _is_above(table: Array, shares: list[float]) -> Array:
    return np.stack([table > cut for cut in np.quantile(table, shares, axis=0)], axis=2)


def _one_hot_quartiles(table: Array) -> Array:
    return np.eye(4)[_is_above(table, [0.25, 0.5, 0.75]).sum(axis=2)].reshape(len(table), -1)


# Discrete tables, cut from the public ones without a look at the labels.
DISCRETE_SETS: dict[str, tuple[str, Callable[[Array], Array]]] = {
    "spambase, yes/no": ("spambase", lambda table: _is_above(table, [0.5])[:, :, 0]),
    "penbased, yes/no": ("penbased", lambda table: _is_above(table, [0.5])[:, :, 0]),
    "phoneme, 3 levels": ("phoneme", lambda table: _is_above(table, [1 / 3, 2 / 3]).sum(axis=2)),
    "magic, one-hot": ("magic", _one_hot_quartiles),
}
GROUPS = {"The 17 sets": TABULAR_SETS, "Wide": WIDE_SETS, "Discrete": tuple(DISCRETE_SETS)}
WIDE_SEEDS = 5


def split_of(name: str, number: int) -> Fold:
    """The table as a user would hold it, not standardised."""
    if name in WIDE_SETS:
        return wide(name)._replace(seed=number)
    source, cut = DISCRETE_SETS.get(name, (name, np.asarray))
    X, y, folds = tabular(source)
    X, is_test = cut(X).astype(float), folds == number
    return Fold(X[~is_test], y[~is_test], X[is_test], y[is_test], fold(source, number).seed)


def models_for(name: str, number: int, seed: int) -> Iterator[tuple[str, Any]]:
    yield "SPINE", SpineClassifier(random_state=seed)
    if name in WIDE_SETS and number > 0:
        return  # the others draw nothing at random
    scaled = functools.partial(make_pipeline, *([StandardScaler()] if name in TABULAR_SETS else []))
    yield "LightGBM", LGBMClassifier(n_jobs=1, verbose=-1)
    yield "SVM", scaled(SVC())
    yield "Logistic", scaled(LogisticRegression(max_iter=1000))
    yield "k-NN", scaled(KNeighborsClassifier())


def measure(name: str, number: int) -> list[dict[str, Any]]:
    data = split_of(name, number)
    rows = []
    for method, model in models_for(name, number, data.seed):
        with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
            start = time.perf_counter()
            model.fit(data.X_train, data.y_train)
            fitted = time.perf_counter()
            predicted = model.predict(data.X_test)
            done = time.perf_counter()
        rows.append(
            {
                "set": name,
                "method": method,
                "accuracy": np.mean(predicted == data.y_test),
                "fit, s": fitted - start,
                "prediction, µs a row": 1e6 * (done - fitted) / len(predicted),
                "pickle, kB": len(pickle.dumps(model)) / 1000,
            }
        )
    return rows


def main() -> None:
    command = parser(__doc__, [name for names in GROUPS.values() for name in names])
    command.add_argument("--folds", type=int, default=10, help="of the ten, how many to run")
    arguments = command.parse_args()
    tasks = [(name, n) for name in arguments.sets for n in range(WIDE_SEEDS if name in WIDE_SETS else arguments.folds)]
    rows = pd.DataFrame([row for part in run_all(measure, tasks, arguments.jobs) for row in part])
    for quantity in rows.columns[2:]:
        table = rows.pivot_table(quantity, "set", "method", sort=False)
        mean = np.mean if quantity == "accuracy" else gmean
        for group, names in GROUPS.items():
            if set(names) <= set(table.index):
                table.loc[group] = mean(table.loc[list(names)], axis=0)
        show(f"{quantity}; a group's row is its {'' if mean is np.mean else 'geometric '}mean", table)
    print("\nThe times count only with --jobs 1.")


if __name__ == "__main__":
    main()
