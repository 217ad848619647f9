from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core, _runtime
from .._graph import Keys, as_graph, as_graphs, graph_list, in_vertex_order
from .._runtime import Floats
from ._base import StatelessMeasureMaker


class ExtendedDiagram(NamedTuple):
    """The four parts of a graph's extended persistence, in GUDHI's order. Each is an array of (low, high) rows."""

    #: Downward branches: a local minimum, and where it joins an older branch.
    ord0: NDArray[Any]
    #: Upward branches: where one joins an older branch, and its local maximum.
    rel1: NDArray[Any]
    #: Connected components: their minimum and maximum.
    ext0: NDArray[Any]
    #: Independent cycles: their bottom and top.
    ext1: NDArray[Any]


class DiagramSource(NamedTuple):
    """Where a diagram of :class:`HeatKernelPersistence` comes from."""

    part: str
    time: float

    def __str__(self) -> str:
        return f"{self.part} t={np.format_float_positional(self.time, trim='-')}"


def heat_kernel_signature(graph: Any, times: ArrayLike, *, n_jobs: int | None = None) -> Floats:
    """The diagonal of ``exp(-t L)`` for the graph's normalised Laplacian: a row per vertex and a column per time.

    Values are within 1e-10 of the truth. From the lowest up, each takes in those at most 3e-11 above it.

    Parameters
    ----------
    graph : any kind of graph
        Weights count, and self-loops are ignored.
    times : float or list of floats
        Positive diffusion times.

    Examples
    --------
    >>> path = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    >>> heat_kernel_signature(path, [1]).round(4).tolist()
    [[0.4678], [0.5677], [0.4678]]
    """
    converted = as_graph(graph)
    run = _runtime.run(n_jobs, is_tiny=converted.n_vertices < 100)
    return _core.heat_kernel_signature(converted, _runtime.number_list(times, "times"), run)


def _vertex_values(values: Any, graph: Any) -> Floats:
    array = _runtime.reals(in_vertex_order(values, graph), "values")
    if array.ndim != 1 and array.shape[1:] != (1,):
        raise ValueError(f"values must hold one number a vertex; got the shape {array.shape}")
    return array


def extended_persistence(graph: Any, values: Any) -> ExtendedDiagram:
    """The extended persistence of a function on the vertices of a graph.

    Rows are sorted, and hold exactly the given values. Branches of length 0 are left out; ``ext0`` always has a row per
    component and ``ext1`` a row per independent cycle. `values` follows the order of the matrix's rows, of a NetworkX
    graph's nodes, or of a SimplexTree's vertex numbers. With a NetworkX graph it may also be a dict by node.

    Examples
    --------
    >>> import networkx as nx
    >>> diagram = extended_persistence(nx.cycle_graph(4), [0, 3, 1, 2])
    >>> diagram.ord0.tolist(), diagram.ext1.tolist()
    ([[1.0, 2.0]], [[0.0, 3.0]])
    """
    return ExtendedDiagram(*_core.extended_persistence(as_graph(graph), _vertex_values(values, graph), _runtime.run(1)))


def extended_persistence_pairs(graph: Any, values: Any) -> ExtendedDiagram:
    """Row for row, the numbers of the two vertices behind each point of :func:`extended_persistence`.

    Examples
    --------
    >>> import networkx as nx
    >>> extended_persistence_pairs(nx.cycle_graph(4), [0, 3, 1, 2]).ord0.tolist()
    [[2, 3]]
    """
    parts = _core.extended_persistence_pairs(as_graph(graph), _vertex_values(values, graph), _runtime.run(1))
    return ExtendedDiagram(*(part.astype(np.intp) for part in parts))


