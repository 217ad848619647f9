"""Mapper complexes, and the SPINE classifier that starts from them."""

from ._mapper import Mapper, hdbscan, principal_lens
from ._spine import SpineClassifier
from ._spine_results import BudgetCurve, ClassGraph, Explanation

__all__ = ["BudgetCurve", "ClassGraph", "Explanation", "Mapper", "SpineClassifier", "hdbscan", "principal_lens"]
