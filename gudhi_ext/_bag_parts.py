"""A Dask bag, as the parts of a fit."""

import concurrent.futures
import contextlib
import itertools
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

import dask
import dask.bag
import dask.base
import dask.multiprocessing
import numpy as np
from tqdm.auto import tqdm

from . import _core
from .representations._parts import Finding, Part


def _as_list(items: Iterable[Any]) -> list[Any]:
    """A list stays as it is, since it may know its measures' names."""
    return items if isinstance(items, list) else list(items)


def in_lists(bag: Any, name: str) -> dask.bag.Bag:
    """A partition may be a generator, which cannot travel to the worker that has the model."""
    if not isinstance(bag, dask.bag.Bag):
        raise ValueError(f"{name} must be a Dask bag; got a {type(bag).__name__}")
    return bag.map_partitions(_as_list)


@contextlib.contextmanager
def scheduling() -> Iterator[dict[str, Any]]:
    """The arguments of ``compute`` for many passes. Left alone, a bag would start new processes for each."""
    scheduler = dask.base.get_scheduler()
    if scheduler is None:
        yield {"scheduler": "threads"}
    elif scheduler is dask.multiprocessing.get and not dask.config.get("pool", None):
        workers, context = dask.config.get("num_workers", None), dask.multiprocessing.get_context()
        with concurrent.futures.ProcessPoolExecutor(workers, context) as pool:
            yield {"pool": pool}
    else:
        yield {}


@contextlib.contextmanager
def _naming(partition: int) -> Iterator[None]:
    """Messages count the samples from the start of their partition."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"partition {partition}: {error}") from error


def _survey(samples: list[Any], numbers: Iterable[int], look: Callable[[list[Any]], Any]) -> list[tuple[int, Any]]:
    (number,) = numbers
    with _naming(number):
        return [(len(samples), look(samples) if samples else None)]


def _reread(samples: list[Any], span: range) -> list[Any]:
    if len(samples) != len(span):
        raise ValueError(
            f"it had {len(span)} samples and now has {len(samples)}; persist a bag that is random or made by generators"
        )
    return samples


def _summarise(
    items: list[Any],
    numbers: Iterable[int],
    weights: Any,
    spans: list[range],
    summarise_part: Callable[[Part], Any],
) -> list[_core.Summary]:
    (number,) = numbers
    with _naming(number):
        part = Part(_reread(items, spans[number]), weights, spans[number].start)
        return [summarise_part(part)] if part.samples else []


def _add(summaries: Iterable[_core.Summary]) -> _core.Summary:
    return _core.add_summaries(list(summaries))


def _take(items: list[Any], numbers: Iterable[int], spans: list[range], wanted: set[int]) -> list[Any]:
    (number,) = numbers
    with _naming(number):
        return list(itertools.compress(_reread(items, spans[number]), (sample in wanted for sample in spans[number])))


class BagParts:
    """See ``Parts``. Each pass over the bag moves the progress bar."""

    def __init__(self, bag: dask.bag.Bag, weights: dask.bag.Bag | None, settings: dict[str, Any], bar: tqdm) -> None:
        self._bag, self._weights, self._settings, self._bar = bag, weights, settings, bar
        self._spans: list[range] = []
        self.n_samples = 0

    def survey(self, look: Callable[[list[Any]], Finding]) -> list[Finding]:
        findings = self._compute(self._map(_survey, look))
        bounds = np.cumsum([0, *(count for count, _ in findings)]).tolist()
        self._spans, self.n_samples = list(itertools.starmap(range, itertools.pairwise(bounds))), bounds[-1]
        if not self.n_samples:
            raise ValueError("cannot fit on an empty bag")
        return [finding for count, finding in findings if count]

    def summarise(self, summarise_part: Callable[[Part], _core.Summary]) -> _core.Summary:
        return self._compute(self._map(_summarise, self._weights, self._spans, summarise_part).reduction(_add, _add))

    def take(self, numbers: Collection[int]) -> list[Any]:
        return self._compute(self._map(_take, self._spans, set(numbers)))

    def _map(self, function: Callable[..., list[Any]], *arguments: Any) -> dask.bag.Bag:
        """Calls it with a partition, a list that holds the partition's number, and the arguments."""
        numbers = dask.bag.range(self._bag.npartitions, npartitions=self._bag.npartitions)
        shared = [
            argument if isinstance(argument, dask.bag.Bag) else dask.delayed(argument, traverse=False)
            for argument in arguments
        ]
        return self._bag.map_partitions(function, numbers, *shared)

    def _compute(self, collection: Any) -> Any:
        result = collection.compute(**self._settings)
        self._bar.update()
        return result
