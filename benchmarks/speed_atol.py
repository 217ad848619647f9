"""The timings on measures and point clouds. These are parts of benchmarks.speed."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.testing import assert_allclose
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits, make_blobs
from sklearn.metrics import pairwise_distances_argmin_min

from gudhi_ext.datasets import make_orbits
from gudhi_ext.representations import AlphaPersistence, Atol

from . import peers
from .comparing import Row, compare
from .data import Array


def _distortions(clouds: Array, ours: Array, theirs: Array) -> str:
    points = clouds.reshape(-1, clouds.shape[-1])
    mine, peer = (np.mean(pairwise_distances_argmin_min(points, centers)[1] ** 2) for centers in (ours, theirs))
    return f"distortion {mine / peer - 1:+.2%}"


def _fit_transform(name: str, clouds: Array, centers: int, contrast: str, fraction: float = 1) -> Row:
    atol, peer = Atol(n_centers=centers, contrast=contrast, calibration_fraction=fraction, random_state=0), []

    def theirs() -> Array:
        peer.append(peers.fitted_atol(clouds, centers, contrast, fraction))
        return peer[0].transform(clouds)

    request: Row = {"work": "atol", "clouds": clouds, "centers": centers, "contrast": contrast, "fraction": fraction}
    return compare(
        f"fit and transform, {name}",
        partial(atol.fit_transform, clouds),
        {"GUDHI": theirs},
        lambda *_: _distortions(clouds, atol.centers, peer[0].centers),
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


def _fit(name: str, points: Array, centers: int, peer: str) -> Row:
    clouds = points.reshape(100, -1, points.shape[1])
    rivals: dict[str, Callable[[], Array]] = {
        "KMeans": lambda: KMeans(centers, n_init=1, random_state=0).fit(points).cluster_centers_,
        "faiss": partial(peers.faiss_centers, points.astype(np.float32), centers),
    }
    return compare(
        f"{name}, {centers} centres",
        lambda: Atol(n_centers=centers, random_state=0).fit(clouds).centers,
        {peer: rivals[peer]},
        partial(_distortions, clouds),
        work="atol_fit",
        clouds=clouds,
        centers=centers,
        contrast="gaussian",
        fraction=1,
    )


def atol() -> Iterator[Row]:
    rng, orbits = np.random.default_rng(0), make_orbits(random_state=0)[0]
    yield _fit_transform("ORBIT5K, 10% calibration", orbits, 100, "laplacian", 0.1)
    shape = (50, 10_000, 2)
    distributions = {
        "uniform": rng.random(shape),
        "normal": rng.normal(size=shape),
        "log-normal": rng.lognormal(size=shape),
        "20 blobs": make_blobs(500_000, centers=20, cluster_std=0.2, random_state=0)[0].reshape(shape),
        "integers": rng.poisson(30, shape).astype(float),
        "normal in 5-D": rng.normal(size=(50, 10_000, 5)),
    }
    for name, clouds in distributions.items():
        for centers in (10, 100):
            yield _fit_transform(f"{name}, {centers} centres", clouds, centers, "gaussian")
    for contrast in ("gaussian", "laplacian"):
        large = orbits[:500].reshape(shape)
        yield _transform("50 x 10,000 points", large, 100, contrast)
        yield _transform("the same in float32", large.astype(np.float32), 100, contrast)
    yield _transform("50,000 x 10 points", rng.random((50_000, 10, 2)), 10, "gaussian")
    yield _transform("300 x 700 points in 7-D", rng.normal(size=(300, 700, 7)), 37, "laplacian")


def kmeans() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    for dimension in (16, 64):
        clouds = {
            "normal": rng.normal(size=(100_000, dimension)),
            "blobs": make_blobs(100_000, dimension, centers=30, random_state=0)[0],
            "correlated": rng.normal(size=(100_000, dimension)) / np.arange(1, dimension + 1),
        }
        for name, points in clouds.items():
            yield from (_fit(f"{name}, {dimension}-D", points, centers, "faiss") for centers in (50, 256))
    yield _fit("normal, 16-D", rng.normal(size=(100_000, 16)), 10, "faiss")
    yield _fit("1700 digits", load_digits().data[:1700], 20, "KMeans")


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


PARTS = (atol, kmeans, alpha)
