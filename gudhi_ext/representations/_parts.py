from collections.abc import Callable, Collection
from typing import Any, NamedTuple, Protocol, TypeVar

from .. import _core

Finding = TypeVar("Finding")


class Part(NamedTuple):
    samples: list[Any]
    #: Shaped as the samples are, or None.
    weights: list[Any] | None
    #: The number of its first sample among them all.
    first: int


class Parts(Protocol):
    """Samples that lie in parts, perhaps on other machines. Each method reads them all once, and skips empty parts."""

    #: Known after `survey`, which comes first.
    n_samples: int

    def survey(self, look: Callable[[list[Any]], Finding]) -> list[Finding]:
        """What `look` finds in each part's samples."""

    def summarise(self, summarise_part: Callable[[Part], _core.Summary]) -> _core.Summary:
        """The sum of the parts' summaries."""

    def take(self, numbers: Collection[int]) -> list[Any]:
        """These samples, in the order in which they lie."""
