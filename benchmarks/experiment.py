"""What the experiments share: their command line, a cache of finished folds, and tables."""

import argparse
import functools
import hashlib
import json
import os
from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import gudhi_ext
from gudhi_ext import _core

RESULTS = Path(__file__).parent / "results"


def parser(description: str | None, sets: Sequence[str] = ()) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=description)
    result.add_argument("--jobs", type=int, default=-1, help="processes to run folds in")
    if sets:
        result.add_argument("--sets", nargs="+", default=list(sets), choices=sets, metavar="NAME")
    return result


@functools.cache
def _code_version() -> str:
    """A hash of the compiled module, of the Python here and in the package with its settings, and of versions."""
    sources = [*Path(gudhi_ext.__file__).parent.rglob("*.py"), *Path(__file__).parent.glob("*.py")]
    contents = [path.read_bytes() for path in (Path(_core.__file__), *sorted(sources))]
    versions = [version(name).encode() for name in ("gudhi", "numpy", "scikit-learn", "scipy")]
    return hashlib.sha256(b"".join(contents + versions)).hexdigest()[:16]


def cached(key: Sequence[Any], compute: Callable[[], Any]) -> Any:
    """An interrupted experiment goes on where it stopped, unless any code has changed."""
    path = RESULTS / "cache" / _code_version() / ("_".join(map(str, key)) + ".json")
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        with threadpool_limits(1):
            draft.write_text(json.dumps(compute()))
        draft.replace(path)
    return json.loads(path.read_text())


def run_all(function: Callable[..., Any], arguments: Iterable[Sequence[Any]], jobs: int) -> list[Any]:
    return joblib.Parallel(jobs)(joblib.delayed(function)(*one) for one in arguments)


def mean_and_deviation(percentages: Any) -> str:
    return f"{np.mean(percentages):.1f}" + (f" ± {np.std(percentages):.1f}" if len(percentages) > 1 else "")


def show(title: str, table: pd.DataFrame, digits: int = 4) -> None:
    print(f"\n{title}\n{table.to_string(float_format=f'{{:.{digits}f}}'.format, na_rep='-')}", flush=True)
