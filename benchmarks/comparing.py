"""One row of a table of timings: ours through Python and C++, beside the fastest peer."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.testing import assert_allclose

from .measuring import measure, measure_cpp, measure_fastest

Row = dict[str, Any]


def compare(
    name: str,
    ours: Callable[[], Any],
    rivals: Mapping[str, Callable[[], Any]],
    check: Callable[[Any, Any], str | None],
    summary: Callable[[Any], float] = np.sum,
    **request: Any,
) -> Row:
    """`check` gets our answer and the fastest peer's, and may return a note. `summary` is what the C++ driver sums."""
    mine = measure(ours)
    row: Row = {"work": name, "Python ms": 1e3 * mine.seconds, "MB": mine.megabytes}
    if request:
        seconds, total = measure_cpp(**request)
        assert_allclose(total, summary(mine.result), rtol=1e-9, err_msg=f"C++ and Python disagree on {name}")
        row["C++ ms"] = 1e3 * seconds
    if rivals:
        peer, best = measure_fastest(rivals)
        row |= {
            "peer": peer,
            "peer ms": 1e3 * best.seconds,
            "peer MB": best.megabytes,
            "ratio": best.seconds / mine.seconds,
        }
        row["note"] = check(mine.result, best.result) or ""
    return row


def slopes(name: str, calls: Mapping[int, Callable[[], Any]]) -> Row:
    """The time at each size, and the slope from the first to the last on logarithmic axes."""
    seconds = [measure(call, 0.3).seconds for call in calls.values()]
    first, *_, last = calls
    slope = np.log(seconds[-1] / seconds[0]) / np.log(last / first)
    return {
        "work": name,
        "sizes": f"{first} to {last}",
        "first ms": 1e3 * seconds[0],
        "last ms": 1e3 * seconds[-1],
        "slope": slope,
    }
