import contextlib
import os
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core, _runtime
from .._graph import Graph


@dataclass(frozen=True)
class TuDataset:
    """A data set of graphs."""

    name: str
    #: The graphs, with the labels and attributes of their vertices and edges.
    graphs: list[Graph] = field(repr=False)
    #: One label a graph, as integers, floats or text. Without labels, the graphs' attributes, as a vector if there is
    #: one a graph. ``None`` if the set has neither.
    target: NDArray[Any] | None = field(repr=False)
    #: A row of numbers for each graph, such as the targets of a regression; or ``None``.
    graph_attributes: NDArray[Any] | None = field(default=None, repr=False)


def _typed(labels: list[str]) -> NDArray[Any]:
    """Numbers only if that keeps the labels apart. Python would read 1_0 as one, and an infinite target is a word."""
    texts = np.array(labels)
    for dtype in () if any("_" in label for label in labels) else (np.int64, np.float64):
        with contextlib.suppress(ValueError, OverflowError):
            numbers = texts.astype(dtype)
            known = ~np.isnan(numbers)
            if not np.isinf(numbers).any() and len(np.unique(numbers[known])) == len(np.unique(texts[known])):
                return numbers
    return texts


def read_tu(path: str | os.PathLike[str], *, n_jobs: int | None = None) -> TuDataset:
    """Read a data set in the format of the TUDataset collection, from a zip or a folder.

    It needs ``NAME_A.txt`` and ``NAME_graph_indicator.txt``, and takes the labels and attributes of the graphs, nodes
    and edges where they exist. Repeated edges and self-loops are dropped. A malformed file raises a ``ValueError`` that
    names the file and the line.
    """
    name, graphs, labels, rows = _core.read_tu(os.path.expanduser(path), _runtime.run(n_jobs))
    attributes = rows if len(rows) else None
    target = _typed(labels) if labels else rows[:, 0] if rows.shape[1] == 1 else attributes
    return TuDataset(name, [Graph(graph) for graph in graphs], target, attributes)


def fetch_tu(
    name: str,
    *,
    data_home: str | os.PathLike[str] | None = None,
    base_url: str = "https://www.chrsmrrs.com/graphkerneldatasets",
    verbose: bool = False,
) -> TuDataset:
    """Download a TU data set such as ``"NCI1"``, keep it in a cache, and read it.

    The cache is `data_home`, by default the folder ``gudhi-ext`` in the user's cache. Only a download that reads
    without error enters it.
    """
    import pooch

    if not isinstance(name, str) or not re.fullmatch(r"\w[\w.+-]*", name):
        raise ValueError(f"name must be that of a TU data set, such as 'NCI1'; got {name!r}")
    cached = Path(data_home or pooch.os_cache("gudhi-ext")).expanduser() / f"{name}.zip"
    if cached.exists():
        return read_tu(cached)
    cached.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
        download = Path(folder) / cached.name
        pooch.HTTPDownloader(progressbar=bool(verbose), chunk_size=1 << 16)(
            f"{base_url.rstrip('/')}/{cached.name}", download, None
        )
        data = read_tu(download)
        download.replace(cached)
    return data
