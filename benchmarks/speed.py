"""Times every public feature through Python and C++ beside its peer, on one thread, and checks that the answers agree.

Rows marked "untuned" use inputs that were never profiled.
"""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.datasets import load_digits, make_blobs
from sklearn.metrics import pairwise_distances_argmin_min
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_info, threadpool_limits

from gudhi_ext.datasets import make_orbits, read_tu
from gudhi_ext.mapper import Mapper, SpineClassifier
from gudhi_ext.representations import AlphaPersistence, Atol, GraphAtol, HeatKernelPersistence, heat_kernel_signature

from . import baselines, peers, scale
from .data import GRAPH_SETS, TABULAR_SETS, Array, fold, graph_zip
from .experiment import parser, show
from .kernels import kernels
from .measuring import measure, measure_cpp, measure_fastest
from .spine_folds import rsp3_result

Row = dict[str, Any]


def compare(
    name: str,
    ours: Callable[[], Any],
    rivals: Mapping[str, Callable[[], Any]],
    check: Callable[[Any, Any], str | None],
    summary: Callable[[Any], float] = np.sum,
    **request: Any,
) -> Row:
    """`check` gets our answer and the fastest peer's, and may return a note. `summary` is what the C++ driver sums."""
    mine = measure(ours)
    row: Row = {"work": name, "Python ms": 1e3 * mine.seconds, "MB": mine.megabytes}
    if request:
        seconds, total = measure_cpp(**request)
        assert_allclose(total, summary(mine.result), rtol=1e-9, err_msg=f"C++ and Python disagree on {name}")
        row["C++ ms"] = 1e3 * seconds
    if rivals:
        peer, best = measure_fastest(rivals)
        row |= {
            "peer": peer,
            "peer ms": 1e3 * best.seconds,
            "peer MB": best.megabytes,
            "ratio": best.seconds / mine.seconds,
        }
        row["note"] = check(mine.result, best.result) or ""
    return row


def _graph_features(graphs: list[Any]) -> Array:
    atol = Atol(n_centers=10, contrast="laplacian", calibration_fraction=0.1, random_state=0)
    return atol.fit_transform(HeatKernelPersistence().transform(graphs))


def _check_graphs(matrices: list[Any], ours: Array, theirs: Array) -> str:
    """The codebooks differ, so the diagrams are compared: GUDHI's total persistence against ours, on a few graphs."""
    assert ours.shape == theirs.shape
    for matrix, diagrams in zip(matrices[:5], HeatKernelPersistence().transform(matrices[:5]), strict=True):
        lengths = [
            sum(np.abs(np.diff(part)).sum() for part in parts) for parts in (diagrams, peers.graph_diagrams(matrix))
        ]
        assert_allclose(lengths[0], lengths[1], atol=1e-6)
    return f"{len(matrices)} graphs"


def graphs() -> Iterator[Row]:
    for name in GRAPH_SETS:
        stride = {"COLLAB": 5, "REDDIT-MULTI-5K": 10}.get(name, 1)
        sample = read_tu(graph_zip(name)).graphs[::stride]
        matrices = [graph.to_scipy() for graph in sample]
        rivals = {"SciPy and GUDHI": partial(peers.graph_features, matrices)}
        request: Row = {"work": "graphs", "path": graph_zip(name), "stride": stride}
        row = compare(name, partial(_graph_features, matrices), rivals, partial(_check_graphs, matrices), **request)
        row["note"] += f"; {1e3 * measure(partial(_graph_features, sample)).seconds:.1f} ms from read_tu's graphs"
        yield row
    ours = partial(GraphAtol(random_state=0).fit_transform, read_tu(graph_zip("NCI1")).graphs)
    yield compare("GraphAtol, NCI1", ours, {}, print, work="graph_atol", path=graph_zip("NCI1"), stride=1)


