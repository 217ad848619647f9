"""The Atol paper's Table 3: ORBIT5K, over ten 70/30 splits."""

import functools
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

from gudhi_ext.datasets import make_orbits
from gudhi_ext.representations import Atol

from .experiment import cached, mean_and_deviation, parser, run_all, show

# Each column's change to the default, with the paper's figures for learnt centres and for the grid.
COLUMNS: dict[str, tuple[dict[str, Any], str, str]] = {
    "b = 4": ({"n_centers": 4}, "56.3 ± 1.6", "55.8 ± 1.1"),
    "b = 16": ({"n_centers": 16}, "83.1 ± 2.2", "82.7 ± 0.8"),
    "b = 36": ({"n_centers": 36}, "89.6 ± 1.3", "88.9 ± 1.0"),
    "b = 100": ({}, "93.8 ± 0.8", "93.8 ± 0.7"),
    "Gaussian": ({"contrast": "gaussian"}, "93.8 ± 0.5", "94.2 ± 0.5"),
    "100% calibration": ({"calibration_fraction": 1.0}, "93.6 ± 0.4", "93.8 ± 0.7"),
}


def _split_score(changes: dict[str, Any], exponent: float | None, split: int) -> float:
    X, y = make_orbits(random_state=split)
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, stratify=y, random_state=split)
    atol = Atol(n_centers=100, contrast="laplacian", calibration_fraction=0.1, random_state=split).set_params(**changes)
    if exponent is not None:
        atol.set_params(bandwidth=pdist(atol.fit(X_train).centers).mean() * 10**exponent)
    return 100 * make_pipeline(atol, RandomForestClassifier(random_state=split)).fit(X_train, y_train).score(
        X_test, y_test
    )


def scores(changes: dict[str, Any], jobs: int, exponent: float | None = None) -> list[float]:
    """With an exponent, every bandwidth is the mean distance between centres times ten to that power."""
    name = ("ORBIT5K", *np.ravel(list(changes.items())), exponent)
    return run_all(
        cached,
        [((*name, split), functools.partial(_split_score, changes, exponent, split)) for split in range(10)],
        jobs,
    )


def main() -> None:
    jobs = parser(__doc__).parse_args().jobs
    table = {
        name: {
            "Atol": mean_and_deviation(scores(changes, jobs)),
            "Atol, published": learnt,
            "grid": mean_and_deviation(scores({**changes, "quantiser": "grid"}, jobs)),
            "grid, published": grid,
        }
        for name, (changes, learnt, grid) in COLUMNS.items()
    }
    show("Accuracy on ORBIT5K", pd.DataFrame(table))


if __name__ == "__main__":
    main()
