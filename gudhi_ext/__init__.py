"""Atol, Mapper and SPINE for GUDHI."""

from importlib.metadata import version

from ._storage import load, save

__version__ = version("gudhi-ext")
__all__ = ["load", "save"]