def reading() -> Iterator[Row]:
    def check(ours: Any, theirs: list[Any]) -> None:
        edges = [(matrix.nnz - matrix.diagonal().sum()) // 2 for matrix in theirs]
        assert [graph.n_edges for graph in ours.graphs] == edges

    for path in map(graph_zip, ("MUTAG", "COLLAB")):
        rivals = {"pandas and SciPy": partial(peers.read_tu, path)}
        yield compare(
            path.stem, partial(read_tu, path), rivals, check, lambda data: len(data.graphs), work="read_tu", path=path
        )


def _distortions(clouds: Array, ours: Array, theirs: Array) -> str:
    points = clouds.reshape(-1, clouds.shape[-1])
    mine, peer = (np.mean(pairwise_distances_argmin_min(points, centers)[1] ** 2) for centers in (ours, theirs))
    return f"distortion {mine / peer - 1:+.2%}"


def _fit_transform(orbits: Array) -> Row:
    atol, peer = Atol(n_centers=100, contrast="laplacian", calibration_fraction=0.1, random_state=0), []

    def theirs() -> Array:
        peer.append(peers.fitted_atol(orbits, 100, "laplacian", 0.1))
        return peer[0].transform(orbits)

    request: Row = {"work": "atol", "clouds": orbits, "centers": 100, "contrast": "laplacian", "fraction": 0.1}
    return compare(
        "fit and transform, ORBIT5K",
        partial(atol.fit_transform, orbits),
        {"GUDHI": theirs},
        lambda *_: _distortions(orbits, atol.centers, peer[0].centers),
        **request,
    )


def _transform(name: str, clouds: Array, centers: int, contrast: str) -> Row:
    measures, single = list(clouds), clouds.dtype == np.float32
    peer = peers.fitted_atol([clouds.reshape(-1, clouds.shape[-1])[:20_000].astype(float)], centers, contrast)
    atol = Atol(peer.centers, contrast=contrast).fit(measures)
    return compare(
        f"transform, {name}, {contrast}",
        partial(atol.transform, measures),
        {"GUDHI": partial(peer.transform, measures)},
        partial(assert_allclose, rtol=1e-5 if single else 1e-9, atol=1e-9),
        work="atol_transform",
        clouds=clouds,
        centers=peer.centers,
        contrast=contrast,
        single=bool(single),
    )


def _fit(name: str, points: Array, centers: int) -> Row:
    clouds = points.reshape(100, -1, points.shape[1])
    return compare(
        f"fit, {name}",
        lambda: Atol(n_centers=centers, random_state=0).fit(clouds).centers,
        {"KMeans": lambda: KMeans(centers, n_init=1, random_state=0).fit(points).cluster_centers_},
        partial(_distortions, clouds),
        work="atol_fit",
        clouds=clouds,
        centers=centers,
        contrast="gaussian",
        fraction=1,
    )


def atol() -> Iterator[Row]:
    rng, orbits = np.random.default_rng(0), make_orbits(random_state=0)[0]
    yield _fit_transform(orbits)
    for contrast in ("gaussian", "laplacian"):
        large = orbits[:500].reshape(50, -1, 2)
        yield _transform("50 x 10,000 points", large, 100, contrast)
        yield _transform("the same in float32", large.astype(np.float32), 100, contrast)
        yield _transform("50,000 x 10 points", rng.random((50_000, 10, 2)), 10, contrast)
    yield _transform("300 x 700 points in 7-D, untuned", rng.normal(size=(300, 700, 7)), 37, "laplacian")
    for dimension in (2, 10, 64):
        yield _fit(f"100,000 normal points in {dimension}-D", rng.normal(size=(100_000, dimension)), 50)
        yield _fit(
            f"100,000 points in {dimension}-D blobs", make_blobs(100_000, dimension, centers=30, random_state=0)[0], 50
        )
    yield _fit("1,700 digits, untuned", load_digits().data[:1700], 20)


def alpha() -> Iterator[Row]:
    def check(ours: list[Any], theirs: list[Any]) -> None:
        for mine, peer in zip(ours, theirs, strict=True):
            assert_allclose(np.sort(mine[1], axis=0), np.sort(peer[1], axis=0), rtol=1e-4)

    for shape in ((1000, 30, 2), (50, 1000, 2), (10, 1000, 3)):
        clouds = np.random.default_rng(0).random(shape)
        rivals = {"GUDHI": partial(lambda batch: [peers.alpha_diagrams(cloud) for cloud in batch], clouds)}
        ours = partial(AlphaPersistence().transform, clouds)
        yield compare(
            "{} x {} points in {}-D".format(*shape),
            ours,
            rivals,
            check,
            lambda all_: len(all_[0][1]),
            work="alpha",
            clouds=clouds,
        )


def _spine_rows(name: str) -> Iterator[Row]:
    X, y, X_test, y_test, _ = fold(name, 0)
    budget = rsp3_result(name, 0)[0]
    kmeans = measure(partial(baselines.per_class_kmeans, X, y, budget, 0))
    for recipe in ("paper", "default"):
        spine, request = (
            SpineClassifier(budget, recipe=recipe, random_state=0),
            {"X": X, "y": y, "budget": budget, "recipe": recipe},
        )
        first_class = partial(lambda model: model.graphs_[0].vertices.sum())
        row = compare(f"fit, {recipe}", partial(spine.fit, X, y), {}, print, first_class, work="spine_fit", **request)
        yield row | {
            "peer": "KMeans",
            "peer ms": 1e3 * kmeans.seconds,
            "peer MB": kmeans.megabytes,
            "ratio": 1e3 * kmeans.seconds / row["Python ms"],
        }

        searches = {
            kind: KNeighborsClassifier(1, algorithm=kind).fit(spine.vertices_, spine.vertex_labels_)
            for kind in ("brute", "kd_tree")
        }
        queries = np.tile(X_test, (10_000 // len(X_test) + 1, 1))[:10_000]
        rivals = {kind: partial(search.predict, queries) for kind, search in searches.items()}
        note = f"accuracy {spine.score(X_test, y_test):.3f}"
        yield compare(
            f"predict, {recipe}",
            partial(spine.predict, queries),
            rivals,
            partial(lambda text, *_: text, note),
            np.sum,
            work="spine_predict",
            queries=queries,
            **request,
        )
        if recipe == "paper":  # whose metric is the peer's
            assert (
                spine.set_params(use_edges=False).predict(X_test) == searches["brute"].predict(X_test)
            ).mean() > 0.995


def spine() -> Iterator[Row]:
    rows = pd.DataFrame([row | {"data": name} for name in TABULAR_SETS for row in _spine_rows(name)])
    for work, group in rows.groupby("work"):
        yield from (row | {"work": f"{work}, {row['data']}"} for row in group.to_dict("records"))
        yield {
            "work": f"{work}: GEOMETRIC MEAN",
            **np.exp(np.log(group[["Python ms", "C++ ms", "peer ms", "ratio"]]).mean()),
        }


def mapper() -> Iterator[Row]:
    import fast_hdbscan

    settings = {"min_cluster_size": 50, "min_samples": 5, "allow_single_cluster": True}
    clusterers = {"fast-hdbscan": fast_hdbscan.HDBSCAN(**settings), "scikit-learn": HDBSCAN(**settings, copy=True)}
    for rows, dimension, resolution in ((2000, 3, 3), (100_000, 3, 20), (100_000, 20, 20)):
        X = make_blobs(rows, dimension, centers=12, random_state=0)[0]
        model = Mapper(resolutions=resolution, gains=0.25)
        ours = partial(lambda fit, points: len(fit(points, filters=points[:, :1]).node_info_), model.fit, X)
        request: Row = {"work": "mapper", "X": X, "lens": X[:, :1], "resolution": resolution, "gain": 0.25}
        for name, clusterer in clusterers.items():
            clusterer.fit(X[:200])  # compiles it
            rivals = peers.mappers(X, resolution, 0.25, clusterer)
            yield compare(
                f"{rows} x {dimension}, peers on {name}", ours, rivals, "{} nodes; the peer has {}".format, **request
            )


def single_calls() -> Iterator[Row]:
    graph, diagram = read_tu(graph_zip("MUTAG")).graphs[0], np.random.default_rng(0).random((10, 2))
    X, y, *_ = fold("wdbc", 0)
    atol, peer, spine = (
        Atol(n_centers=5).fit([diagram]),
        peers.fitted_atol([diagram], 5, "gaussian"),
        SpineClassifier().fit(X, y),
    )
    search, matrix = KNeighborsClassifier(1).fit(spine.vertices_, spine.vertex_labels_), graph.to_scipy()
    calls: dict[str, tuple[Callable[[], Any], Callable[[], Any]]] = {
        "signature of a 17-vertex graph": (
            partial(heat_kernel_signature, matrix, (0.1, 10)),
            partial(peers.signatures, matrix),
        ),
        "its diagrams": (partial(HeatKernelPersistence().transform, [matrix]), partial(peers.graph_diagrams, matrix)),
        "Atol on a 10-point diagram": (partial(atol, diagram), partial(peer, diagram)),
        "SPINE on one row": (partial(spine.predict, X[:1]), partial(search.predict, X[:1])),
    }
    for name, (ours, theirs) in calls.items():
        yield compare(name, ours, {"as above": theirs}, lambda *_: None)


def main() -> None:
    parts: dict[str, Callable[[], Iterator[Row]]] = {
        part.__name__: part
        for part in (graphs, reading, atol, alpha, spine, mapper, single_calls, kernels, *scale.PARTS)
    }
    options = parser(__doc__)
    options.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    chosen = options.parse_args().parts or parts
    os.environ["NUMBA_NUM_THREADS"] = "1"
    warnings.simplefilter("ignore")
    print("BLAS kernels:", {pool.get("architecture") for pool in threadpool_info()} - {None})
    for name in chosen:
        with threadpool_limits(1):
            table = pd.DataFrame(parts[name]()).set_index("work").drop(columns="data", errors="ignore")
        show(name, table, 3 if name == "single_calls" else 2)


if __name__ == "__main__":
    main()
