"""From graphs, point clouds, images and persistence diagrams to short feature vectors."""

from ._alpha import AlphaPersistence
from ._atol import Atol, Feature
from ._diagram_atol import DiagramAtol, DiagramFeature
from ._diagrams import as_diagrams
from ._images import ImagePersistence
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
    "DiagramAtol",
    "DiagramFeature",
    "DiagramSource",
    "ExtendedDiagram",
    "Feature",
    "GraphAtol",
    "HeatKernelPersistence",
    "ImagePersistence",
    "VertexMeasures",
    "as_diagrams",
    "extended_persistence",
    "extended_persistence_pairs",
    "heat_kernel_signature",
]
