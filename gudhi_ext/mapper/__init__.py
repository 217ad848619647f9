"""Mapper complexes, and the SPINE classifier that starts from them."""

from ._clustering import hdbscan
from ._lenses import principal_lens
from ._mapper import Mapper
from ._spine import SpineClassifier
from ._spine_results import BudgetCurve, ClassGraph, Explanation
from ._spine_sampler import SpineSampler

__all__ = [
    "BudgetCurve",
    "ClassGraph",
    "Explanation",
    "Mapper",
    "SpineClassifier",
    "SpineSampler",
    "hdbscan",
    "principal_lens",
]
