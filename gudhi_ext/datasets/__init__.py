"""Graph data sets in the TU format, and the orbits of a dynamical system."""

from .._graph import Graph
from ._orbits import make_orbits
from ._tu import TuDataset, fetch_tu, read_tu

__all__ = ["Graph", "TuDataset", "fetch_tu", "make_orbits", "read_tu"]
