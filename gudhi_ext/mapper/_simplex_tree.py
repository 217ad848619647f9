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
