"""Pictures of graphs, codebooks, Mapper complexes and SPINE models.

As in GUDHI, each ``plot_`` function draws on ``axes``, or on a new figure, and returns the axes.
"""

from ._atol import plot_atol
from ._mapper import plot_mapper
from ._page import MapperPage, explore_mapper
from ._representations import plot_contributions, plot_extended_diagram, plot_signature
from ._spine import plot_budget_curve, plot_spine, plot_spine_phases

__all__ = [
    "MapperPage",
    "explore_mapper",
    "plot_atol",
    "plot_budget_curve",
    "plot_contributions",
    "plot_extended_diagram",
    "plot_mapper",
    "plot_signature",
    "plot_spine",
    "plot_spine_phases",
]
