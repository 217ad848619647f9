"""Which graphs stand for a set that lies in parts."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._graph import Keys, as_graphs

# More labels than have columns of their own.
_MAX_LABELS = 2048


class GraphSurvey(NamedTuple):
    #: The vertices and edges of each graph.
    sizes: NDArray[np.intp]
    #: For each label of a vertex or of an edge, a graph that has it.
    holders: dict[tuple[str, str], int]


def survey_graphs(keys: Keys, part: list[Any]) -> GraphSurvey:
    graphs = as_graphs(part, keys)
    holders: dict[tuple[str, str], int] = {}
    for number, graph in enumerate(graphs):
        for owner, labels in (("vertex", graph.labels), ("edge", graph.edge_labels)):
            for label in dict.fromkeys(labels) if len(holders) < _MAX_LABELS else ():
                holders.setdefault((owner, label), number)
    return GraphSurvey(np.array([(graph.n_vertices, graph.n_edges) for graph in graphs]), holders)


def choose_graphs(surveys: list[GraphSurvey], seed: int) -> set[int]:
    """As many random graphs as a fit would take, and one with each label, however rare."""
    sizes = np.vstack([survey.sizes for survey in surveys])
    order = np.random.default_rng(seed).permutation(len(sizes))
    sizes_before = np.cumsum(sizes[order], axis=0) - sizes[order]
    fits = (sizes_before <= (_core.GraphAtol.sample_vertices, _core.GraphAtol.sample_edges)).all(axis=1)
    holders: dict[tuple[str, str], int] = {}
    first = 0
    for survey in surveys:
        for label, number in survey.holders.items():
            holders.setdefault(label, first + number)
        first += len(survey.sizes)
    return {*order[fits].tolist(), *list(holders.values())[:_MAX_LABELS]}
