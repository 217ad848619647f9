"""scikit-learn's conventions for threads, seeds, progress and parameters, in the terms of the C++ library."""

import functools
import os
from collections.abc import Callable
from enum import Enum
from numbers import Integral, Real
from typing import Any, Concatenate, ParamSpec, TypeVar

import joblib
import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_random_state

Floats = NDArray[np.float64]
RandomState = int | np.random.RandomState | None
Run = tuple[int, Callable[[str, int, int], None] | None]

Choice = TypeVar("Choice", bound=Enum)
Estimator = TypeVar("Estimator")
Arguments = ParamSpec("Arguments")


class _ProgressBar:
    def __init__(self) -> None:
        self._bar: Any = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        from tqdm.auto import tqdm

        if self._bar is None and done == total:
            return
        if self._bar is None:
            self._bar = tqdm(desc=stage, total=total)
        self._bar.update(done - self._bar.n)
        if done == total:
            self._bar.close()
            self._bar = None


def run(n_jobs: int | None, verbose: bool = False, *, is_tiny: bool = False) -> Run:
    """`is_tiny` spares work that could use no threads a look at joblib's settings, which would double its time."""
    if n_jobs is None and not is_tiny:
        _, n_jobs = joblib.parallel.get_active_backend()
    return 1 if n_jobs is None else _threads(n_jobs), _ProgressBar() if verbose else None


def _threads(n_jobs: int) -> int:
    if not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"n_jobs must be None or a non-zero integer; got {n_jobs!r}")
    if n_jobs > 0:
        return min(int(n_jobs), 4096)
    threads = joblib.cpu_count() + 1 + int(n_jobs)
    # joblib cannot cap our threads in its workers, but it tells them their share through this variable.
    share = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, min(threads, int(share)) if share.isdecimal() else threads)


def seed(random_state: RandomState) -> int:
    """An integer is the seed itself, so that C++ and Python give the same result for it."""
    if isinstance(random_state, Integral):
        return count(random_state, "random_state")
    return int(check_random_state(random_state).randint(2**31))


def count(value: Any, name: str, least: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) < 2**63:
        raise ValueError(f"{name} must be an integer of at least {least}; got {value!r}")
    return int(value)


def number(value: Any, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise ValueError(f"{name} must be a number; got {value!r}")
    return float(value)


def reals(values: Any, name: str) -> Floats:
    array = np.asarray(values)
    if array.dtype.kind in "fiubO":
        try:
            return np.require(array, np.float64, "A")
        except (TypeError, ValueError):
            pass
    raise ValueError(f"{name} must hold real numbers; got values of type {array.dtype}")


def number_list(values: Any, name: str) -> list[float]:
    array = reals(values, name)
    if array.ndim > 1:
        raise ValueError(f"{name} must be a number or a flat list of numbers; got the shape {array.shape}")
    return array.reshape(-1).tolist()


def choice(choices: type[Choice], value: Any, name: str) -> Choice:
    if isinstance(value, str) and value in choices.__members__:
        return choices[value]
    raise ValueError(f"{name} must be one of {', '.join(map(repr, choices.__members__))}; got {value!r}")


def by_position(samples: Any, name: str = "X") -> list[Any]:
    """The samples as a list. A pandas index plays no part, and a row of several columns is a list of their cells."""
    if type(samples) is list:
        return samples
    if hasattr(samples, "columns"):
        rows = samples.to_numpy(dtype=object).tolist()
        return [row[0] for row in rows] if len(samples.columns) == 1 else rows
    if isinstance(samples, str | bytes | dict) or not np.iterable(samples):
        raise ValueError(f"{name} must be a list of samples; got a {type(samples).__name__}")
    return list(samples)


def all_or_nothing(
    fit: Callable[Concatenate[Estimator, Arguments], Estimator],
) -> Callable[Concatenate[Estimator, Arguments], Estimator]:
    """Makes a fit work on a shallow copy, so that one that fails or is interrupted leaves the estimator as it was."""

    @functools.wraps(fit)
    def guarded(self: Estimator, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Estimator:
        draft = object.__new__(type(self))
        vars(draft).update(vars(self))
        fit(draft, *args, **kwargs)
        self.__dict__ = vars(draft)
        return self

    return guarded
