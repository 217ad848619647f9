"""From graphs, point clouds, images and persistence diagrams to short feature vectors."""

from ._alpha import AlphaPersistence
from ._atol import Atol, Feature
from ._diagram_atol import DiagramAtol, DiagramFeature
from ._diagrams import as_diagrams
from ._graph_atol import GraphAtol, GraphFeature
from ._images import ImagePersistence
from ._persistence import (
    DiagramSource,
    ExtendedDiagram,
    ExtendedPersistence,
    HeatKernelPersistence,
    extended_persistence,
    extended_persistence_pairs,
    heat_kernel_signature,
)
from ._vertex_measures import VertexMeasures

__all__ = [
    "AlphaPersistence",
    "Atol",
    "DiagramAtol",
    "DiagramFeature",
    "DiagramSource",
    "ExtendedDiagram",
    "ExtendedPersistence",
    "Feature",
    "GraphAtol",
    "GraphFeature",
    "HeatKernelPersistence",
    "ImagePersistence",
    "VertexMeasures",
    "as_diagrams",
    "extended_persistence",
    "extended_persistence_pairs",
    "heat_kernel_signature",
]