class HeatKernelPersistence(StatelessMeasureMaker):
    """Turns each graph into the extended persistence diagrams of its heat kernel signatures.

    Parameters
    ----------
    times : list of floats
        The diffusion times. Each gives four diagrams, in the order of :class:`ExtendedDiagram`.
    n_jobs : int, optional
        The number of threads; -1 means all.
    verbose : bool
        Whether to show a progress bar.

    Examples
    --------
    >>> import networkx as nx
    >>> diagrams = HeatKernelPersistence(times=[10]).transform([nx.petersen_graph()])
    >>> [len(part) for part in diagrams[0]]
    [0, 0, 1, 6]
    """

    def __init__(self, times: Sequence[float] = (0.1, 10), *, n_jobs: int | None = None, verbose: bool = False) -> None:
        self.times = times
        self.n_jobs = n_jobs
        self.verbose = verbose

    def transform(self, X: Any) -> list[list[Floats]]:
        """For each graph, a list of the four diagrams for the first time, then for the next."""
        times = _runtime.number_list(self.times, "times")
        return self._named(_core.heat_kernel_persistence(as_graphs(X), times, self._run()))

    def sources(self) -> list[DiagramSource]:
        """The part and the diffusion time of each diagram in a graph's list, for :meth:`Atol.describe_features`."""
        times = _runtime.number_list(self.times, "times")
        return [DiagramSource(part, time) for time in times for part in ExtendedDiagram._fields]

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """A name for each diagram in a graph's list."""
        return np.array([str(source) for source in self.sources()], dtype=object)


VertexFunction = Hashable | Callable[[Any], Any]


def _function_values(function: VertexFunction, graphs: list[Any], converted: list[_core.Graph]) -> list[Floats]:
    if function == "degree":
        return [graph.degrees() for graph in converted]
    if callable(function):
        values = [function(graph) for graph in graphs]
    else:
        try:
            keyed = as_graphs(graphs, Keys(attributes=function), check_keys=True)
        except ValueError as error:
            raise ValueError(f"the function {function!r} is neither 'degree' nor a key of numbers: {error}") from error
        values = [graph.attributes for graph in keyed]
    columns: list[Floats] = []
    for own, graph, structure in zip(values, graphs, converted, strict=True):
        try:
            columns.append(_vertex_values(own if structure.n_vertices else [], graph).reshape(-1, 1))
            if len(columns[-1]) != structure.n_vertices:
                raise ValueError(f"got {len(columns.pop())} values for {structure.n_vertices} vertices")
        except ValueError as error:
            raise ValueError(f"graph {len(columns)}: {error}") from error
    return columns


class ExtendedPersistence(StatelessMeasureMaker):
    """Turns each graph into the extended persistence diagrams of any function on its vertices.

    Parameters
    ----------
    function : "degree", key, callable, or list of these
        The number of neighbours; where the nodes keep a number (for a ``Graph``, ``"attributes"``); or a function from
        a graph, as it is given, to what :func:`extended_persistence` takes as values. Each gives four diagrams, in the
        order of :class:`ExtendedDiagram`.
    n_jobs : int, optional
        The number of threads; -1 means all.
    verbose : bool
        Whether to show a progress bar.

    Examples
    --------
    >>> import networkx as nx
    >>> diagrams = ExtendedPersistence(["degree", nx.clustering]).transform([nx.lollipop_graph(3, 1)])
    >>> diagrams[0][2].tolist(), diagrams[0][6].tolist()
    ([[1.0, 3.0]], [[0.0, 1.0]])
    """

    _vital_parameters = ("function",)

    def __init__(
        self,
        function: VertexFunction | list[VertexFunction] = "degree",
        *,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.function = function
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _functions(self) -> list[VertexFunction]:
        functions = self.function if isinstance(self.function, list) else [self.function]
        if not functions or not all(isinstance(function, Hashable) or callable(function) for function in functions):
            raise ValueError(f"function must be 'degree', a key, a callable, or a list of these; got {self.function!r}")
        return functions

    def transform(self, X: Any) -> list[list[Floats]]:
        """For each graph, a list of the four diagrams for the first function, then for the next."""
        graphs = graph_list(X)
        converted = as_graphs(graphs)
        by_function = [_function_values(function, graphs, converted) for function in self._functions()]
        values = by_function[0] if len(by_function) == 1 else list(map(np.hstack, zip(*by_function, strict=True)))
        return self._named(_core.extended_persistence_batch(converted, values, self._run()))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """A name for each diagram in a graph's list."""
        names = [str(getattr(function, "__name__", function)) for function in self._functions()]
        names = [name if names.count(name) == 1 else f"{name} {number}" for number, name in enumerate(names)]
        return np.array([f"{part} {name}" for name in names for part in ExtendedDiagram._fields], dtype=object)
