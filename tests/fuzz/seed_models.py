"""Saves a small model of each kind into a folder, for the fuzzer to start from."""

import sys
from pathlib import Path

import numpy as np

from gudhi_ext import save
from gudhi_ext.datasets import Graph
from gudhi_ext.mapper import Mapper, SpineClassifier
from gudhi_ext.representations import Atol, DiagramAtol, GraphAtol, VertexMeasures

points = np.array([[0, 1], [0, 3], [1, 2], [-9999, 2], [1, 2], [4, 5]] * 3)
labelled = Graph.from_edges([(0, 1)], labels="CO")
with_edge_data = Graph.from_edges(
    [(0, 1)], weights=[2], labels=["C,1", "C,1"], attributes=[1, 2], edge_labels="-", edge_attributes=[3]
)
small = {"times": [1], "n_hops": 1, "n_centers": 2, "n_diagram_centers": 1}
models = [
    Atol(weighting_method="persistence").fit([points]),
    DiagramAtol(n_centers=2).fit([[[0, 1], [2, 5], [1, np.inf]]]),
    GraphAtol(**small).fit([labelled]),
    GraphAtol(**small).fit([with_edge_data]),
    GraphAtol(**small, label=None).fit([labelled]),
    VertexMeasures(1).fit([with_edge_data]),
    Mapper(resolutions=3, gains=0.7).fit(points),
    SpineClassifier(4).fit(points, np.arange(len(points)) % 2),
]
for number, model in enumerate(models):
    save(model, Path(sys.argv[1], f"{number}.json"))
