from collections.abc import Callable, Sequence
from enum import Enum
from os import PathLike
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._runtime import Floats, Run

_Path = str | PathLike[str]
_Indices = NDArray[np.uint32]
_Ints = NDArray[np.int32]
_Table = Floats | tuple[ArrayLike, ArrayLike, ArrayLike, int]
_RowFunction = Callable[[Floats], ArrayLike]

def read_model_text(path: _Path, /) -> bytes: ...
def write_model_text(path: _Path, text: str, /) -> None: ...
def read_model_header(text: bytes, /) -> tuple[str, str]: ...

class _Model:
    def to_json(self, notes: str) -> str: ...
    @classmethod
    def from_json(cls, text: str | bytes) -> Self: ...

class SettingsOnly(_Model): ...

class Contrast(Enum):
    gaussian = 0
    laplacian = 1
    indicator = 2

class Weighting(Enum):
    cloud = 0
    iidproba = 1
    persistence = 2
    custom = 3

class Quantiser(Enum):
    lloyd = 0
    macqueen = 1
    grid = 2
    given = 3
    custom = 4

class AtolOptions:
    n_centers: int
    contrast: Contrast
    weighting: Weighting
    quantiser: Quantiser
    calibration_fraction: float
    bandwidths: list[list[float]]
    max_iterations: int
    tolerance: float
    seed: int
    n_centers_by_position: list[int]
    bandwidth_scale: float
    persistence_power: float
    needs_weights: bool
    def give_centers(self, centers: Floats, /) -> None: ...

class Codebook:
    columns: int
    bandwidths: list[float]
    centers: Floats
    def __init__(self, columns: int, centers: Floats, bandwidths: list[float], /) -> None: ...
    def contrast_values(self, points: Floats, contrast: Contrast, /) -> Floats: ...

class Samples:
    is_nested: bool
    n_positions: int
    weighting: Callable[[Floats], ArrayLike] | None
    def __init__(self, samples: list[Any], weights: list[Any] | None, positions: int, /) -> None: ...
    def dimensions(self) -> set[int]: ...
    def arrays(self) -> list[list[Floats]]: ...

class Atol(_Model):
    options: AtolOptions
    codebooks: list[Codebook]
    def __init__(self, options: AtolOptions, codebooks: list[Codebook], /) -> None: ...
    @staticmethod
    def fit(
        options: AtolOptions, quantiser: Callable[[Floats, Floats], Floats] | None, samples: Samples, run: Run, /
    ) -> Atol: ...
    @staticmethod
    def partial_fit(options: AtolOptions, so_far: list[Codebook], samples: Samples, run: Run, /) -> Atol: ...
    def transform(self, samples: Samples, run: Run, /) -> Floats: ...

class Summary: ...

def add_summaries(parts: list[Summary], /) -> Summary: ...

class AtolRound:
    def summarise(self, part: Samples, first: int, run: Run, /) -> Summary: ...

class AtolFitting:
    is_done: bool
    round: AtolRound
    def __init__(
        self,
        options: AtolOptions,
        quantiser: Callable[[Floats, Floats], Floats] | None,
        samples: int,
        positions: int,
        /,
    ) -> None: ...
    def advance(self, total: Summary, run: Run, /) -> None: ...
    def codebooks(self) -> list[Codebook]: ...

class Statistic(Enum):
    count = 0
    persistence = 1
    share = 2
    longest = 3
    essential = 4
    unused = 5

class DiagramFeature:
    position: int
    statistic: Statistic
    center: list[float]
    scale: float
    bandwidth: float

class DiagramAtol(_Model):
    n_positions: int
    def __init__(self, n_centers: int, scales: list[float], essential: bool, seed: int, /) -> None: ...
    def fitted(self, samples: Samples | Summary, run: Run, /) -> DiagramAtol: ...
    def summarise(self, part: Samples, run: Run, /) -> Summary: ...
    def transform(self, samples: Samples, run: Run, /) -> Floats: ...
    def contributions(self, sample: Samples, run: Run, /) -> Floats: ...
    def features(self) -> list[DiagramFeature]: ...
    def options(self) -> tuple[int, list[float], bool]: ...

class Filtration(Enum):
    sublevel = 0
    superlevel = 1
    top = 2
    bottom = 3
    left = 4
    right = 5
    top_left = 6
    top_right = 7
    bottom_left = 8
    bottom_right = 9
    center = 10

def image_persistence(
    images: list[Floats], filtrations: list[Filtration], threshold: float | None, run: Run, /
) -> list[list[Floats]]: ...
def persistence_rows(pairs: Sequence[tuple[int, tuple[float, float]]], /) -> Floats: ...
def alpha_persistence(clouds: Samples, dimensions: list[int], squared: bool, run: Run, /) -> list[list[Floats]]: ...

