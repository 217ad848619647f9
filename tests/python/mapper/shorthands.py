"""What several of the tests of Mapper and SPINE say in short."""

from benchmarks.shapes import betti_numbers
from gudhi_ext.mapper import Mapper, SpineClassifier

SPINE_SETTINGS = [{}, {"metric": "standardised"}, {"metric": "euclidean"}, {"recipe": "paper"}]


def shape_of(X, filters=None, **parameters):
    return betti_numbers(Mapper(**parameters).fit(X, filters=filters).simplex_tree_)


def members(mapper, rows=None):
    return sorted(
        sorted((info["indices"] if rows is None else rows[info["indices"]]).tolist())
        for info in mapper.node_info_.values()
    )


def spine(budget=None, **parameters):
    return SpineClassifier(budget, **{"random_state": 0, **parameters})
