"""From graphs, point clouds and persistence diagrams to short feature vectors."""

from ._alpha import AlphaPersistence
from ._atol import Atol, Feature
from ._diagrams import as_diagrams
from ._persistence import (
    DiagramSource,
    ExtendedDiagram,
    HeatKernelPersistence,
    extended_persistence,
    extended_persistence_pairs,
    heat_kernel_signature,
)
from ._vertex_measures import GraphAtol, VertexMeasures

__all__ = [
    "AlphaPersistence",
    "Atol",
    "DiagramSource",
    "ExtendedDiagram",
    "Feature",
    "GraphAtol",
    "HeatKernelPersistence",
    "VertexMeasures",
    "as_diagrams",
    "extended_persistence",
    "extended_persistence_pairs",
    "heat_kernel_signature",
]