class Graph:
    max_vertices: ClassVar[int]
    n_vertices: int
    n_edges: int
    labels: list[str]
    attributes: Floats
    edge_labels: list[str]
    edge_attributes: Floats
    def __init__(self, row_starts: ArrayLike, columns: ArrayLike, values: ArrayLike, /) -> None: ...
    @staticmethod
    def from_edges(n_vertices: int, edges: ArrayLike, weights: ArrayLike, /) -> Graph: ...
    @staticmethod
    def from_dense(matrix: ArrayLike, /) -> Graph: ...
    def with_data(
        self,
        labels: list[str] | None,
        attributes: Floats | None,
        listed: ArrayLike | None,
        edge_labels: list[str] | None,
        edge_attributes: Floats | None,
        /,
    ) -> Graph: ...
    def without_weights(self) -> Graph: ...
    def degrees(self) -> Floats: ...
    def edges(self) -> _Indices: ...
    def adjacency(self) -> tuple[_Ints, _Ints, Floats]: ...

def spell_label(numbers: list[float], /) -> str: ...
def heat_kernel_signature(graph: Graph, times: list[float], run: Run, /) -> Floats: ...
def extended_persistence(graph: Graph, values: Floats, run: Run, /) -> tuple[Floats, Floats, Floats, Floats]: ...
def extended_persistence_pairs(graph: Graph, values: Floats, run: Run, /) -> tuple[_Indices, ...]: ...
def extended_persistence_batch(graphs: list[Graph], values: list[Floats], run: Run, /) -> list[list[Floats]]: ...
def heat_kernel_persistence(graphs: list[Graph], times: list[float], run: Run, /) -> list[list[Floats]]: ...
def read_tu(path: _Path, run: Run, /) -> tuple[str, list[Graph], list[str], Floats]: ...
def make_orbits(per_rate: int, points: int, rates: list[float], seed: int, run: Run, /) -> tuple[Floats, _Ints]: ...

class Aggregation(Enum):
    auto = 0
    sum = 1
    diffusion = 2

class VertexMeasures(_Model):
    hops: int
    sums: bool
    labels: list[str]
    @staticmethod
    def fit(
        graphs: list[Graph],
        hops: int,
        max_labels: int,
        aggregation: Aggregation,
        use_labels: bool,
        use_attributes: bool,
        run: Run,
        /,
    ) -> VertexMeasures: ...
    def transform(self, graphs: list[Graph], run: Run, /) -> list[list[Floats]]: ...
    def names(self) -> list[str]: ...

class GraphFeature:
    source: str
    number: int
    description: str

class GraphAtol(_Model):
    sample_vertices: ClassVar[int]
    sample_edges: ClassVar[int]
    times: list[float]
    vertex_measures: VertexMeasures
    @staticmethod
    def fit(
        graphs: list[Graph],
        times: list[float],
        hops: int,
        n_centers: int | None,
        n_diagram_centers: int,
        use: list[bool],
        seed: int,
        run: Run,
        /,
    ) -> GraphAtol: ...
    def transform(self, graphs: list[Graph], run: Run, /) -> Floats: ...
    def contributions(self, graph: Graph, run: Run, /) -> Floats: ...
    def features(self) -> list[GraphFeature]: ...
    def used_data(self) -> list[bool]: ...
    def atols(self) -> tuple[Atol, Atol]: ...

class Cover(Enum):
    uniform = 0
    quantile = 1
    trimmed = 2
    auto = 3

class Clustering(Enum):
    neighbours = 0
    hdbscan = 1

class Distance(Enum):
    euclidean = 0
    cosine = 1
    correlation = 2
    precomputed = 3

class Lens:
    @staticmethod
    def of(values: Floats, /) -> Lens: ...
    @staticmethod
    def principal(component: int, /) -> Lens: ...
    @staticmethod
    def eccentricity() -> Lens: ...
    @staticmethod
    def density() -> Lens: ...
    @staticmethod
    def spectral(eigenvector: int, /) -> Lens: ...

class Noise(Enum):
    auto = 0
    attach = 1
    drop = 2

class HdbscanOptions:
    def __init__(self, min_cluster_size: int, min_samples: int, /) -> None: ...

class MapperOptions:
    resolutions: list[int]
    gains: list[float]
    cover: Cover
    clustering: Clustering
    hdbscan: HdbscanOptions
    noise: Noise
    max_dimension: int | None
    bounds: list[list[float]]
    min_node_size: int

