from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray


def simplex_tree_of(layers: Iterable[NDArray[Any]]) -> Any:
    """A ``gudhi.SimplexTree`` with filtration 0, from arrays that hold one simplex a row."""
    from gudhi import SimplexTree  # slow to import, and most programs never get here

    tree = SimplexTree()
    for layer in layers:
        tree.insert_batch(layer.T.astype(np.int32), np.zeros(len(layer)))
    return tree


def filtered_tree_of(simplices: list[Any]) -> Any:
    """From every simplex beside its value, as ``get_simplices`` gives them. The values need not increase."""
    if any(2 ** len(simplex) - 1 > len(simplices) for simplex, _ in simplices):
        raise ValueError("a simplex lacks some of its faces")
    tree = simplex_tree_of([])
    for simplex, _ in simplices:
        tree.insert(simplex)
    for simplex, value in simplices:
        tree.assign_filtration(simplex, value)
    return tree
