"""The public data sets, found through ``GUDHI_EXT_DATA``, and the SPINE paper's folds."""

import functools
import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import StandardScaler

from gudhi_ext.datasets import Graph

Array = NDArray[Any]

LABELLED_SETS = ("MUTAG", "COX2", "DHFR", "PROTEINS", "NCI1", "NCI109")
UNLABELLED_SETS = ("FRANKENSTEIN", "IMDB-BINARY", "IMDB-MULTI", "COLLAB", "REDDIT-MULTI-5K")
GRAPH_SETS = LABELLED_SETS + UNLABELLED_SETS
TABULAR_SETS = (
    *("banana", "eeg-eye-state", "ionosphere", "letter", "magic", "penbased", "phoneme", "ring", "satimage"),
    *("segment", "sonar", "spambase", "texture", "twonorm", "waveform", "wdbc", "wine"),
)
WIDE_SETS = ("usps", "mnist10k", "banking77")
PAPER_SEED = 20260723


def data_path(*parts: str) -> Path:
    if "GUDHI_EXT_DATA" not in os.environ:
        raise SystemExit("Set GUDHI_EXT_DATA to the folder of data sets that the manual's results page describes.")
    return Path(os.environ["GUDHI_EXT_DATA"], *parts)


def graph_zip(name: str) -> Path:
    return data_path("graphs", f"{name}.zip")


def write_tu(graphs: list[Graph], folder: Path) -> None:
    """Graphs with labels on their vertices and edges, for a C++ program to read."""
    firsts = np.cumsum([1, *(graph.n_vertices for graph in graphs)])
    files = {
        "A": [f"{u}, {v}" for graph, first in zip(graphs, firsts[:-1], strict=True) for u, v in graph.edges + first],
        "graph_indicator": [str(number) for number, graph in enumerate(graphs, 1) for _ in range(graph.n_vertices)],
        "node_labels": [label for graph in graphs for label in graph.labels or []],
        "edge_labels": [label for graph in graphs for label in graph.edge_labels or []],
    }
    for part, lines in files.items():
        (folder / f"SET_{part}.txt").write_text("\n".join(lines) + "\n")


def published(table: str) -> pd.DataFrame:
    return pd.read_csv(data_path("published", f"spine_{table}.csv"), index_col="dataset")


class Fold(NamedTuple):
    X_train: Array
    y_train: Array
    X_test: Array
    y_test: Array
    seed: int


@functools.cache
def tabular(name: str) -> tuple[Array, Array, Array]:
    """The features, the labels numbered in sorted string order, and the fold in which each row is a test row."""
    table = pd.read_csv(data_path("tabular", f"{name}.csv.gz"), dtype={"class": str})
    labels = np.unique(table.pop("class").to_numpy(str), return_inverse=True)[1]
    if "fold" in table:
        folds = table.pop("fold").to_numpy()
    else:
        folds = np.empty(len(table), dtype=int)
        for number, (_, test) in enumerate(
            StratifiedKFold(10, shuffle=True, random_state=PAPER_SEED).split(table, labels)
        ):
            folds[test] = number
    return np.ascontiguousarray(table, dtype=float), labels, folds


def fold(name: str, number: int) -> Fold:
    """Standardised on its training rows, with the seed that the paper gives every method."""
    X, y, folds = tabular(name)
    train = folds != number
    scaler = StandardScaler().fit(X[train])
    name_hash = functools.reduce(lambda total, byte: (total ^ byte) * 16777619 % 2**32, name.encode(), 2166136261)
    seed = (PAPER_SEED + name_hash + 1000003 * number) % 2**31
    return Fold(scaler.transform(X[train]), y[train], scaler.transform(X[~train]), y[~train], seed)


def wide(name: str) -> Fold:
    """The set's own split, in its own units."""
    with np.load(data_path("wide", f"{name}.npz")) as arrays:
        X, y, is_test = arrays["X"].astype(float), np.unique(arrays["y"], return_inverse=True)[1], arrays["is_test"]
    return Fold(X[~is_test], y[~is_test], X[is_test], y[is_test], 0)