class MapperComplex(_Model):
    def __init__(
        self, nodes: list[tuple[list[int], Any]], simplices: list[Any], noise: list[int], lenses: Floats, /
    ) -> None: ...
    def nodes(self) -> list[tuple[list[int], _Indices]]: ...
    def simplices(self) -> list[_Indices]: ...
    def noise(self) -> _Indices: ...
    def lenses(self) -> Floats: ...

def mapper(
    points: _Table,
    distance: Distance,
    lenses: list[Lens],
    options: MapperOptions,
    clusterer: Callable[[Any], ArrayLike] | None,
    run: Run,
    /,
) -> MapperComplex: ...
def hdbscan(points: Floats, options: HdbscanOptions, run: Run, /) -> _Ints: ...
def reachability_weights(points: Floats, min_samples: int, run: Run, /) -> Floats: ...
def principal_lens(points: Floats, run: Run, /) -> Floats: ...

class MapperLocator:
    def __init__(
        self, model: MapperComplex, points: _Table, distance: Distance, options: MapperOptions, run: Run, /
    ) -> None: ...
    def locate(self, points: _Table, lenses: Floats, run: Run, /) -> list[list[int]]: ...

class Relation(Enum):
    none = 0
    above = 1
    at_most = 2
    equal = 3
    missing = 4
    present = 5

class ColumnContrast:
    column: int
    relation: Relation
    value: float
    next_value: float
    effect: float
    share: float
    share_elsewhere: float

def contrast_columns(
    table: _Table, groups: Sequence[ArrayLike], categorical: list[int], max_columns: int, run: Run, /
) -> list[list[ColumnContrast]]: ...

class FeatureKind(Enum):
    component = 0
    loop = 1
    downward_flare = 2
    upward_flare = 3

class MapperFeature:
    kind: FeatureKind
    nodes: list[int]
    low: float
    high: float
    confidence: float

class ConfidenceOptions:
    def __init__(self, resamples: int, lens: int, seed: int, /) -> None: ...

def confidence(
    model: MapperComplex,
    points: _Table,
    distance: Distance,
    options: MapperOptions,
    clusterer: Callable[[Any], ArrayLike] | None,
    bootstrap: ConfidenceOptions,
    run: Run,
    /,
) -> list[MapperFeature]: ...

class Recipe(Enum):
    default = 0
    paper = 1

class Metric(Enum):
    learnt = 0
    standardised = 1
    euclidean = 2

class Budget:
    @classmethod
    def count(cls, vertices: int, /) -> Self: ...
    @classmethod
    def share(cls, of_rows: float, /) -> Self: ...
    @classmethod
    def per_class(cls, vertices: list[int], /) -> Self: ...

class SpineOptions:
    budget: Budget
    recipe: Recipe
    metric: Metric
    class_weights: list[float]
    class_titles: list[str]
    use_edges: bool
    seed: int

class SpineGraph:
    scale: float
    vertices: Floats
    edges: list[list[int]]
    exemplars: list[int]
    screened_betti_numbers: list[int]
    betti_numbers: list[int]

class SpineModel:
    graphs: list[SpineGraph]
    fallback_insertions: int
    forced_removals: int
    use_edges: bool
    class_names: Sequence[bool | int | float | str]
    feature_names: list[str]
    metric: tuple[list[float], Floats, float]

class Spine(_Model):
    model: SpineModel
    columns: int
    used_columns: list[int]
    def __init__(self, model: SpineModel, /) -> None: ...
    @staticmethod
    def fit(
        points: _Table,
        labels: ArrayLike,
        weights: Floats,
        options: SpineOptions,
        lens: _RowFunction | None,
        on_phase: Callable[[str, list[SpineGraph]], None] | None,
        run: Run,
        /,
    ) -> Spine: ...
    def predict(self, points: _Table, use_edges: bool, run: Run, /) -> _Ints: ...
    def distances(self, points: _Table, use_edges: bool, run: Run, /) -> Floats: ...
    def decision_function(self, points: _Table, use_edges: bool, run: Run, /) -> Floats: ...
    def probabilities(self, points: _Table, use_edges: bool, run: Run, /) -> Floats: ...
    def explain(
        self, points: _Table, use_edges: bool, run: Run, /
    ) -> tuple[NDArray[np.int64], Floats, Floats, Floats]: ...
    def embed(self, points: _Table, /) -> Floats: ...
    def embed_vertices(self, vertices: Floats, /) -> Floats: ...

def accuracy_by_budget(
    points: _Table,
    labels: ArrayLike,
    budgets: list[Budget],
    options: SpineOptions,
    lens: _RowFunction | None,
    folds: int,
    run: Run,
    /,
) -> Floats: ...
