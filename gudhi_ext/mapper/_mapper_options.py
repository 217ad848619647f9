"""Mapper's parameters, as the C++ library takes them."""

from typing import Any

import numpy as np

from .. import _core, _runtime
from ._clustering import size_options, takes_distances

#: The parameters of a fit in plain values. "own" stands for a clusterer, and the metric is the one that was used.
Settings = dict[str, Any]


def _metric_of(parameters: dict[str, Any], points: Any) -> str:
    """A clusterer that takes distances says that a square matrix with a diagonal of zeros holds them."""
    metric = _runtime.choice(_core.Distance, parameters["metric"], "metric").name
    input_type = parameters["input_type"]
    if input_type not in ("point cloud", "distance matrix"):
        raise ValueError(f"input_type must be 'point cloud' or 'distance matrix'; got {input_type!r}")
    if input_type == "distance matrix" and metric not in ("euclidean", "precomputed"):
        raise ValueError(f"a distance matrix cannot be measured by metric={metric!r}")
    is_hollow = points.shape[0] == points.shape[1] and not points.diagonal().any()
    holds_distances = input_type == "distance matrix" or (is_hollow and takes_distances(parameters["clustering"]))
    return "precomputed" if holds_distances and metric == "euclidean" else metric


def settings_of(parameters: dict[str, Any], points: Any) -> Settings:
    clustering = parameters["clustering"]
    is_built_in = clustering is None or (isinstance(clustering, str) and clustering == "hdbscan")
    lists = ("resolutions", "gains", "filter_bnds")
    plain = ("cover", "noise", "max_dimension", "min_cluster_size", "min_samples", "min_points_per_node")
    return {
        **{name: np.asarray(parameters[name]).tolist() for name in lists},
        **{name: parameters[name] for name in plain},
        "clustering": clustering if is_built_in else "own",
        "metric": _metric_of(parameters, points),
    }


def distance_of(settings: Settings) -> _core.Distance:
    return _runtime.choice(_core.Distance, settings["metric"], "metric")


def _bounds(filter_bnds: Any) -> list[list[float]]:
    bounds = np.atleast_2d(_runtime.reals(filter_bnds, "filter_bnds"))
    if bounds.shape[1:] != (2,):
        raise ValueError(f"filter_bnds must hold a pair (low, high) for each lens; got the shape {bounds.shape}")
    return bounds.tolist()


def options_of(settings: Settings) -> _core.MapperOptions:
    options = _core.MapperOptions()
    if settings["resolutions"] is not None:
        resolutions = np.ravel(settings["resolutions"]).tolist()
        if not resolutions:
            raise ValueError("resolutions is empty; give a number of intervals for each lens")
        options.resolutions = [_runtime.count(value, "a resolution", 1) for value in resolutions]
    if settings["gains"] is not None:
        options.gains = _runtime.number_list(settings["gains"], "gains")
    if settings["filter_bnds"] is not None:
        options.bounds = _bounds(settings["filter_bnds"])
    if settings["max_dimension"] is not None:
        options.max_dimension = _runtime.count(settings["max_dimension"], "max_dimension")
    options.min_node_size = _runtime.count(settings["min_points_per_node"], "min_points_per_node")
    options.cover = _runtime.choice(_core.Cover, settings["cover"], "cover")
    options.noise = _runtime.choice(_core.Noise, settings["noise"], "noise")
    options.hdbscan = size_options(settings["min_cluster_size"], settings["min_samples"])
    # Any clustering but the default has HDBSCAN's cover, so a clusterer need only be given where it is to be called.
    if settings["clustering"] is not None:
        options.clustering = _core.Clustering.hdbscan
    return options


def check_settings(settings: Settings) -> None:
    distance_of(settings)
    options_of(settings)
