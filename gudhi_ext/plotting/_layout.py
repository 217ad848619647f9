"""Places for the nodes of a graph, where distance follows the number of edges between them."""

from typing import Any

import networkx
import numpy as np
from scipy.sparse.csgraph import connected_components, shortest_path
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from .._runtime import Floats

_PIVOTS = 50
# A step of stress majorisation visits every pair, so a larger component keeps its classical scaling.
_MAX_REFINED = 3000
_STEPS = 60
# A loop that lies twisted in the plane can turn over through these, while they are flattened.
_SPARE_DIMENSIONS = 3
# In edges: between two nodes, and between components.
_CLEARANCE, _GAP = 0.6, 1.5
_ASPECT = 1.3


def _classical_scaling(adjacency: Any) -> Floats:
    """From the distances to a few far-flung pivots (Brandes and Pich, 2006)."""
    hops, nearest = [], np.full(adjacency.shape[0], np.inf)
    for _ in range(min(_PIVOTS, len(nearest))):
        hops.append(shortest_path(adjacency, unweighted=True, indices=nearest.argmax()))
        nearest = np.minimum(nearest, hops[-1])
    squares = np.square(hops).T
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    directions, weights, _ = np.linalg.svd(centred, full_matrices=False)
    places = directions * np.sqrt(weights) @ np.eye(len(weights), 2 + _SPARE_DIMENSIONS)
    return places * np.max(hops) / np.ptp(places[:, 0])


def _least_stress(places: Floats, hops: Floats) -> Floats:
    """Stress majorisation (Gansner, Koren and North, 2004), with weights of 1 / hops ** 2."""
    count = len(places)
    inverse_hops = np.divide(1, hops, out=np.zeros_like(hops), where=hops > 0)
    weights = np.square(inverse_hops)
    solver = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / count)
    steps = int(np.clip(_STEPS * (1000 / count) ** 2, _STEPS / 4, _STEPS))
    for step in range(steps):
        pulls = cdist(places, places)
        np.divide(inverse_hops, np.maximum(pulls, 1e-9, out=pulls), out=pulls)
        places = solver @ (pulls.sum(axis=1, keepdims=True) * places - pulls @ places)
        places[:, 2:] *= np.clip(2.2 - 3 * step / steps, 0, 1)
    return places[:, :2]


def _spread_out(places: Floats) -> Floats:
    """Pushes each node away from its nearest few, where those would hide it."""
    for _ in range(_STEPS // 2):
        distances, others = KDTree(places).query(places, list(range(2, min(len(places), 5) + 1)))
        pushes = np.maximum(_CLEARANCE / np.maximum(distances, 1e-9) - 1, 0)
        if pushes.max() < 0.05:
            break
        places = places + 0.3 * (pushes[..., None] * (places[:, None] - places[others])).sum(axis=1)
    return places


def _component_layout(adjacency: Any) -> Floats:
    """Its longest side is the horizontal one, with the first nodes to the left."""
    count = adjacency.shape[0]
    places = _classical_scaling(adjacency)
    places += np.random.default_rng(0).normal(0, 0.05, places.shape)  # parts nodes that coincide
    if count <= _MAX_REFINED:
        places = _least_stress(places, shortest_path(adjacency, unweighted=True))
    places = _spread_out(places[:, :2] - places[:, :2].mean(axis=0))
    places = places @ np.linalg.svd(places, full_matrices=False)[2].T
    return places * np.where(np.arange(count) @ places < 0, -1, 1)


def _corners_on_shelves(sizes: Floats, width: float) -> Floats:
    """The top left corner of each box, in rows from the top down."""
    corners = np.empty_like(sizes)
    left = top = bottom = 0.0
    for box in np.lexsort((-sizes[:, 0], -sizes[:, 1].round())):
        if left + sizes[box, 0] > width:
            left, top = 0, bottom
        corners[box] = left, top
        left += sizes[box, 0]
        bottom = min(bottom, top - sizes[box, 1])
    return corners


def _packed(sizes: Floats) -> Floats:
    """The shelves that leave the boxes largest in a frame of the usual shape."""
    least = max(sizes[:, 0].max(), np.sqrt(sizes.prod(axis=1).sum()))
    packings = [_corners_on_shelves(sizes, least * factor) for factor in np.linspace(1, 2, 11)]
    return min(packings, key=lambda corners: ((abs(corners) + sizes).max(axis=0) / [_ASPECT, 1]).max())


def layout_of(graph: Any) -> Floats:
    """A row for each node of a NetworkX graph, in its order. An edge is about 1 long, and components lie apart."""
    places = np.zeros((len(graph), 2))
    if len(graph) < 2:
        return places
    adjacency = networkx.to_scipy_sparse_array(graph, weight=None, dtype=float)
    labels = connected_components(adjacency)[1]
    components = np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])
    for nodes in components:
        if len(nodes) <= 2:
            places[nodes, 0] = range(len(nodes))
        else:
            places[nodes] = _component_layout(adjacency[nodes][:, nodes])
    sizes = np.array([np.ptp(places[nodes], axis=0) for nodes in components])
    gap = max(_GAP, sizes.max() / 25)
    for nodes, corner in zip(components, _packed(sizes + gap), strict=True):
        places[nodes] += corner - [places[nodes, 0].min(), places[nodes, 1].max()]
    return places
