"""Streams ten times REDDIT-MULTI-5K through two Dask workers, and shows their memory after each pass over the set."""

import pickle
import tempfile
import time
from pathlib import Path
from typing import Any

import dask.bag
import pandas as pd
from distributed import Client, LocalCluster, as_completed
from sklearn.pipeline import make_pipeline

import gudhi_ext.dask
from gudhi_ext.datasets import read_tu
from gudhi_ext.representations import Atol, HeatKernelPersistence

from .data import graph_zip
from .experiment import show
from .measuring import resident_megabytes

PARTS = 50


def _read_part(path: Path) -> list[Any]:
    return pickle.loads(path.read_bytes())


def main() -> None:
    graphs = read_tu(graph_zip("REDDIT-MULTI-5K")).graphs
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with tempfile.TemporaryDirectory() as folder, cluster, Client(cluster) as client:
        paths = [Path(folder, f"{part}.pickle") for part in range(PARTS)]
        for part, path in enumerate(paths):
            path.write_bytes(pickle.dumps(graphs[part::PARTS]))

        def stream(files: list[Path]) -> Any:
            return dask.bag.from_sequence(files, partition_size=1).map(_read_part).flatten()

        diagrams = gudhi_ext.dask.transform(HeatKernelPersistence(), stream(paths[:5])).persist()
        atol = gudhi_ext.dask.fit(Atol(n_centers=10, contrast="laplacian", random_state=0), diagrams)
        features = gudhi_ext.dask.transform(make_pipeline(HeatKernelPersistence(), atol), stream(paths * 10))
        counts = client.compute([dask.delayed(len)(part) for part in features.to_delayed()])
        start, done, rows = time.monotonic(), 0, []
        for number, (_, count) in enumerate(as_completed(counts, with_results=True), 1):
            done += count
            if number % PARTS == 0:
                memory = {
                    f"worker {i} MB": megabytes for i, megabytes in enumerate(client.run(resident_megabytes).values())
                }
                rows.append({"graphs": done, "seconds": time.monotonic() - start, **memory})
    show("Resident memory as the stream goes by", pd.DataFrame(rows).set_index("graphs"), 0)


if __name__ == "__main__":
    main()
