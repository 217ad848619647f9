"""Labelled sets of persistence diagrams: from series, from images and from orbits."""

from typing import NamedTuple

import numpy as np
from gudhi.point_cloud.timedelay import TimeDelayEmbedding
from gudhi.sklearn.rips_persistence import RipsPersistence

from gudhi_ext.datasets import make_orbits
from gudhi_ext.representations import AlphaPersistence, ImagePersistence

from .data import Array, data_path, wide

SERIES = ("GunPoint", "ECGFiveDays", "ItalyPowerDemand", "Trace")
IMAGES = ("usps", "mnist10k")
DIAGRAM_SETS = (*SERIES, *IMAGES, "orbits")


class Diagrams(NamedTuple):
    """Each sample is a list of diagrams."""

    samples: list[list[Array]]
    labels: Array

    def finite(self) -> "Diagrams":
        return self._replace(samples=[[own[np.isfinite(own[:, 1])] for own in sample] for sample in self.samples])


def _series(name: str, part: str) -> Diagrams:
    table = np.loadtxt(data_path("timeseries", name, f"{name}_{part}.tsv"))
    clouds = TimeDelayEmbedding(dim=3, delay=max(1, table[0, 1:].size // 24)).transform(table[:, 1:])
    return Diagrams(RipsPersistence([0, 1]).fit_transform(clouds), table[:, 0])


def _images(rows: Array, labels: Array) -> Diagrams:
    side = round(rows.shape[1] ** 0.5)
    return Diagrams(
        ImagePersistence(["top", "bottom", "left", "right"]).transform(rows.reshape(-1, side, side)), labels
    )


def _orbits(per_class: int, seed: int) -> Diagrams:
    clouds, labels = make_orbits(per_class, random_state=seed)
    return Diagrams(AlphaPersistence([0, 1]).transform(clouds), labels)  # type: ignore[arg-type]


def training_and_test(name: str) -> tuple[Diagrams, Diagrams]:
    if name in SERIES:
        return _series(name, "TRAIN"), _series(name, "TEST")
    if name in IMAGES:
        data = wide(name)
        return _images(data.X_train, data.y_train), _images(data.X_test, data.y_test)
    return _orbits(200, 0), _orbits(200, 1)
