"""Times every feature through Python and C++ beside its peer, on one thread, and checks that the answers agree."""

import argparse
import os
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_info, threadpool_limits

from gudhi_ext.datasets import read_tu
from gudhi_ext.mapper import SpineClassifier
from gudhi_ext.representations import Atol, HeatKernelPersistence, heat_kernel_signature

from . import peers, scale, speed_atol, speed_graphs, speed_tables
from .cliffs import cliffs
from .comparing import Row, compare
from .data import fold, graph_zip
from .experiment import show
from .kernels import kernels


def single_calls() -> Iterator[Row]:
    graph, diagram = read_tu(graph_zip("MUTAG")).graphs[0], np.random.default_rng(0).random((10, 2))
    X, y, *_ = fold("wdbc", 0)
    atol, peer, spine = (
        Atol(n_centers=5).fit([diagram]),
        peers.fitted_atol([diagram], 5, "gaussian"),
        SpineClassifier().fit(X, y),
    )
    search, matrix = KNeighborsClassifier(1).fit(spine.vertices_, spine.vertex_labels_), graph.to_scipy()
    calls: dict[str, tuple[Callable[[], Any], Callable[[], Any]]] = {
        "signature of a 17-vertex graph": (
            partial(heat_kernel_signature, matrix, (0.1, 10)),
            partial(peers.signatures, matrix),
        ),
        "its diagrams": (partial(HeatKernelPersistence().transform, [matrix]), partial(peers.graph_diagrams, matrix)),
        "Atol on a 10-point diagram": (partial(atol, diagram), partial(peer, diagram)),
        "SPINE on one row": (partial(spine.predict, X[:1]), partial(search.predict, X[:1])),
    }
    for name, (ours, theirs) in calls.items():
        yield compare(name, ours, {"as above": theirs}, lambda *_: None)


def main() -> None:
    parts: dict[str, Callable[[], Iterator[Row]]] = {
        part.__name__: part
        for part in (
            *speed_graphs.PARTS,
            *speed_atol.PARTS,
            *speed_tables.PARTS,
            single_calls,
            kernels,
            *scale.PARTS,
            cliffs,
        )
    }
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    chosen = options.parse_args().parts or parts
    os.environ["NUMBA_NUM_THREADS"] = "1"
    warnings.simplefilter("ignore")
    print("BLAS kernels:", {pool.get("architecture") for pool in threadpool_info()} - {None})
    for name in chosen:
        with threadpool_limits(1):
            table = pd.DataFrame(parts[name]()).set_index("work").drop(columns="data", errors="ignore")
        show(name, table, 3 if name == "single_calls" else 2)


if __name__ == "__main__":
    main()
