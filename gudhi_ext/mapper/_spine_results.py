"""What a SpineClassifier hands back."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._runtime import Floats
from ._simplex_tree import simplex_tree_of


class ClassGraph(NamedTuple):
    """The model of one class: a graph drawn with straight edges."""

    #: One a row, in the user's units.
    vertices: Floats
    #: Pairs of rows of `vertices`.
    edges: NDArray[np.intp]

    def to_simplex_tree(self) -> Any:
        """The graph as a ``gudhi.SimplexTree``."""
        return simplex_tree_of([np.arange(len(self.vertices))[:, None], self.edges])

    def to_networkx(self) -> Any:
        """The graph in NetworkX, with each vertex's coordinates as its ``"pos"``."""
        import networkx

        graph = networkx.Graph()
        graph.add_nodes_from((number, {"pos": vertex}) for number, vertex in enumerate(self.vertices))
        graph.add_edges_from(self.edges.tolist())
        return graph


def class_graphs(classes: NDArray[Any], graphs: list[_core.SpineGraph]) -> dict[Any, ClassGraph]:
    return {
        label: ClassGraph(graph.vertices, np.array(graph.edges, dtype=np.intp).reshape(-1, 2))
        for label, graph in zip(classes.tolist(), graphs, strict=True)
    }


class Explanation(NamedTuple):
    """The nearest place on any graph to each of some rows. Every field has one entry a row."""

    #: The predicted class.
    label: NDArray[Any]
    #: Two rows of ``vertices_``: the ends of the nearest segment, or the nearest vertex twice.
    vertices: NDArray[np.intp]
    #: From 0 at the first of them to 1 at the second.
    position: Floats
    #: That place, in the user's units.
    point: Floats
    #: The distance to it, in the model's metric.
    distance: Floats
    #: The training rows nearest to the two vertices.
    training_rows: NDArray[np.intp]
    #: The nearest other class.
    runner_up: NDArray[Any]
    #: For each column, how much nearer it brings the winner than the runner-up. A row adds up to the gap between their
    #: distances.
    evidence: Floats


class BudgetCurve(NamedTuple):
    """Validation accuracy against budget."""

    budgets: list[Any]
    #: The mean over the folds, for each budget.
    accuracy: Floats
    #: A row per budget and a column per fold.
    fold_accuracy: Floats
