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
    #: The graphs, with their vertex labels and attributes.
    graphs: list[Graph] = field(repr=False)
    #: One label a graph, as integers, floats or text; ``None`` if the set has none.
    target: NDArray[Any] | None = field(repr=False)


def _typed(labels: list[str]) -> NDArray[Any] | None:
    texts = np.array(labels)
    for dtype in (np.int64, np.float64):
        with contextlib.suppress(ValueError, OverflowError):
            numbers = texts.astype(dtype)
            if np.isfinite(numbers).all() and len(np.unique(numbers)) == len(np.unique(texts)):
                return numbers if labels else None
    return texts


def read_tu(path: str | os.PathLike[str], *, n_jobs: int | None = None) -> TuDataset:
    """Read a data set in the format of the TUDataset collection, from a zip or a folder.

    It needs ``NAME_A.txt`` and ``NAME_graph_indicator.txt``, and takes the graph labels, node labels and node
    attributes where they exist. Repeated edges and self-loops are dropped. A malformed file raises a ``ValueError``
    that names the file and the line.
    """
    name, graphs, labels = _core.read_tu(os.path.expanduser(path), _runtime.run(n_jobs))
    return TuDataset(name, [Graph(graph) for graph in graphs], _typed(labels))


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
